/* What a game does with worlds and characters, each against a value worked out by hand. */
#include "scene.h"

static FwkWorldId world;
static FwkCharacterId hero;

/* Steps until an event of this kind, for two seconds at most. */
static FwkCharacterEvent await(FwkCharacterEventKind kind, FwkIntent intent) {
    for (int tick = 0;; tick++) {
        FwkCharacterEvent events[FWK_MAX_EVENTS];
        size_t count;
        CHECK(tick < 120);
        walk(hero, world, intent, 1);
        OK(fwk_character_get_events(hero, events, FWK_MAX_EVENTS, &count));
        while (count--)
            if (events[count].kind == kind) return events[count];
    }
}

static void jumps_and_lands(void) {
    FwkIntent jump = moving(0, 0);
    jump.jump = true;
    CHECK(!await(FWK_CHARACTER_EVENT_KIND_JUMPED, jump).in_air);
    NEAR(await(FWK_CHARACTER_EVENT_KIND_LANDED, moving(0, 0)).impact_speed, sqrt(2 * 20 * 1.2),
         0.02);
    add_box(world, vec3(1, 0.1f, 1), pose_at(0, 2.2f, 0), FWK_COLLIDER_KIND_SOLID);
    await(FWK_CHARACTER_EVENT_KIND_HEAD_BUMP, jump);
}

static void reports_triggers_steps_and_contacts(void) {
    FwkColliderId trigger =
        add_box(world, vec3(1, 1, 0.5f), pose_at(0, 1, -2), FWK_COLLIDER_KIND_TRIGGER);
    FwkColliderId wall = add_box(world, vec3(9, 9, 1), pose_at(0, 0, -8), FWK_COLLIDER_KIND_SOLID),
                  inside;
    FwkCharacterContact contacts[FWK_MAX_CONTACTS];
    size_t count;
    add_box(world, vec3(9, 0.1f, 2), pose_at(0, 0.1f, -6), FWK_COLLIDER_KIND_SOLID);
    CHECK(await(FWK_CHARACTER_EVENT_KIND_TRIGGER_ENTERED, moving(0, 1)).collider.bits ==
          trigger.bits);
    OK(fwk_character_get_triggers(hero, &inside, 1, &count));
    CHECK(count == 1 && inside.bits == trigger.bits);
    CHECK(await(FWK_CHARACTER_EVENT_KIND_TRIGGER_LEFT, moving(0, 1)).collider.bits == trigger.bits);
    NEAR(await(FWK_CHARACTER_EVENT_KIND_STEPPED, moving(0, 1)).height, 0.2, 0.01);
    walk(hero, world, moving(0, 1), 60);
    OK(fwk_character_get_contacts(hero, contacts, FWK_MAX_CONTACTS, &count));
    while (count && contacts[count - 1].collider.bits != wall.bits) count--;
    CHECK(count > 0);
    NEAR(contacts[count - 1].normal.z, 1, 1e-4);
    NEAR(contacts[count - 1].point.z, -7, 1e-4);
}

static void flies_and_turns_over(void) {
    FwkIntent sink = moving(0, 0);
    sink.rise = -1;
    OK(fwk_character_set_mode(hero, FWK_MOVEMENT_MODE_GHOST));
    walk(hero, world, sink, 60);
    NEAR(info_of(hero).feet.y, -9, 0.01);
    OK(fwk_character_set_mode(hero, FWK_MOVEMENT_MODE_WALK));
    OK(fwk_character_set_up(hero, vec3(0, -1, 0)));
    OK(fwk_character_set_velocity(hero, vec3(0, 0, 0)));
    walk(hero, world, moving(0, 0), 90);
    CHECK(info_of(hero).grounded);
    NEAR(info_of(hero).feet.y, -2, 0.01);
}

static void bodies_block(void) {
    FwkCharacterId both[2] = {hero, person_at(vec3(0, 0, -3))};
    FwkIntent intents[2] = {moving(0, 1), moving(0, -1)};
    FwkVec3 feet[2];
    for (int i = 0; i < 2; i++) OK(fwk_character_add_body(both[i], world, 1, NULL));
    for (int tick = 0; tick < 60; tick++) {
        OK(fwk_character_step_many(both, 2, world, intents, TICK, feet, NULL));
        OK(fwk_character_update_bodies(both, 2, world));
    }
    NEAR(feet[0].z, -1.2, 0.02);
    NEAR(feet[1].z, -1.8, 0.02);
    OK(fwk_character_destroy(both[1]));
}

