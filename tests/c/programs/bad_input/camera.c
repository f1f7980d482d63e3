#include "refuse.h"

static FwkCameraId camera, stale_camera;
static FwkWorldId world, stale_world;
static FwkControlsId controls, stale_controls;
static FwkCameraTarget target;
static FwkCameraView view;
static size_t count;

#define BAD_CAMERAS(call) BAD_IDS(FwkCameraId, stale_camera, world, call)
#define BAD_WORLDS(call) BAD_IDS(FwkWorldId, stale_world, camera, call)
#define BAD_CONTROLS(call) BAD_IDS(FwkControlsId, stale_controls, camera, call)

static FwkVec2 vec2(float x, float y) {
    FwkVec2 vector = {x, y};
    return vector;
}

static void observe_both(void) {
    char text[2048] = {0};
    size_t length;
    FwkLook look, aim;
    FwkCameraView seen;
    OK(fwk_settings_to_toml(controls, camera, text, sizeof text, &length));
    OK(fwk_controls_get_look(controls, &look));
    OK(fwk_camera_get_look(camera, &aim));
    OK(fwk_camera_get_view(camera, &seen, sizeof seen));
    OBSERVE(text), OBSERVE(look), OBSERVE(aim), OBSERVE(seen.position), OBSERVE(seen.rotation);
}

#define CHECK_CONFIG(call)                        \
    do {                                          \
        BAD_SIZE_FIELD(config, call);             \
        BAD_FLOAT_FIELD(config.near_plane, call); \
        BAD_BOOL_FIELD(config.has_radius, call);  \
    } while (0)

#define CHECK_MODE_FIELDS(call)              \
    do {                                     \
        BAD_SIZE_FIELD(mode, call);          \
        BAD_FLOAT_FIELD(mode.damping, call); \
        BAD_ENUM_FIELD(mode.rig, call);      \
        BAD_BOOL_FIELD(mode.pulls_in, call); \
    } while (0)

#define CHECK_MODE(call)                      \
    do {                                      \
        CHECK_MODE_FIELDS(call);              \
        BAD_FLOAT_FIELD(mode.offset.y, call); \
    } while (0)

static void making(void) {
    FwkCameraConfig config;
    FwkCameraMode mode;
    FwkCameraId made;
    CHECK_INIT(fwk_camera_config_init, config);
    BAD_ENUMS(fwk_camera_mode_init(bad, &mode, sizeof mode));
    REFUSED(NULL_POINTER, fwk_camera_mode_init(FWK_CAMERA_PRESET_WIDE, NULL, sizeof mode));
    BAD_SIZES(mode, fwk_camera_mode_init(FWK_CAMERA_PRESET_WIDE, &mode, bad));
    OK(fwk_camera_mode_init(FWK_CAMERA_PRESET_RAIL, &mode, sizeof mode));
    REFUSED(INVALID_ID, fwk_camera_insert_mode(camera, "rail", &mode));
    MENTIONS("path");
    OK(fwk_camera_mode_init(FWK_CAMERA_PRESET_WIDE, &mode, sizeof mode));

    CHECK_CONFIG(fwk_camera_create(&config, "wide", &mode, &made));
    CHECK_MODE(fwk_camera_create(&config, "wide", &mode, &made));
    REFUSED(NULL_POINTER, fwk_camera_create(&config, NULL, &mode, &made));
    REFUSED(NULL_POINTER, fwk_camera_create(&config, "wide", &mode, NULL));
    REFUSED(NULL_POINTER, fwk_camera_create_default(NULL));
    BAD_CAMERAS(fwk_camera_destroy(bad));

    CHECK_CONFIG(fwk_camera_set_config(camera, &config));
    BAD_CAMERAS(fwk_camera_set_config(bad, &config));
    BAD_CAMERAS(fwk_camera_get_config(bad, &config, sizeof config));
    REFUSED(NULL_POINTER, fwk_camera_get_config(camera, NULL, sizeof config));
    BAD_SIZES(config, fwk_camera_get_config(camera, &config, bad));
    BAD_CAMERAS(fwk_camera_set_aspect(bad, 2));
    BAD_FLOATS(fwk_camera_set_aspect(camera, bad));
    REFUSED(INVALID_ARGUMENT, fwk_camera_set_aspect(camera, 0));

    CHECK_MODE(fwk_camera_insert_mode(camera, "wide", &mode));
    BAD_CAMERAS(fwk_camera_insert_mode(bad, "wide", &mode));
    REFUSED(NULL_POINTER, fwk_camera_insert_mode(camera, NULL, &mode));
    REFUSED(INVALID_ARGUMENT, fwk_camera_insert_mode(camera, "", &mode));
}

