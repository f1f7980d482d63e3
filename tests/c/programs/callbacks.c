/* A character on geometry that only this program knows: upright boxes, with its own queries. */
#include "scene.h"

typedef struct Box {
    double low[3], high[3];
} Box;

enum { FLOOR = 1, STEP, WALL, BOXES };

typedef struct Host {
    Box boxes[BOXES];
    float step_shift;
    bool lies;
    void (*meddle)(void);
} Host;

static FwkWorldId world;
static FwkCharacterId hero;

static double clamp(double value, double low, double high) { return fmin(fmax(value, low), high); }

/* The gap between an upright capsule, moved by `travel` along `direction`, and a box. */
static double gap(const Box *box, FwkCapsule capsule, FwkVec3 direction, double travel,
                  FwkVec3 *point, FwkVec3 *normal) {
    double bottom = fmin(capsule.start.y, capsule.end.y) + direction.y * travel;
    double top = fmax(capsule.start.y, capsule.end.y) + direction.y * travel;
    double axis[3] = {capsule.start.x + direction.x * travel, clamp(box->high[1], bottom, top),
                      capsule.start.z + direction.z * travel};
    double nearest[3], away[3], length = 0;
    for (int i = 0; i < 3; i++) {
        nearest[i] = clamp(axis[i], box->low[i], box->high[i]);
        away[i] = axis[i] - nearest[i];
        length = hypot(length, away[i]);
    }
    *point = vec3(nearest[0], nearest[1], nearest[2]);
    *normal =
        length > 0 ? vec3(away[0] / length, away[1] / length, away[2] / length) : vec3(0, 1, 0);
    return length - capsule.radius;
}

/* Advances to each box's separating plane in turn, which never overshoots a convex shape. */
static bool sweep(void *user, const FwkSweep *cast, const FwkFilter *filter, FwkHit *hit) {
    const Host *host = user;
    FwkVec3 along = cast->direction, point, normal;
    double limit = cast->max_distance;
    bool found = false;
    if (host->meddle) host->meddle();
    if (host->lies) return true;
    for (int id = FLOOR; filter->solids && id < BOXES; id++) {
        for (double travel = 0; travel <= limit;) {
            double left = gap(&host->boxes[id], cast->capsule, along, travel, &point, &normal);
            double closing = -(normal.x * along.x + normal.y * along.y + normal.z * along.z);
            if (closing < 1e-6) break;
            if (left < 1e-6) {
                *hit = (FwkHit){{id}, point, normal, limit = travel};
                found = true;
                break;
            }
            travel += left / closing;
        }
    }
    return found;
}

static bool cast_ray(void *user, const FwkRay *ray, const FwkFilter *filter, FwkHit *hit) {
    FwkSweep thin = {{ray->origin, ray->origin, 1e-5f}, ray->direction, ray->max_distance};
    return sweep(user, &thin, filter, hit);
}

static void contacts(void *user, const FwkCapsule *capsule, const FwkFilter *filter,
                     FwkReportContactFn report, void *sink) {
    const Host *host = user;
    if (host->lies) report(sink, NULL);
    for (int id = FLOOR; filter->solids && id < BOXES; id++) {
        FwkContact contact = {.collider = {id}, .kind = FWK_COLLIDER_KIND_SOLID};
        contact.depth =
            -gap(&host->boxes[id], *capsule, vec3(0, 0, 0), 0, &contact.point, &contact.normal);
        if (contact.depth >= 0) report(sink, &contact);
    }
}

static bool collider_pose(void *user, FwkColliderId collider, FwkPose *pose) {
    *pose = pose_at(((const Host *)user)->step_shift, 0, 0);
    return collider.bits == STEP;
}

static int meddled;

static void meddle(void) {
    FwkIntent intent = moving(0, 0);
    FwkCharacterInfo info;
    CHECK(fwk_character_step(hero, world, &intent, TICK) == FWK_STATUS_BUSY);
    CHECK(fwk_character_get_info(hero, &info, sizeof info) == FWK_STATUS_BUSY);
    CHECK(fwk_character_destroy(hero) == FWK_STATUS_BUSY);
    CHECK(fwk_world_destroy(world) == FWK_STATUS_BUSY);
    OK(fwk_character_destroy(person_at(vec3(0, 0, 0))));
    meddled++;
}

int main(void) {
    Host host = {.boxes = {[FLOOR] = {{-50, -1, -50}, {50, 0, 50}},
                           [STEP] = {{-50, 0, -50}, {50, 0.3, -2}},
                           [WALL] = {{-50, 0, -7}, {50, 5, -6}}}};
    FwkCollisionCallbacks callbacks;
    OK(fwk_collision_callbacks_init(&callbacks, sizeof callbacks));
    callbacks.user = &host;
    callbacks.cast_ray = cast_ray;
    callbacks.sweep = sweep;
    callbacks.contacts = contacts;
    callbacks.collider_pose = collider_pose;
    OK(fwk_world_create_hosted(&callbacks, &world));
    hero = person_at(vec3(0, 0, 0));

    /* Up the step, and as far as the wall lets a radius of 0.3 go. */
    walk(hero, world, moving(0, 1), 120);
    CHECK(info_of(hero).grounded && info_of(hero).ground_collider.bits == STEP);
    NEAR(info_of(hero).feet.y, 0.3, 0.02);
    NEAR(info_of(hero).feet.z, -5.7, 0.02);

    /* The step slides a metre sideways, and carries its rider. */
    for (int tick = 1; tick <= 50; tick++) {
        host.step_shift = tick * 0.02f;
        walk(hero, world, moving(0, 0), 1);
    }
    NEAR(info_of(hero).feet.x, 1, 0.001);

    host.meddle = meddle;
    walk(hero, world, moving(0, -1), 1);
    CHECK(meddled > 0);
    host.meddle = NULL;

    Snapshot before = snapshot_of(hero);
    FwkIntent intent = moving(0, -1);
    FwkRay down = {{0, 1, 0}, {0, -1, 0}, 5};
    FwkStatus each;
    bool found;
    host.lies = true;
    CHECK(fwk_character_step(hero, world, &intent, TICK) == FWK_STATUS_BAD_COLLISION);
    CHECK(fwk_character_step_many(&hero, 1, world, &intent, TICK, NULL, &each) ==
          FWK_STATUS_BAD_COLLISION);
    CHECK(each == FWK_STATUS_BAD_COLLISION && is_at(hero, &before));
    CHECK(fwk_world_cast_ray(world, down, NULL, &found, NULL) == FWK_STATUS_BAD_COLLISION);
    CHECK(fwk_character_add_body(hero, world, 1, NULL) == FWK_STATUS_INVALID_ARGUMENT);

    OK(fwk_character_destroy(hero));
    OK(fwk_world_destroy(world));
    return 0;
}
