/* Written against the header beside it, as it was released. Edit neither: a program that was
   compiled then must work with today's library. It uses what the first release lacked. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "footwork.h"

#define CHECK(condition) \
    ((condition) ? 0 : (fprintf(stderr, "line %d: %s\n", __LINE__, fwk_last_error()), exit(1), 0))
#define OK(call) CHECK((call) == FWK_STATUS_OK)

/* A library whose struct has grown must still take this size, and write nothing past it. */
#define STARTS(Type, init)                      \
    do {                                        \
        struct {                                \
            Type it;                            \
            uint32_t guard;                     \
        } held = {.guard = 0xC0FFEE};           \
        OK(init(&held.it, sizeof held.it));     \
        CHECK(held.guard == 0xC0FFEE && held.it.struct_size == sizeof held.it); \
    } while (0)

static void every_struct_starts(void) {
    STARTS(FwkAnchor, fwk_anchor_init);
    STARTS(FwkCameraConfig, fwk_camera_config_init);
    STARTS(FwkCameraMember, fwk_camera_member_init);
    STARTS(FwkCameraTarget, fwk_camera_target_init);
    STARTS(FwkChainConfig, fwk_chain_config_init);
    STARTS(FwkColliderMove, fwk_collider_move_init);
    STARTS(FwkCollisionCallbacks, fwk_collision_callbacks_init);
    STARTS(FwkDynamicBody, fwk_dynamic_body_init);
    STARTS(FwkFeetConfig, fwk_feet_config_init);
    STARTS(FwkInertializer, fwk_inertializer_init);
    STARTS(FwkJoint, fwk_joint_init);
    STARTS(FwkLeg, fwk_leg_init);
    STARTS(FwkLimb, fwk_limb_init);
    STARTS(FwkRootMotion, fwk_root_motion_init);
    STARTS(FwkStance, fwk_stance_init);
}

/* Walks as usual, and reports each substep in which jump is held. */
static void mode(void *user, FwkMoverId mover, const FwkIntent *intent, float dt) {
    FwkMoverInfo info;
    OK(fwk_mover_get_info(mover, &info, sizeof info));
    if (intent->jump_held) OK(fwk_mover_emit(mover, *(uint32_t *)user));
    OK(fwk_mover_hand_over(mover, info.mode, intent, dt));
}

static void hold_jump(void *user, FwkPlayerId player, FwkIntent *intent) {
    (void)user, (void)player;
    intent->jump_held = true;
}

static void a_player_dashes_on_a_belt(void) {
    FwkWorldId world;
    FwkShapeId ground;
    FwkMaterial belt;
    OK(fwk_world_create(&world));
    OK(fwk_shape_create_plane(&ground));
    OK(fwk_material_init(&belt, sizeof belt));
    belt.belt.x = 1;
    OK(fwk_world_add_with_material(world, ground, NULL, &belt, NULL));

    FwkPlayerConfig config;
    FwkPlayerId player;
    FwkCameraMode above;
    FwkTimedMove dash;
    OK(fwk_player_config_init(&config, sizeof config));
    OK(fwk_player_create(&config, &player));
    OK(fwk_player_get_config(player, &config, sizeof config));
    OK(fwk_camera_mode_init(FWK_CAMERA_PRESET_TOP_DOWN, &above, sizeof above));
    OK(fwk_camera_push_override(config.camera, "above", &above, 0));
    OK(fwk_timed_move_init(&dash, sizeof dash));
    dash.displacement.z = 4, dash.duration = 0.25f;
    OK(fwk_character_start_move(config.character, &dash));

    uint32_t code = 7;
    FwkPlayerHooks hooks;
    FwkFrame frame;
    OK(fwk_player_hooks_init(&hooks, sizeof hooks));
    hooks.user = &code, hooks.before_step = hold_jump, hooks.movement = mode;
    for (int i = 0; i < 40; i++) OK(fwk_player_frame(player, world, &hooks, 0.05f, &frame, sizeof frame));
    CHECK(fabs(frame.model.position.x - 2) < 0.1 && fabs(frame.model.position.z - 4) < 0.01);
    CHECK(frame.camera_forward.y < -0.8f);

    FwkCharacterEventInfo events[FWK_MAX_FRAME_EVENTS];
    size_t count;
    OK(fwk_player_get_events(player, events, FWK_MAX_FRAME_EVENTS, sizeof events[0], &count));
    CHECK(count >= 2 && events[1].kind == FWK_CHARACTER_EVENT_KIND_CUSTOM && events[1].code == 7);
    OK(fwk_player_destroy(player));
    OK(fwk_shape_destroy(ground));
    OK(fwk_world_destroy(world));
}

int main(void) {
    OK(fwk_check_version(FWK_VERSION_MAJOR, FWK_VERSION_MINOR));
    every_struct_starts();
    a_player_dashes_on_a_belt();
    return 0;
}
