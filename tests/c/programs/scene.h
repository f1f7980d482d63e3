/* Worlds and characters for the C test programs. */
#ifndef SCENE_H
#define SCENE_H

#include "check.h"

#define TICK (1.0f / 60)

static inline FwkColliderId add_box(FwkWorldId world, FwkVec3 half_extents, FwkPose pose,
                                    FwkColliderKind kind) {
    FwkShapeId shape;
    FwkColliderConfig config;
    FwkColliderId collider;
    OK(fwk_shape_create_cuboid(half_extents, &shape));
    OK(fwk_collider_config_init(&config, sizeof config));
    config.pose = pose;
    config.kind = kind;
    OK(fwk_world_add(world, shape, &config, &collider));
    OK(fwk_shape_destroy(shape));
    return collider;
}

/* A world with a floor at Y = 0. */
static inline FwkWorldId floor_world(void) {
    FwkWorldId world;
    OK(fwk_world_create(&world));
    add_box(world, vec3(100, 1, 100), pose_at(0, -1, 0), FWK_COLLIDER_KIND_SOLID);
    return world;
}

static inline FwkCharacterId person_at(FwkVec3 feet) {
    FwkCharacterConfig config;
    FwkCharacterId character;
    OK(fwk_character_config_init(&config, sizeof config));
    OK(fwk_character_create(&config, feet, &character));
    return character;
}

static inline FwkIntent moving(float right, float forward) {
    FwkIntent intent;
    OK(fwk_intent_init(&intent, sizeof intent));
    intent.movement.x = right;
    intent.movement.y = forward;
    return intent;
}

static inline FwkCharacterInfo info_of(FwkCharacterId character) {
    FwkCharacterInfo info;
    OK(fwk_character_get_info(character, &info, sizeof info));
    return info;
}

static inline void walk(FwkCharacterId character, FwkWorldId world, FwkIntent intent, int ticks) {
    while (ticks--) OK(fwk_character_step(character, world, &intent, TICK));
}

typedef struct Snapshot {
    size_t count;
    uint8_t bytes[2048];
} Snapshot;

/* Zero past its end, so that two can be compared whole. */
static inline Snapshot snapshot_of(FwkCharacterId character) {
    Snapshot snapshot = {0, {0}};
    OK(fwk_character_save(character, snapshot.bytes, sizeof snapshot.bytes, &snapshot.count));
    return snapshot;
}

static inline bool is_at(FwkCharacterId character, const Snapshot *snapshot) {
    Snapshot now = snapshot_of(character);
    return memcmp(&now, snapshot, sizeof now) == 0;
}

#endif
