#include "../scene.h"
#include "refuse.h"

static FwkWorldId world, stale_world;
static FwkCharacterId hero, stale_hero;
static size_t count;

#define BAD_HEROES(call) BAD_IDS(FwkCharacterId, stale_hero, world, call)
#define BAD_WORLDS(call) BAD_IDS(FwkWorldId, stale_world, hero, call)

static void observe_hero(void) {
    Snapshot now = snapshot_of(hero);
    FwkCharacterInfo info = info_of(hero);
    size_t colliders;
    OK(fwk_world_get_colliders(world, NULL, 0, &colliders));
    OBSERVE(now);
    OBSERVE(info.eye);
    OBSERVE(info.body);
    OBSERVE(colliders);
}

/* `call` reads `config`. */
#define CHECK_CONFIG(call)                                                                      \
    do {                                                                                        \
        float *numbers[] = {&config.radius,       &config.height,      &config.crouch_height,   \
                            &config.eye_height,   &config.eye_damping, &config.step_height,     \
                            &config.max_slope,    &config.speed,       &config.sprint_speed,    \
                            &config.crouch_speed, &config.fly_speed,   &config.damping,         \
                            &config.air_damping,  &config.gravity,     &config.max_fall_speed,  \
                            &config.jump,         &config.jump_cut,    &config.coyote_time,     \
                            &config.jump_buffer,  &config.floor_height};                        \
        for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)                           \
            BAD_FLOAT_FIELD(*numbers[i], call);                                                 \
        BAD_SIZE_FIELD(config, call);                                                           \
        BAD_ENUM_FIELD(config.jump_kind, call);                                                 \
        BAD_ENUM_FIELD(config.platform_velocity, call);                                         \
        BAD_BOOL_FIELD(config.has_floor_height, call);                                          \
        RESTORING(float, config.radius, REFUSED(INVALID_ARGUMENT, (config.radius = -1, call))); \
        MENTIONS("radius");                                                                     \
    } while (0)

static void configs(void) {
    FwkCharacterConfig config;
    FwkCharacterId made;
    CHECK_INIT(fwk_character_config_init_stroll, config);
    CHECK(config.eye_height == 10 && config.speed == 40 && config.jump == 350);
    CHECK_INIT(fwk_character_config_init_tour, config);
    CHECK(config.eye_height == 100 && config.speed == 200 && !config.has_max_fall_speed);
    CHECK_INIT(fwk_character_config_init, config);
    config.has_floor_height = true;
    CHECK_CONFIG(fwk_character_create(&config, vec3(0, 0, 0), &made));
    CHECK_CONFIG(fwk_character_set_config(hero, &config));
    BAD_FLOATS(fwk_character_create(&config, vec3(0, bad, 0), &made));
    REFUSED(NULL_POINTER, fwk_character_create(&config, vec3(0, 0, 0), NULL));
    BAD_HEROES(fwk_character_set_config(bad, &config));
    BAD_HEROES(fwk_character_get_config(bad, &config, sizeof config));
    REFUSED(NULL_POINTER, fwk_character_get_config(hero, NULL, sizeof config));
    BAD_SIZES(config, fwk_character_get_config(hero, &config, bad));
    BAD_HEROES(fwk_character_destroy(bad));
}

#define CHECK_VECTOR_CALL(function)                  \
    do {                                             \
        BAD_HEROES(function(bad, vec3(1, 0, 0)));    \
        BAD_FLOATS(function(hero, vec3(1, 0, bad))); \
    } while (0)

static void movement(void) {
    FwkIntent intent;
    CHECK_INIT(fwk_intent_init, intent);
    intent.movement.y = 1;
    BAD_HEROES(fwk_character_step(bad, world, &intent, TICK));
    BAD_WORLDS(fwk_character_step(hero, bad, &intent, TICK));
    REFUSED(NULL_POINTER, fwk_character_step(hero, world, NULL, TICK));
    BAD_SIZE_FIELD(intent, fwk_character_step(hero, world, &intent, TICK));
    BAD_FLOAT_FIELD(intent.movement.x, fwk_character_step(hero, world, &intent, TICK));
    BAD_FLOAT_FIELD(intent.yaw, fwk_character_step(hero, world, &intent, TICK));
    BAD_BOOL_FIELD(intent.jump, fwk_character_step(hero, world, &intent, TICK));
    BAD_FLOATS(fwk_character_step(hero, world, &intent, bad));
    REFUSED(INVALID_ARGUMENT, fwk_character_step(hero, world, &intent, -1));
    BAD_HEROES(fwk_character_settle(bad, world));
    BAD_WORLDS(fwk_character_settle(hero, bad));
    CHECK_VECTOR_CALL(fwk_character_teleport);
    CHECK_VECTOR_CALL(fwk_character_add_impulse);
    CHECK_VECTOR_CALL(fwk_character_set_velocity);
    CHECK_VECTOR_CALL(fwk_character_set_up);
    REFUSED(INVALID_ARGUMENT, fwk_character_set_up(hero, vec3(0, 0, 0)));
    BAD_HEROES(fwk_character_set_mode(bad, FWK_MOVEMENT_MODE_FLY));
    BAD_ENUMS(fwk_character_set_mode(hero, bad));
}

#define CHECK_LIST(function, Item)                              \
    do {                                                        \
        Item item;                                              \
        BAD_HEROES(function(bad, &item, 1, &count));            \
        REFUSED(NULL_POINTER, function(hero, NULL, 1, &count)); \
        REFUSED(NULL_POINTER, function(hero, &item, 1, NULL));  \
    } while (0)

