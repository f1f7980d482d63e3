#include "../forwarding.h"
#include "refuse.h"

static FwkWorldId world, stale_world;
static FwkCharacterId hero, stale_hero;

#define BAD_HEROES(call) BAD_IDS(FwkCharacterId, stale_hero, world, call)
#define BAD_WORLDS(call) BAD_IDS(FwkWorldId, stale_world, hero, call)

static void observe_hero(void) {
    Snapshot now = snapshot_of(hero);
    FwkColliderId body = info_of(hero).body;
    size_t colliders;
    OK(fwk_world_get_colliders(world, NULL, 0, &colliders));
    OBSERVE(now);
    OBSERVE(body);
    OBSERVE(colliders);
}

static void bodies(void) {
    Forwarding host = {.inner = world};
    FwkCollisionCallbacks table = forwarding_table(&host, sizeof table);
    FwkWorldId made, hosted = forwarding_world(&host, sizeof table);
    REFUSED(NULL_POINTER, fwk_world_create_mixed(NULL, &made));
    REFUSED(NULL_POINTER, fwk_world_create_mixed(&table, NULL));
    BAD_SIZE_FIELD(table, fwk_world_create_mixed(&table, &made));
    table.sweep = NULL;
    REFUSED(NULL_POINTER, fwk_world_create_mixed(&table, &made));
    MENTIONS("sweep");
    BAD_WORLDS(fwk_world_carry_bodies(bad));
    BAD_HEROES(fwk_character_remove_body(bad, world));
    BAD_WORLDS(fwk_character_remove_body(hero, bad));
    BAD_HEROES(fwk_character_destroy_with_body(bad, world));
    BAD_WORLDS(fwk_character_destroy_with_body(hero, bad));
    REFUSED(INVALID_ARGUMENT, fwk_character_destroy_with_body(hero, hosted));
    OK(fwk_world_destroy(hosted));
}

static void steering(void) {
    const FwkGoalKind kind = FWK_GOAL_KIND_POINT;
    FwkIntent intent = moving(0, 0);
    FwkVec3 goal = vec3(1, 0, 0);
    FwkVec2 movement;
    BAD_HEROES(fwk_character_steer(bad, world, kind, goal, &intent, TICK, &movement));
    BAD_WORLDS(fwk_character_steer(hero, bad, kind, goal, &intent, TICK, &movement));
    BAD_ENUMS(fwk_character_steer(hero, world, bad, goal, &intent, TICK, &movement));
    BAD_FLOAT_FIELD(goal.z, fwk_character_steer(hero, world, kind, goal, &intent, TICK, &movement));
    MENTIONS("goal");
    BAD_FLOATS(fwk_character_steer(hero, world, kind, goal, &intent, bad, &movement));
    BAD_SIZE_FIELD(intent, fwk_character_steer(hero, world, kind, goal, &intent, TICK, &movement));
    REFUSED(NULL_POINTER, fwk_character_steer(hero, world, kind, goal, NULL, TICK, &movement));
    REFUSED(NULL_POINTER, fwk_character_steer(hero, world, kind, goal, &intent, TICK, NULL));
}

static void dynamic_bodies(void) {
    FwkCharacterContactInfo hit = {
        .struct_size = sizeof hit, .normal = {1, 0, 0}, .velocity = {4, 0, 0}};
    FwkIntent intent = moving(0, 0);
    FwkDynamicBody body;
    FwkVec3 impulse;
    CHECK_INIT(fwk_dynamic_body_init, body);
#define PUSH(character, contact, body, intent, impulse) \
    fwk_character_get_impulse_on(character, contact, body, intent, TICK, impulse)
    BAD_HEROES(PUSH(bad, &hit, &body, &intent, &impulse));
    BAD_SIZE_FIELD(hit, PUSH(hero, &hit, &body, &intent, &impulse));
    BAD_FLOAT_FIELD(body.mass, PUSH(hero, &hit, &body, &intent, &impulse));
    BAD_BOOL_FIELD(intent.sprint, PUSH(hero, &hit, &body, &intent, &impulse));
    REFUSED(NULL_POINTER, PUSH(hero, &hit, NULL, &intent, &impulse));
    REFUSED(NULL_POINTER, PUSH(hero, &hit, &body, &intent, NULL));

    BAD_HEROES(fwk_character_take_hit(bad, &hit, &body, &impulse));
    BAD_SIZE_FIELD(body, fwk_character_take_hit(hero, &hit, &body, &impulse));
    BAD_FLOAT_FIELD(hit.velocity.x, fwk_character_take_hit(hero, &hit, &body, &impulse));
    REFUSED(NULL_POINTER, fwk_character_take_hit(hero, NULL, &body, &impulse));
    REFUSED(NULL_POINTER, fwk_character_take_hit(hero, &hit, &body, NULL));
    body.mass = 0;
    REFUSED(INVALID_ARGUMENT, fwk_character_take_hit(hero, &hit, &body, &impulse));
    MENTIONS("mass");
}

int main(void) {
    OK(fwk_character_destroy(stale_hero = person_at(vec3(0, 0, 0))));
    OK(fwk_world_destroy(stale_world = floor_world()));
    world = floor_world();
    hero = person_at(vec3(0, 0, 0));
    OK(fwk_character_add_body(hero, world, 1, NULL));
    watch(observe_hero);

    bodies();
    steering();
    dynamic_bodies();

    OK(fwk_character_remove_body(hero, world));
    CHECK(info_of(hero).body.bits == 0);
    OK(fwk_character_destroy(hero));
    OK(fwk_world_destroy(world));
    return 0;
}
