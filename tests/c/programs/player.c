/* A player's frame: in a host's axes, with hooks, with others, and with every default. */
#include "scene.h"

typedef struct Game {
    FwkPlayerId player;
    FwkWorldId world;
    FwkColliderId lift;
    float time;
    bool stunned;
} Game;

static FwkPlayerConfig config_of(FwkPlayerId player) {
    FwkPlayerConfig config;
    OK(fwk_player_get_config(player, &config, sizeof config));
    return config;
}

static FwkControlsId lock(FwkPlayerId player) {
    FwkControlsId controls = config_of(player).controls;
    OK(fwk_controls_request_lock(controls, NULL));
    OK(fwk_controls_lock_granted(controls, NULL));
    return controls;
}

static FwkFrame play(Game *game, const FwkPlayerHooks *hooks, int frames) {
    FwkFrame frame = {0};
    while (frames--)
        OK(fwk_player_frame(game->player, game->world, hooks, 0.01f, &frame, sizeof frame));
    return frame;
}

/* In centimetres, with Z up. */
static void raise_lift(void *user, float dt) {
    Game *game = user;
    game->time += dt;
    OK(fwk_player_move_platform(game->player, game->world, game->lift,
                                pose_at(0, 0, 100 * game->time - 100)));
}

static void stun(void *user, FwkPlayerId player, FwkIntent *intent) {
    FwkFrame frame;
    Game *game = user;
    if (game->stunned) intent->movement.y = 0;
    CHECK(fwk_player_destroy(player) == FWK_STATUS_BUSY);
    CHECK(fwk_player_frame(player, game->world, NULL, 1, &frame, sizeof frame) == FWK_STATUS_BUSY);
}

static void in_unreals_axes(void) {
    Game game = {{0}, {0}, {0}, 0, false};
    FwkPlayerConfig config;
    FwkPlayerHooks hooks;
    FwkKey key;
    OK(fwk_world_create(&game.world));
    game.lift = add_box(game.world, vec3(50, 1, 50), pose_at(9, 9, 9), FWK_COLLIDER_KIND_SOLID);
    OK(fwk_player_config_init(&config, sizeof config));
    config.space = (FwkHostSpace){FWK_AXES_UNREAL, 100};
    OK(fwk_player_create(&config, &game.player));
    OK(fwk_player_place_collider(game.player, game.world, game.lift, pose_at(0, 0, -100)));
    OK(fwk_player_teleport(game.player, vec3(300, 0, 0)));
    OK(fwk_player_look_along(game.player, vec3(0, 5, 0)));
    OK(fwk_player_hooks_init(&hooks, sizeof hooks));
    hooks.user = &game, hooks.before_tick = raise_lift, hooks.before_step = stun;
    OK(fwk_key_from_host(FWK_KEY_CODES_WINDOWS, 'W', &key));
    OK(fwk_controls_key(lock(game.player), key, true));

    FwkFrame frame = play(&game, &hooks, 200);
    NEAR(frame.model.position.x, 300, 0.1);
    NEAR(frame.model.position.y, 500 * (2 - TICK) - 50, 0.5);
    NEAR(frame.model.position.z, 100 * (2 - TICK), 0.1);
    NEAR(frame.velocity.y, 500, 0.1);
    NEAR(frame.camera.position.z - frame.model.position.z, 160, 10);
    NEAR(frame.camera_forward.y, 1, 1e-5);
    NEAR(frame.camera_up.z, 1, 1e-5);
    /* A quarter turn about Z takes Unreal's forward, +X, to +Y. */
    NEAR(frame.model.rotation.z * frame.model.rotation.w, 0.5, 1e-5);
    CHECK(frame.grounded && frame.inside_target && frame.near_plane > 1);

    game.stunned = true;
    NEAR(play(&game, &hooks, 100).velocity.y, 0, 0.1);

    FwkCharacterEventInfo event = {0};
    size_t count = 0;
    OK(fwk_player_add_impulse(game.player, vec3(0, 0, 400)));
    while (!count) {
        play(&game, &hooks, 1);
        OK(fwk_player_get_events(game.player, &event, 1, sizeof event, &count));
    }
    CHECK(event.kind == FWK_CHARACTER_EVENT_KIND_LANDED);
    NEAR(event.impact_speed, 400, 40);

    FwkCharacterId own = config_of(game.player).character;
    OK(fwk_player_destroy(game.player));
    CHECK(fwk_character_destroy(own) == FWK_STATUS_INVALID_ID);
    OK(fwk_world_destroy(game.world));
}

static void dash(void *user, FwkMoverId mover, const FwkIntent *intent, float dt) {
    (void)user;
    if (intent->actions_pressed & 1u << 3) OK(fwk_mover_set_velocity(mover, vec3(0, 0, 30)));
    OK(fwk_mover_hand_over(mover, FWK_MOVEMENT_MODE_WALK, intent, dt));
}

