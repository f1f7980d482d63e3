#include "refuse.h"

static FwkPathId path, stale_path;
static FwkTweenId tween, stale_tween;
static FwkVec3 points[4] = {{0, 0, 0}, {3, 0, 0}, {3, 4, 0}, {0, 4, 0}};

static void observe_tween(void) {
    FwkTweenInfo state;
    OK(fwk_tween_get_info(tween, &state, sizeof state));
    OBSERVE(state.time);
    OBSERVE(state.speed);
    OBSERVE(state.paused);
}

static void easing(void) {
    float progress;
    BAD_ENUMS(fwk_easing_apply(bad, 0.5f, &progress));
    BAD_FLOATS(fwk_easing_apply(FWK_EASING_LINEAR, bad, &progress));
    REFUSED(NULL_POINTER, fwk_easing_apply(FWK_EASING_LINEAR, 0.5f, NULL));
    OK(fwk_easing_apply(FWK_EASING_QUAD_IN_OUT, 0.25f, &progress));
    CHECK(progress == 0.125f);
}

static void making_paths(void) {
    FwkPathId made, parts[2];
    float length;
    BAD_ENUMS(fwk_path_create(bad, points, 4, false, &made));
    BAD_FLOAT_FIELD(points[2].y,
                    fwk_path_create(FWK_PATH_KIND_CATMULL_ROM, points, 4, true, &made));
    REFUSED(NULL_POINTER, fwk_path_create(FWK_PATH_KIND_POLYLINE, NULL, 4, false, &made));
    REFUSED(NULL_POINTER, fwk_path_create(FWK_PATH_KIND_POLYLINE, points, 4, false, NULL));
    REFUSED(TOO_MANY, fwk_path_create(FWK_PATH_KIND_POLYLINE, points, SIZE_MAX, false, &made));
    REFUSED(INVALID_ARGUMENT, fwk_path_create(FWK_PATH_KIND_BEZIER, points, 3, false, &made));
    REFUSED(INVALID_ARGUMENT, fwk_path_create(FWK_PATH_KIND_QUADRATIC, points, 4, false, &made));
    MENTIONS("points");

    OK(fwk_path_create(FWK_PATH_KIND_POLYLINE, points, 2, false, &parts[0]));
    OK(fwk_path_create(FWK_PATH_KIND_QUADRATIC, points + 2, 1, false, &parts[1]));
    OK(fwk_path_create_joined(parts, 2, true, &path));
    OK(fwk_path_get_length(path, &length));
    NEAR(length, 12, 1e-5);
    REFUSED(NULL_POINTER, fwk_path_create_joined(parts, 2, true, NULL));
    REFUSED(INVALID_ARGUMENT, fwk_path_create_joined(parts, 0, true, &made));
    OK(fwk_path_destroy(parts[0]));
    OK(fwk_path_destroy(parts[1]));
    stale_path = parts[0];
    BAD_IDS(FwkPathId, stale_path, tween, fwk_path_create_joined(&bad, 1, false, &made));
    BAD_IDS(FwkPathId, stale_path, tween, fwk_path_create_rolling(bad, &made));
    REFUSED(NULL_POINTER, fwk_path_create_rolling(path, NULL));
    BAD_IDS(FwkPathId, stale_path, tween, fwk_path_destroy(bad));
}

static void reading_paths(void) {
    FwkPathPoint point;
    float length;
    BAD_IDS(FwkPathId, stale_path, tween, fwk_path_get_length(bad, &length));
    REFUSED(NULL_POINTER, fwk_path_get_length(path, NULL));
    BAD_IDS(FwkPathId, stale_path, tween, fwk_path_at_distance(bad, 1, &point));
    BAD_FLOATS(fwk_path_at_distance(path, bad, &point));
    REFUSED(NULL_POINTER, fwk_path_at_distance(path, 1, NULL));
    BAD_IDS(FwkPathId, stale_path, tween, fwk_path_at_share(bad, 1, &point));
    BAD_IDS(FwkPathId, stale_path, tween, fwk_path_at_fraction(bad, 1, &point));
    BAD_FLOATS(fwk_path_at_fraction(path, bad, &point));
    REFUSED(NULL_POINTER, fwk_path_at_fraction(path, 1, NULL));
    BAD_FLOATS(fwk_path_at_share(path, bad, &point));
    REFUSED(NULL_POINTER, fwk_path_at_share(path, 1, NULL));
    OK(fwk_path_at_distance(path, 17, &point));
    NEAR(point.position.y, 2, 1e-5);
    CHECK(point.tangent.y == 1);
}

