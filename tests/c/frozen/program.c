/* Written against the header beside it, as it was released. Edit neither: a program that was
   compiled then must work with today's library. It includes nothing else of the project's. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "footwork.h"

#define CHECK(condition) \
    ((condition) ? 0 : (fprintf(stderr, "line %d: %s\n", __LINE__, fwk_last_error()), exit(1), 0))
#define OK(call) CHECK((call) == FWK_STATUS_OK)

/* A struct with a guard after it, which a library whose struct has grown must leave alone. */
#define GUARDED(Type, name) \
    struct {                \
        Type it;            \
        uint64_t guard;     \
    } name = {.guard = 0xC0FFEE}
#define FILL(name) &name.it, sizeof name.it

static void walk_and_follow(void) {
    GUARDED(FwkCharacterConfig, body);
    GUARDED(FwkInputConfig, tuning);
    GUARDED(FwkIntent, intent);
    GUARDED(FwkCharacterInfo, info);
    GUARDED(FwkCameraTarget, target);
    GUARDED(FwkCameraView, view);
    FwkWorldId world;
    FwkShapeId ground;
    FwkCharacterId player;
    FwkControlsId controls;
    FwkCameraId camera;
    OK(fwk_world_create(&world));
    OK(fwk_shape_create_plane(&ground));
    OK(fwk_world_add(world, ground, NULL, NULL));
    OK(fwk_character_config_init_stroll(FILL(body)));
    OK(fwk_character_create(&body.it, (FwkVec3){0, 0, 0}, &player));
    OK(fwk_input_config_init(FILL(tuning)));
    tuning.it.require_lock = false;
    OK(fwk_controls_create(&tuning.it, &controls));

    /* A second at 40, less the tenth that it takes to get going. */
    OK(fwk_controls_key(controls, FWK_KEY_D, true));
    for (int tick = 0; tick < 50; tick++) {
        OK(fwk_controls_update(controls, 0.02f));
        OK(fwk_controls_take_intent(controls, FILL(intent)));
        OK(fwk_character_step(player, world, &intent.it, 0.02f));
    }
    OK(fwk_character_get_info(player, FILL(info)));
    CHECK(info.it.grounded && fabsf(info.it.feet.x - 36) < 0.01f);

    OK(fwk_camera_create_default(&camera));
    OK(fwk_camera_target_init(FILL(target)));
    target.it.position = info.it.feet;
    target.it.eye = info.it.eye;
    target.it.has_eye = true;
    OK(fwk_camera_update(camera, world, &target.it, 0.02f, FILL(view)));
    CHECK(fabsf(view.it.position.y - 10) < 0.1f && view.it.forward.z < -0.99f);

    CHECK((body.guard & tuning.guard & intent.guard & info.guard & target.guard & view.guard) ==
          0xC0FFEE);
    OK(fwk_camera_destroy(camera));
    OK(fwk_controls_destroy(controls));
    OK(fwk_character_destroy(player));
    OK(fwk_shape_destroy(ground));
    OK(fwk_world_destroy(world));
    CHECK(fwk_world_destroy(world) == FWK_STATUS_INVALID_ID);
}

/* An array of structs that can grow, read and written at this program's stride. */
static void reach(void) {
    const FwkVec3 points[] = {{0, 0, 0}, {3, 0, 0}, {7, 0, 0}};
    FwkJoint arm[3];
    FwkSolution solution;
    OK(fwk_chain_lay_out(arm, 3, sizeof *arm, points));
    OK(fwk_chain_two_bone(arm, 3, NULL, (FwkVec3){0, 5, 0}, NULL, &solution));
    CHECK(solution.reached && fabsf(arm[1].position.y - 1.8f) < 1e-4f);
}

static void solve(void) {
    GUARDED(FwkHanoiConfig, config);
    GUARDED(FwkHanoiInfo, info);
    FwkHanoiId hanoi;
    OK(fwk_hanoi_config_init(FILL(config)));
    config.it.looping = false;
    OK(fwk_hanoi_create(&config.it, NULL, NULL, &hanoi));
    OK(fwk_hanoi_watch(hanoi));
    OK(fwk_hanoi_advance(hanoi, 16, NULL));
    OK(fwk_hanoi_get_info(hanoi, FILL(info)));
    CHECK(info.it.solved && info.it.move_count == 31 && (config.guard & info.guard) == 0xC0FFEE);
    OK(fwk_hanoi_destroy(hanoi));
}

int main(void) {
    OK(fwk_check_version(FWK_VERSION_MAJOR, FWK_VERSION_MINOR));
    walk_and_follow();
    reach();
    solve();
    return 0;
}
