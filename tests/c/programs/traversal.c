/* Ladders, water, decks and materials, in a built-in world and in a host's. */
#include "forwarding.h"

static Forwarding host;
static FwkWorldId world;
static FwkCharacterId hero;
static FwkMaterial plain;
static bool found;

static FwkColliderId add(FwkVec3 half_extents, FwkPose pose, FwkMaterial material) {
    FwkShapeId shape;
    FwkColliderConfig config;
    FwkColliderId collider;
    OK(fwk_shape_create_cuboid(half_extents, &shape));
    OK(fwk_collider_config_init(&config, sizeof config));
    config.pose = pose;
    OK(fwk_world_add_with_material(host.inner, shape, &config, &material, &collider));
    OK(fwk_shape_destroy(shape));
    return collider;
}

static FwkColliderId add_volume(FwkVec3 half_extents, FwkPose pose, FwkVolume volume) {
    FwkMaterial material = plain;
    material.volume = volume;
    return add(half_extents, pose, material);
}

/* A wall 4 high whose face is at Z = -2, with a ladder on it. */
static FwkColliderId add_ladder(void) {
    add(vec3(5, 2, 5), pose_at(0, 2, -7), plain);
    return add_volume(vec3(0.4f, 2, 0.1f), pose_at(0, 2, -1.9f), FWK_VOLUME_LADDER);
}

static void start(bool is_hosted, FwkVec3 feet, uint32_t config_size) {
    FwkCharacterConfig config;
    host.inner = floor_world();
    world = is_hosted ? forwarding_world(&host, sizeof(FwkCollisionCallbacks)) : host.inner;
    OK(fwk_character_config_init(&config, sizeof config));
    config.struct_size = config_size;
    config.climb_speed = 2;
    config.swim_speed = 3;
    OK(fwk_character_create(&config, feet, &hero));
}

static void finish(void) {
    OK(fwk_character_destroy(hero));
    if (world.bits != host.inner.bits) OK(fwk_world_destroy(world));
    OK(fwk_world_destroy(host.inner));
}

/* Steps until the mode changes, which must be from `from` to `to`. */
static void until_change(FwkIntent intent, FwkMovementMode from, FwkMovementMode to) {
    for (int tick = 0; tick < 300; tick++) {
        FwkCharacterEventInfo events[FWK_MAX_EVENTS];
        FwkCharacterEvent fixed[FWK_MAX_EVENTS];
        size_t count;
        walk(hero, world, intent, 1);
        OK(fwk_character_get_events(hero, fixed, FWK_MAX_EVENTS, &count));
        while (count--) CHECK(fixed[count].kind <= FWK_CHARACTER_EVENT_KIND_TRIGGER_LEFT);
        OK(fwk_character_get_event_infos(hero, events, FWK_MAX_EVENTS, sizeof *events, &count));
        for (size_t i = 0; i < count; i++) {
            if (events[i].kind != FWK_CHARACTER_EVENT_KIND_MODE_CHANGED) continue;
            CHECK(events[i].from_mode == from && events[i].to_mode == to);
            CHECK(info_of(hero).mode == to);
            return;
        }
    }
    CHECK(!"the mode changes");
}

static void climbs_a_ladder(bool is_hosted) {
    FwkAnchor anchor;
    start(is_hosted, vec3(0, 0, 0), sizeof(FwkCharacterConfig));
    FwkColliderId ladder = add_ladder();
    until_change(moving(0, 1), FWK_MOVEMENT_MODE_WALK, FWK_MOVEMENT_MODE_LADDER);
    float before = info_of(hero).mode_progress;
    walk(hero, world, moving(0, 1), 30);
    NEAR(info_of(hero).mode_progress - before, 1, 0.01);
    OK(fwk_character_get_anchor(hero, &found, &anchor, sizeof anchor));
    CHECK(found && anchor.collider.bits == ladder.bits);
    NEAR(anchor.normal.z, 1, 1e-5);
    until_change(moving(0, 1), FWK_MOVEMENT_MODE_LADDER, FWK_MOVEMENT_MODE_MANTLE);
    until_change(moving(0, 1), FWK_MOVEMENT_MODE_MANTLE, FWK_MOVEMENT_MODE_WALK);
    NEAR(info_of(hero).feet.y, 4, 0.02);
    OK(fwk_character_get_anchor(hero, &found, &anchor, sizeof anchor));
    CHECK(!found);
    finish();
}

static void swims(bool is_hosted) {
    start(is_hosted, vec3(0, 1, 0), sizeof(FwkCharacterConfig));
    add_volume(vec3(50, 2.5f, 50), pose_at(0, 2.5f, 0), FWK_VOLUME_WATER);
    until_change(moving(0, 0), FWK_MOVEMENT_MODE_WALK, FWK_MOVEMENT_MODE_SWIM);
    walk(hero, world, moving(0, 0), 180);
    walk(hero, world, moving(1, 0), 60);
    NEAR(info_of(hero).eye.y, 5.3, 0.3);
    NEAR(info_of(hero).velocity.x, 3, 0.01);
    finish();
}

static void reads_a_deck_and_drops_through(bool is_hosted) {
    FwkMaterial deck = plain, underfoot;
    FwkIntent drop = moving(0, 0);
    start(is_hosted, vec3(0, 3, 0), sizeof(FwkCharacterConfig));
    deck.one_way = drop.drop = true;
    FwkColliderId collider = add(vec3(9, 0.1f, 9), pose_at(0, 2.9f, 0), deck);
    deck.tag = 7;
    deck.belt.x = 2;
    OK(fwk_world_set_material(host.inner, collider, &deck));
    walk(hero, world, moving(0, 0), 30);
    OK(fwk_character_get_ground_material(hero, &found, &underfoot, sizeof underfoot));
    CHECK(found && underfoot.tag == 7 && underfoot.one_way);
    NEAR(info_of(hero).ground_velocity.x, 2, 1e-5);

    /* The bytes past an earlier program's intent are not its own. */
    drop.struct_size = offsetof(FwkIntent, drop);
    walk(hero, world, drop, 10);
    NEAR(info_of(hero).feet.y, 3, 0.01);
    drop.struct_size = sizeof drop;
    walk(hero, world, drop, 60);
    NEAR(info_of(hero).feet.y, 0, 0.01);
    finish();
}

