#include "../scene.h"
#include "refuse.h"

static FwkLocomotionId locomotion;
static FwkInertializer bone;
static FwkLimb limb;
static FwkStance stance;

static void observer(void) {
    FwkLocomotionInfo info;
    OK(fwk_locomotion_get_info(locomotion, &info, sizeof info));
    OBSERVE(info.velocity);
    OBSERVE(bone.pose);
    OBSERVE(bone.switching);
    OBSERVE(limb.root);
    OBSERVE(stance.platform_lag);
}

static void watching(void) {
    FwkWorldId world = floor_world();
    FwkCharacterId hero = person_at(vec3(0, 0, 0));
    FwkLocomotionId stale;
    FwkLocomotionInfo info;
    FwkQuat turn = {0, 0, 0, 1};
    FwkVec3 offset;
    OK(fwk_locomotion_create(&stale));
    OK(fwk_locomotion_destroy(stale));
    OK(fwk_stance_init(&stance, sizeof stance));

    REFUSED(NULL_POINTER, fwk_locomotion_create(NULL));
    BAD_IDS(FwkLocomotionId, stale, hero, fwk_locomotion_destroy(bad));
    BAD_IDS(FwkLocomotionId, stale, hero, fwk_locomotion_copy(bad, locomotion));
    BAD_IDS(FwkLocomotionId, stale, hero, fwk_locomotion_copy(locomotion, bad));
    BAD_IDS(FwkLocomotionId, stale, hero, fwk_locomotion_update(bad, hero, world, turn, TICK));
    BAD_IDS(FwkCharacterId, stale, world,
            fwk_locomotion_update(locomotion, bad, world, turn, TICK));
    BAD_IDS(FwkWorldId, stale, hero, fwk_locomotion_update(locomotion, hero, bad, turn, TICK));
    BAD_FLOATS(fwk_locomotion_update(locomotion, hero, world, turn, bad));
    BAD_FLOAT_FIELD(turn.y, fwk_locomotion_update(locomotion, hero, world, turn, TICK));
    BAD_IDS(FwkLocomotionId, stale, hero, fwk_locomotion_get_info(bad, &info, sizeof info));
    REFUSED(NULL_POINTER, fwk_locomotion_get_info(locomotion, NULL, sizeof info));
    BAD_SIZES(FwkLocomotionInfo, fwk_locomotion_get_info(locomotion, &info, bad));
    BAD_IDS(FwkLocomotionId, stale, hero, fwk_locomotion_get_root_offset(bad, 1, &offset));
    REFUSED(NULL_POINTER, fwk_locomotion_get_root_offset(locomotion, 1, NULL));
    BAD_FLOATS(fwk_locomotion_get_root_offset(locomotion, bad, &offset));
    BAD_IDS(FwkLocomotionId, stale, hero, fwk_locomotion_guide(bad, &stance, 1));
    REFUSED(NULL_POINTER, fwk_locomotion_guide(locomotion, NULL, 1));
    BAD_FLOATS(fwk_locomotion_guide(locomotion, &stance, bad));
    BAD_SIZE_FIELD(stance, fwk_locomotion_guide(locomotion, &stance, 1));
    BAD_BOOL_FIELD(stance.airborne, fwk_locomotion_guide(locomotion, &stance, 1));
    stance.memory[3] = 7;
    REFUSED(INVALID_ARGUMENT, fwk_locomotion_guide(locomotion, &stance, 1));
    MENTIONS("memory");
    OK(fwk_character_destroy(hero));
    OK(fwk_world_destroy(world));
}

static void inertialization(void) {
    FwkPose source = pose_at(1, 0, 0);
    CHECK_INIT(fwk_inertializer_init, bone);
    REFUSED(NULL_POINTER, fwk_inertializer_switch(NULL, 1));
    REFUSED(INVALID_ARGUMENT, fwk_inertializer_switch(&bone, -1));
    BAD_FLOATS(fwk_inertializer_switch(&bone, bad));
    BAD_SIZE_FIELD(bone, fwk_inertializer_switch(&bone, 1));
    BAD_BOOL_FIELD(bone.started, fwk_inertializer_switch(&bone, 1));
    REFUSED(NULL_POINTER, fwk_inertializer_update(NULL, source, TICK));
    BAD_FLOATS(fwk_inertializer_update(&bone, source, bad));
    BAD_FLOAT_FIELD(source.position.z, fwk_inertializer_update(&bone, source, TICK));
    BAD_FLOAT_FIELD(bone.offset.x, fwk_inertializer_update(&bone, source, TICK));
    BAD_SIZE_FIELD(bone, fwk_inertializer_update(&bone, source, TICK));
    BAD_BOOL_FIELD(bone.started, fwk_inertializer_update(&bone, source, TICK));
}

static void lean_limb(void) {
    FwkVec3 target = {1, 1, 0}, pole = {0, 0, 1};
    CHECK_INIT(fwk_limb_init, limb);
    REFUSED(NULL_POINTER, fwk_limb_solve(NULL, target, NULL, NULL));
    BAD_SIZE_FIELD(limb, fwk_limb_solve(&limb, target, NULL, NULL));
    BAD_FLOAT_FIELD(limb.axis.x, fwk_limb_solve(&limb, target, NULL, NULL));
    BAD_FLOAT_FIELD(target.x, fwk_limb_solve(&limb, target, NULL, NULL));
    BAD_FLOAT_FIELD(pole.x, fwk_limb_solve(&limb, target, &pole, NULL));
}

int main(void) {
    OK(fwk_locomotion_create(&locomotion));
    watch(observer);
    watching();
    inertialization();
    lean_limb();
    OK(fwk_locomotion_destroy(locomotion));
    return 0;
}
