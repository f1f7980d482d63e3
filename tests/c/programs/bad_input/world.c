#include "../scene.h"
#include "refuse.h"

static FwkWorldId world, stale_world;
static FwkShapeId shape, stale_shape, made;
static FwkColliderId collider, stale_collider;
static FwkFilter filter;
static Snapshot saved;
static size_t count;

#define BAD_WORLDS(call) BAD_IDS(FwkWorldId, stale_world, shape, call)
#define BAD_SHAPES(call) BAD_IDS(FwkShapeId, stale_shape, world, call)
#define BAD_COLLIDERS(call) BAD_IDS(FwkColliderId, stale_collider, world, call)

static void observe_world(void) {
    FwkColliderConfig config;
    Snapshot now = {0, {0}};
    OK(fwk_world_save(world, now.bytes, sizeof now.bytes, &now.count));
    OK(fwk_world_get_collider(world, collider, &config, sizeof config));
    OBSERVE(now);
    OBSERVE(config.layers);
    OBSERVE(made);
}

static void primitives(void) {
    BAD_FLOATS(fwk_shape_create_cuboid(vec3(1, bad, 1), &made));
    REFUSED(NULL_POINTER, fwk_shape_create_cuboid(vec3(1, 1, 1), NULL));
    BAD_FLOATS(fwk_shape_create_sphere(bad, &made));
    REFUSED(INVALID_ARGUMENT, fwk_shape_create_sphere(-1, &made));
    MENTIONS("radius");
    REFUSED(NULL_POINTER, fwk_shape_create_sphere(1, NULL));
    BAD_FLOATS(fwk_shape_create_capsule(1, bad, &made));
    REFUSED(NULL_POINTER, fwk_shape_create_capsule(1, 1, NULL));
    BAD_FLOATS(fwk_shape_create_cylinder(bad, 1, &made));
    REFUSED(INVALID_ARGUMENT, fwk_shape_create_cylinder(1, 0, &made));
    MENTIONS("half_height");
    REFUSED(NULL_POINTER, fwk_shape_create_cylinder(1, 1, NULL));
    REFUSED(NULL_POINTER, fwk_shape_create_plane(NULL));
    BAD_SHAPES(fwk_shape_create_scaled(bad, vec3(1, 1, 1), &made));
    BAD_FLOATS(fwk_shape_create_scaled(shape, vec3(bad, 1, 1), &made));
    REFUSED(NULL_POINTER, fwk_shape_create_scaled(shape, vec3(1, 1, 1), NULL));
    BAD_SHAPES(fwk_shape_destroy(bad));
}