static void an_earlier_config_leaves_the_modes_off(void) {
    start(false, vec3(0, 0, 0), offsetof(FwkCharacterConfig, jump_adds_climb));
    add_ladder();
    add_volume(vec3(50, 2.5f, 50), pose_at(0, 2.5f, 0), FWK_VOLUME_WATER);
    walk(hero, world, moving(0, 1), 90);
    CHECK(info_of(hero).mode == FWK_MOVEMENT_MODE_WALK && info_of(hero).feet.y < 0.01);
    finish();
}

static void negative_grip(FwkMaterial *material) { material->grip = -1; }
static void unknown_volume(FwkMaterial *material) { material->volume = 1000; }
static void unknown_size(FwkMaterial *material) { material->struct_size = 3; }

static void an_impossible_material_fails_the_step(void (*spoil)(FwkMaterial *)) {
    FwkIntent intent = moving(0, 1);
    start(true, vec3(0, 0, 0), sizeof(FwkCharacterConfig));
    walk(hero, world, intent, 5);
    Snapshot before = snapshot_of(hero);
    host.spoil = spoil;
    CHECK(fwk_character_step(hero, world, &intent, TICK) == FWK_STATUS_BAD_COLLISION);
    CHECK(strstr(fwk_last_error(), "material") && is_at(hero, &before));
    host.spoil = NULL;
    finish();
}

/* Stands in water 1 deep, in front of a ladder on a wall 2 high, and takes hold of the wall's top. */
static void grab(void *user, FwkMoverId mover, const FwkIntent *intent, float dt) {
    FwkWater water;
    FwkVolumeHit ladder;
    FwkMaterial material;
    FwkAnchor edge, held;
    FwkMoverInfo info;
    (void)user, (void)intent, (void)dt;
    OK(fwk_mover_get_water(mover, &found, &water, sizeof water));
    CHECK(found);
    NEAR(water.depth, 1, 0.01);
    OK(fwk_mover_find_volume(mover, FWK_VOLUME_LADDER, vec3(0, 1, 0), 1, &found, &ladder,
                             sizeof ladder));
    CHECK(found);
    NEAR(ladder.point.z, -0.4, 0.01);
    OK(fwk_mover_get_material(mover, ladder.collider, &material, sizeof material));
    CHECK(material.volume == FWK_VOLUME_LADDER);
    OK(fwk_mover_drop_through(mover, &found));
    CHECK(!found);

    OK(fwk_mover_find_edge(mover, vec3(0, 0, -1), 1, 3, &found, &edge, sizeof edge));
    CHECK(found);
    OK(fwk_mover_is_walkable(mover, edge.normal, &found));
    CHECK(!found);
    OK(fwk_mover_is_character(mover, edge.collider, edge.point, &found));
    CHECK(!found);
    OK(fwk_mover_hold(mover, &edge));
    OK(fwk_mover_let_go(mover));
    OK(fwk_mover_get_anchor(mover, &found, &held, sizeof held));
    CHECK(!found);
    OK(fwk_mover_hold(mover, &edge));
    OK(fwk_mover_get_anchor(mover, &found, &held, sizeof held));
    CHECK(found && held.collider.bits == edge.collider.bits);
    OK(fwk_mover_set_mode(mover, FWK_MOVEMENT_MODE_HANG));
    OK(fwk_mover_set_progress(mover, 0.25f));
    OK(fwk_mover_get_info(mover, &info, sizeof info));
    CHECK(info.mode == FWK_MOVEMENT_MODE_HANG && info.mode_progress == 0.25f);
}

static void a_games_mode_finds_and_holds(void) {
    FwkIntent intent = moving(0, 0);
    FwkMovement movement = {grab, NULL};
    FwkAnchor anchor;
    start(false, vec3(0, 0, 0), sizeof(FwkCharacterConfig));
    add(vec3(5, 1, 1), pose_at(0, 1, -1.6f), plain);
    add_volume(vec3(0.4f, 1, 0.1f), pose_at(0, 1, -0.5f), FWK_VOLUME_LADDER);
    add_volume(vec3(9, 1, 9), pose_at(0, 0, 0), FWK_VOLUME_WATER);
    OK(fwk_character_step_with(hero, world, movement, &intent, TICK));
    OK(fwk_character_get_anchor(hero, &found, &anchor, sizeof anchor));
    CHECK(found && info_of(hero).mode_progress == 0.25f);
    NEAR(anchor.point.y, 2, 0.01);
    NEAR(anchor.point.z, -0.6, 0.01);
    finish();
}

int main(void) {
    OK(fwk_material_init(&plain, sizeof plain));
    for (int is_hosted = 0; is_hosted < 2; is_hosted++) {
        climbs_a_ladder(is_hosted);
        swims(is_hosted);
        reads_a_deck_and_drops_through(is_hosted);
    }
    an_earlier_config_leaves_the_modes_off();
    an_impossible_material_fails_the_step(negative_grip);
    an_impossible_material_fails_the_step(unknown_volume);
    an_impossible_material_fails_the_step(unknown_size);
    a_games_mode_finds_and_holds();
    return 0;
}
