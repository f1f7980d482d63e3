#include "refuse.h"

static FwkJoint joints[3];
static FwkLeg leg;
static FwkStance stance;
static FwkSpace parent = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
static FwkVec3 points[3] = {{0, 1, 0}, {0, 0.55f, 0.05f}, {0, 0.1f, 0}};

static void observer(void) {
    for (int i = 0; i < 3; i++) {
        OBSERVE(joints[i].translation);
        OBSERVE(joints[i].rotation);
        OBSERVE(joints[i].position);
    }
    OBSERVE(leg.ground_height);
    OBSERVE(stance.pelvis_drop);
}

static void check_tip(float x, float y, float z) {
    NEAR(joints[2].position.x, x, 1e-3);
    NEAR(joints[2].position.y, y, 1e-3);
    NEAR(joints[2].position.z, z, 1e-3);
}

static void lay_out(void) { OK(fwk_chain_lay_out(joints, 3, sizeof *joints, points)); }

/* What every call that reads `joints` refuses. */
#define BAD_JOINTS(call)                              \
    do {                                              \
        BAD_SIZE_FIELD(joints[0], call);              \
        BAD_SIZE_FIELD(joints[2], call);              \
        BAD_ENUM_FIELD(joints[1].limit, call);        \
        BAD_FLOAT_FIELD(joints[2].scale.x, call);     \
        BAD_FLOAT_FIELD(joints[1].rest.w, call);      \
    } while (0)

#define CHECK_SOLVER(function, config)                                                      \
    do {                                                                                    \
        FwkVec3 target = {0.3f, 0.6f, 0.2f};                                                \
        FwkSolution solution = {9, false};                                                  \
        lay_out();                                                                          \
        REFUSED(NULL_POINTER, function(NULL, 3, NULL, target, NULL, NULL));                 \
        REFUSED(TOO_MANY, function(joints, SIZE_MAX, NULL, target, NULL, NULL));            \
        REFUSED(INVALID_ARGUMENT, function(joints, 0, NULL, target, NULL, NULL));           \
        MENTIONS("joints");                                                                 \
        BAD_JOINTS(function(joints, 3, NULL, target, NULL, NULL));                          \
        BAD_FLOAT_FIELD(target.y, function(joints, 3, NULL, target, NULL, NULL));           \
        BAD_FLOAT_FIELD(parent.y_axis.x, function(joints, 3, &parent, target, NULL, NULL)); \
        BAD_SIZE_FIELD(config, function(joints, 3, NULL, target, &config, NULL));           \
        BAD_FLOAT_FIELD(config.weight, function(joints, 3, NULL, target, &config, NULL));   \
        OK(function(joints, 3, &parent, target, &config, &solution));                       \
        CHECK(solution.reached && solution.distance < 1e-3);                                \
    } while (0)

static void poses(void) {
    CHECK_INIT(fwk_joint_init, joints[0]);
    REFUSED(NULL_POINTER, fwk_chain_lay_out(NULL, 3, sizeof *joints, points));
    REFUSED(NULL_POINTER, fwk_chain_lay_out(joints, 3, sizeof *joints, NULL));
    REFUSED(INVALID_ARGUMENT, fwk_chain_lay_out(joints, 1, sizeof *joints, points));
    BAD_SIZES(FwkJoint, fwk_chain_lay_out(joints, 3, bad, points));
    BAD_FLOAT_FIELD(points[2].z, fwk_chain_lay_out(joints, 3, sizeof *joints, points));
    lay_out();

    FwkSpace doubled = {{2, 0, 0}, {0, 2, 0}, {0, 0, 2}, {5, 0, 0}};
    REFUSED(NULL_POINTER, fwk_chain_forward(NULL, 3, NULL));
    BAD_JOINTS(fwk_chain_forward(joints, 3, NULL));
    OK(fwk_chain_forward(joints, 3, &doubled));
    check_tip(5, 0.2f, 0);

    FwkVec3 line[3] = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}};
    REFUSED(NULL_POINTER, fwk_chain_follow_points(joints, 3, NULL, NULL));
    BAD_JOINTS(fwk_chain_follow_points(joints, 3, NULL, line));
    OK(fwk_chain_follow_points(joints, 3, NULL, line));
    check_tip(0.9055f, 1, 0);
}

