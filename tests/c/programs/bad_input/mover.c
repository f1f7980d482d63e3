#include "../scene.h"
#include "refuse.h"

static FwkWorldId world, stale_world;
static FwkCharacterId hero, stale_hero;
static FwkMoverId mover, stale_mover;
static const FwkVec3 ahead = {0, 0, -1};
static size_t count;
static bool found;

#define BAD_MOVERS(call) BAD_IDS(FwkMoverId, stale_mover, hero, call)
#define BAD_VECTORS(call) FOR_BAD(FwkVec3, REFUSED(NOT_FINITE, call), {NAN, 0, 0}, {0, 0, INFINITY})

static void observe_hero(void) {
    Snapshot now = snapshot_of(hero);
    OBSERVE(now);
}

static void observe_mover(void) {
    FwkMoverInfo info;
    uint8_t data[FWK_MAX_MODE_DATA_BYTES];
    OK(fwk_mover_get_info(mover, &info, sizeof info));
    OK(fwk_mover_get_data(mover, data, sizeof data));
    OBSERVE(info.pose);
    OBSERVE(info.velocity);
    OBSERVE(info.grounded);
    OBSERVE(info.crouched);
    OBSERVE(data);
}

#define CHECK_FILLED(function, Type)                                \
    do {                                                            \
        Type value;                                                 \
        BAD_MOVERS(function(bad, &value, sizeof value));            \
        REFUSED(NULL_POINTER, function(mover, NULL, sizeof value)); \
        BAD_SIZES(value, function(mover, &value, bad));             \
    } while (0)

#define CHECK_DATA(function)                                     \
    do {                                                         \
        uint8_t bytes[FWK_MAX_MODE_DATA_BYTES + 1] = {1};        \
        BAD_MOVERS(function(bad, bytes, 1));                     \
        REFUSED(NULL_POINTER, function(mover, NULL, 1));         \
        REFUSED(TOO_MANY, function(mover, bytes, sizeof bytes)); \
    } while (0)

static void reading(void) {
    FwkRootMotion motion;
    FwkColliderId collider = {1};
    FwkVec3 velocity;
    CHECK_FILLED(fwk_mover_get_info, FwkMoverInfo);
    CHECK_FILLED(fwk_mover_get_config, FwkCharacterConfig);
    BAD_MOVERS(fwk_mover_get_root_motion(bad, &found, &motion, sizeof motion));
    REFUSED(NULL_POINTER, fwk_mover_get_root_motion(mover, NULL, &motion, sizeof motion));
    BAD_SIZES(motion, fwk_mover_get_root_motion(mover, &found, &motion, bad));
    BAD_MOVERS(fwk_mover_get_triggers(bad, &collider, 1, &count));
    REFUSED(NULL_POINTER, fwk_mover_get_triggers(mover, NULL, 1, &count));
    BAD_MOVERS(fwk_mover_get_surface_velocity(bad, collider, &velocity));
    REFUSED(NULL_POINTER, fwk_mover_get_surface_velocity(mover, collider, NULL));
    CHECK_DATA(fwk_mover_get_data);
    CHECK_DATA(fwk_mover_set_data);
}

#define CHECK_VECTOR_CALL(function)        \
    do {                                   \
        BAD_MOVERS(function(bad, ahead));  \
        BAD_VECTORS(function(mover, bad)); \
    } while (0)

#define CHECK_MOVE(function)                                               \
    do {                                                                   \
        FwkMoved moved;                                                    \
        BAD_MOVERS(function(bad, ahead, NULL, 0));                         \
        BAD_VECTORS(function(mover, bad, NULL, 0));                        \
        REFUSED(NULL_POINTER, function(mover, ahead, NULL, sizeof moved)); \
        BAD_SIZES(moved, function(mover, ahead, &moved, bad));             \
    } while (0)

