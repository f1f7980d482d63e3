#include "../scene.h"
#include "refuse.h"

static FwkPlayerId player, stale;
static FwkWorldId world, stale_world;
static FwkPlayerConfig config;
static FwkControlsId controls, stale_controls;
static size_t count;

#define BAD_PLAYERS(call) BAD_IDS(FwkPlayerId, stale, world, call)
#define BAD_WORLDS(call) BAD_IDS(FwkWorldId, stale_world, player, call)
#define BAD_CONTROLS(call) BAD_IDS(FwkControlsId, stale_controls, player, call)

static void observe_player(void) {
    FwkFrame frame;
    FwkPlayerConfig used;
    FwkLook look;
    FwkAction actions[64] = {0};
    size_t listed;
    OK(fwk_player_get_frame(player, &frame, sizeof frame));
    OK(fwk_player_get_config(player, &used, sizeof used));
    OK(fwk_controls_get_look(controls, &look));
    OK(fwk_controls_get_actions(controls, actions, 64, &listed));
    Snapshot state = snapshot_of(used.character);
    OBSERVE(frame.model), OBSERVE(frame.alpha), OBSERVE(used.tick_rate), OBSERVE(used.space);
    OBSERVE(look), OBSERVE(actions), OBSERVE(state);
}

#define CHECK_CONFIG(call)                                   \
    do {                                                     \
        BAD_SIZE_FIELD(config, call);                        \
        BAD_FLOAT_FIELD(config.tick_rate, call);             \
        BAD_FLOAT_FIELD(config.space.units_per_meter, call); \
        BAD_ENUM_FIELD(config.facing, call);                 \
        BAD_BOOL_FIELD(config.turn_with_platforms, call);    \
    } while (0)

static void making(void) {
    FwkPlayerId made;
    CHECK_INIT(fwk_player_config_init, config);
    CHECK_CONFIG(fwk_player_create(&config, &made));
    CHECK_CONFIG(fwk_player_set_config(player, &config));
    REFUSED(NULL_POINTER, fwk_player_create(&config, NULL));
    BAD_PLAYERS(fwk_player_set_config(bad, &config));
    config.controls = stale_controls;
    REFUSED(INVALID_ID, fwk_player_create(&config, &made));
    REFUSED(INVALID_ARGUMENT, fwk_player_set_config(player, &config));
    BAD_PLAYERS(fwk_player_get_config(bad, &config, sizeof config));
    REFUSED(NULL_POINTER, fwk_player_get_config(player, NULL, sizeof config));
    BAD_SIZES(config, fwk_player_get_config(player, &config, bad));
    BAD_PLAYERS(fwk_player_destroy(bad));
}

static void frames(void) {
    FwkPlayerHooks hooks;
    FwkFrame frame;
    FwkCharacterEventInfo event;
    FwkPlayerId twice[2] = {player, player};
    CHECK_INIT(fwk_player_hooks_init, hooks);
    BAD_PLAYERS(fwk_player_frame(bad, world, NULL, 1, &frame, sizeof frame));
    BAD_WORLDS(fwk_player_frame(player, bad, NULL, 1, &frame, sizeof frame));
    BAD_FLOATS(fwk_player_frame(player, world, NULL, bad, &frame, sizeof frame));
    BAD_SIZE_FIELD(hooks, fwk_player_frame(player, world, &hooks, 1, &frame, sizeof frame));
    BAD_SIZES(frame, fwk_player_frame(player, world, NULL, 1, &frame, bad));
    REFUSED(NULL_POINTER, fwk_player_frame(player, world, NULL, 1, NULL, sizeof frame));

    BAD_PLAYERS(fwk_player_frame_together(&bad, 1, world, NULL, 1));
    BAD_FLOATS(fwk_player_frame_together(twice, 1, world, NULL, bad));
    BAD_SIZE_FIELD(hooks, fwk_player_frame_together(twice, 1, world, &hooks, 1));
    REFUSED(NULL_POINTER, fwk_player_frame_together(NULL, 1, world, NULL, 1));
    REFUSED(TOO_MANY, fwk_player_frame_together(twice, SIZE_MAX, world, NULL, 1));
    REFUSED(INVALID_ARGUMENT, fwk_player_frame_together(twice, 2, world, NULL, 1));

    BAD_PLAYERS(fwk_player_get_frame(bad, &frame, sizeof frame));
    BAD_SIZES(frame, fwk_player_get_frame(player, &frame, bad));
    REFUSED(NULL_POINTER, fwk_player_get_frame(player, NULL, sizeof frame));
    BAD_PLAYERS(fwk_player_get_events(bad, &event, 1, sizeof event, &count));
    BAD_SIZES(event, fwk_player_get_events(player, &event, 1, bad, &count));
    REFUSED(NULL_POINTER, fwk_player_get_events(player, &event, 1, sizeof event, NULL));
}

#define CHECK_VECTOR(function)                         \
    do {                                               \
        BAD_PLAYERS(function(bad, vec3(1, 0, 0)));     \
        BAD_FLOATS(function(player, vec3(1, bad, 0))); \
    } while (0)

#define CHECK_PLACING(function)                                       \
    do {                                                              \
        BAD_PLAYERS(function(bad, world, box, pose_at(0, 0, 0)));     \
        BAD_WORLDS(function(player, bad, box, pose_at(0, 0, 0)));     \
        BAD_FLOATS(function(player, world, box, pose_at(bad, 0, 0))); \
    } while (0)

