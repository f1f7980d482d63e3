/* A game's own modes: what the mover does, and what a mode may not do. */
#include <pthread.h>

#include "forwarding.h"

static FwkWorldId world;
static FwkCharacterId hero, other;
static FwkColliderId block, zone;
static FwkMoverId kept;

#define MODE(name) static void name(void *user, FwkMoverId mover, const FwkIntent *intent, float dt)
#define UNUSED ((void)user, (void)mover, (void)intent, (void)dt)

static FwkStatus step(FwkMovementFn tick) {
    FwkIntent intent = moving(0, 1);
    return fwk_character_step_with(hero, world, (FwkMovement){tick, NULL}, &intent, TICK);
}

static FwkMoverInfo mover_info(FwkMoverId mover) {
    FwkMoverInfo info;
    OK(fwk_mover_get_info(mover, &info, sizeof info));
    return info;
}

/* Counts its ticks in the mode data, and walks. */
MODE(counting) {
    uint32_t ticks;
    UNUSED;
    OK(fwk_mover_get_data(mover, &ticks, sizeof ticks));
    ticks++;
    OK(fwk_mover_set_data(mover, &ticks, sizeof ticks));
    OK(fwk_mover_emit(mover, ticks));
    OK(fwk_mover_hand_over(mover, mover_info(mover).mode, intent, dt));
    if (user) *(FwkCharacterId *)user = mover_info(mover).character;
    kept = mover;
}

static void handing_over_is_the_built_in_step(void) {
    FwkCharacterEventInfo event;
    FwkCharacterId both[2] = {hero, other}, last;
    FwkIntent intents[2] = {moving(0, 1), moving(0, 1)};
    FwkVec3 feet[2];
    uint32_t ticks = 100;
    size_t count;
    OK(fwk_character_set_mode_data(hero, &ticks, sizeof ticks));
    for (int tick = 0; tick < 10; tick++) OK(step(counting));
    walk(other, world, moving(0, 1), 10);
    CHECK(info_of(hero).feet.z == info_of(other).feet.z && info_of(hero).feet.z < -0.3);
    OK(fwk_character_get_event_infos(hero, &event, 1, sizeof event, &count));
    CHECK(count == 1 && event.kind == FWK_CHARACTER_EVENT_KIND_CUSTOM && event.code == 110);

    FwkMovement movement = {counting, &last};
    OK(fwk_character_step_many_with(both, 2, world, movement, intents, TICK, feet, NULL));
    OK(fwk_character_get_mode_data(other, &ticks, sizeof ticks));
    CHECK(ticks == 1 && last.bits == other.bits && feet[0].z == feet[1].z);
}

/* Goes up to the block, whose face is at X = 2 and whose top is at Y = 1.5, and climbs it. */
MODE(climbing) {
    FwkMoved moved;
    FwkLedge ledge;
    FwkRootMotion motion;
    FwkColliderId inside;
    FwkVec3 velocity;
    FwkHit hit;
    size_t count;
    bool found;
    UNUSED;
    OK(fwk_mover_get_triggers(mover, &inside, 1, &count));
    CHECK(count == 1 && inside.bits == zone.bits);
    OK(fwk_mover_get_root_motion(mover, &found, &motion, sizeof motion));
    CHECK(found && motion.displacement.x == 5);
    OK(fwk_mover_cast(mover, motion.displacement, &found, &hit));
    CHECK(found && hit.collider.bits == block.bits);
    NEAR(hit.distance, 1.7, 0.01);
    OK(fwk_mover_cast_ray(mover, vec3(0, 1, 0), motion.displacement, &found, &hit));
    NEAR(hit.distance, 2, 1e-4);
    OK(fwk_mover_get_surface_velocity(mover, block, &velocity));
    CHECK(velocity.x == 0);

    OK(fwk_mover_move_on_ground(mover, motion.displacement, &moved, sizeof moved));
    CHECK(moved.has_hit && moved.hit.collider.bits == block.bits && mover_info(mover).grounded);
    NEAR(moved.displacement.x, 1.7, 0.01);
    OK(fwk_mover_find_ledge(mover, vec3(0.5f, 0, 0), 2, &found, &ledge, sizeof ledge));
    CHECK(found && ledge.collider.bits == block.bits);
    NEAR(ledge.edge.y, 1.5, 1e-3);
    OK(fwk_mover_leave_ground(mover));
    CHECK(!mover_info(mover).grounded);
    OK(fwk_mover_set_crouched(mover, true));
    OK(fwk_mover_set_carrier_velocity(mover, vec3(0, 0, 1)));
    CHECK(mover_info(mover).crouched && mover_info(mover).velocity.z == -1);
    OK(fwk_mover_set_carrier_velocity(mover, vec3(0, 0, 0)));
    OK(fwk_mover_move_and_slide(mover, vec3(0, ledge.rise + 0.1f, 0), NULL, 0));
    OK(fwk_mover_move_without_collision(mover, vec3(1, 0, 0)));
    OK(fwk_mover_set_velocity(mover, vec3(0, -1, 0)));
    OK(fwk_mover_move_in_air(mover, vec3(0, -1, 0), &moved, sizeof moved));
    CHECK(moved.remaining > 0.8 && mover_info(mover).ground_collider.bits == block.bits);
}

static void the_mover_climbs_a_ledge(void) {
    FwkRootMotion motion = {sizeof motion, {5, 0, 0}, false, true};
    OK(fwk_character_teleport(hero, vec3(0, 0, 0)));
    walk(hero, world, moving(0, 0), 1);
    OK(fwk_character_set_root_motion(hero, &motion));
    OK(step(climbing));
    NEAR(info_of(hero).feet.x, 2.7, 0.01);
    NEAR(info_of(hero).feet.y, 1.5, 0.01);
}

