/* A model that follows its character: locked feet, a hand that turns, and a switch without a pop.
 */
#include <stddef.h>

#include "scene.h"

typedef struct Body {
    FwkStance stance;
    FwkLeg leg;
    FwkJoint joints[3];
} Body;

static const FwkQuat upright = {0, 0, 0, 1};

static void stand(Body *body, FwkWorldId world, FwkLocomotionId locomotion, FwkVec3 root) {
    FwkFeetConfig config;
    OK(fwk_feet_config_init(&config, sizeof config));
    config.locking = true;
    body->leg.parent.origin = root;
    OK(fwk_locomotion_guide(locomotion, &body->stance, 1));
    OK(fwk_stance_step(&body->stance, world, NULL, &body->leg, body->joints, 1, root, &config,
                       TICK));
}

static void make_body(Body *body) {
    FwkVec3 points[3] = {{0, 0.9f, 0}, {0, 0.5f, -0.2f}, {0, 0.1f, 0}};
    OK(fwk_stance_init(&body->stance, sizeof body->stance));
    OK(fwk_leg_init(&body->leg, sizeof body->leg));
    OK(fwk_chain_lay_out(body->joints, 3, sizeof *body->joints, points));
}

static void a_foot_is_locked_to_a_platform_until_a_jump(void) {
    FwkWorldId world;
    FwkMaterial wood;
    FwkLocomotionId locomotion, saved;
    FwkLocomotionInfo info;
    FwkCharacterId hero = person_at(vec3(0, 0, 0));
    Body body;
    int footsteps = 0;
    OK(fwk_world_create(&world));
    FwkColliderId deck = add_box(world, vec3(9, 1, 9), pose_at(0, -1, 0), FWK_COLLIDER_KIND_SOLID);
    OK(fwk_material_init(&wood, sizeof wood));
    wood.tag = 7;
    OK(fwk_world_set_material(world, deck, &wood));
    OK(fwk_locomotion_create(&locomotion));
    OK(fwk_locomotion_create(&saved));
    OK(fwk_character_settle(hero, world));
    make_body(&body);

    for (int tick = 0; tick < 150; tick++) {
        FwkIntent intent = moving(0, tick < 30 ? 0.05f : 0);
        FwkVec3 offset;
        intent.jump = tick == 60;
        OK(fwk_world_move_to(world, deck, pose_at(0.05f * (float)tick, -1, 0)));
        walk(hero, world, intent, 1);
        OK(fwk_locomotion_update(locomotion, hero, world, upright, TICK));
        OK(fwk_locomotion_get_root_offset(locomotion, 1, &offset));
        OK(fwk_locomotion_get_info(locomotion, &info, sizeof info));
        NEAR(offset.y, 0, 1e-3);
        stand(&body, world, locomotion, info_of(hero).feet);
        if (tick < 60) {
            CHECK(body.leg.planted && info.grounded);
            NEAR(info.velocity.x, 0, 1e-3);
            NEAR(body.joints[2].position.x, 0.05 * tick, 1e-3);
            NEAR(body.joints[2].position.z, 0, 1e-3);
        } else if (tick == 70) {
            CHECK(!body.leg.planted && body.stance.airborne && info_of(hero).feet.z < -0.08f);
            OK(fwk_locomotion_copy(saved, locomotion));
        }
        if (body.leg.has_footstep) {
            CHECK(body.leg.footstep.tag == 7 && body.leg.footstep.collider.bits == deck.bits);
            footsteps++;
        }
    }
    CHECK(footsteps == 1 && body.leg.planted);
    OK(fwk_locomotion_get_info(saved, &info, sizeof info));
    NEAR(info.air_time, 11 * TICK, 1e-4);
    OK(fwk_locomotion_destroy(saved));
    OK(fwk_locomotion_destroy(locomotion));
    OK(fwk_character_destroy(hero));
    OK(fwk_world_destroy(world));
}

/* Structs of the first release have no memory, and still find a change of ground. */
static void a_leg_of_the_first_size_follows_the_ground(void) {
    FwkWorldId world = floor_world();
    FwkFeetConfig config;
    Body body;
    make_body(&body);
    OK(fwk_feet_config_init(&config, offsetof(FwkFeetConfig, max_knee_speed)));
    body.leg.struct_size = offsetof(FwkLeg, pole);
    body.stance.struct_size = offsetof(FwkStance, platform_lag);
    FwkVec3 points[3] = {{0, 0.9f, 0}, {0, 0.5f, -0.2f}, {0, 0.1f, 0}};
    OK(fwk_chain_lay_out(body.joints, 3, offsetof(FwkJoint, twist_min), points));
    for (int frame = 0; frame < 60; frame++) {
        FwkVec3 root = body.leg.parent.origin = vec3(0, frame ? 0.2f : 0, 0);
        OK(fwk_stance_step(&body.stance, world, NULL, &body.leg, body.joints, 1, root, &config,
                           TICK));
        if (frame == 6) NEAR(body.stance.pelvis_drop, 0.2 * (1 - exp(-2)), 1e-4);
    }
    CHECK(body.leg.planted);
    OK(fwk_world_destroy(world));
}

static void a_wrist_turns_as_far_as_its_twist_limit(void) {
    FwkVec3 points[3] = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}};
    FwkJoint arm[3];
    FwkChainConfig config;
    FwkSolution solution;
    OK(fwk_chain_lay_out(arm, 3, sizeof *arm, points));
    OK(fwk_chain_config_init(&config, sizeof config));
    config.orientation = (FwkQuat){sinf(0.5f), 0, 0, cosf(0.5f)};
    OK(fwk_chain_two_bone(arm, 3, NULL, points[2], &config, &solution));
    CHECK(solution.reached);
    NEAR(arm[2].rotation.x, sin(0.5), 1e-5);
    arm[2].limit = FWK_LIMIT_CONE;
    arm[2].twist_max = 0.4f;
    OK(fwk_chain_two_bone(arm, 3, NULL, points[2], &config, &solution));
    CHECK(!solution.reached && solution.distance < 1e-5);
    NEAR(arm[2].rotation.x, sin(0.2), 1e-5);
}

static void a_limb_reaches_a_target_that_switches_smoothly(void) {
    FwkLimb limb;
    FwkInertializer target;
    bool reached = false;
    OK(fwk_limb_init(&limb, sizeof limb));
    OK(fwk_inertializer_init(&target, sizeof target));
    OK(fwk_inertializer_update(&target, pose_at(1, 0, 0), TICK));
    OK(fwk_inertializer_switch(&target, 0.25f));
    for (int frame = 0; frame < 60; frame++) {
        float before = target.pose.position.y;
        OK(fwk_inertializer_update(&target, pose_at(1, 1, 0), TICK));
        OK(fwk_limb_solve(&limb, target.pose.position, NULL, &reached));
        CHECK(reached && target.pose.position.y - before < 0.17f);
    }
    NEAR(limb.middle.rotation.z, sqrt(0.5), 1e-4);
}

int main(void) {
    a_foot_is_locked_to_a_platform_until_a_jump();
    a_leg_of_the_first_size_follows_the_ground();
    a_wrist_turns_as_far_as_its_twist_limit();
    a_limb_reaches_a_target_that_switches_smoothly();
    return 0;
}