/* The arrays are on the heap, where Valgrind sees any read past their ends. */
static void surfaces(void) {
    float *numbers = calloc(9, sizeof *numbers);
    uint32_t *indices = calloc(3, sizeof *indices);
    FwkVec2 cell = {1, 1};
    FwkMesh mesh;
    CHECK_INIT(fwk_mesh_init, mesh);
    mesh.vertices = numbers, mesh.vertex_count = 3;
    mesh.indices = indices, mesh.triangle_count = 1;
#define BAD_MESH(status, Type, field, value) \
    RESTORING(Type, field, REFUSED(status, (field = value, fwk_shape_create_mesh(&mesh, &made))))
    REFUSED(NULL_POINTER, fwk_shape_create_mesh(NULL, &made));
    REFUSED(NULL_POINTER, fwk_shape_create_mesh(&mesh, NULL));
    BAD_SIZE_FIELD(mesh, fwk_shape_create_mesh(&mesh, &made));
    BAD_ENUM_FIELD(mesh.index_format, fwk_shape_create_mesh(&mesh, &made));
    BAD_ENUM_FIELD(mesh.space.axes, fwk_shape_create_mesh(&mesh, &made));
    BAD_FLOAT_FIELD(numbers[4], fwk_shape_create_mesh(&mesh, &made));
    BAD_MESH(NULL_POINTER, const void *, mesh.vertices, NULL);
    BAD_MESH(NULL_POINTER, const void *, mesh.indices, NULL);
    BAD_MESH(INVALID_ARGUMENT, uint32_t, indices[2], 3);
    BAD_MESH(INVALID_ARGUMENT, size_t, mesh.vertex_stride, 11);
    BAD_MESH(INVALID_ARGUMENT, size_t, mesh.vertex_stride, SIZE_MAX);
    BAD_MESH(TOO_MANY, size_t, mesh.vertex_count, FWK_MAX_VERTICES + 1);
    BAD_MESH(TOO_MANY, size_t, mesh.triangle_count, FWK_MAX_TRIANGLES + 1);
    BAD_MESH(TOO_MANY, size_t, mesh.triangle_count, SIZE_MAX);
    CHECK(FWK_MAX_TRIANGLES >= 16000000);

    REFUSED(NULL_POINTER, fwk_shape_create_height_field(NULL, 9, 3, cell, &made));
    REFUSED(NULL_POINTER, fwk_shape_create_height_field(numbers, 9, 3, cell, NULL));
    REFUSED(INVALID_ARGUMENT, fwk_shape_create_height_field(numbers, 9, 4, cell, &made));
    REFUSED(INVALID_ARGUMENT, fwk_shape_create_height_field(numbers, 9, 0, cell, &made));
    REFUSED(TOO_MANY, fwk_shape_create_height_field(numbers, SIZE_MAX, 3, cell, &made));
    BAD_FLOAT_FIELD(numbers[8], fwk_shape_create_height_field(numbers, 9, 3, cell, &made));
    BAD_FLOAT_FIELD(cell.y, fwk_shape_create_height_field(numbers, 9, 3, cell, &made));

    uint8_t *holes = calloc(4, sizeof *holes);
#define HOLED(...) fwk_shape_create_height_field_with_holes(__VA_ARGS__)
    REFUSED(NULL_POINTER, HOLED(numbers, 9, 3, cell, NULL, 4, &made));
    REFUSED(NULL_POINTER, HOLED(numbers, 9, 3, cell, holes, 4, NULL));
    REFUSED(INVALID_ARGUMENT, HOLED(numbers, 9, 3, cell, holes, 3, &made));
    MENTIONS("each cell");
    REFUSED(TOO_MANY, HOLED(numbers, 9, 3, cell, holes, SIZE_MAX, &made));
    BAD_FLOAT_FIELD(numbers[8], HOLED(numbers, 9, 3, cell, holes, 4, &made));

    FwkHostSpace space = {FWK_AXES_UNREAL, 100};
#define HOSTS(...) fwk_shape_create_height_field_from_host(__VA_ARGS__)
    REFUSED(NULL_POINTER, HOSTS(NULL, 9, 3, cell, holes, 4, space, &made));
    BAD_FLOAT_FIELD(numbers[8], HOSTS(numbers, 9, 3, cell, holes, 4, space, &made));
    BAD_ENUM_FIELD(space.axes, HOSTS(numbers, 9, 3, cell, holes, 4, space, &made));
    free(holes);

    FwkShapeId open;
    numbers[3] = numbers[8] = 1, indices[1] = 1, indices[2] = 2;
    OK(fwk_shape_create_mesh(&mesh, &open));
    REFUSED(INVALID_ARGUMENT, fwk_shape_create_filled(open, &made));
    MENTIONS("3 of its edges");
    REFUSED(NULL_POINTER, fwk_shape_create_filled(shape, NULL));
    BAD_SHAPES(fwk_shape_create_filled(bad, &made));
    OK(fwk_shape_destroy(open));
    free(numbers);
    free(indices);
}

static void hulls(void) {
    FwkVec3 *points = calloc(4, sizeof *points);
    points[1].x = points[2].y = points[3].z = 1;
    REFUSED(NULL_POINTER, fwk_shape_create_convex_hull(NULL, 4, &made));
    REFUSED(NULL_POINTER, fwk_shape_create_convex_hull(points, 4, NULL));
    REFUSED(INVALID_ARGUMENT, fwk_shape_create_convex_hull(NULL, 0, &made));
    REFUSED(INVALID_ARGUMENT, fwk_shape_create_convex_hull(points, 3, &made));
    MENTIONS("one plane");
    REFUSED(TOO_MANY, fwk_shape_create_convex_hull(points, FWK_MAX_HULL_POINTS + 1, &made));
    BAD_FLOAT_FIELD(points[3].y, fwk_shape_create_convex_hull(points, 4, &made));
    free(points);
}

#define CHECK_MOVE(function)                                               \
    do {                                                                   \
        FwkPose pose = pose_at(1, 2, 3);                                   \
        BAD_WORLDS(function(bad, collider, pose));                         \
        BAD_COLLIDERS(function(world, bad, pose));                         \
        BAD_FLOAT_FIELD(pose.position.y, function(world, collider, pose)); \
        BAD_FLOAT_FIELD(pose.rotation.x, function(world, collider, pose)); \
        pose.rotation.w = 0;                                               \
        REFUSED(INVALID_ARGUMENT, function(world, collider, pose));        \
    } while (0)

