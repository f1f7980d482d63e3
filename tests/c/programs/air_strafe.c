/* The air-strafing example gains speed, and gives the same bits after a rollback at every tick. */
#include "../../../ffi/examples/air_strafe/air_strafe.h"

#include "scene.h"

enum { RUN_UP = 60, TICKS = 300 };

static const FwkMovement QUAKE = {air_strafe, NULL};

static double speed_of(FwkCharacterId hero) {
    return hypot(info_of(hero).velocity.x, info_of(hero).velocity.z);
}

/* Runs up, then hops with the right key held, looking where it is going. */
static FwkIntent play(FwkCharacterId hero, int tick) {
    FwkIntent intent = tick < RUN_UP ? moving(0, 1) : moving(1, 0);
    intent.jump = intent.jump_held = tick >= RUN_UP;
    if (tick >= RUN_UP) OK(fwk_character_yaw_toward(hero, info_of(hero).velocity, &intent.yaw));
    return intent;
}

int main(void) {
    static Snapshot saved[TICKS + 1];
    static FwkIntent intents[TICKS];
    FwkWorldId world = floor_world();
    FwkCharacterId hero = person_at(vec3(0, 0, 0)), walker = person_at(vec3(0, 0, 0));
    saved[0] = snapshot_of(hero);
    for (int tick = 0; tick < TICKS; tick++) {
        intents[tick] = play(hero, tick);
        OK(fwk_character_step_with(hero, world, QUAKE, &intents[tick], TICK));
        saved[tick + 1] = snapshot_of(hero);
        walk(walker, world, play(walker, tick), 1);
    }
    /* Each push is 0.8 m/s at a right angle, so it adds 0.64 to the square of the speed. */
    NEAR(speed_of(hero), sqrt(5 * 5 + 0.64 * (TICKS - RUN_UP)), 0.01);
    CHECK(speed_of(walker) < 5.01);

    for (int from = 0; from < TICKS; from++) {
        OK(fwk_character_restore(hero, saved[from].bytes, saved[from].count));
        for (int tick = from; tick < TICKS && tick < from + 30; tick++) {
            OK(fwk_character_step_with(hero, world, QUAKE, &intents[tick], TICK));
            CHECK(is_at(hero, &saved[tick + 1]));
        }
    }

    OK(fwk_character_destroy(hero));
    OK(fwk_character_destroy(walker));
    OK(fwk_world_destroy(world));
    return 0;
}
