/* A hosted world that passes every query on to a built-in one, and knows one collider's move. */
#ifndef FORWARDING_H
#define FORWARDING_H

#include "scene.h"

typedef struct Forwarding {
    FwkWorldId inner;
    FwkColliderMove moved;
    void (*meddle)(void);
    void (*spoil)(FwkMaterial *);
} Forwarding;

static inline bool forward_ray(void *user, const FwkRay *ray, const FwkFilter *filter,
                               FwkHit *hit) {
    bool found;
    OK(fwk_world_cast_ray(((Forwarding *)user)->inner, *ray, filter, &found, hit));
    return found;
}

static inline bool forward_sweep(void *user, const FwkSweep *sweep, const FwkFilter *filter,
                                 FwkHit *hit) {
    Forwarding *host = user;
    bool found;
    if (host->meddle) host->meddle();
    OK(fwk_world_sweep(host->inner, *sweep, filter, &found, hit));
    return found;
}

static inline void forward_contacts(void *user, const FwkCapsule *capsule, const FwkFilter *filter,
                                    FwkReportContactFn report, void *sink) {
    FwkContact found[16];
    size_t count;
    OK(fwk_world_contacts(((Forwarding *)user)->inner, *capsule, filter, found, 16, &count));
    for (size_t i = 0; i < count; i++) report(sink, &found[i]);
}

static inline bool forward_pose(void *user, FwkColliderId collider, FwkPose *pose) {
    *pose = ((Forwarding *)user)->moved.to;
    return collider.bits == ((Forwarding *)user)->moved.collider.bits;
}

static inline bool forward_last_move(void *user, FwkColliderId collider, FwkColliderMove *moved) {
    *moved = ((Forwarding *)user)->moved;
    return collider.bits == moved->collider.bits;
}

static inline void forward_moves_near(void *user, FwkVec3 low, FwkVec3 high,
                                      const FwkFilter *filter, FwkReportMoveFn report, void *sink) {
    CHECK(low.x < high.x && filter->solids);
    report(sink, &((Forwarding *)user)->moved);
}

static inline bool forward_material(void *user, FwkColliderId collider, FwkMaterial *material) {
    Forwarding *host = user;
    if (fwk_world_get_material(host->inner, collider, material, sizeof *material)) return false;
    if (host->spoil) host->spoil(material);
    return true;
}

/* `size` is that of the table that the host claims to have been compiled with. */
static inline FwkCollisionCallbacks forwarding_table(Forwarding *host, uint32_t size) {
    FwkCollisionCallbacks callbacks = {size,
                                       host,
                                       forward_ray,
                                       forward_sweep,
                                       forward_contacts,
                                       forward_pose,
                                       forward_last_move,
                                       forward_moves_near,
                                       forward_material};
    OK(fwk_collider_move_init(&host->moved, sizeof host->moved));
    return callbacks;
}

static inline FwkWorldId forwarding_world(Forwarding *host, uint32_t size) {
    FwkCollisionCallbacks callbacks = forwarding_table(host, size);
    FwkWorldId world;
    OK(fwk_world_create_hosted(&callbacks, &world));
    return world;
}

#endif
