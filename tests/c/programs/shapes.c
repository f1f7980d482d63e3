/* Hulls, round solids, filled meshes and holes, as a C program makes and meets them. */
#include "scene.h"

/* How far a ray goes straight down from `from` to meet `shape`, or -1. Destroys the shape. */
static float drop_onto(FwkShapeId shape, FwkVec3 from) {
    FwkWorldId world;
    FwkColliderId collider;
    FwkHit hit;
    bool found;
    FwkRay ray = {from, vec3(0, -1, 0), 100};
    OK(fwk_world_create(&world));
    OK(fwk_world_add(world, shape, NULL, &collider));
    OK(fwk_world_cast_ray(world, ray, NULL, &found, &hit));
    OK(fwk_world_destroy(world));
    OK(fwk_shape_destroy(shape));
    return found ? hit.distance : -1;
}

/* `shape` is made afresh for a ray from above, and for one from its origin. */
#define CHECK_SOLID(make, top)                                           \
    do {                                                                 \
        OK(make);                                                        \
        CHECK(fabsf(drop_onto(shape, vec3(0, 9, 0)) - 9 + top) < 1e-5f); \
        OK(make);                                                        \
        CHECK(drop_onto(shape, vec3(0, 0, 0)) == -1);                    \
    } while (0)

int main(void) {
    FwkVec3 corners[] = {{1, 0, 0}, {0, 2, 0}, {0, 0, 1}, {-1, -1, -1}};
    uint32_t indices[] = {0, 1, 2, 0, 1, 3, 0, 2, 3, 1, 2, 3};
    FwkShapeId shape, ball, surface;
    FwkMesh mesh;
    OK(fwk_mesh_init(&mesh, sizeof mesh));
    mesh.vertices = corners, mesh.vertex_count = 4;
    mesh.indices = indices, mesh.triangle_count = 4;
    OK(fwk_shape_create_mesh(&mesh, &surface));
    OK(fwk_shape_create_sphere(1, &ball));

    CHECK_SOLID(fwk_shape_create_cylinder(1, 3, &shape), 3);
    CHECK_SOLID(fwk_shape_create_filled(surface, &shape), 2);
    FwkVec3 wedge[] = {{-1, 2, -1}, {1, 2, -1}, {0, 2, 2}, {0, -1, 0}};
    CHECK_SOLID(fwk_shape_create_convex_hull(wedge, 4, &shape), 2);
    OK(fwk_shape_create_scaled(ball, vec3(3, 0.5f, 1), &shape));
    CHECK(fabsf(drop_onto(shape, vec3(1.8f, 1, 0)) - 0.6f) < 0.005f);
    CHECK(drop_onto(surface, vec3(0, 0, 0)) > 0);
    OK(fwk_shape_destroy(ball));

    float heights[6] = {0};
    uint8_t holes[] = {0, 255};
    FwkVec2 cell = {1, 1};
    for (int x = 0; x < 2; x++) {
        OK(fwk_shape_create_height_field_with_holes(heights, 6, 3, cell, holes, 2, &shape));
        CHECK(drop_onto(shape, vec3((float)x + 0.5f, 1, 0.25f)) == (holes[x] ? -1 : 1));
    }

    /* Unreal's rows run forward, in centimetres. */
    FwkHostSpace unreal = {FWK_AXES_UNREAL, 100};
    float rising[] = {0, 100, 200, 0, 100, 200};
    cell.x = cell.y = 100;
    OK(fwk_shape_create_height_field_from_host(rising, 6, 3, cell, NULL, 0, unreal, &shape));
    NEAR(drop_onto(shape, vec3(0.5f, 3, -1.5f)), 1.5, 1e-5);
    return 0;
}
