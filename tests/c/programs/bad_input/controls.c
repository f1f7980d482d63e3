#include "refuse.h"

static FwkControlsId controls, stale_controls;
static FwkClockId timer, stale_timer;
static FwkInputConfig config;
static size_t count;

#define BAD_CONTROLS(call) BAD_IDS(FwkControlsId, stale_controls, timer, call)
#define BAD_CLOCKS(call) BAD_IDS(FwkClockId, stale_timer, controls, call)

static void observe_both(void) {
    FwkLook look;
    FwkLockState lock;
    FwkInputConfig tuning;
    FwkClockInfo info;
    FwkKey keys[FWK_MAX_KEYS] = {0};
    size_t bound;
    bool held;
    OK(fwk_controls_get_look(controls, &look));
    OK(fwk_controls_get_lock_state(controls, &lock));
    OK(fwk_controls_get_config(controls, &tuning, sizeof tuning));
    OK(fwk_controls_get_keys(controls, FWK_ACTION_JUMP, keys, FWK_MAX_KEYS, &bound));
    OK(fwk_controls_held(controls, FWK_ACTION_FORWARD, &held));
    OK(fwk_clock_get_info(timer, &info, sizeof info));
    OBSERVE(look), OBSERVE(lock), OBSERVE(tuning.pitch_limit), OBSERVE(keys), OBSERVE(held);
    OBSERVE(info.alpha), OBSERVE(info.ticks);
}

#define CHECK_CONFIG(call)                               \
    do {                                                 \
        BAD_SIZE_FIELD(config, call);                    \
        BAD_FLOAT_FIELD(config.mouse_sensitivity, call); \
        BAD_FLOAT_FIELD(config.pitch_limit, call);       \
        BAD_BOOL_FIELD(config.invert_pitch, call);       \
    } while (0)

static void tuning(void) {
    FwkControlsId made;
    CHECK_INIT(fwk_input_config_init, config);
    CHECK_INIT(fwk_input_config_init_third_person, config);
    CHECK(config.mouse_sensitivity == 0.0022f && config.pitch_limit == 1.35f);
    CHECK_CONFIG(fwk_controls_create(&config, &made));
    CHECK_CONFIG(fwk_controls_set_config(controls, &config));
    REFUSED(NULL_POINTER, fwk_controls_create(&config, NULL));
    BAD_CONTROLS(fwk_controls_set_config(bad, &config));
    BAD_CONTROLS(fwk_controls_get_config(bad, &config, sizeof config));
    REFUSED(NULL_POINTER, fwk_controls_get_config(controls, NULL, sizeof config));
    BAD_SIZES(config, fwk_controls_get_config(controls, &config, bad));
    BAD_CONTROLS(fwk_controls_destroy(bad));
}

static void looking(void) {
    FwkVec2 counts = {1, 1};
    FwkLook look = {1, 1};
    FwkIntent intent;
    FwkVec3 forward;
    FwkQuat rotation;
    BAD_CONTROLS(fwk_controls_mouse_motion(bad, counts));
    BAD_FLOAT_FIELD(counts.y, fwk_controls_mouse_motion(controls, counts));
    BAD_CONTROLS(fwk_controls_update(bad, 0.1f));
    BAD_FLOATS(fwk_controls_update(controls, bad));
    BAD_CONTROLS(fwk_controls_take_intent(bad, &intent, sizeof intent));
    REFUSED(NULL_POINTER, fwk_controls_take_intent(controls, NULL, sizeof intent));
    BAD_SIZES(intent, fwk_controls_take_intent(controls, &intent, bad));
    BAD_CONTROLS(fwk_controls_get_look(bad, &look));
    REFUSED(NULL_POINTER, fwk_controls_get_look(controls, NULL));
    BAD_CONTROLS(fwk_controls_set_look(bad, look));
    BAD_FLOAT_FIELD(look.pitch, fwk_controls_set_look(controls, look));
    BAD_FLOAT_FIELD(look.yaw, fwk_look_forward(look, &forward));
    BAD_FLOAT_FIELD(look.pitch, fwk_look_rotation(look, &rotation));
    BAD_FLOATS(fwk_look_along(vec3(1, bad, 0), &look));
    REFUSED(NULL_POINTER, fwk_look_forward(look, NULL));
    REFUSED(NULL_POINTER, fwk_look_rotation(look, NULL));
    REFUSED(NULL_POINTER, fwk_look_along(vec3(1, 0, 0), NULL));
}

static void locking(void) {
    FwkLockState state;
    BAD_CONTROLS(fwk_controls_get_lock_state(bad, &state));
    REFUSED(NULL_POINTER, fwk_controls_get_lock_state(controls, NULL));
    BAD_CONTROLS(fwk_controls_request_lock(bad, NULL));
    BAD_CONTROLS(fwk_controls_lock_granted(bad, NULL));
    CANNOT_GIVE(NULL_POINTER, fwk_controls_request_lock); /* Its one pointer is optional. */
    CANNOT_GIVE(NULL_POINTER, fwk_controls_lock_granted); /* So is this one's. */
    BAD_CONTROLS(fwk_controls_unlock(bad));
    BAD_CONTROLS(fwk_controls_set_focused(bad, false));
}

