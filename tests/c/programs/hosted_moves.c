/* What a host gains by saying how its colliders moved. */
#include "forwarding.h"

static Forwarding host;
static FwkWorldId world;
static FwkCharacterId hero;

static void start(uint32_t table_size, FwkVec3 half_extents, FwkPose pose) {
    host.inner = floor_world();
    world = forwarding_world(&host, table_size);
    host.moved.collider = add_box(host.inner, half_extents, pose, FWK_COLLIDER_KIND_SOLID);
    host.moved.from = host.moved.to = pose;
    hero = person_at(vec3(0, 0.5f, 0));
    walk(hero, world, moving(0, 0), 30);
}

static void move_to(FwkPose pose) {
    OK(fwk_world_teleport(host.inner, host.moved.collider, pose));
    host.moved.from = host.moved.to;
    host.moved.to = pose;
}

/* Steps once more, and returns the X of the feet. */
static float finish(void) {
    walk(hero, world, moving(0, 0), 1);
    float x = info_of(hero).feet.x;
    OK(fwk_character_destroy(hero));
    OK(fwk_world_destroy(world));
    OK(fwk_world_destroy(host.inner));
    return x;
}

static float after_a_thin_wall_passes(uint32_t table_size) {
    start(table_size, vec3(0.05f, 2, 2), pose_at(-0.5f, 2, 0));
    move_to(pose_at(2, 2, 0));
    return finish();
}

static float after_the_platform_is_teleported(uint32_t table_size) {
    start(table_size, vec3(1, 0.25f, 1), pose_at(0, 0.25f, 0));
    move_to(pose_at(10, 0.25f, 0));
    host.moved.from = host.moved.to;
    host.moved.teleports++;
    return finish();
}

static void impossible_moves_fail_the_step(void) {
    FwkIntent intent = moving(0, 1);
    start(sizeof(FwkCollisionCallbacks), vec3(1, 1, 1), pose_at(5, 1, 0));
    Snapshot before = snapshot_of(hero);
    FwkColliderMove sound = host.moved, spoiled[3] = {sound, sound, sound};
    spoiled[0].from.position.x = NAN;
    spoiled[1].kind = 1000;
    spoiled[2].struct_size = 3;
    for (int i = 0; i < 3; i++) {
        host.moved = spoiled[i];
        CHECK(fwk_character_step(hero, world, &intent, TICK) == FWK_STATUS_BAD_COLLISION);
        CHECK(is_at(hero, &before));
    }
    host.moved = sound;
    finish();
}

int main(void) {
    uint32_t whole = sizeof(FwkCollisionCallbacks),
             earlier = offsetof(FwkCollisionCallbacks, last_move);
    NEAR(after_a_thin_wall_passes(whole), 2.35, 0.01);
    NEAR(after_a_thin_wall_passes(earlier), 0, 1e-6);
    NEAR(after_the_platform_is_teleported(whole), 0, 1e-6);
    NEAR(after_the_platform_is_teleported(earlier), 10, 1e-4);
    impossible_moves_fail_the_step();
    return 0;
}
