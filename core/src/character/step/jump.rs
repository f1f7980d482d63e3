//! When a press of jump becomes a jump, and how letting go ends one.

use super::Step;
use crate::character::CharacterEvent;
use crate::input::Intent;
use crate::math;

impl Step<'_> {
    pub(super) fn jump(&mut self, intent: &Intent, dt: f32) {
        let (state, config) = (&mut self.state, self.config);
        if intent.jump {
            state.buffered_jump = Some(config.jump_buffer);
        }
        let has_footing = state.support.is_some() || state.coyote_left > 0.0;
        let in_air = !has_footing && intent.jump && state.air_jumps_used < config.air_jumps;
        if state.buffered_jump.is_some() && (has_footing || in_air) && self.tuning.jump_speed > 0.0
        {
            // A second jump adds nothing to a rise that is already faster.
            state.velocity.y = math::max(state.velocity.y, self.tuning.jump_speed);

            state.air_jumps_used = if in_air { state.air_jumps_used + 1 } else { 0 };
            (state.buffered_jump, state.coyote_left) = (None, 0.0);
            self.report.event(CharacterEvent::Jumped { in_air });
            self.leave_ground();
            self.state.jump_base = Some(self.inherited.y);
        }

        let state = &mut self.state;
        if let Some(base) = state.jump_base {
            // Only its own rise is cut. A platform's joins the velocity at the end of the first step.
            let own = state.velocity.y - (base - self.inherited.y);
            let is_rising = own > 0.0 && state.support.is_none();
            if is_rising && !intent.jump_held {
                state.velocity.y -= own * (1.0 - config.jump_cut);
            }
            state.jump_base = (is_rising && intent.jump_held).then_some(base);
        }
        // A buffer that is a whole number of ticks lasts that many, despite rounding.
        let remembered = |left: f32| (left >= 0.999 * dt).then(|| math::max(left - dt, 0.0));
        state.buffered_jump = state.buffered_jump.and_then(remembered);
    }
}
