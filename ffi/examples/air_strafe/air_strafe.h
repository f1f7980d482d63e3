/* Quake's air control as a game's own mode, in C99. Step with it:
       fwk_character_step_with(player, world, (FwkMovement){air_strafe, NULL}, &intent, dt); */
#include <footwork.h>

#define AIR_SPEED 0.8f         /* Pushing adds speed only up to this, along the push. */
#define AIR_ACCELERATION 80.0f /* In metres a second squared. */

/* Only the speed along the push is capped, so a push across the motion always adds some. A player
   who holds a strafe key and turns with it goes faster with each hop. */
static void air_strafe(void *user, FwkMoverId mover, const FwkIntent *intent, float dt) {
    /* A call that is refused fails the step, so no status needs checking here. */
    FwkMoverInfo info = {0};
    FwkCharacterConfig config = {0};
    FwkVec3 push = {0, 0, 0};
    float jump_speed = 0;
    (void)user;
    fwk_mover_get_info(mover, &info, sizeof info);
    if (info.mode != FWK_MOVEMENT_MODE_WALK || (info.grounded && !intent->jump_held)) {
        fwk_mover_hand_over(mover, info.mode, intent, dt);
        return;
    }

    /* Holding jump hops on landing, before the ground's friction takes any speed. */
    fwk_mover_get_config(mover, &config, sizeof config);
    if (info.grounded) {
        fwk_character_config_get_jump_speed(&config, &jump_speed);
        fwk_mover_jump(mover, jump_speed, false);
        fwk_mover_get_info(mover, &info, sizeof info);
    }

    FwkVec3 velocity = info.velocity;
    fwk_intent_get_heading(intent, &push);
    float gain = AIR_SPEED - (velocity.x * push.x + velocity.z * push.z);
    if (gain > AIR_ACCELERATION * dt) gain = AIR_ACCELERATION * dt;
    if (gain > 0) {
        velocity.x += gain * push.x;
        velocity.z += gain * push.z;
    }

    float rise = (velocity.y - 0.5f * config.gravity * dt) * dt;
    velocity.y -= config.gravity * dt;
    fwk_mover_set_velocity(mover, velocity);
    fwk_mover_move_in_air(mover, (FwkVec3){velocity.x * dt, rise, velocity.z * dt}, NULL, 0);
}
