#include "../scene.h"
#include "refuse.h"

static FwkWorldId world;
static FwkCharacterId hero, stale_hero;
static size_t count;
static bool found;

#define BAD_HEROES(call) BAD_IDS(FwkCharacterId, stale_hero, world, call)

static void observe_hero(void) {
    Snapshot now = snapshot_of(hero);
    size_t ignored;
    OK(fwk_character_get_ignored(hero, NULL, 0, &ignored));
    OBSERVE(now);
    OBSERVE(ignored);
}

/* `set` gives the character `value`, and `get` reads it back. */
#define CHECK_MOTION(set, get, value)                                 \
    do {                                                              \
        BAD_HEROES(set(bad, &value));                                 \
        REFUSED(NULL_POINTER, set(hero, NULL));                       \
        BAD_SIZE_FIELD(value, set(hero, &value));                     \
        BAD_FLOAT_FIELD(value.displacement.y, set(hero, &value));     \
        BAD_BOOL_FIELD(value.additive, set(hero, &value));            \
        BAD_BOOL_FIELD(value.gravity, set(hero, &value));             \
        BAD_HEROES(get(bad, &found, &value, sizeof value));           \
        REFUSED(NULL_POINTER, get(hero, NULL, &value, sizeof value)); \
        REFUSED(NULL_POINTER, get(hero, &found, NULL, sizeof value)); \
        BAD_SIZES(value, get(hero, &found, &value, bad));             \
    } while (0)

static void moves(void) {
    FwkRootMotion motion;
    FwkTimedMove plan;
    float progress;
    CHECK_INIT(fwk_root_motion_init, motion);
    CHECK_INIT(fwk_timed_move_init, plan);
    CHECK_MOTION(fwk_character_set_root_motion, fwk_character_get_root_motion, motion);
    CHECK_MOTION(fwk_character_start_move, fwk_character_get_timed_move, plan);
    BAD_ENUM_FIELD(plan.easing, fwk_character_start_move(hero, &plan));
    BAD_FLOAT_FIELD(plan.duration, fwk_character_start_move(hero, &plan));
    FOR_BAD(float,
            REFUSED(INVALID_ARGUMENT, (plan.duration = bad, fwk_character_start_move(hero, &plan))),
            0, FWK_MAX_MOVE_SECONDS + 1);
    MENTIONS("duration");
    BAD_HEROES(fwk_character_cancel_move(bad));
    BAD_HEROES(fwk_character_get_move_progress(bad, &found, &progress));
    REFUSED(NULL_POINTER, fwk_character_get_move_progress(hero, NULL, &progress));
    REFUSED(NULL_POINTER, fwk_character_get_move_progress(hero, &found, NULL));
}

#define CHECK_SIZED_LIST(function, Item)                                     \
    do {                                                                     \
        Item item;                                                           \
        BAD_HEROES(function(bad, &item, 1, sizeof item, &count));            \
        REFUSED(NULL_POINTER, function(hero, NULL, 1, sizeof item, &count)); \
        REFUSED(NULL_POINTER, function(hero, &item, 1, sizeof item, NULL));  \
        BAD_SIZES(item, function(hero, &item, 1, bad, &count));              \
    } while (0)

#define CHECK_DATA(function)                                    \
    do {                                                        \
        uint8_t bytes[FWK_MAX_MODE_DATA_BYTES + 1] = {1};       \
        BAD_HEROES(function(bad, bytes, 1));                    \
        REFUSED(NULL_POINTER, function(hero, NULL, 1));         \
        REFUSED(TOO_MANY, function(hero, bytes, sizeof bytes)); \
        OK(function(hero, bytes, FWK_MAX_MODE_DATA_BYTES));     \
    } while (0)

static void lists(void) {
    FwkColliderId ids[FWK_MAX_CHARACTER_IGNORED + 1] = {{0}};
    BAD_HEROES(fwk_character_set_ignored(bad, ids, 1));
    REFUSED(NULL_POINTER, fwk_character_set_ignored(hero, NULL, 1));
    REFUSED(TOO_MANY, fwk_character_set_ignored(hero, ids, FWK_MAX_CHARACTER_IGNORED + 1));
    OK(fwk_character_set_ignored(hero, ids, FWK_MAX_CHARACTER_IGNORED));
    BAD_HEROES(fwk_character_get_ignored(bad, ids, 1, &count));
    REFUSED(NULL_POINTER, fwk_character_get_ignored(hero, NULL, 1, &count));
    REFUSED(BUFFER_TOO_SMALL, fwk_character_get_ignored(hero, ids, 1, &count));
    CHECK_SIZED_LIST(fwk_character_get_event_infos, FwkCharacterEventInfo);
    CHECK_SIZED_LIST(fwk_character_get_contact_infos, FwkCharacterContactInfo);
    CHECK_DATA(fwk_character_get_mode_data);
    CHECK_DATA(fwk_character_set_mode_data);
}

static void helpers(void) {
    FwkIntent intent = moving(3, 4);
    FwkCharacterConfig config;
    FwkColliderMove moved;
    FwkVec3 heading;
    float speed;
    CHECK_INIT(fwk_collider_move_init, moved);
    REFUSED(NULL_POINTER, fwk_intent_get_heading(NULL, &heading));
    REFUSED(NULL_POINTER, fwk_intent_get_heading(&intent, NULL));
    BAD_SIZE_FIELD(intent, fwk_intent_get_heading(&intent, &heading));
    BAD_FLOAT_FIELD(intent.yaw, fwk_intent_get_heading(&intent, &heading));
    OK(fwk_intent_get_heading(&intent, &heading));
    NEAR(heading.x, 0.6, 1e-6);
    NEAR(heading.z, -0.8, 1e-6);

    OK(fwk_character_config_init(&config, sizeof config));
    REFUSED(NULL_POINTER, fwk_character_config_get_jump_speed(&config, NULL));
    BAD_SIZE_FIELD(config, fwk_character_config_get_jump_speed(&config, &speed));
    BAD_FLOAT_FIELD(config.gravity, fwk_character_config_get_jump_speed(&config, &speed));
    BAD_ENUM_FIELD(config.jump_kind, fwk_character_config_get_jump_speed(&config, &speed));
    config.gravity = 8, config.jump = 4, config.jump_kind = FWK_JUMP_KIND_HEIGHT;
    OK(fwk_character_config_get_jump_speed(&config, &speed));
    CHECK(speed == 8);
}

int main(void) {
    OK(fwk_character_destroy(stale_hero = person_at(vec3(0, 0, 0))));
    world = floor_world();
    hero = person_at(vec3(0, 0, 0));
    watch(observe_hero);

    moves();
    lists();
    helpers();

    OK(fwk_character_destroy(hero));
    OK(fwk_world_destroy(world));
    return 0;
}
