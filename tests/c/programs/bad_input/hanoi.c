#include "refuse.h"

static FwkPlanId plan, stale_plan;
static FwkHanoiId hanoi, stale_hanoi;

#define BAD_PLANS(call) BAD_IDS(FwkPlanId, stale_plan, hanoi, call)
#define BAD_BOARDS(call) BAD_IDS(FwkHanoiId, stale_hanoi, plan, call)

/* A call that asks about a part, and ends in the arguments given. */
#define CHECK_PART_CALL(function, ...)                                             \
    do {                                                                           \
        BAD_BOARDS(function(bad, FWK_PART_DISC, 0, __VA_ARGS__));                  \
        BAD_ENUMS(function(hanoi, bad, 0, __VA_ARGS__));                           \
        REFUSED(INVALID_ARGUMENT, function(hanoi, FWK_PART_DISC, 5, __VA_ARGS__)); \
        OK(function(hanoi, FWK_PART_PEG, 2, __VA_ARGS__));                         \
    } while (0)

static FwkHanoiInfo state(void) {
    FwkHanoiInfo now;
    OK(fwk_hanoi_get_info(hanoi, &now, sizeof now));
    return now;
}

static void observe_board(void) {
    FwkHanoiInfo now = state();
    FwkPose pose;
    OK(fwk_hanoi_get_pose(hanoi, FWK_PART_DISC, 0, &pose));
    OBSERVE(pose);
    OBSERVE(now.time);
    OBSERVE(now.speed);
    OBSERVE(now.selected);
    OBSERVE(now.solving);
}

static void making_boards(void) {
    FwkHanoiConfig config;
    uint32_t astray[5] = {0, 0, 3, 0, 0};
    CHECK_INIT(fwk_hanoi_config_init, config);
    BAD_SIZE_FIELD(config, fwk_hanoi_create(&config, NULL, NULL, &hanoi));
    BAD_FLOAT_FIELD(config.scale, fwk_hanoi_create(&config, NULL, NULL, &hanoi));
    BAD_ENUM_FIELD(config.easing, fwk_hanoi_create(&config, NULL, NULL, &hanoi));
    BAD_BOOL_FIELD(config.looping, fwk_hanoi_create(&config, NULL, NULL, &hanoi));
    REFUSED(NULL_POINTER, fwk_hanoi_create(&config, NULL, NULL, NULL));
    REFUSED(INVALID_ARGUMENT, fwk_hanoi_create(&config, NULL, astray, &hanoi));
    MENTIONS("goal: peg");
    OK(fwk_hanoi_create(&config, NULL, NULL, &stale_hanoi));
    OK(fwk_hanoi_destroy(stale_hanoi));
    config.scale = 1;
    OK(fwk_hanoi_create(&config, NULL, NULL, &hanoi));
    OK(fwk_hanoi_watch(hanoi));
}

static void plans(void) {
    uint32_t start[4] = {1, 1, 1, 0}, goal[4] = {0, 0, 0, 1}, pegs[4];
    FwkMove moves[2];
    uint64_t length;
    size_t count;
    bool shortest;
    REFUSED(NULL_POINTER, fwk_plan_create(3, NULL, goal, 4, &plan));
    REFUSED(NULL_POINTER, fwk_plan_create(3, start, goal, 4, NULL));
    REFUSED(INVALID_ARGUMENT, fwk_plan_create(2, start, goal, 4, &plan));
    MENTIONS("pegs");
    REFUSED(TOO_MANY, fwk_plan_create(3, start, goal, SIZE_MAX, &plan));
    MENTIONS("discs");
    OK(fwk_plan_create(3, NULL, NULL, 0, &stale_plan));
    OK(fwk_plan_destroy(stale_plan));
    OK(fwk_plan_create(3, start, goal, 4, &plan));

    BAD_PLANS(fwk_plan_destroy(bad));
    BAD_PLANS(fwk_plan_get_length(bad, &length, NULL));
    REFUSED(NULL_POINTER, fwk_plan_get_length(plan, NULL, NULL));
    BAD_PLANS(fwk_plan_get_moves(bad, 0, moves, 2));
    REFUSED(NULL_POINTER, fwk_plan_get_moves(plan, 0, NULL, 2));
    REFUSED(TOO_MANY, fwk_plan_get_moves(plan, UINT64_MAX, moves, 2));
    BAD_PLANS(fwk_plan_position_after(bad, 0, pegs, 4, &count));
    REFUSED(NULL_POINTER, fwk_plan_position_after(plan, 0, pegs, 4, NULL));
    REFUSED(TOO_MANY, fwk_plan_position_after(plan, 10, pegs, 4, &count));

    OK(fwk_plan_get_length(plan, &length, &shortest));
    OK(fwk_plan_get_moves(plan, 0, moves, 2));
    OK(fwk_plan_position_after(plan, 9, pegs, 4, &count));
    CHECK(length == 9 && shortest && moves[0].disc == 3 && memcmp(pegs, goal, sizeof goal) == 0);
}

