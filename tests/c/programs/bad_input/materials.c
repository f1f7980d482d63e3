#include "../scene.h"
#include "refuse.h"

static FwkWorldId world, stale_world;
static FwkShapeId shape, stale_shape;
static FwkColliderId collider, stale_collider;
static FwkCharacterId hero, stale_hero;
static FwkMaterial material;
static bool found;

#define BAD_WORLDS(call) BAD_IDS(FwkWorldId, stale_world, shape, call)
#define BAD_COLLIDERS(call) BAD_IDS(FwkColliderId, stale_collider, world, call)

static void observe_all(void) {
    FwkMaterial now;
    FwkCharacterConfig config;
    size_t colliders;
    OK(fwk_world_get_material(world, collider, &now, sizeof now));
    OK(fwk_world_get_colliders(world, NULL, 0, &colliders));
    OK(fwk_character_get_config(hero, &config, sizeof config));
    OBSERVE(now.grip);
    OBSERVE(now.belt);
    OBSERVE(now.volume);
    OBSERVE(colliders);
    OBSERVE(config.mantle_time);
    OBSERVE(config.swim_speed);
}

#define BAD_MATERIALS(call)                                                              \
    do {                                                                                 \
        BAD_SIZE_FIELD(material, call);                                                  \
        BAD_FLOAT_FIELD(material.grip, call);                                            \
        BAD_FLOAT_FIELD(material.speed_factor, call);                                    \
        BAD_FLOAT_FIELD(material.belt.z, call);                                          \
        BAD_BOOL_FIELD(material.one_way, call);                                          \
        BAD_ENUM_FIELD(material.volume, call);                                           \
        RESTORING(float, material.grip, REFUSED(INVALID_ARGUMENT, (material.grip = -1, call))); \
        MENTIONS("grip");                                                                \
    } while (0)

static void colliders(void) {
    BAD_WORLDS(fwk_world_add_with_material(bad, shape, NULL, &material, NULL));
    BAD_IDS(FwkShapeId, stale_shape, world,
            fwk_world_add_with_material(world, bad, NULL, &material, NULL));
    REFUSED(NULL_POINTER, fwk_world_add_with_material(world, shape, NULL, NULL, NULL));
    BAD_MATERIALS(fwk_world_add_with_material(world, shape, NULL, &material, NULL));

    BAD_WORLDS(fwk_world_get_material(bad, collider, &material, sizeof material));
    BAD_COLLIDERS(fwk_world_get_material(world, bad, &material, sizeof material));
    REFUSED(NULL_POINTER, fwk_world_get_material(world, collider, NULL, sizeof material));
    BAD_SIZES(material, fwk_world_get_material(world, collider, &material, bad));

    BAD_WORLDS(fwk_world_set_material(bad, collider, &material));
    BAD_COLLIDERS(fwk_world_set_material(world, bad, &material));
    REFUSED(NULL_POINTER, fwk_world_set_material(world, collider, NULL));
    BAD_MATERIALS(fwk_world_set_material(world, collider, &material));
    material.volume = FWK_VOLUME_WATER;
    REFUSED(INVALID_ARGUMENT, fwk_world_set_material(world, collider, &material));
    MENTIONS("trigger");
}

#define CHECK_FOUND(function, Type)                                                            \
    do {                                                                                       \
        Type value;                                                                            \
        BAD_IDS(FwkCharacterId, stale_hero, world, function(bad, &found, &value, sizeof value)); \
        REFUSED(NULL_POINTER, function(hero, NULL, &value, sizeof value));                     \
        REFUSED(NULL_POINTER, function(hero, &found, NULL, sizeof value));                     \
        BAD_SIZES(value, function(hero, &found, &value, bad));                                 \
    } while (0)

static void characters(void) {
    FwkCharacterConfig config;
    FwkIntent intent = moving(0, 1);
    CHECK_FOUND(fwk_character_get_ground_material, FwkMaterial);
    CHECK_FOUND(fwk_character_get_anchor, FwkAnchor);
    BAD_BOOL_FIELD(intent.drop, fwk_character_step(hero, world, &intent, TICK));
    OK(fwk_character_config_init(&config, sizeof config));
    BAD_FLOAT_FIELD(config.swim_speed, fwk_character_set_config(hero, &config));
    BAD_BOOL_FIELD(config.jump_adds_climb, fwk_character_set_config(hero, &config));
    BAD_BOOL_FIELD(config.swim_follows_pitch, fwk_character_set_config(hero, &config));
    config.mantle_time = 0;
    REFUSED(INVALID_ARGUMENT, fwk_character_set_config(hero, &config));
    MENTIONS("mantle_time");
}

int main(void) {
    OK(fwk_world_create(&stale_world));
    OK(fwk_world_destroy(stale_world));
    OK(fwk_shape_create_plane(&stale_shape));
    OK(fwk_shape_destroy(stale_shape));
    OK(fwk_character_destroy(stale_hero = person_at(vec3(0, 0, 0))));
    world = floor_world();
    OK(fwk_shape_create_sphere(1, &shape));
    OK(fwk_world_add(world, shape, NULL, &stale_collider));
    OK(fwk_world_remove(world, stale_collider));
    OK(fwk_world_add(world, shape, NULL, &collider));
    hero = person_at(vec3(5, 0, 0));
    watch(observe_all);

    CHECK_INIT(fwk_material_init, material);
    colliders();
    characters();

    OK(fwk_character_destroy(hero));
    OK(fwk_shape_destroy(shape));
    OK(fwk_world_destroy(world));
    return 0;
}
