/* Prints a hash of a long walk, its camera and a limb. `.ci/platforms` compares it between targets,
 * so the program itself does no arithmetic that rounds. */
#include "scene.h"

static uint64_t hash;
static uint32_t dice;

/* FNV-1a. */
static void absorb(const void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3u;
}

/* From -1 to 1, in 256ths. */
static float roll(void) {
    dice = dice * 1664525u + 1013904223u;
    return (float)((int)(dice >> 23) - 256) / 256;
}

static FwkWorldId hills(void) {
    static float heights[33 * 33];
    FwkVec2 cell = {2, 2};
    FwkShapeId shape;
    FwkColliderId collider;
    FwkWorldId world = floor_world();
    for (int i = 0; i < 33 * 33; i++) heights[i] = roll();
    OK(fwk_shape_create_height_field(heights, 33 * 33, 33, cell, &shape));
    OK(fwk_world_add(world, shape, NULL, &collider));
    OK(fwk_world_teleport(world, collider, pose_at(-32, 0, -32)));
    OK(fwk_shape_destroy(shape));
    for (int i = 0; i < 80; i++) {
        FwkPose pose = pose_at(0, 0, 0);
        FwkLook look;
        pose.position.x = 24 * roll(), pose.position.z = 24 * roll();
        look.yaw = roll(), look.pitch = roll();
        OK(fwk_look_rotation(look, &pose.rotation));
        add_box(world, vec3(2, 0.5f, 1), pose, FWK_COLLIDER_KIND_SOLID);
    }
    return world;
}

static uint64_t play(uint32_t seed) {
    hash = 0xcbf29ce484222325u, dice = seed;
    FwkWorldId world = hills();
    FwkCharacterId character = person_at(vec3(0, 3, 0));
    FwkIntent intent = moving(0, 1);
    FwkCameraId camera;
    FwkCameraMode mode;
    FwkCameraTarget target;
    FwkCameraView view;
    FwkLimb limb;
    bool reached;
    OK(fwk_camera_mode_init(FWK_CAMERA_PRESET_CHASE, &mode, sizeof mode));
    OK(fwk_camera_create(NULL, "chase", &mode, &camera));
    OK(fwk_camera_target_init(&target, sizeof target));
    OK(fwk_limb_init(&limb, sizeof limb));
    for (int tick = 0; tick < 3000; tick++) {
        if (tick % 30 == 0) intent.yaw = 3 * roll();
        intent.jump = tick % 70 == 0;
        walk(character, world, intent, 1);
        Snapshot state = snapshot_of(character);
        absorb(state.bytes, state.count);

        FwkCharacterInfo info = info_of(character);
        target.position = info.feet;
        OK(fwk_camera_update(camera, world, &target, TICK, &view, sizeof view));
        absorb(&view.position, sizeof view.position);
        absorb(&view.rotation, sizeof view.rotation);
        OK(fwk_limb_solve(&limb, view.forward, NULL, &reached));
        absorb(&limb.root, sizeof limb.root);
    }
    OK(fwk_camera_destroy(camera));
    OK(fwk_character_destroy(character));
    OK(fwk_world_destroy(world));
    return hash;
}

int main(void) {
    uint64_t first = play(1);
    CHECK(play(2) != first && play(1) == first);
    printf("%08x%08x\n", (unsigned)(first >> 32), (unsigned)first);
    return 0;
}