static void changing(FwkIntent intent) {
    CHECK_VECTOR_CALL(fwk_mover_set_velocity);
    CHECK_VECTOR_CALL(fwk_mover_set_carrier_velocity);
    CHECK_VECTOR_CALL(fwk_mover_move_without_collision);
    CHECK_MOVE(fwk_mover_move_on_ground);
    CHECK_MOVE(fwk_mover_move_in_air);
    CHECK_MOVE(fwk_mover_move_and_slide);
    BAD_MOVERS(fwk_mover_set_crouched(bad, true));
    BAD_MOVERS(fwk_mover_leave_ground(bad));
    BAD_MOVERS(fwk_mover_jump(bad, 1, false));
    BAD_FLOATS(fwk_mover_jump(mover, bad, false));
    BAD_MOVERS(fwk_mover_emit(bad, 1));
    BAD_MOVERS(fwk_mover_fail(bad, "why"));
    REFUSED(NULL_POINTER, fwk_mover_fail(mover, NULL));
    REFUSED(INVALID_ARGUMENT, fwk_mover_fail(mover, "\xff"));
    BAD_MOVERS(fwk_mover_hand_over(bad, FWK_MOVEMENT_MODE_WALK, &intent, TICK));
    BAD_ENUMS(fwk_mover_hand_over(mover, bad, &intent, TICK));
    BAD_FLOATS(fwk_mover_hand_over(mover, FWK_MOVEMENT_MODE_WALK, &intent, bad));
    REFUSED(NULL_POINTER, fwk_mover_hand_over(mover, FWK_MOVEMENT_MODE_WALK, NULL, TICK));
    BAD_SIZE_FIELD(intent, fwk_mover_hand_over(mover, FWK_MOVEMENT_MODE_WALK, &intent, TICK));
    BAD_FLOAT_FIELD(intent.yaw, fwk_mover_hand_over(mover, FWK_MOVEMENT_MODE_WALK, &intent, TICK));
}

static void looking(void) {
    FwkLedge ledge;
    BAD_MOVERS(fwk_mover_cast(bad, ahead, &found, NULL));
    BAD_VECTORS(fwk_mover_cast(mover, bad, &found, NULL));
    REFUSED(NULL_POINTER, fwk_mover_cast(mover, ahead, NULL, NULL));
    BAD_MOVERS(fwk_mover_cast_ray(bad, ahead, ahead, &found, NULL));
    BAD_VECTORS(fwk_mover_cast_ray(mover, bad, ahead, &found, NULL));
    BAD_VECTORS(fwk_mover_cast_ray(mover, ahead, bad, &found, NULL));
    REFUSED(NULL_POINTER, fwk_mover_cast_ray(mover, ahead, ahead, NULL, NULL));
    BAD_MOVERS(fwk_mover_find_ledge(bad, ahead, 2, &found, &ledge, sizeof ledge));
    BAD_VECTORS(fwk_mover_find_ledge(mover, bad, 2, &found, &ledge, sizeof ledge));
    BAD_FLOATS(fwk_mover_find_ledge(mover, ahead, bad, &found, &ledge, sizeof ledge));
    REFUSED(NULL_POINTER, fwk_mover_find_ledge(mover, ahead, 2, &found, NULL, sizeof ledge));
    BAD_SIZES(ledge, fwk_mover_find_ledge(mover, ahead, 2, &found, &ledge, bad));
}

/* `CALL(mover, found, value, size)` is one that may find a `Type`. */
#define CHECK_FOUND(CALL, Type)                                         \
    do {                                                                \
        Type value;                                                     \
        BAD_MOVERS(CALL(bad, &found, &value, sizeof value));            \
        REFUSED(NULL_POINTER, CALL(mover, NULL, &value, sizeof value)); \
        REFUSED(NULL_POINTER, CALL(mover, &found, NULL, sizeof value)); \
        BAD_SIZES(value, CALL(mover, &found, &value, bad));             \
    } while (0)

#define FIND_EDGE(mover, ...) fwk_mover_find_edge(mover, ahead, 1, 2, __VA_ARGS__)
#define FIND_WATER(mover, ...) fwk_mover_find_volume(mover, FWK_VOLUME_WATER, ahead, 1, __VA_ARGS__)

static void holding(void) {
    FwkAnchor anchor;
    CHECK_INIT(fwk_anchor_init, anchor);
    CHECK_FOUND(FIND_EDGE, FwkAnchor);
    BAD_VECTORS(fwk_mover_find_edge(mover, bad, 1, 2, &found, &anchor, sizeof anchor));
    BAD_FLOATS(fwk_mover_find_edge(mover, ahead, bad, 2, &found, &anchor, sizeof anchor));
    BAD_FLOATS(fwk_mover_find_edge(mover, ahead, 1, bad, &found, &anchor, sizeof anchor));
    CHECK_FOUND(fwk_mover_get_anchor, FwkAnchor);
    BAD_MOVERS(fwk_mover_hold(bad, &anchor));
    REFUSED(NULL_POINTER, fwk_mover_hold(mover, NULL));
    BAD_SIZE_FIELD(anchor, fwk_mover_hold(mover, &anchor));
    BAD_FLOAT_FIELD(anchor.point.y, fwk_mover_hold(mover, &anchor));
    BAD_FLOAT_FIELD(anchor.normal.x, fwk_mover_hold(mover, &anchor));
    BAD_MOVERS(fwk_mover_let_go(bad));
    BAD_MOVERS(fwk_mover_set_mode(bad, FWK_MOVEMENT_MODE_HANG));
    BAD_ENUMS(fwk_mover_set_mode(mover, bad));
    BAD_MOVERS(fwk_mover_set_progress(bad, 1));
    BAD_FLOATS(fwk_mover_set_progress(mover, bad));
}