static void reading(void) {
    FwkCharacterInfo info;
    FwkIntent right = moving(1, 0);
    FwkQuat ahead = {0, 0, 0, 1}, turned;
    float yaw;
    BAD_HEROES(fwk_character_get_info(bad, &info, sizeof info));
    REFUSED(NULL_POINTER, fwk_character_get_info(hero, NULL, sizeof info));
    BAD_SIZES(info, fwk_character_get_info(hero, &info, bad));
    BAD_HEROES(fwk_character_yaw_toward(bad, vec3(1, 0, 0), &yaw));
    BAD_FLOATS(fwk_character_yaw_toward(hero, vec3(bad, 0, 0), &yaw));
    REFUSED(NULL_POINTER, fwk_character_yaw_toward(hero, vec3(1, 0, 0), NULL));
    BAD_HEROES(fwk_character_face_movement(bad, ahead, &right, 1, &turned));
    BAD_FLOATS(fwk_character_face_movement(hero, ahead, &right, bad, &turned));
    BAD_SIZE_FIELD(right, fwk_character_face_movement(hero, ahead, &right, 1, &turned));
    REFUSED(NULL_POINTER, fwk_character_face_movement(hero, ahead, NULL, 1, &turned));
    REFUSED(NULL_POINTER, fwk_character_face_movement(hero, ahead, &right, 1, NULL));
    OK(fwk_character_face_movement(hero, ahead, &right, 1, &turned));
    NEAR(turned.w, cos(0.5), 1e-5);
    CHECK_LIST(fwk_character_get_events, FwkCharacterEvent);
    CHECK_LIST(fwk_character_get_contacts, FwkCharacterContact);
    CHECK_LIST(fwk_character_get_triggers, FwkColliderId);
    CHECK_LIST(fwk_character_debug_lines, FwkDebugLine);
    CHECK_LIST(fwk_character_save, uint8_t);
}

/* The fault is always in the second entry, so the first must not have moved. */
static void crowds(void) {
    FwkCharacterId other = person_at(vec3(5, 0, 0)), both[2] = {hero, other};
    FwkIntent intents[2] = {moving(0, 1), moving(0, 1)};
    FwkColliderId body = {1};
#define STEP_BOTH fwk_character_step_many(both, 2, world, intents, TICK, NULL, NULL)
    BAD_HEROES((both[1] = bad, STEP_BOTH));
    BAD_HEROES((both[1] = bad, fwk_character_update_bodies(both, 2, world)));
    both[1] = other;
    BAD_FLOAT_FIELD(intents[1].pitch, STEP_BOTH);
    BAD_BOOL_FIELD(intents[1].crouch, STEP_BOTH);
    BAD_SIZE_FIELD(intents[0], STEP_BOTH);
    BAD_SIZE_FIELD(intents[1], STEP_BOTH);
    RESTORING(float, intents[1].rise,
              REFUSED(INVALID_ARGUMENT, (intents[1].rise = 1e30f, STEP_BOTH)));
    BAD_WORLDS(fwk_character_step_many(both, 2, bad, intents, TICK, NULL, NULL));
    BAD_FLOATS(fwk_character_step_many(both, 2, world, intents, bad, NULL, NULL));
    REFUSED(NULL_POINTER, fwk_character_step_many(NULL, 2, world, intents, TICK, NULL, NULL));
    REFUSED(NULL_POINTER, fwk_character_step_many(both, 2, world, NULL, TICK, NULL, NULL));
    REFUSED(TOO_MANY, fwk_character_step_many(both, SIZE_MAX, world, intents, TICK, NULL, NULL));
    BAD_WORLDS(fwk_character_update_bodies(both, 2, bad));
    REFUSED(NULL_POINTER, fwk_character_update_bodies(NULL, 2, world));
    BAD_HEROES(fwk_character_add_body(bad, world, 1, &body));
    BAD_WORLDS(fwk_character_add_body(hero, bad, 1, &body));
    CANNOT_GIVE(NULL_POINTER, fwk_character_add_body); /* Its one pointer is optional. */
    BAD_HEROES(fwk_character_set_body(bad, body));
    OK(fwk_character_destroy(other));
}

static void snapshots(void) {
    Snapshot saved = snapshot_of(hero), foreign;
    OK(fwk_world_save(world, foreign.bytes, sizeof foreign.bytes, &foreign.count));
    walk(hero, world, moving(1, 0), 3);
    BAD_HEROES(fwk_character_restore(bad, saved.bytes, saved.count));
    REFUSED(NULL_POINTER, fwk_character_restore(hero, NULL, saved.count));
    REFUSED(TOO_MANY, fwk_character_restore(hero, saved.bytes, SIZE_MAX));
    REFUSED(INVALID_ARGUMENT, fwk_character_restore(hero, foreign.bytes, foreign.count));
    for (size_t at = 0; at < saved.count; at++) {
        REFUSED(INVALID_ARGUMENT, fwk_character_restore(hero, saved.bytes, at));
        saved.bytes[at] ^= 2;
        REFUSED(INVALID_ARGUMENT, fwk_character_restore(hero, saved.bytes, saved.count));
        saved.bytes[at] ^= 2;
    }
}

int main(void) {
    OK(fwk_world_create(&stale_world));
    OK(fwk_world_destroy(stale_world));
    OK(fwk_character_destroy(stale_hero = person_at(vec3(0, 0, 0))));
    world = floor_world();
    hero = person_at(vec3(0, 0, 0));
    walk(hero, world, moving(0, 1), 10);
    watch(observe_hero);

    configs();
    movement();
    reading();
    crowds();
    snapshots();

    OK(fwk_character_destroy(hero));
    OK(fwk_world_destroy(world));
    return 0;
}
