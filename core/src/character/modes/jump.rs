//! When a press of jump becomes a jump, and how letting go ends one.

use crate::character::mover::Mover;
use crate::input::Intent;
use crate::math;

/// A buffer of a whole number of ticks lasts that many, despite rounding.
const WHOLE_TICK: f32 = 0.999;

#[inline]
pub(super) fn tick(mover: &mut Mover, intent: &Intent, dt: f32) {
    let mut state = *mover.jump_state();
    if !intent.jump && state.buffered.is_none() && !state.can_cut {
        return;
    }
    let config = *mover.config();
    if intent.jump {
        state.buffered = Some(config.jump_buffer);
    }
    let has_footing = mover.is_grounded() || state.coyote_left > 0.0;
    let in_air = !has_footing && intent.jump && state.air_jumps_used < config.air_jumps;
    if state.buffered.is_some() && (has_footing || in_air) && config.jump_speed() > 0.0 {
        let slope = mover.ground().filter(|_| config.jump_adds_climb).map(|ground| ground.normal);
        let climb = slope.map_or(0.0, |normal| mover.velocity().dot(normal) / -normal.y);
        mover.jump(config.jump_speed() + math::max(climb, 0.0), in_air);
        state.air_jumps_used = if in_air { state.air_jumps_used + 1 } else { 0 };
        (state.buffered, state.coyote_left, state.can_cut) = (None, 0.0, true);
    }

    let velocity = mover.velocity();
    state.can_cut &= velocity.y > 0.0;
    if state.can_cut && !intent.jump_held {
        mover.set_velocity(velocity.with_y(velocity.y * config.jump_cut));
        state.can_cut = false;
    }
    let still_buffered = |left: f32| (left >= WHOLE_TICK * dt).then(|| math::max(left - dt, 0.0));
    state.buffered = state.buffered.and_then(still_buffered);
    *mover.jump_state() = state;
}
