/* Moves as data, the ignore list, and the lists that say more. */
#include "scene.h"

static FwkWorldId world;

static void root_motion(void) {
    FwkCharacterId hero = person_at(vec3(0, 0, 0));
    FwkRootMotion motion, pending;
    bool found;
    OK(fwk_root_motion_init(&motion, sizeof motion));
    motion.displacement = vec3(0.533f, 0, 0);
    OK(fwk_character_set_root_motion(hero, &motion));
    OK(fwk_character_get_root_motion(hero, &found, &pending, sizeof pending));
    CHECK(found && pending.displacement.x == 0.533f && pending.gravity && !pending.additive);
    walk(hero, world, moving(0, 0), 5);
    NEAR(info_of(hero).feet.x, 0.533, 1e-5);
    OK(fwk_character_get_root_motion(hero, &found, &pending, sizeof pending));
    CHECK(!found);
    OK(fwk_character_destroy(hero));
}

static void dash(void) {
    FwkCharacterId hero = person_at(vec3(0, 0, 0));
    FwkTimedMove plan, running;
    FwkCharacterEventInfo events[FWK_MAX_EVENTS];
    size_t count;
    float progress;
    bool found;
    OK(fwk_timed_move_init(&plan, sizeof plan));
    plan.displacement = vec3(4, 0, 0);
    plan.duration = 12 * TICK;
    plan.easing = FWK_EASING_QUAD_OUT;
    OK(fwk_character_start_move(hero, &plan));
    walk(hero, world, moving(0, 1), 6);
    OK(fwk_character_get_move_progress(hero, &found, &progress));
    OK(fwk_character_get_timed_move(hero, &found, &running, sizeof running));
    CHECK(found && running.easing == plan.easing && running.duration == plan.duration);
    NEAR(progress, 0.5, 1e-5);
    NEAR(info_of(hero).feet.x, 3, 1e-4);

    Snapshot halfway = snapshot_of(hero);
    OK(fwk_character_cancel_move(hero));
    walk(hero, world, moving(0, 0), 6);
    NEAR(info_of(hero).feet.x, 3, 1e-4);
    OK(fwk_character_get_move_progress(hero, &found, &progress));
    CHECK(!found);

    OK(fwk_character_restore(hero, halfway.bytes, halfway.count));
    walk(hero, world, moving(0, 0), 6);
    NEAR(info_of(hero).feet.x, 4, 1e-4);
    OK(fwk_character_get_event_infos(hero, events, FWK_MAX_EVENTS, sizeof *events, &count));
    CHECK(count == 1 && events[0].kind == FWK_CHARACTER_EVENT_KIND_MOVE_ENDED);
    /* A program that knows only the first seven kinds sees no other. */
    OK(fwk_character_get_events(hero, NULL, 0, &count));
    CHECK(count == 0);
    OK(fwk_character_destroy(hero));
}

static void a_moving_wall(void) {
    FwkColliderId wall =
        add_box(world, vec3(1, 2, 2), pose_at(-1.5f, 2, 0), FWK_COLLIDER_KIND_SOLID);
    FwkCharacterId hero = person_at(vec3(0, 0, 0)), ghost = person_at(vec3(0, 0, 1));
    FwkCharacterContactInfo contacts[FWK_MAX_CONTACTS];
    FwkColliderId listed;
    size_t count;
    OK(fwk_character_set_ignored(ghost, &wall, 1));
    OK(fwk_character_get_ignored(ghost, &listed, 1, &count));
    CHECK(count == 1 && listed.bits == wall.bits);
    for (int tick = 0; tick <= 30; tick++) {
        OK(fwk_world_move_to(world, wall, pose_at(-1.5f + 3 * TICK * tick, 2, 0)));
        walk(hero, world, moving(0, 0), 1);
        walk(ghost, world, moving(0, 0), 1);
    }
    NEAR(info_of(hero).feet.x, 1.3, 0.01);
    NEAR(info_of(ghost).feet.x, 0, 1e-6);
    OK(fwk_character_get_contact_infos(hero, contacts, FWK_MAX_CONTACTS, sizeof *contacts, &count));
    CHECK(count == 2);
    for (size_t i = 0; i < count; i++)
        NEAR(contacts[i].velocity.x, contacts[i].collider.bits == wall.bits ? 3 : 0, 1e-3);
    CHECK(fwk_character_get_contact_infos(hero, contacts, 1, sizeof *contacts, &count) ==
          FWK_STATUS_BUFFER_TOO_SMALL);
    CHECK(count == 2);
    OK(fwk_character_destroy(hero));
    OK(fwk_character_destroy(ghost));
}

int main(void) {
    world = floor_world();
    root_motion();
    dash();
    a_moving_wall();
    OK(fwk_world_destroy(world));
    return 0;
}
