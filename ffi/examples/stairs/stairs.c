/* Walks a character up a flight of stairs, in C99. */
#include <footwork.h>
#include <stdio.h>
#include <stdlib.h>

#define STEPS 8
#define RISE 0.2f
#define RUN 0.3f

static void check(FwkStatus status) {
    if (status == FWK_STATUS_OK) return;
    fprintf(stderr, "footwork: %s\n", fwk_last_error());
    exit(1);
}

static void add_box(FwkWorldId world, FwkVec3 center, FwkVec3 half_extents) {
    FwkShapeId shape;
    FwkColliderConfig collider;
    check(fwk_shape_create_cuboid(half_extents, &shape));
    check(fwk_collider_config_init(&collider, sizeof collider));
    collider.pose.position = center;
    check(fwk_world_add(world, shape, &collider, NULL));
    check(fwk_shape_destroy(shape)); /* The collider keeps what it needs. */
}

int main(void) {
    FwkWorldId world;
    FwkCharacterConfig config;
    FwkCharacterId player;
    FwkCharacterInfo info;
    FwkIntent intent;
    check(fwk_check_version(FWK_VERSION_MAJOR, FWK_VERSION_MINOR));

    /* A floor, and slabs that each start a little further ahead. Ahead is -Z. */
    check(fwk_world_create(&world));
    add_box(world, (FwkVec3){0, -1, 0}, (FwkVec3){50, 1, 50});
    for (int step = 0; step < STEPS; step++)
        add_box(world, (FwkVec3){0, (step + 0.5f) * RISE, -12 - step * RUN},
                (FwkVec3){2, RISE / 2, 10});

    check(fwk_character_config_init(&config, sizeof config));
    check(fwk_character_create(&config, (FwkVec3){0, 0, 0}, &player));
    check(fwk_intent_init(&intent, sizeof intent));
    intent.movement.y = 1;

    for (int tick = 1; tick <= 90; tick++) {
        check(fwk_character_step(player, world, &intent, 1.0f / 60));
        check(fwk_character_get_info(player, &info, sizeof info));
        if (tick % 15 == 0)
            printf("%.2f s: %.2f m ahead, %.1f m up\n", tick / 60.0, -info.feet.z, info.feet.y);
    }

    check(fwk_character_destroy(player));
    check(fwk_world_destroy(world));
    return info.grounded && info.feet.y > STEPS * RISE - 0.01f ? 0 : 1;
}
