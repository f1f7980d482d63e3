/* A game that directs its camera: overrides, framing, a rig of its own, and occluders. */
#include "scene.h"

static FwkWorldId world;
static FwkCameraId camera;
static FwkCameraTarget target;

static FwkCameraView run(int frames) {
    FwkCameraView view = {0};
    for (int i = 0; i < frames; i++)
        OK(fwk_camera_update(camera, world, &target, TICK, &view, sizeof view));
    return view;
}

static FwkCameraMode preset(FwkCameraPreset which) {
    FwkCameraMode mode;
    OK(fwk_camera_mode_init(which, &mode, sizeof mode));
    return mode;
}

static bool shows(const char *expected) {
    char name[65];
    size_t length;
    OK(fwk_camera_get_active_mode_name(camera, name, sizeof name, &length));
    return strcmp(name, expected) == 0;
}

static void overrides_and_an_own_rig(void) {
    FwkCameraMode fixed = preset(FWK_CAMERA_PRESET_FIXED),
                  above = preset(FWK_CAMERA_PRESET_TOP_DOWN);
    char name[65];
    size_t count;
    fixed.pose = pose_at(0, 2, 9);
    OK(fwk_camera_push_override(camera, "door", &fixed, 2));
    OK(fwk_camera_push_override(camera, "map", &above, 1));
    OK(fwk_camera_get_override_count(camera, &count));
    CHECK(count == 2 && shows("door"));
    OK(fwk_camera_get_override_name_at(camera, 1, name, sizeof name, &count));
    CHECK(strcmp(name, "map") == 0);
    OK(fwk_camera_get_mode_name(camera, name, sizeof name, &count));
    CHECK(strcmp(name, "first_person") == 0);
    NEAR(run(90).position.z, 9, 1e-3);
    OK(fwk_camera_set_pose(camera, "door", pose_at(1, 2, 9)));
    NEAR(run(1).position.x, 1, 1e-3);
    OK(fwk_camera_pop_override(camera, "door"));
    NEAR(run(400).forward.y, -1, 1e-3);
    OK(fwk_camera_pop_override(camera, "map"));
    OK(fwk_camera_remove_mode(camera, "first_person"));
    CHECK(shows("shoulder"));
}

static void framing(void) {
    FwkCameraMode mode = preset(FWK_CAMERA_PRESET_SIDE_ON),
                  lock = preset(FWK_CAMERA_PRESET_LOCK_ON);
    FwkCameraMember foe;
    FwkCameraView view;
    OK(fwk_camera_member_init(&foe, sizeof foe));
    foe.position = vec3(40, 1.2f, 0);
    mode.fit = FWK_CAMERA_FIT_ORTHOGRAPHIC_SIZE, mode.fit_limit = 3;
    OK(fwk_camera_push_override(camera, "fight", &mode, 0));
    NEAR(run(400).orthographic_size, 3, 1e-3);
    OK(fwk_camera_set_members(camera, &foe, 1));
    view = run(400);
    CHECK(view.orthographic_size * 16 / 9 * 0.9f > 20);
    NEAR(view.position.x, 20, 1);

    OK(fwk_camera_push_override(camera, "fight", &lock, 0));
    view = run(400);
    CHECK(view.orthographic_size == 0 && view.position.x < 0 && view.forward.x > 0.8f);
    OK(fwk_camera_set_members(camera, NULL, 0));
    OK(fwk_camera_pop_override(camera, "fight"));
}

static void a_new_target_and_relative_movement(void) {
    FwkCameraMode mode = preset(FWK_CAMERA_PRESET_SIDE_ON);
    FwkCameraConfig config;
    FwkIntent intent = moving(0, 1);
    float progress;
    OK(fwk_camera_get_config(camera, &config, sizeof config));
    config.relative_movement = true, config.target_blend_time = 2;
    OK(fwk_camera_set_config(camera, &config));
    mode.look.yaw = 1.5707964f, mode.damping = 0;
    OK(fwk_camera_push_override(camera, "side", &mode, 0));
    run(400);
    OK(fwk_camera_orient(camera, &intent));
    NEAR(intent.movement.x, -1, 1e-4), NEAR(intent.movement.y, 0, 1e-4);

    target.id = 7, target.position.z = 30;
    NEAR(run(60).position.z, 15, 0.1);
    OK(fwk_camera_get_target_blend(camera, &progress));
    NEAR(progress, 0.5, 1e-3);
    OK(fwk_camera_pop_override(camera, "side"));
}