#define CHECK_QUESTION(function)                                          \
    do {                                                                  \
        bool answer;                                                      \
        BAD_CONTROLS(function(bad, FWK_ACTION_JUMP, &answer));            \
        BAD_ENUMS(function(controls, bad, &answer));                      \
        REFUSED(NULL_POINTER, function(controls, FWK_ACTION_JUMP, NULL)); \
    } while (0)

static void keys(void) {
    FwkKey pair[2] = {FWK_KEY_J, FWK_KEY_K}, key;
    char name[5];
    BAD_CONTROLS(fwk_controls_key(bad, FWK_KEY_W, false));
    BAD_ENUMS(fwk_controls_key(controls, bad, false));
    CHECK_QUESTION(fwk_controls_held);
    CHECK_QUESTION(fwk_controls_pressed_this_frame);
    CHECK_QUESTION(fwk_controls_pressed_this_tick);
    BAD_CONTROLS(fwk_controls_bind(bad, FWK_ACTION_JUMP, pair, 2));
    BAD_ENUMS(fwk_controls_bind(controls, bad, pair, 2));
    BAD_ENUM_FIELD(pair[1], fwk_controls_bind(controls, FWK_ACTION_JUMP, pair, 2));
    REFUSED(NULL_POINTER, fwk_controls_bind(controls, FWK_ACTION_JUMP, NULL, 2));
    REFUSED(TOO_MANY, fwk_controls_bind(controls, FWK_ACTION_JUMP, pair, FWK_MAX_KEYS + 1));
    BAD_CONTROLS(fwk_controls_get_keys(bad, FWK_ACTION_JUMP, pair, 2, &count));
    BAD_ENUMS(fwk_controls_get_keys(controls, bad, pair, 2, &count));
    REFUSED(NULL_POINTER, fwk_controls_get_keys(controls, FWK_ACTION_JUMP, NULL, 2, &count));
    REFUSED(NULL_POINTER, fwk_key_from_name(NULL, &key));
    REFUSED(NULL_POINTER, fwk_key_from_name("KeyW", NULL));
    REFUSED(INVALID_ARGUMENT, fwk_key_from_name("\xff", &key));
    REFUSED(INVALID_ARGUMENT, fwk_key_from_name("Spaec", &key));
    MENTIONS("Spaec");
    BAD_ENUMS(fwk_key_get_name(bad, name, sizeof name, &count));
    REFUSED(NULL_POINTER, fwk_key_get_name(FWK_KEY_W, name, sizeof name, NULL));
    REFUSED(BUFFER_TOO_SMALL, fwk_key_get_name(FWK_KEY_SPACE, name, sizeof name, &count));
    CHECK(count == 6 && strcmp(name, "Spac") == 0);
    OK(fwk_key_get_name(FWK_KEY_W, name, sizeof name, &count));
    OK(fwk_key_from_name(name, &key));
    CHECK(key == FWK_KEY_W);
}

static void clocks(void) {
    FwkClockId made;
    FwkClockInfo info;
    uint32_t ticks;
    BAD_FLOATS(fwk_clock_create(bad, &made));
    REFUSED(INVALID_ARGUMENT, fwk_clock_create(0, &made));
    REFUSED(NULL_POINTER, fwk_clock_create(60, NULL));
    BAD_CLOCKS(fwk_clock_destroy(bad));
    BAD_CLOCKS(fwk_clock_set_max_catch_up(bad, 1));
    BAD_FLOATS(fwk_clock_set_max_catch_up(timer, bad));
    BAD_CLOCKS(fwk_clock_advance(bad, 0.1f, &ticks));
    BAD_FLOATS(fwk_clock_advance(timer, bad, &ticks));
    REFUSED(NULL_POINTER, fwk_clock_advance(timer, 0.1f, NULL));
    BAD_CLOCKS(fwk_clock_reset(bad));
    BAD_CLOCKS(fwk_clock_get_info(bad, &info, sizeof info));
    REFUSED(NULL_POINTER, fwk_clock_get_info(timer, NULL, sizeof info));
    BAD_SIZES(info, fwk_clock_get_info(timer, &info, bad));

    OK(fwk_clock_advance(timer, 2.5f / 64, &ticks));
    OK(fwk_clock_get_info(timer, &info, sizeof info));
    CHECK(ticks == 2 && info.ticks == 2 && info.alpha == 0.5f && info.tick_length == 1.0f / 64);
    OK(fwk_clock_reset(timer));
    OK(fwk_clock_set_max_catch_up(timer, 0.5f));
    OK(fwk_clock_advance(timer, 100, &ticks));
    CHECK(ticks == 32);
}

int main(void) {
    OK(fwk_input_config_init(&config, sizeof config));
    OK(fwk_controls_create(&config, &stale_controls));
    OK(fwk_controls_destroy(stale_controls));
    OK(fwk_clock_create(64, &stale_timer));
    OK(fwk_clock_destroy(stale_timer));
    OK(fwk_controls_create(&config, &controls));
    OK(fwk_clock_create(64, &timer));
    OK(fwk_controls_request_lock(controls, NULL));
    OK(fwk_controls_lock_granted(controls, NULL));
    OK(fwk_controls_key(controls, FWK_KEY_W, true));
    watch(observe_both);

    tuning();
    looking();
    locking();
    keys();
    clocks();

    OK(fwk_controls_destroy(controls));
    OK(fwk_clock_destroy(timer));
    return 0;
}