static void making_tweens(void) {
    FwkTweenConfig config;
    CHECK_INIT(fwk_tween_config_init, config);
    BAD_SIZE_FIELD(config, fwk_tween_create(&config, &tween));
    BAD_ENUM_FIELD(config.easing, fwk_tween_create(&config, &tween));
    BAD_ENUM_FIELD(config.repeat, fwk_tween_create(&config, &tween));
    BAD_FLOAT_FIELD(config.duration, fwk_tween_create(&config, &tween));
    REFUSED(NULL_POINTER, fwk_tween_create(&config, NULL));
    OK(fwk_tween_create(&config, &stale_tween));
    OK(fwk_tween_destroy(stale_tween));
    config.repeat = FWK_REPEAT_PING_PONG;
    config.laps = 2;
    OK(fwk_tween_create(&config, &tween));
}

static void running_tweens(void) {
    FwkTweenEvents events;
    FwkTweenInfo state;
    FwkPathPoint point;
    FwkPose from = pose_at(0, 0, 0), to = pose_at(8, 0, 0), pose;
    BAD_IDS(FwkTweenId, stale_tween, path, fwk_tween_destroy(bad));
    BAD_IDS(FwkTweenId, stale_tween, path, fwk_tween_advance(bad, 1, NULL, 0));
    BAD_FLOATS(fwk_tween_advance(tween, bad, NULL, 0));
    BAD_SIZES(events, fwk_tween_advance(tween, 1, &events, bad));
    CANNOT_GIVE(NULL_POINTER, fwk_tween_advance); /* The events are optional. */
    BAD_IDS(FwkTweenId, stale_tween, path, fwk_tween_seek(bad, 1));
    BAD_FLOATS(fwk_tween_seek(tween, bad));
    BAD_IDS(FwkTweenId, stale_tween, path, fwk_tween_set_speed(bad, 1));
    BAD_FLOATS(fwk_tween_set_speed(tween, bad));
    BAD_IDS(FwkTweenId, stale_tween, path, fwk_tween_set_paused(bad, true));
    BAD_IDS(FwkTweenId, stale_tween, path, fwk_tween_get_info(bad, &state, sizeof state));
    BAD_SIZES(state, fwk_tween_get_info(tween, &state, bad));
    REFUSED(NULL_POINTER, fwk_tween_get_info(tween, NULL, sizeof state));
    BAD_IDS(FwkTweenId, stale_tween, path, fwk_tween_between(bad, from, to, &pose));
    BAD_FLOAT_FIELD(to.rotation.w, fwk_tween_between(tween, from, to, &pose));
    REFUSED(NULL_POINTER, fwk_tween_between(tween, from, to, NULL));
    BAD_IDS(FwkTweenId, stale_tween, path, fwk_tween_along(bad, path, &point));
    BAD_IDS(FwkPathId, stale_path, tween, fwk_tween_along(tween, bad, &point));
    REFUSED(NULL_POINTER, fwk_tween_along(tween, path, NULL));

    OK(fwk_tween_advance(tween, 1.75f, &events, sizeof events));
    CHECK(events.started && events.laps == 1 && !events.finished);
    OK(fwk_tween_between(tween, from, to, &pose));
    OK(fwk_tween_along(tween, path, &point));
    CHECK(pose.position.x == 2);
    NEAR(point.position.x, 3, 1e-5);
    OK(fwk_tween_advance(tween, 9, &events, sizeof events));
    CHECK(events.finished);
}

int main(void) {
    easing();
    making_tweens();
    watch(observe_tween);
    making_paths();
    reading_paths();
    running_tweens();
    OK(fwk_tween_destroy(tween));
    OK(fwk_path_destroy(path));
    return 0;
}