static void colliders(void) {
    FwkColliderConfig config;
    FwkColliderId ids[1];
    CHECK_INIT(fwk_collider_config_init, config);
    REFUSED(NULL_POINTER, fwk_world_create(NULL));
    BAD_WORLDS(fwk_world_destroy(bad));
    BAD_WORLDS(fwk_world_add(bad, shape, &config, ids));
    BAD_SHAPES(fwk_world_add(world, bad, &config, ids));
    BAD_SIZE_FIELD(config, fwk_world_add(world, shape, &config, ids));
    BAD_ENUM_FIELD(config.kind, fwk_world_add(world, shape, &config, ids));
    BAD_FLOAT_FIELD(config.pose.position.x, fwk_world_add(world, shape, &config, ids));
    CANNOT_GIVE(NULL_POINTER, fwk_world_add); /* Both pointers are optional. */
    BAD_WORLDS(fwk_world_remove(bad, collider));
    BAD_COLLIDERS(fwk_world_remove(world, bad));
    CHECK_MOVE(fwk_world_move_to);
    CHECK_MOVE(fwk_world_teleport);
    BAD_WORLDS(fwk_world_set_shape(bad, collider, shape));
    BAD_COLLIDERS(fwk_world_set_shape(world, bad, shape));
    BAD_SHAPES(fwk_world_set_shape(world, collider, bad));
    BAD_WORLDS(fwk_world_set_layers(bad, collider, 2));
    BAD_COLLIDERS(fwk_world_set_layers(world, bad, 2));
    BAD_WORLDS(fwk_world_get_collider(bad, collider, &config, sizeof config));
    BAD_COLLIDERS(fwk_world_get_collider(world, bad, &config, sizeof config));
    BAD_SIZES(config, fwk_world_get_collider(world, collider, &config, bad));
    REFUSED(NULL_POINTER, fwk_world_get_collider(world, collider, NULL, sizeof config));
    BAD_WORLDS(fwk_world_get_colliders(bad, ids, 1, &count));
    REFUSED(NULL_POINTER, fwk_world_get_colliders(world, NULL, 1, &count));
    REFUSED(NULL_POINTER, fwk_world_get_colliders(world, ids, 1, NULL));
    REFUSED(TOO_MANY, fwk_world_get_colliders(world, ids, SIZE_MAX, &count));
    REFUSED(BUFFER_TOO_SMALL, fwk_world_get_colliders(world, ids, 1, &count));
    CHECK(count == 2);
}

/* `call` takes `world` and `&filter`. */
#define CHECK_QUERY(call)                                                                   \
    do {                                                                                    \
        FOR_BAD(FwkWorldId, REFUSED_WITH_WORLD(bad, call), {0}, stale_world, {shape.bits}); \
        BAD_SIZE_FIELD(filter, call);                                                       \
        BAD_BOOL_FIELD(filter.solids, call);                                                \
        filter.ignore_count = 1;                                                            \
        REFUSED(NULL_POINTER, call);                                                        \
        filter.ignore_count = FWK_MAX_IGNORED + 1;                                          \
        REFUSED(TOO_MANY, call);                                                            \
        filter.ignore_count = 0;                                                            \
    } while (0)
#define REFUSED_WITH_WORLD(id, call) \
    FwkWorldId world = id;           \
    REFUSED(INVALID_ID, call)