static void switching(void) {
    FwkCameraWeight parts[2] = {{"orbit", 1}, {"chase", 1}};
    FwkCameraMode found;
    char name[4];
    float weight;
    BAD_CAMERAS(fwk_camera_set_mode(bad, "orbit"));
    REFUSED(NULL_POINTER, fwk_camera_set_mode(camera, NULL));
    REFUSED(INVALID_ARGUMENT, fwk_camera_set_mode(camera, "drone"));
    MENTIONS("drone");
    BAD_CAMERAS(fwk_camera_next_mode(bad));
    BAD_CAMERAS(fwk_camera_get_mode_count(bad, &count));
    REFUSED(NULL_POINTER, fwk_camera_get_mode_count(camera, NULL));
    BAD_CAMERAS(fwk_camera_get_mode_name_at(bad, 0, name, sizeof name, &count));
    REFUSED(NULL_POINTER, fwk_camera_get_mode_name_at(camera, 0, name, sizeof name, NULL));
    REFUSED(INVALID_ARGUMENT, fwk_camera_get_mode_name_at(camera, 99, name, sizeof name, &count));
    BAD_CAMERAS(fwk_camera_set_blend(bad, parts, 2));
    REFUSED(NULL_POINTER, fwk_camera_set_blend(camera, NULL, 2));
    REFUSED(TOO_MANY, fwk_camera_set_blend(camera, parts, SIZE_MAX));
    BAD_FLOAT_FIELD(parts[1].weight, fwk_camera_set_blend(camera, parts, 2));
    parts[1].name = NULL;
    REFUSED(NULL_POINTER, fwk_camera_set_blend(camera, parts, 2));
    BAD_CAMERAS(fwk_camera_get_mode_name(bad, name, sizeof name, &count));
    REFUSED(NULL_POINTER, fwk_camera_get_mode_name(camera, name, sizeof name, NULL));
    REFUSED(BUFFER_TOO_SMALL, fwk_camera_get_mode_name(camera, name, sizeof name, &count));
    BAD_CAMERAS(fwk_camera_get_mode(bad, "orbit", &found, sizeof found));
    BAD_SIZES(found, fwk_camera_get_mode(camera, "orbit", &found, bad));
    REFUSED(NULL_POINTER, fwk_camera_get_mode(camera, NULL, &found, sizeof found));
    REFUSED(INVALID_ARGUMENT, fwk_camera_get_mode(camera, "drone", &found, sizeof found));
    OK(fwk_camera_get_mode(camera, "orbit", &found, sizeof found));
    CHECK(found.rig == FWK_CAMERA_RIG_ORBIT && found.distance == 5);
    BAD_CAMERAS(fwk_camera_get_weight(bad, "orbit", &weight));
    REFUSED(NULL_POINTER, fwk_camera_get_weight(camera, "orbit", NULL));
}