static void two_players_and_a_rebound_dash(void) {
    FwkWorldId world = floor_world();
    FwkPlayerId players[2];
    FwkPlayerHooks hooks;
    FwkKey key = FWK_KEY_X;
    FwkFrame frame;
    uint64_t conflicts;
    bool answered;
    char name[8];
    size_t count;
    for (int i = 0; i < 2; i++) OK(fwk_player_create(NULL, &players[i]));
    FwkControlsId controls = lock(players[1]);
    OK(fwk_controls_declare_action(controls, FWK_ACTION_CUSTOM3, "dash", &key, 1));
    OK(fwk_controls_start_rebind(controls, FWK_ACTION_CUSTOM3));
    OK(fwk_controls_key(controls, FWK_KEY_E, true));
    OK(fwk_controls_key(controls, FWK_KEY_E, false));
    OK(fwk_controls_take_rebind(controls, &answered, &key, &conflicts));
    CHECK(answered && key == FWK_KEY_E && conflicts == 1u << FWK_ACTION_INTERACT);
    OK(fwk_controls_rebind(controls, FWK_ACTION_CUSTOM3, key));
    OK(fwk_controls_unbind(controls, FWK_ACTION_INTERACT, key));

    FwkAction actions[64];
    OK(fwk_controls_get_key_actions(controls, key, actions, 64, &count));
    CHECK(count == 1 && actions[0] == FWK_ACTION_CUSTOM3);
    OK(fwk_controls_get_actions(controls, actions, 64, &count));
    CHECK(count == 18 && actions[0] == FWK_ACTION_FORWARD);
    OK(fwk_controls_get_action_name(controls, actions[17], name, sizeof name, &count));
    CHECK(strcmp(name, "dash") == 0);

    OK(fwk_player_hooks_init(&hooks, sizeof hooks));
    hooks.movement = dash;
    OK(fwk_controls_key(controls, key, true));
    for (int i = 0; i < 200; i++) OK(fwk_player_frame_together(players, 2, world, &hooks, 0.01f));
    for (int i = 0; i < 2; i++) {
        OK(fwk_player_get_frame(players[i], &frame, sizeof frame));
        NEAR(frame.model.position.z, 3 * i, 0.01);
        OK(fwk_player_destroy(players[i]));
    }
    OK(fwk_world_destroy(world));

    FwkDevices seats[2] = {{.keyboard = true}, {.waiting = true}};
    int32_t seat;
    OK(fwk_devices_join((FwkDevices){.gamepad = 7, .has_gamepad = true}, seats, 2, &seat));
    CHECK(seat == 1 && seats[1].gamepad == 7 && !seats[1].waiting);
}

static void null_is_the_default(void) {
    FwkPlayerConfig config;
    FwkPlayerId player;
    FwkTweenId tween;
    FwkHanoiId hanoi;
    char name[8];
    size_t count;
    float speed;
    OK(fwk_player_config_init(&config, sizeof config));
    OK(fwk_controls_create(NULL, &config.controls));
    OK(fwk_controls_set_config(config.controls, NULL));
    OK(fwk_character_create(NULL, vec3(0, 0, 0), &config.character));
    OK(fwk_character_set_config(config.character, NULL));
    OK(fwk_character_config_get_jump_speed(NULL, &speed));
    CHECK(speed > 1);
    OK(fwk_camera_create(NULL, "eyes", NULL, &config.camera));
    OK(fwk_camera_set_config(config.camera, NULL));
    OK(fwk_camera_insert_mode(config.camera, "spare", NULL));
    OK(fwk_camera_shake(config.camera, NULL));
    OK(fwk_tween_create(NULL, &tween));
    OK(fwk_hanoi_create(NULL, NULL, NULL, &hanoi));

    OK(fwk_camera_get_mode_count(config.camera, &count));
    CHECK(count == 2);
    OK(fwk_camera_get_mode_name_at(config.camera, 1, name, sizeof name, &count));
    CHECK(strcmp(name, "spare") == 0);

    /* Parts that the game gave stay its own. */
    OK(fwk_player_create(&config, &player));
    OK(fwk_player_set_config(player, NULL));
    OK(fwk_player_destroy(player));
    OK(fwk_controls_destroy(config.controls));
    OK(fwk_character_destroy(config.character));
    OK(fwk_camera_destroy(config.camera));
    OK(fwk_tween_destroy(tween));
    OK(fwk_hanoi_destroy(hanoi));
}

int main(void) {
    in_unreals_axes();
    two_players_and_a_rebound_dash();
    null_is_the_default();
    return 0;
}