static void parts(void) {
    static FwkVertex vertices[1000];
    FwkPose pose = pose_at(0, 0, 0);
    FwkVec3 vector, forward = vec3(0, 0, -1);
    uint32_t color;
    int32_t peg;
    size_t count;
    BAD_BOARDS(fwk_hanoi_destroy(bad));
    BAD_BOARDS(fwk_hanoi_set_pose(bad, pose));
    BAD_FLOAT_FIELD(pose.position.x, fwk_hanoi_set_pose(hanoi, pose));
    CHECK_PART_CALL(fwk_hanoi_get_pose, &pose);
    CHECK_PART_CALL(fwk_hanoi_get_size, &vector);
    CHECK_PART_CALL(fwk_hanoi_get_color, &color);
    CHECK(pose.position.x == 320 && vector.y == 120 && color == 0xE5BB77);
    CHECK_PART_CALL(fwk_hanoi_get_vertices, vertices, 1000, &count);
    CHECK(vertices[0].normal.y == -1 && vertices[count - 1].position.y == 120);
    CHECK_PART_CALL(fwk_hanoi_get_indices, NULL, 0, &count);
    CHECK(count == 70 * 4 * 3);
    REFUSED(NULL_POINTER, fwk_hanoi_get_pose(hanoi, FWK_PART_BASE, 0, NULL));
    REFUSED(NULL_POINTER, fwk_hanoi_get_size(hanoi, FWK_PART_BASE, 0, NULL));
    REFUSED(NULL_POINTER, fwk_hanoi_get_color(hanoi, FWK_PART_BASE, 0, NULL));
    REFUSED(NULL_POINTER, fwk_hanoi_get_vertices(hanoi, FWK_PART_BASE, 0, NULL, 9, &count));
    REFUSED(NULL_POINTER, fwk_hanoi_get_indices(hanoi, FWK_PART_BASE, 0, NULL, 0, NULL));
    BAD_BOARDS(fwk_hanoi_get_viewpoint(bad, &vector));
    REFUSED(NULL_POINTER, fwk_hanoi_get_viewpoint(hanoi, NULL));
    BAD_BOARDS(fwk_hanoi_peg_at(bad, vector, forward, &peg));
    BAD_FLOAT_FIELD(vector.x, fwk_hanoi_peg_at(hanoi, vector, forward, &peg));
    REFUSED(NULL_POINTER, fwk_hanoi_peg_at(hanoi, vector, forward, NULL));
    OK(fwk_hanoi_peg_at(hanoi, vec3(300, 50, 900), forward, &peg));
    CHECK(peg == 2);
}