static void queries(void) {
    FwkRay ray = {{0, 5, 0}, {0, -1, 0}, 10};
    FwkSweep sweep = {{{0, 5, 0}, {0, 6, 0}, 0.5f}, {0, -1, 0}, 10};
    FwkHit hit;
    FwkContact contact;
    FwkDebugLine line;
    bool found;
    float height;
    CHECK_INIT(fwk_filter_init, filter);
    CHECK_QUERY(fwk_world_cast_ray(world, ray, &filter, &found, &hit));
    CHECK_QUERY(fwk_world_sweep(world, sweep, &filter, &found, &hit));
    CHECK_QUERY(fwk_world_overlaps(world, sweep.capsule, &filter, &found));
    CHECK_QUERY(fwk_world_contacts(world, sweep.capsule, &filter, &contact, 1, &count));
    CHECK_QUERY(fwk_world_ground_height(world, ray.origin, 9, &filter, &found, &height));
    CHECK_QUERY(fwk_world_debug_lines(world, &filter, NULL, 0, &count));
    REFUSED(NULL_POINTER, fwk_world_cast_ray(world, ray, NULL, NULL, &hit));
    REFUSED(NULL_POINTER, fwk_world_sweep(world, sweep, NULL, NULL, &hit));
    REFUSED(NULL_POINTER, fwk_world_overlaps(world, sweep.capsule, NULL, NULL));
    REFUSED(NULL_POINTER, fwk_world_contacts(world, sweep.capsule, NULL, NULL, 1, &count));
    REFUSED(NULL_POINTER, fwk_world_ground_height(world, ray.origin, 9, NULL, &found, NULL));
    REFUSED(BUFFER_TOO_SMALL, fwk_world_debug_lines(world, NULL, &line, 1, &count));
    BAD_FLOAT_FIELD(ray.origin.x, fwk_world_cast_ray(world, ray, NULL, &found, &hit));
    BAD_FLOAT_FIELD(ray.direction.x, fwk_world_cast_ray(world, ray, NULL, &found, &hit));
    BAD_FLOAT_FIELD(sweep.capsule.radius, fwk_world_sweep(world, sweep, NULL, &found, &hit));
    BAD_FLOAT_FIELD(sweep.capsule.end.z, fwk_world_overlaps(world, sweep.capsule, NULL, &found));
    BAD_FLOAT_FIELD(sweep.capsule.start.y,
                    fwk_world_contacts(world, sweep.capsule, NULL, &contact, 1, &count));
    BAD_FLOATS(fwk_world_ground_height(world, vec3(bad, 0, 0), 9, NULL, &found, &height));
    ray.max_distance = NAN;
    REFUSED(NOT_FINITE, fwk_world_cast_ray(world, ray, NULL, &found, &hit));
}

static void snapshots(void) {
    OK(fwk_world_save(world, saved.bytes, sizeof saved.bytes, &saved.count));
    OK(fwk_world_move_to(world, collider, pose_at(7, 0, 0)));
    BAD_WORLDS(fwk_world_save(bad, NULL, 0, &count));
    REFUSED(NULL_POINTER, fwk_world_save(world, NULL, 9, &count));
    REFUSED(BUFFER_TOO_SMALL, fwk_world_save(world, saved.bytes, saved.count - 1, &count));
    BAD_WORLDS(fwk_world_restore(bad, saved.bytes, saved.count));
    REFUSED(NULL_POINTER, fwk_world_restore(world, NULL, saved.count));
    REFUSED(TOO_MANY, fwk_world_restore(world, saved.bytes, SIZE_MAX));
    for (size_t cut = 0; cut < saved.count; cut++)
        REFUSED(INVALID_ARGUMENT, fwk_world_restore(world, saved.bytes, cut));
    OK(fwk_world_restore(world, saved.bytes, saved.count));
}

static bool no_hit(void *user, const FwkRay *ray, const FwkFilter *seen, FwkHit *hit) {
    return (void)user, (void)ray, (void)seen, (void)hit, false;
}

static void hosted(void) {
    FwkCollisionCallbacks callbacks;
    FwkWorldId id;
    CHECK_INIT(fwk_collision_callbacks_init, callbacks);
    REFUSED(NULL_POINTER, fwk_world_create_hosted(NULL, &id));
    BAD_SIZE_FIELD(callbacks, fwk_world_create_hosted(&callbacks, &id));
    callbacks.cast_ray = no_hit;
    REFUSED(NULL_POINTER, fwk_world_create_hosted(&callbacks, &id));
    MENTIONS("sweep");
}

int main(void) {
    OK(fwk_world_create(&stale_world));
    OK(fwk_world_destroy(stale_world));
    OK(fwk_shape_create_plane(&stale_shape));
    OK(fwk_shape_destroy(stale_shape));
    world = floor_world();
    OK(fwk_shape_create_cuboid(vec3(1, 1, 1), &shape));
    OK(fwk_world_add(world, shape, NULL, &stale_collider));
    OK(fwk_world_remove(world, stale_collider));
    OK(fwk_world_add(world, shape, NULL, &collider));
    watch(observe_world);

    primitives();
    surfaces();
    hulls();
    colliders();
    queries();
    snapshots();
    hosted();

    OK(fwk_shape_destroy(shape));
    OK(fwk_world_destroy(world));
    return 0;
}