static void materials(void) {
    FwkColliderId collider = {1};
    FwkMaterial material;
    FwkVolumeHit hit;
    BAD_MOVERS(fwk_mover_get_material(bad, collider, &material, sizeof material));
    REFUSED(NULL_POINTER, fwk_mover_get_material(mover, collider, NULL, sizeof material));
    BAD_SIZES(material, fwk_mover_get_material(mover, collider, &material, bad));
    BAD_MOVERS(fwk_mover_is_character(bad, collider, ahead, &found));
    BAD_VECTORS(fwk_mover_is_character(mover, collider, bad, &found));
    REFUSED(NULL_POINTER, fwk_mover_is_character(mover, collider, ahead, NULL));
    BAD_MOVERS(fwk_mover_is_walkable(bad, ahead, &found));
    BAD_VECTORS(fwk_mover_is_walkable(mover, bad, &found));
    REFUSED(NULL_POINTER, fwk_mover_is_walkable(mover, ahead, NULL));
    BAD_MOVERS(fwk_mover_drop_through(bad, NULL));
    /* Its one output is optional. */
    CANNOT_GIVE(NULL_POINTER, fwk_mover_drop_through);
    CHECK_FOUND(fwk_mover_get_water, FwkWater);
    CHECK_FOUND(FIND_WATER, FwkVolumeHit);
#define FIND(volume, center, radius) \
    fwk_mover_find_volume(mover, volume, center, radius, &found, &hit, sizeof hit)
    BAD_ENUMS(FIND(bad, ahead, 1));
    REFUSED(INVALID_ARGUMENT, FIND(FWK_VOLUME_NONE, ahead, 1));
    BAD_VECTORS(FIND(FWK_VOLUME_LADDER, bad, 1));
    BAD_FLOATS(FIND(FWK_VOLUME_LADDER, ahead, bad));
    REFUSED(INVALID_ARGUMENT, FIND(FWK_VOLUME_LADDER, ahead, 0));
    MENTIONS("radius");
}

/* With `user` set, it makes every bad call. */
static void tick(void *user, FwkMoverId lent, const FwkIntent *intent, float dt) {
    (void)dt;
    stale_mover = mover;
    mover = lent;
    if (!user) return;
    watch(observe_mover);
    reading();
    changing(*intent);
    looking();
    holding();
    materials();
    watch(observe_hero);
}

/* `STEP(character, world, movement, intent, dt)` makes one of the two calls that take a mode. */
#define CHECK_STEP(STEP)                                                                    \
    do {                                                                                    \
        FwkIntent intent = moving(0, 1);                                                    \
        FwkMovement sound = {tick, NULL}, spoiled = {tick, &found}, none = {NULL, NULL};    \
        OK(STEP(hero, world, sound, &intent, TICK));                                        \
        BAD_IDS(FwkCharacterId, stale_hero, world, STEP(bad, world, sound, &intent, TICK)); \
        BAD_IDS(FwkWorldId, stale_world, hero, STEP(hero, bad, sound, &intent, TICK));      \
        REFUSED(NULL_POINTER, STEP(hero, world, none, &intent, TICK));                      \
        REFUSED(NULL_POINTER, STEP(hero, world, sound, NULL, TICK));                        \
        BAD_SIZE_FIELD(intent, STEP(hero, world, sound, &intent, TICK));                    \
        BAD_FLOAT_FIELD(intent.yaw, STEP(hero, world, sound, &intent, TICK));               \
        BAD_FLOATS(STEP(hero, world, sound, &intent, bad));                                 \
        REFUSED(INVALID_ID, STEP(hero, world, spoiled, &intent, TICK));                     \
        MENTIONS("the mover id");                                                           \
    } while (0)

#define STEP_MANY(character, world, movement, intent, dt) \
    fwk_character_step_many_with(&character, 1, world, movement, intent, dt, NULL, NULL)

int main(void) {
    OK(fwk_world_create(&stale_world));
    OK(fwk_world_destroy(stale_world));
    OK(fwk_character_destroy(stale_hero = person_at(vec3(0, 0, 0))));
    world = floor_world();
    hero = person_at(vec3(0, 0, 0));
    watch(observe_hero);

    CHECK_STEP(fwk_character_step_with);
    CHECK_STEP(STEP_MANY);

    OK(fwk_character_destroy(hero));
    OK(fwk_world_destroy(world));
    return 0;
}