static void solvers(void) {
    FwkChainConfig chain;
    FwkAimConfig aim;
    CHECK_INIT(fwk_chain_config_init, chain);
    CHECK_INIT(fwk_aim_config_init, aim);
    CHECK_SOLVER(fwk_chain_reach, chain);
    check_tip(0.3f, 0.6f, 0.2f);
    CHECK_SOLVER(fwk_chain_two_bone, chain);
    check_tip(0.3f, 0.6f, 0.2f);
    CHECK_SOLVER(fwk_chain_drag, chain);
    check_tip(0.3f, 0.6f, 0.2f);
    aim.forward = vec3(1, 0, 0);
    CHECK_SOLVER(fwk_chain_aim, aim);

    BAD_ENUM_FIELD(chain.bend, fwk_chain_reach(joints, 3, NULL, points[0], &chain, NULL));
    joints[2].translation = vec3(0, 0, 0);
    REFUSED(INVALID_ARGUMENT, fwk_chain_reach(joints, 3, NULL, points[0], NULL, NULL));
    MENTIONS("zero length");
}

static void a_chain_too_long_for_the_stack(void) {
    static FwkJoint rope[200];
    FwkVec3 line[200];
    FwkSolution solution;
    for (int i = 0; i < 200; i++) line[i] = vec3((float)i, 0, 0);
    OK(fwk_chain_lay_out(rope, 200, sizeof *rope, line));
    OK(fwk_chain_reach(rope, 200, NULL, vec3(0, 100, 0), NULL, &solution));
    CHECK(solution.reached);
    NEAR(rope[199].position.y, 100, 0.2);
}

static void feet(void) {
    FwkWorldId world, stale;
    FwkShapeId plane;
    FwkColliderId ground;
    FwkFeetConfig config;
    FwkVec3 floor = {0, 0.2f, 0};
    OK(fwk_world_create(&stale));
    OK(fwk_world_destroy(stale));
    OK(fwk_world_create(&world));
    OK(fwk_shape_create_plane(&plane));
    OK(fwk_world_add(world, plane, NULL, &ground));
    CHECK_INIT(fwk_feet_config_init, config);
    CHECK_INIT(fwk_leg_init, leg);
    CHECK_INIT(fwk_stance_init, stance);
    lay_out();
    leg.parent.origin = floor;

#define STEP fwk_stance_step(&stance, world, NULL, &leg, joints, 1, floor, &config, 0.01f)
    REFUSED(NULL_POINTER, fwk_stance_step(NULL, world, NULL, &leg, joints, 1, floor, &config, 0));
    REFUSED(NULL_POINTER, fwk_stance_step(&stance, world, NULL, &leg, NULL, 1, floor, &config, 0));
    REFUSED(TOO_MANY, fwk_stance_step(&stance, world, NULL, &leg, joints, SIZE_MAX, floor, &config, 0));
    BAD_IDS(FwkWorldId, stale, plane,
            fwk_stance_step(&stance, bad, NULL, &leg, joints, 1, floor, &config, 0));
    BAD_FLOATS(fwk_stance_step(&stance, world, NULL, &leg, joints, 1, floor, &config, bad));
    BAD_JOINTS(STEP);
    BAD_SIZE_FIELD(stance, STEP);
    BAD_SIZE_FIELD(leg, STEP);
    BAD_FLOAT_FIELD(config.max_tilt, STEP);
    BAD_BOOL_FIELD(stance.started, STEP);

    OK(STEP);
    CHECK(leg.planted && stance.started);
    NEAR(stance.pelvis_drop, 0.2, 1e-5);
    check_tip(0, 0.1f, 0);
    OK(fwk_shape_destroy(plane));
    OK(fwk_world_destroy(world));
}

int main(void) {
    watch(observer);
    poses();
    solvers();
    a_chain_too_long_for_the_stack();
    feet();
    return 0;
}