static void directing(void) {
    FwkCameraMode mode;
    FwkCameraMember member;
    FwkIntent intent;
    FwkFilter filter;
    FwkPose pose = pose_at(0, 0, 0);
    char name[4];
    float progress;
    BAD_CAMERAS(fwk_camera_remove_mode(bad, "orbit"));
    REFUSED(NULL_POINTER, fwk_camera_remove_mode(camera, NULL));
    REFUSED(INVALID_ARGUMENT, fwk_camera_remove_mode(camera, "drone"));

    OK(fwk_camera_mode_init(FWK_CAMERA_PRESET_GROUP, &mode, sizeof mode));
    CHECK_MODE_FIELDS(fwk_camera_push_override(camera, "group", &mode, 0));
    BAD_ENUM_FIELD(mode.fit, fwk_camera_push_override(camera, "group", &mode, 0));
    BAD_FLOAT_FIELD(mode.margin, fwk_camera_push_override(camera, "group", &mode, 0));
    BAD_CAMERAS(fwk_camera_push_override(bad, "group", &mode, 0));
    REFUSED(NULL_POINTER, fwk_camera_push_override(camera, NULL, &mode, 0));
    BAD_CAMERAS(fwk_camera_pop_override(bad, "group"));
    REFUSED(NULL_POINTER, fwk_camera_pop_override(camera, NULL));
    REFUSED(INVALID_ARGUMENT, fwk_camera_pop_override(camera, "orbit"));
    BAD_CAMERAS(fwk_camera_get_override_count(bad, &count));
    REFUSED(NULL_POINTER, fwk_camera_get_override_count(camera, NULL));
    REFUSED(INVALID_ARGUMENT, fwk_camera_get_override_name_at(camera, 0, name, 4, &count));
    OK(fwk_camera_push_override(camera, "group", &mode, 0));
    BAD_CAMERAS(fwk_camera_get_override_name_at(bad, 0, name, sizeof name, &count));
    REFUSED(NULL_POINTER, fwk_camera_get_override_name_at(camera, 0, name, sizeof name, NULL));
    BAD_CAMERAS(fwk_camera_get_active_mode_name(bad, name, sizeof name, &count));
    REFUSED(NULL_POINTER, fwk_camera_get_active_mode_name(camera, name, sizeof name, NULL));
    REFUSED(BUFFER_TOO_SMALL, fwk_camera_get_active_mode_name(camera, name, sizeof name, &count));

    BAD_CAMERAS(fwk_camera_set_pose(bad, "group", pose));
    REFUSED(NULL_POINTER, fwk_camera_set_pose(camera, NULL, pose));
    BAD_FLOAT_FIELD(pose.position.x, fwk_camera_set_pose(camera, "group", pose));
    REFUSED(INVALID_ARGUMENT, fwk_camera_set_pose(camera, "group", pose));
    MENTIONS("placed");
    OK(fwk_camera_pop_override(camera, "group"));

    CHECK_INIT(fwk_camera_member_init, member);
    BAD_CAMERAS(fwk_camera_set_members(bad, &member, 1));
    REFUSED(NULL_POINTER, fwk_camera_set_members(camera, NULL, 1));
    REFUSED(TOO_MANY, fwk_camera_set_members(camera, &member, FWK_MAX_CAMERA_MEMBERS + 1));
    BAD_SIZE_FIELD(member, fwk_camera_set_members(camera, &member, 1));
    BAD_FLOAT_FIELD(member.radius, fwk_camera_set_members(camera, &member, 1));
    BAD_CAMERAS(fwk_camera_get_target_blend(bad, &progress));
    REFUSED(NULL_POINTER, fwk_camera_get_target_blend(camera, NULL));

    OK(fwk_intent_init(&intent, sizeof intent));
    BAD_CAMERAS(fwk_camera_orient(bad, &intent));
    REFUSED(NULL_POINTER, fwk_camera_orient(camera, NULL));
    BAD_SIZE_FIELD(intent, fwk_camera_orient(camera, &intent));
    BAD_BOOL_FIELD(intent.jump, fwk_camera_orient(camera, &intent));

    OK(fwk_filter_init(&filter, sizeof filter));
    BAD_CAMERAS(fwk_camera_get_occluders(bad, world, 1, NULL, NULL, 0, &count));
    BAD_WORLDS(fwk_camera_get_occluders(camera, bad, 1, NULL, NULL, 0, &count));
    BAD_FLOATS(fwk_camera_get_occluders(camera, world, bad, NULL, NULL, 0, &count));
    BAD_SIZE_FIELD(filter, fwk_camera_get_occluders(camera, world, 1, &filter, NULL, 0, &count));
    BAD_BOOL_FIELD(filter.solids,
                   fwk_camera_get_occluders(camera, world, 1, &filter, NULL, 0, &count));
    REFUSED(NULL_POINTER, fwk_camera_get_occluders(camera, world, 1, NULL, NULL, 0, NULL));
}

static float no_number(void *user, float x, float z) {
    (void)user, (void)x, (void)z;
    return NAN;
}

#define CHECK_TARGET(call)                        \
    do {                                          \
        BAD_SIZE_FIELD(target, call);             \
        BAD_FLOAT_FIELD(target.position.x, call); \
        BAD_BOOL_FIELD(target.has_eye, call);     \
    } while (0)

