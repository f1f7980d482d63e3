/* Characters that push, steer, and move an engine's bodies. */
#include "scene.h"

/* The host has one collider, an endless deck at Y = 0, which sails along X. */
static const FwkColliderId DECK = {1};
static float deck_x;

static bool drop_to_deck(float height, FwkVec3 from, FwkVec3 direction, float most, FwkHit *hit) {
    if (direction.y >= 0 || height < 0 || height > most * -direction.y) return false;
    hit->distance = height / -direction.y;
    hit->point =
        vec3(from.x + direction.x * hit->distance, 0, from.z + direction.z * hit->distance);
    hit->normal = vec3(0, 1, 0);
    hit->collider = DECK;
    return true;
}

static FwkVec3 lower_end(const FwkCapsule *capsule) {
    return capsule->start.y < capsule->end.y ? capsule->start : capsule->end;
}

static bool cast_ray(void *user, const FwkRay *ray, const FwkFilter *filter, FwkHit *hit) {
    (void)user;
    return filter->solids &&
           drop_to_deck(ray->origin.y, ray->origin, ray->direction, ray->max_distance, hit);
}

static bool sweep(void *user, const FwkSweep *cast, const FwkFilter *filter, FwkHit *hit) {
    FwkVec3 end = lower_end(&cast->capsule);
    (void)user;
    return filter->solids && drop_to_deck(end.y - cast->capsule.radius, end, cast->direction,
                                          cast->max_distance, hit);
}

static void contacts(void *user, const FwkCapsule *capsule, const FwkFilter *filter,
                     FwkReportContactFn report, void *sink) {
    FwkVec3 end = lower_end(capsule);
    FwkContact contact = {.collider = DECK,
                          .point = vec3(end.x, 0, end.z),
                          .normal = vec3(0, 1, 0),
                          .depth = capsule->radius - end.y};
    (void)user;
    if (filter->solids && contact.depth >= 0) report(sink, &contact);
}

static bool collider_pose(void *user, FwkColliderId collider, FwkPose *pose) {
    (void)user;
    *pose = pose_at(deck_x, 0, 0);
    return collider.bits == DECK.bits;
}

static FwkWorldId ship(void) {
    FwkCollisionCallbacks callbacks;
    FwkWorldId world;
    OK(fwk_collision_callbacks_init(&callbacks, sizeof callbacks));
    callbacks.cast_ray = cast_ray;
    callbacks.sweep = sweep;
    callbacks.contacts = contacts;
    callbacks.collider_pose = collider_pose;
    OK(fwk_world_create_mixed(&callbacks, &world));
    return world;
}

/* Two meet head on, bound for each other's places. Returns how far along the first got. */
static float meet(FwkWorldId world, float deck_speed, bool steers, bool pushes) {
    FwkCharacterId pair[2] = {person_at(vec3(-2, 0, 0)), person_at(vec3(2, 0, 0))};
    FwkCharacterConfig config;
    deck_x = 0;
    OK(fwk_character_config_init(&config, sizeof config));
    config.pushes = pushes;
    config.mass = 800;
    OK(fwk_character_set_config(pair[0], &config));
    for (int i = 0; i < 2; i++) {
        OK(fwk_character_settle(pair[i], world));
        OK(fwk_character_add_body(pair[i], world, 1, NULL));
    }
    for (int tick = 0; tick < 180; tick++) {
        FwkIntent intents[2] = {moving(1, 0), moving(-1, 0)};
        deck_x += deck_speed * TICK;
        OK(fwk_world_carry_bodies(world));
        for (int i = 0; i < 2 && steers; i++)
            OK(fwk_character_steer(pair[i], world, FWK_GOAL_KIND_POINT,
                                   vec3(deck_x + (i ? -2 : 2), 0, 0), &intents[i], TICK,
                                   &intents[i].movement));
        OK(fwk_character_step_many(pair, 2, world, intents, TICK, NULL, NULL));
        OK(fwk_character_update_bodies(pair, 2, world));
    }
    FwkCharacterInfo first = info_of(pair[0]);
    NEAR(first.carrier_velocity.x, deck_speed, 0.01);
    for (int i = 0; i < 2; i++) OK(fwk_character_destroy_with_body(pair[i], world));
    return first.feet.x - deck_x;
}

static void blocking_steering_and_pushing(FwkWorldId world, float deck_speed) {
    size_t before, after;
    OK(fwk_world_get_colliders(world, NULL, 0, &before));
    NEAR(meet(world, deck_speed, false, false), -0.3, 0.01);
    NEAR(meet(world, deck_speed, true, false), 2, 0.01);
    CHECK(meet(world, deck_speed, false, true) > 4);
    OK(fwk_world_get_colliders(world, NULL, 0, &after));
    CHECK(after == before);
    OK(fwk_world_destroy(world));
}

static void dynamic_bodies(void) {
    FwkWorldId world = floor_world();
    FwkColliderId cargo = add_box(world, vec3(1, 1, 1), pose_at(2, 1, 0), FWK_COLLIDER_KIND_SOLID);
    FwkCharacterId hero = person_at(vec3(0, 0, 0));
    FwkIntent intent = moving(1, 0);
    FwkCharacterContactInfo touched[FWK_MAX_CONTACTS];
    FwkDynamicBody body;
    FwkVec3 impulse;
    size_t count;
    walk(hero, world, intent, 60);
    OK(fwk_dynamic_body_init(&body, sizeof body));
    body.mass = 240;
    OK(fwk_character_get_contact_infos(hero, touched, FWK_MAX_CONTACTS, sizeof *touched, &count));
    CHECK(count == 2);
    for (size_t i = 0; i < count; i++) {
        bool is_cargo = touched[i].collider.bits == cargo.bits;
        OK(fwk_character_get_impulse_on(hero, &touched[i], &body, &intent, TICK, &impulse));
        NEAR(impulse.x / TICK, is_cargo ? 500 : 0, 0.1);
        NEAR(impulse.y / TICK, is_cargo ? 0 : -80 * 9.81, 0.1);
    }

    touched->normal = vec3(-1, 0, 0);
    touched->velocity = body.linear_velocity = vec3(-4, 0, 0);
    OK(fwk_character_take_hit(hero, touched, &body, &impulse));
    NEAR(info_of(hero).velocity.x, -3, 0.01);
    NEAR(impulse.x, 240, 0.1);
    OK(fwk_character_destroy_with_body(hero, world));
    OK(fwk_world_destroy(world));
}

int main(void) {
    blocking_steering_and_pushing(floor_world(), 0);
    blocking_steering_and_pushing(ship(), 9);
    dynamic_bodies();
    return 0;
}
