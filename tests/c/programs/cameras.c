/* Each rig, a gamepad, a touch screen and the settings file, as a C host uses them. */
#include "check.h"

static FwkWorldId world;
static FwkControlsId controls;
static FwkCameraId camera;
static FwkCameraTarget target;

static FwkCameraView run(int frames) {
    FwkCameraView view = {0};
    for (int i = 0; i < frames; i++) {
        OK(fwk_controls_update(controls, 1.0f / 60));
        OK(fwk_camera_follow(camera, world, &target, controls, 1.0f / 60, &view, sizeof view));
    }
    return view;
}

static void rests_at(const FwkCameraMode *mode, float x, float y, float z) {
    FwkCameraView view;
    OK(fwk_camera_insert_mode(camera, "tried", mode));
    OK(fwk_camera_set_mode(camera, "tried"));
    view = run(300);
    NEAR(view.position.x, x, 1e-3), NEAR(view.position.y, y, 1e-3), NEAR(view.position.z, z, 1e-3);
}

static float slope(void *user, float x, float z) {
    (void)x;
    return z * *(float *)user;
}

static void rigs(void) {
    static const struct {
        FwkCameraPreset preset;
        float x, y, z;
    } presets[] = {
        {FWK_CAMERA_PRESET_FIRST_PERSON, 0, 1.65f, 0}, {FWK_CAMERA_PRESET_SHOULDER, 0.55f, 1.6f, 2.4f},
        {FWK_CAMERA_PRESET_ORBIT, 0, 1.4f, 5},         {FWK_CAMERA_PRESET_COCKPIT, 0, 1.45f, 0.25f},
        {FWK_CAMERA_PRESET_TURRET, 0, 1.9f, 0.8f},     {FWK_CAMERA_PRESET_CHASE, 0, 3.2f, 7.5f},
        {FWK_CAMERA_PRESET_WIDE, 0, 5.5f, 12},         {FWK_CAMERA_PRESET_CLOSE, 0, 2.4f, 5},
    };
    FwkVec3 track[2] = {{4, 2, -9}, {4, 2, 9}};
    FwkCameraMode mode;
    float gradient = 1;
    for (size_t i = 0; i < sizeof presets / sizeof *presets; i++) {
        OK(fwk_camera_mode_init(presets[i].preset, &mode, sizeof mode));
        rests_at(&mode, presets[i].x, presets[i].y, presets[i].z);
    }
    OK(fwk_camera_set_terrain(camera, slope, &gradient));
    rests_at(&mode, 0, 5.65f, 5);
    OK(fwk_camera_clear_terrain(camera));

    OK(fwk_camera_mode_init(FWK_CAMERA_PRESET_RAIL, &mode, sizeof mode));
    OK(fwk_path_create(FWK_PATH_KIND_POLYLINE, track, 2, false, &mode.path));
    OK(fwk_camera_set_rail_distance(camera, 3));
    rests_at(&mode, 4, 2, 3);
    OK(fwk_path_destroy(mode.path));
}

static void devices(void) {
    FwkVec2 rest = {0, 0}, right = {1, 0}, near_by = {100, 0}, apart = {200, 0};
    FwkLook look;
    OK(fwk_camera_set_mode(camera, "orbit"));
    OK(fwk_controls_touch(controls, 1, FWK_TOUCH_PHASE_STARTED, rest));
    OK(fwk_controls_touch(controls, 2, FWK_TOUCH_PHASE_STARTED, near_by));
    OK(fwk_controls_touch(controls, 2, FWK_TOUCH_PHASE_MOVED, apart));
    NEAR(run(300).position.z, 2.5, 1e-3);

    OK(fwk_controls_sticks(controls, rest, right));
    run(30);
    OK(fwk_controls_set_suspended(controls, true));
    run(30);
    OK(fwk_camera_get_look(camera, &look));
    NEAR(look.yaw, -1.35, 1e-3);
}

static void settings(const char *program) {
    char path[4096], name[65];
    size_t length;
    bool found;
    FwkCameraId restarted;
    FwkCameraConfig config;
    snprintf(path, sizeof path, "%s.toml", program);
    remove(path);
    OK(fwk_camera_create_default(&restarted));
    OK(fwk_settings_load(controls, restarted, path, &found));
    CHECK(!found);

    OK(fwk_settings_read_toml(controls, camera, "[camera]\r\nfield_of_view_degrees = 90\r\n"));
    OK(fwk_settings_save(controls, camera, path));
    OK(fwk_settings_load(controls, restarted, path, &found));
    OK(fwk_camera_get_mode_name(restarted, name, sizeof name, &length));
    OK(fwk_camera_get_config(restarted, &config, sizeof config));
    CHECK(found && strcmp(name, "orbit") == 0);
    NEAR(config.field_of_view, 1.5707963, 1e-6);

    /* A file that names a mode which the camera lacks is not overwritten. */
    OK(fwk_camera_set_mode(camera, "tried"));
    OK(fwk_settings_save(controls, camera, path));
    CHECK(fwk_settings_save(controls, restarted, path) == FWK_STATUS_INVALID_ARGUMENT);
    CHECK(remove(path) == 0);
    OK(fwk_camera_destroy(restarted));
}

int main(int count, char **arguments) {
    FwkInputConfig input;
    CHECK(count > 0);
    OK(fwk_input_config_init(&input, sizeof input));
    OK(fwk_controls_create(&input, &controls));
    OK(fwk_world_create(&world));
    OK(fwk_camera_create_default(&camera));
    OK(fwk_camera_target_init(&target, sizeof target));

    rigs();
    devices();
    settings(arguments[0]);

    OK(fwk_camera_destroy(camera));
    OK(fwk_world_destroy(world));
    OK(fwk_controls_destroy(controls));
    return 0;
}