static void updating(void) {
    FwkQuat level = {0, 0, 0, 1};
    FwkVec3 eye = {0, 2, 0};
    BAD_FLOATS(fwk_camera_target_init_from_eye(eye, level, bad, &target, sizeof target));
    BAD_FLOAT_FIELD(eye.x, fwk_camera_target_init_from_eye(eye, level, 1, &target, sizeof target));
    BAD_SIZES(target, fwk_camera_target_init_from_eye(eye, level, 1, &target, bad));
    REFUSED(NULL_POINTER, fwk_camera_target_init_from_eye(eye, level, 1, NULL, sizeof target));
    OK(fwk_camera_target_init_from_eye(eye, level, 1.5f, &target, sizeof target));
    CHECK(target.has_eye && target.eye.y == 2 && target.position.y == 0.5f);

    CHECK_INIT(fwk_camera_target_init, target);
    CHECK_TARGET(fwk_camera_update(camera, world, &target, 0.1f, &view, sizeof view));
    BAD_CAMERAS(fwk_camera_update(bad, world, &target, 0.1f, &view, sizeof view));
    BAD_WORLDS(fwk_camera_update(camera, bad, &target, 0.1f, &view, sizeof view));
    BAD_FLOATS(fwk_camera_update(camera, world, &target, bad, &view, sizeof view));
    BAD_SIZES(view, fwk_camera_update(camera, world, &target, 0.1f, &view, bad));
    REFUSED(NULL_POINTER, fwk_camera_update(camera, world, NULL, 0.1f, &view, sizeof view));
    REFUSED(NULL_POINTER, fwk_camera_update(camera, world, &target, 0.1f, NULL, sizeof view));

    CHECK_TARGET(fwk_camera_follow(camera, world, &target, controls, 0.1f, &view, sizeof view));
    BAD_CAMERAS(fwk_camera_follow(bad, world, &target, controls, 0.1f, &view, sizeof view));
    BAD_WORLDS(fwk_camera_follow(camera, bad, &target, controls, 0.1f, &view, sizeof view));
    BAD_CONTROLS(fwk_camera_follow(camera, world, &target, bad, 0.1f, &view, sizeof view));
    REFUSED(NULL_POINTER,
            fwk_camera_follow(camera, world, &target, controls, 0, NULL, sizeof view));

    BAD_CAMERAS(fwk_camera_get_view(bad, &view, sizeof view));
    REFUSED(NULL_POINTER, fwk_camera_get_view(camera, NULL, sizeof view));
    BAD_SIZES(view, fwk_camera_get_view(camera, &view, bad));
    BAD_CAMERAS(fwk_camera_set_ignored(bad, NULL, 0));
    REFUSED(NULL_POINTER, fwk_camera_set_ignored(camera, NULL, 1));

    BAD_CAMERAS(fwk_camera_set_terrain(bad, no_number, NULL));
    REFUSED(NULL_POINTER, fwk_camera_set_terrain(camera, NULL, NULL));
    OK(fwk_camera_set_terrain(camera, no_number, NULL));
    OK(fwk_camera_set_mode(camera, "chase"));
    REFUSED(BAD_COLLISION, fwk_camera_update(camera, world, &target, 0.1f, &view, sizeof view));
    BAD_CAMERAS(fwk_camera_clear_terrain(bad));
}

static void steering(void) {
    FwkLook look = {0, 0};
    FwkShake shake;
    BAD_CAMERAS(fwk_camera_get_look(bad, &look));
    REFUSED(NULL_POINTER, fwk_camera_get_look(camera, NULL));
    BAD_CAMERAS(fwk_camera_set_look(bad, look));
    BAD_FLOAT_FIELD(look.pitch, fwk_camera_set_look(camera, look));
    BAD_CAMERAS(fwk_camera_zoom(bad, 1));
    BAD_FLOATS(fwk_camera_zoom(camera, bad));
    BAD_CAMERAS(fwk_camera_pan(bad, vec2(0, 0)));
    BAD_FLOATS(fwk_camera_pan(camera, vec2(0, bad)));
    BAD_CAMERAS(fwk_camera_set_rail_distance(bad, 1));
    BAD_FLOATS(fwk_camera_set_rail_distance(camera, bad));
    BAD_CAMERAS(fwk_camera_start_from(bad, vec3(0, 0, 0)));
    BAD_FLOATS(fwk_camera_start_from(camera, vec3(0, 0, bad)));
    CHECK_INIT(fwk_shake_init, shake);
    BAD_CAMERAS(fwk_camera_shake(bad, &shake));
    BAD_SIZE_FIELD(shake, fwk_camera_shake(camera, &shake));
    BAD_FLOAT_FIELD(shake.duration, fwk_camera_shake(camera, &shake));
    BAD_CAMERAS(fwk_camera_stop_shakes(bad));
    BAD_CAMERAS(fwk_camera_recenter(bad));
    BAD_CAMERAS(fwk_camera_swap_shoulder(bad));
    BAD_CAMERAS(fwk_camera_notify_teleport(bad));
    BAD_CAMERAS(fwk_camera_reset(bad));
}