static void occluders_and_bounds(void) {
    FwkCameraMode mode = preset(FWK_CAMERA_PRESET_CHASE);
    FwkColliderId found[FWK_MAX_CAMERA_OCCLUDERS];
    FwkColliderId wall =
        add_box(world, vec3(5, 5, 0.1f), pose_at(0, 0, 32), FWK_COLLIDER_KIND_SOLID);
    size_t count;
    FwkLook ahead = {0, 0};
    OK(fwk_camera_set_look(camera, ahead));
    mode.pulls_in = false, mode.has_bounds = true;
    mode.bounds_min = vec3(-50, 0, 0), mode.bounds_max = vec3(50, 50, 36);
    OK(fwk_camera_push_override(camera, "through", &mode, 0));
    NEAR(run(400).position.z, 36, 1e-3);
    OK(fwk_camera_get_occluders(camera, world, 0.2f, NULL, found, FWK_MAX_CAMERA_OCCLUDERS,
                                &count));
    CHECK(count == 1 && found[0].bits == wall.bits);
}

static void a_saved_mode_that_is_gone(const char *program) {
    char path[4096];
    FwkControlsId controls;
    FwkInputConfig input;
    FILE *file;
    snprintf(path, sizeof path, "%s.toml", program);
    file = fopen(path, "w");
    CHECK(file && fputs("look.stick_curve = 3\ncamera.mode = 'gone'", file) >= 0 && !fclose(file));
    OK(fwk_controls_create(NULL, &controls));
    CHECK(fwk_settings_load(controls, camera, path, NULL) == FWK_STATUS_INVALID_ARGUMENT);
    OK(fwk_settings_load_available(controls, camera, path, NULL));
    OK(fwk_controls_get_config(controls, &input, sizeof input));
    CHECK(input.stick_curve == 3);
    OK(fwk_settings_read_toml_available(controls, camera,
                                        "look.stick_curve = 2\ncamera.mode = 'x'"));
    OK(fwk_settings_save_available(controls, camera, path));
    OK(fwk_settings_load(controls, camera, path, NULL));
    OK(fwk_controls_get_config(controls, &input, sizeof input));
    CHECK(input.stick_curve == 2 && remove(path) == 0);
    OK(fwk_controls_destroy(controls));
}

static void a_loop_that_rolls(void) {
    FwkVec3 points[4] = {{0, 0, 0}, {0, 5, -5}, {0, 10, 0}, {0, 5, 5}};
    FwkPathId level, rolling;
    FwkPathPoint top;
    OK(fwk_path_create(FWK_PATH_KIND_CATMULL_ROM, points, 4, true, &level));
    OK(fwk_path_create_rolling(level, &rolling));
    OK(fwk_path_at_fraction(rolling, 0.5f, &top));
    NEAR(fabsf(top.rotation.x), 1, 1e-4);
    OK(fwk_path_destroy(level));
    OK(fwk_path_destroy(rolling));
}

int main(int count, char **arguments) {
    CHECK(count > 0);
    world = floor_world();
    OK(fwk_camera_create_default(&camera));
    OK(fwk_camera_target_init(&target, sizeof target));
    overrides_and_an_own_rig();
    framing();
    a_new_target_and_relative_movement();
    occluders_and_bounds();
    a_saved_mode_that_is_gone(arguments[0]);
    a_loop_that_rolls();
    OK(fwk_camera_destroy(camera));
    OK(fwk_world_destroy(world));
    return 0;
}