static void placing(void) {
    FwkColliderId box = add_box(world, vec3(1, 1, 1), pose_at(9, 0, 0), FWK_COLLIDER_KIND_SOLID);
    CHECK_VECTOR(fwk_player_teleport);
    CHECK_VECTOR(fwk_player_add_impulse);
    CHECK_VECTOR(fwk_player_look_along);
    CHECK_PLACING(fwk_player_move_platform);
    CHECK_PLACING(fwk_player_place_collider);
}

static void actions(void) {
    FwkKey key = FWK_KEY_X;
    FwkAction listed[64];
    char name[16];
    bool flag;
    BAD_CONTROLS(fwk_controls_declare_action(bad, FWK_ACTION_CUSTOM0, "dash", &key, 1));
    BAD_ENUMS(fwk_controls_declare_action(controls, bad, "dash", &key, 1));
    BAD_ENUMS(fwk_controls_declare_action(controls, FWK_ACTION_CUSTOM0, "dash", &bad, 1));
    REFUSED(NULL_POINTER, fwk_controls_declare_action(controls, FWK_ACTION_CUSTOM0, NULL, &key, 1));
    REFUSED(INVALID_ARGUMENT,
            fwk_controls_declare_action(controls, FWK_ACTION_CUSTOM0, "jump", &key, 1));
    BAD_CONTROLS(fwk_controls_get_actions(bad, listed, 64, &count));
    REFUSED(NULL_POINTER, fwk_controls_get_actions(controls, listed, 64, NULL));
    BAD_CONTROLS(fwk_controls_get_action_name(bad, FWK_ACTION_JUMP, name, 16, &count));
    BAD_ENUMS(fwk_controls_get_action_name(controls, bad, name, 16, &count));
    REFUSED(NULL_POINTER, fwk_controls_get_action_name(controls, FWK_ACTION_JUMP, name, 16, NULL));
    BAD_CONTROLS(fwk_controls_get_key_actions(bad, key, listed, 64, &count));
    BAD_ENUMS(fwk_controls_get_key_actions(controls, bad, listed, 64, &count));
    REFUSED(NULL_POINTER, fwk_controls_get_key_actions(controls, key, listed, 64, NULL));
    BAD_CONTROLS(fwk_controls_action(bad, FWK_ACTION_JUMP, true));
    BAD_ENUMS(fwk_controls_action(controls, bad, true));

    BAD_CONTROLS(fwk_controls_start_rebind(bad, FWK_ACTION_JUMP));
    BAD_ENUMS(fwk_controls_start_rebind(controls, bad));
    REFUSED(INVALID_ARGUMENT, fwk_controls_start_rebind(controls, FWK_ACTION_CUSTOM0));
    MENTIONS("declared");
    BAD_CONTROLS(fwk_controls_cancel_rebind(bad));
    BAD_CONTROLS(fwk_controls_is_rebinding(bad, &flag));
    REFUSED(NULL_POINTER, fwk_controls_is_rebinding(controls, NULL));
    BAD_CONTROLS(fwk_controls_take_rebind(bad, &flag, &key, NULL));
    REFUSED(NULL_POINTER, fwk_controls_take_rebind(controls, &flag, NULL, NULL));
    BAD_CONTROLS(fwk_controls_rebind(bad, FWK_ACTION_JUMP, key));
    BAD_ENUMS(fwk_controls_rebind(controls, FWK_ACTION_JUMP, bad));
    BAD_CONTROLS(fwk_controls_unbind(bad, FWK_ACTION_JUMP, key));
    BAD_ENUMS(fwk_controls_unbind(controls, bad, key));
}

static void devices(void) {
    FwkDevices seat = {0};
    FwkVec2 angles = {1, 0};
    FwkKey key;
    int32_t index;
    bool flag;
    BAD_CONTROLS(fwk_controls_turn(bad, angles));
    BAD_FLOAT_FIELD(angles.y, fwk_controls_turn(controls, angles));
    BAD_CONTROLS(fwk_controls_set_paused(bad, true));
    BAD_CONTROLS(fwk_controls_is_paused(bad, &flag));
    REFUSED(NULL_POINTER, fwk_controls_is_paused(controls, NULL));
    BAD_ENUMS(fwk_key_from_host(bad, 87, &key));
    REFUSED(NULL_POINTER, fwk_key_from_host(FWK_KEY_CODES_GLFW, 87, NULL));
    REFUSED(INVALID_ARGUMENT, fwk_key_from_host(FWK_KEY_CODES_GLFW, 9999, &key));
    MENTIONS("9999");
    REFUSED(NULL_POINTER, fwk_devices_join(seat, NULL, 1, &index));
    REFUSED(TOO_MANY, fwk_devices_join(seat, &seat, SIZE_MAX, &index));
    BAD_BOOL_FIELD(seat.waiting, fwk_devices_join((FwkDevices){0}, &seat, 1, &index));
}

int main(void) {
    world = floor_world();
    OK(fwk_world_create(&stale_world));
    OK(fwk_world_destroy(stale_world));
    OK(fwk_player_create(NULL, &stale));
    OK(fwk_player_get_config(stale, &config, sizeof config));
    stale_controls = config.controls;
    OK(fwk_player_destroy(stale));
    OK(fwk_player_create(NULL, &player));
    OK(fwk_player_get_config(player, &config, sizeof config));
    controls = config.controls;
    watch(observe_player);

    making();
    frames();
    placing();
    actions();
    devices();

    OK(fwk_player_destroy(player));
    OK(fwk_world_destroy(world));
    return 0;
}