static void devices(void) {
    FwkVec2 zero = {0, 0};
    bool flag;
    BAD_CONTROLS(fwk_controls_scroll(bad, 1));
    BAD_FLOATS(fwk_controls_scroll(controls, bad));
    BAD_CONTROLS(fwk_controls_sticks(bad, zero, zero));
    BAD_FLOATS(fwk_controls_sticks(controls, zero, vec2(bad, 0)));
    BAD_CONTROLS(fwk_controls_set_viewport(bad, zero));
    BAD_FLOATS(fwk_controls_set_viewport(controls, vec2(0, bad)));
    BAD_CONTROLS(fwk_controls_touch(bad, 1, FWK_TOUCH_PHASE_STARTED, zero));
    BAD_ENUMS(fwk_controls_touch(controls, 1, bad, zero));
    BAD_FLOATS(fwk_controls_touch(controls, 1, FWK_TOUCH_PHASE_STARTED, vec2(bad, 0)));
    BAD_CONTROLS(fwk_controls_get_touch_stick(bad, &flag, NULL, NULL));
    REFUSED(NULL_POINTER, fwk_controls_get_touch_stick(controls, NULL, NULL, NULL));
    BAD_CONTROLS(fwk_controls_get_zoom(bad, &zero.x));
    REFUSED(NULL_POINTER, fwk_controls_get_zoom(controls, NULL));
    BAD_CONTROLS(fwk_controls_get_pan(bad, &zero));
    REFUSED(NULL_POINTER, fwk_controls_get_pan(controls, NULL));
    BAD_CONTROLS(fwk_controls_set_suspended(bad, true));
    BAD_CONTROLS(fwk_controls_is_suspended(bad, &flag));
    REFUSED(NULL_POINTER, fwk_controls_is_suspended(controls, NULL));
}

static void settings(void) {
    char text[8];
    BAD_CONTROLS(fwk_settings_load(bad, camera, ".", NULL));
    BAD_CAMERAS(fwk_settings_load(controls, bad, ".", NULL));
    REFUSED(NULL_POINTER, fwk_settings_load(controls, camera, NULL, NULL));
    REFUSED(IO, fwk_settings_load(controls, camera, ".", NULL));
    BAD_CONTROLS(fwk_settings_load_available(bad, camera, ".", NULL));
    REFUSED(NULL_POINTER, fwk_settings_load_available(controls, camera, NULL, NULL));
    REFUSED(IO, fwk_settings_load_available(controls, camera, ".", NULL));
    BAD_CAMERAS(fwk_settings_read_toml_available(controls, bad, ""));
    REFUSED(NULL_POINTER, fwk_settings_read_toml_available(controls, camera, NULL));
    REFUSED(INVALID_ARGUMENT,
            fwk_settings_read_toml_available(controls, camera, "look.invert = 1"));
    BAD_CONTROLS(fwk_settings_save(bad, camera, "."));
    REFUSED(NULL_POINTER, fwk_settings_save(controls, camera, NULL));
    REFUSED(IO, fwk_settings_save(controls, camera, "."));
    BAD_CONTROLS(fwk_settings_save_available(bad, camera, "."));
    REFUSED(NULL_POINTER, fwk_settings_save_available(controls, camera, NULL));
    REFUSED(IO, fwk_settings_save_available(controls, camera, "."));
    BAD_CAMERAS(fwk_settings_read_toml(controls, bad, ""));
    REFUSED(NULL_POINTER, fwk_settings_read_toml(controls, camera, NULL));
    REFUSED(INVALID_ARGUMENT, fwk_settings_read_toml(controls, camera, "[look]\ninvert = true"));
    MENTIONS("line 2: invert");
    REFUSED(INVALID_ARGUMENT,
            fwk_settings_read_toml(controls, camera, "look.stick_curve = 1\ncamera.mode = 'x'"));
    BAD_CAMERAS(fwk_settings_to_toml(controls, bad, text, sizeof text, &count));
    REFUSED(NULL_POINTER, fwk_settings_to_toml(controls, camera, text, sizeof text, NULL));
    REFUSED(BUFFER_TOO_SMALL, fwk_settings_to_toml(controls, camera, text, sizeof text, &count));
}

int main(void) {
    FwkInputConfig input;
    OK(fwk_input_config_init(&input, sizeof input));
    OK(fwk_controls_create(&input, &stale_controls));
    OK(fwk_camera_create_default(&stale_camera));
    OK(fwk_world_create(&stale_world));
    OK(fwk_controls_destroy(stale_controls));
    OK(fwk_camera_destroy(stale_camera));
    OK(fwk_world_destroy(stale_world));
    OK(fwk_controls_create(&input, &controls));
    OK(fwk_camera_create_default(&camera));
    OK(fwk_world_create(&world));
    watch(observe_both);

    making();
    switching();
    directing();
    updating();
    steering();
    devices();
    settings();

    OK(fwk_controls_destroy(controls));
    OK(fwk_camera_destroy(camera));
    OK(fwk_world_destroy(world));
    return 0;
}