static void playback(void) {
    FwkHanoiInfo now;
    FwkHanoiEvent event;
    size_t count;
    BAD_BOARDS(fwk_hanoi_advance(bad, 1, NULL));
    BAD_FLOATS(fwk_hanoi_advance(hanoi, bad, NULL));
    CANNOT_GIVE(NULL_POINTER, fwk_hanoi_advance); /* The count is optional. */
    OK(fwk_hanoi_advance(hanoi, 16, &count));
    OK(fwk_hanoi_get_event(hanoi, count - 1, &event));
    CHECK(count == 63 && event.kind == FWK_HANOI_EVENT_KIND_SOLVED && state().solved);
    BAD_BOARDS(fwk_hanoi_get_event(bad, 0, &event));
    REFUSED(NULL_POINTER, fwk_hanoi_get_event(hanoi, 0, NULL));
    REFUSED(INVALID_ARGUMENT, fwk_hanoi_get_event(hanoi, count, &event));
    BAD_BOARDS(fwk_hanoi_get_info(bad, &now, sizeof now));
    BAD_SIZES(now, fwk_hanoi_get_info(hanoi, &now, bad));
    REFUSED(NULL_POINTER, fwk_hanoi_get_info(hanoi, NULL, sizeof now));
    BAD_BOARDS(fwk_hanoi_set_speed(bad, 1));
    BAD_FLOATS(fwk_hanoi_set_speed(hanoi, bad));
    BAD_BOARDS(fwk_hanoi_set_paused(bad, true));
    BAD_BOARDS(fwk_hanoi_step(bad));
    BAD_BOARDS(fwk_hanoi_step_back(bad));
    BAD_BOARDS(fwk_hanoi_seek(bad, 1));
    BAD_FLOATS(fwk_hanoi_seek(hanoi, bad));
    BAD_BOARDS(fwk_hanoi_seek_move(bad, 1, 0));
    BAD_FLOATS(fwk_hanoi_seek_move(hanoi, 1, bad));
    REFUSED(TOO_MANY, fwk_hanoi_seek_move(hanoi, 32, 0));
    OK(fwk_hanoi_seek_move(hanoi, 15, 0.26));
    CHECK(state().phase == FWK_HANOI_PHASE_TRAVELING && state().step.disc == 4 &&
          state().share == 0.5f);
}

static void playing(void) {
    FwkHanoiOutcome outcome;
    FwkMove hint;
    uint64_t distance;
    uint32_t pegs[5];
    size_t count;
    bool found;
    BAD_BOARDS(fwk_hanoi_pick(bad, 0, NULL));
    REFUSED(INVALID_ARGUMENT, fwk_hanoi_pick(hanoi, 3, NULL));
    BAD_BOARDS(fwk_hanoi_play(bad, 0, 1, NULL));
    REFUSED(INVALID_ARGUMENT, fwk_hanoi_play(hanoi, 0, UINT32_MAX, NULL));
    BAD_BOARDS(fwk_hanoi_undo(bad, NULL, NULL));
    BAD_BOARDS(fwk_hanoi_redo(bad, NULL, NULL));
    BAD_BOARDS(fwk_hanoi_hint(bad, NULL, NULL));
    /* Their outputs are optional. */
    CANNOT_GIVE(NULL_POINTER, fwk_hanoi_pick);
    CANNOT_GIVE(NULL_POINTER, fwk_hanoi_play);
    CANNOT_GIVE(NULL_POINTER, fwk_hanoi_undo);
    CANNOT_GIVE(NULL_POINTER, fwk_hanoi_redo);
    CANNOT_GIVE(NULL_POINTER, fwk_hanoi_hint);
    BAD_BOARDS(fwk_hanoi_get_distance(bad, &distance));
    REFUSED(NULL_POINTER, fwk_hanoi_get_distance(hanoi, NULL));
    BAD_BOARDS(fwk_hanoi_get_position(bad, pegs, 5, &count));
    REFUSED(NULL_POINTER, fwk_hanoi_get_position(hanoi, pegs, 5, NULL));
    BAD_BOARDS(fwk_hanoi_solve(bad));
    BAD_BOARDS(fwk_hanoi_watch(bad));
    BAD_BOARDS(fwk_hanoi_take_over(bad));
    BAD_BOARDS(fwk_hanoi_reset(bad));

    OK(fwk_hanoi_play(hanoi, 2, 1, &outcome));
    CHECK(outcome == FWK_HANOI_OUTCOME_LARGER_ON_SMALLER && !state().solving);
    OK(fwk_hanoi_hint(hanoi, &found, &hint));
    OK(fwk_hanoi_pick(hanoi, hint.to, &outcome));
    OK(fwk_hanoi_get_distance(hanoi, &distance));
    CHECK(found && outcome == FWK_HANOI_OUTCOME_MOVED && distance == 14);
    OK(fwk_hanoi_undo(hanoi, NULL, NULL));
    OK(fwk_hanoi_get_position(hanoi, pegs, 5, &count));
    CHECK(pegs[0] == 1 && pegs[4] == 2 && state().move_count == 16);
}

int main(void) {
    making_boards();
    watch(observe_board);
    plans();
    parts();
    playback();
    playing();
    OK(fwk_plan_destroy(plan));
    OK(fwk_hanoi_destroy(hanoi));
    return 0;
}