static void (*misdeed)(FwkMoverId mover);

/* Moves and changes its data first, so that there is something to undo. */
MODE(misbehaving) {
    UNUSED;
    OK(fwk_mover_set_data(mover, "spoiled", 7));
    OK(fwk_mover_move_and_slide(mover, vec3(0, 1, 0), NULL, 0));
    misdeed(mover);
    /* A later failure does not hide the first. */
    CHECK(fwk_intent_init(NULL, 0) == FWK_STATUS_NULL_POINTER);
}

static void fails(void (*how)(FwkMoverId), FwkStatus status, const char *cause) {
    Snapshot before = snapshot_of(hero);
    misdeed = how;
    CHECK(step(misbehaving) == status);
    CHECK(strstr(fwk_last_error(), cause) != NULL && is_at(hero, &before));
    OK(step(counting));
}

static void passes_nan(FwkMoverId mover) { fwk_mover_set_velocity(mover, vec3(NAN, 0, 0)); }
static void goes_too_far(FwkMoverId mover) {
    fwk_mover_move_in_air(mover, vec3(1e30f, 0, 0), NULL, 0);
}
static void gives_up(FwkMoverId mover) { OK(fwk_mover_fail(mover, "out of rope")); }

static void uses_an_earlier_mover(FwkMoverId mover) {
    CHECK(mover.bits != kept.bits && fwk_mover_emit(kept, 1) == FWK_STATUS_INVALID_ID);
}

static void steps_another(FwkMoverId mover) {
    FwkIntent intent = moving(0, 1);
    CHECK(fwk_character_step(other, world, &intent, TICK) == FWK_STATUS_BUSY);
    OK(fwk_mover_emit(mover, 1));
}

static void creates_a_world(FwkMoverId mover) {
    FwkWorldId made;
    CHECK(fwk_world_create(&made) == FWK_STATUS_BUSY);
    OK(fwk_mover_emit(mover, 1));
}

static void destroys_its_world(FwkMoverId mover) {
    CHECK(fwk_world_destroy(world) == FWK_STATUS_BUSY);
    OK(fwk_mover_emit(mover, 1));
}

static void *from_another_thread(void *mover) {
    CHECK(fwk_mover_emit(*(FwkMoverId *)mover, 1) == FWK_STATUS_INVALID_ID);
    CHECK(strstr(fwk_last_error(), "thread") != NULL);
    walk(other, world, moving(0, 0), 1);
    return NULL;
}

MODE(sharing) {
    pthread_t thread;
    UNUSED;
    CHECK(pthread_create(&thread, NULL, from_another_thread, &mover) == 0);
    CHECK(pthread_join(thread, NULL) == 0);
}

static Forwarding host;

static void use_the_mover(void) { CHECK(fwk_mover_emit(kept, 1) == FWK_STATUS_BUSY); }

static void is_used_by_its_collision(FwkMoverId mover) {
    kept = mover;
    host.meddle = use_the_mover;
    fwk_mover_move_and_slide(mover, vec3(0, 1, 0), NULL, 0);
    host.meddle = NULL;
}

static void step_another_with_a_mode(void) {
    FwkIntent intent = moving(0, 0);
    OK(fwk_character_step_with(other, host.inner, (FwkMovement){counting, NULL}, &intent, TICK));
}

int main(void) {
    world = floor_world();
    block = add_box(world, vec3(1, 0.75f, 1), pose_at(3, 0.75f, 0), FWK_COLLIDER_KIND_SOLID);
    hero = person_at(vec3(0, 0, 0));
    other = person_at(vec3(0, 0, 0));
    handing_over_is_the_built_in_step();
    CHECK(fwk_mover_emit(kept, 1) == FWK_STATUS_INVALID_ID);
    zone = add_box(world, vec3(1, 1, 1), pose_at(0, 1, 0), FWK_COLLIDER_KIND_TRIGGER);
    the_mover_climbs_a_ledge();

    fails(passes_nan, FWK_STATUS_NOT_FINITE, "mode failed: velocity is not a finite number");
    fails(goes_too_far, FWK_STATUS_INVALID_ARGUMENT, "1e9");
    fails(gives_up, FWK_STATUS_INVALID_ARGUMENT, "out of rope");
    fails(uses_an_earlier_mover, FWK_STATUS_INVALID_ID, "one callback");
    fails(steps_another, FWK_STATUS_BUSY, "re-entered the library, to use a character");
    fails(creates_a_world, FWK_STATUS_BUSY, "re-entered the library, to use a world");
    fails(destroys_its_world, FWK_STATUS_BUSY, "re-entered");
    OK(step(sharing));

    /* The host's callbacks use the library from inside the mover's calls, which is no re-entry. */
    host.inner = world;
    world = forwarding_world(&host, sizeof(FwkCollisionCallbacks));
    OK(fwk_character_teleport(hero, vec3(0, 0, 0)));
    the_mover_climbs_a_ledge();
    host.meddle = step_another_with_a_mode;
    OK(step(counting));
    host.meddle = NULL;
    fails(is_used_by_its_collision, FWK_STATUS_BUSY, "the mover is in use");

    OK(fwk_character_destroy(hero));
    OK(fwk_character_destroy(other));
    OK(fwk_world_destroy(world));
    OK(fwk_world_destroy(host.inner));
    return 0;
}