static void ride(FwkColliderId lift, int from, int to) {
    for (int tick = from; tick < to; tick++) {
        FwkIntent intent = moving(0, 0.3f);
        intent.yaw = tick * 0.05f;
        intent.jump = tick % 90 == 45;
        OK(fwk_world_move_to(world, lift, pose_at(tick * 0.01f, tick * 0.005f, 0)));
        walk(hero, world, intent, 1);
    }
}

static void rolls_back(void) {
    FwkColliderId lift =
        add_box(world, vec3(5, 0.1f, 5), pose_at(0, 0, 0), FWK_COLLIDER_KIND_SOLID);
    Snapshot poses, start, end;
    OK(fwk_character_teleport(hero, vec3(0, 0.1f, 0)));
    ride(lift, 0, 30);
    start = snapshot_of(hero);
    OK(fwk_world_save(world, poses.bytes, sizeof poses.bytes, &poses.count));
    ride(lift, 30, 630);
    end = snapshot_of(hero);
    CHECK(info_of(hero).feet.y > 3);
    OK(fwk_world_restore(world, poses.bytes, poses.count));
    OK(fwk_character_restore(hero, start.bytes, start.count));
    ride(lift, 30, 630);
    CHECK(is_at(hero, &end));
}

static void takes_an_engines_vertex_buffer(void) {
    /* Unreal's axes and centimetres: a platform 2 m up, from 1 to 3 m ahead. */
    struct {
        uint32_t color;
        float position[3], uv[2];
    } vertices[] = {{0, {100, -100, 200}, {0}},
                    {0, {300, -100, 200}, {0}},
                    {0, {300, 100, 200}, {0}},
                    {0, {100, 100, 200}, {0}}};
    uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    FwkRay ray = {{-0.5f, 5, -2.5f}, {0, -2, 0}, INFINITY};
    FwkMesh mesh;
    FwkShapeId shape;
    FwkColliderId platform;
    FwkFilter filter;
    FwkHit hit;
    bool found;
    OK(fwk_mesh_init(&mesh, sizeof mesh));
    mesh.vertices = vertices[0].position, mesh.vertex_count = 4,
    mesh.vertex_stride = sizeof *vertices;
    mesh.indices = indices, mesh.triangle_count = 2, mesh.index_format = FWK_INDEX_FORMAT_UINT16;
    mesh.space = (FwkHostSpace){FWK_AXES_UNREAL, 100};
    OK(fwk_shape_create_mesh(&mesh, &shape));
    OK(fwk_world_add(world, shape, NULL, &platform));
    OK(fwk_shape_destroy(shape));
    OK(fwk_world_cast_ray(world, ray, NULL, &found, &hit));
    CHECK(found && hit.collider.bits == platform.bits);
    NEAR(hit.distance, 3, 1e-5);

    OK(fwk_filter_init(&filter, sizeof filter));
    filter.ignore = &platform, filter.ignore_count = 1;
    OK(fwk_world_cast_ray(world, ray, &filter, &found, &hit));
    NEAR(hit.distance, 5, 1e-5);

    mesh.index_format = FWK_INDEX_FORMAT_NONE, mesh.vertex_count = 3, mesh.triangle_count = 1;
    OK(fwk_shape_create_mesh(&mesh, &shape));
    OK(fwk_world_set_shape(world, platform, shape));
    OK(fwk_shape_destroy(shape));
    OK(fwk_world_sweep(world, (FwkSweep){{ray.origin, ray.origin, 0.25f}, ray.direction, 9}, NULL,
                       &found, &hit));
    NEAR(hit.distance, 2.75, 1e-5);
}

static void draws_a_box_with_twelve_lines(void) {
    FwkDebugLine lines[12];
    size_t count;
    OK(fwk_world_debug_lines(world, NULL, lines, 12, &count));
    CHECK(count == 12 && fabsf(lines[11].start.x) == 100 &&
          lines[11].kind == FWK_DEBUG_LINE_KIND_SOLID);
    CHECK(fwk_character_debug_lines(hero, lines, 12, &count) == FWK_STATUS_BUFFER_TOO_SMALL);
    CHECK(count > 12 && lines[11].kind == FWK_DEBUG_LINE_KIND_CHARACTER);
}

int main(void) {
    void (*tests[])(void) = {jumps_and_lands,
                             reports_triggers_steps_and_contacts,
                             flies_and_turns_over,
                             bodies_block,
                             rolls_back,
                             takes_an_engines_vertex_buffer,
                             draws_a_box_with_twelve_lines};
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        world = floor_world();
        hero = person_at(vec3(0, 0, 0));
        tests[i]();
        OK(fwk_character_destroy(hero));
        OK(fwk_world_destroy(world));
    }
    return 0;
}
