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
            (state.buffered_jump, state.coyote_left, state.can_cut_jump) = (None, 0.0, true);
            self.report.event(CharacterEvent::Jumped { in_air });
            self.leave_ground();
        }

        let state = &mut self.state;

        state.can_cut_jump &= state.velocity.y > 0.0;
        if state.can_cut_jump && !intent.jump_held {
            state.velocity.y *= config.jump_cut;
            state.can_cut_jump = false;
        }
        // A buffer that is a whole number of ticks lasts that many, despite rounding.
        let remembered = |left: f32| (left >= 0.999 * dt).then(|| math::max(left - dt, 0.0));
        state.buffered_jump = state.buffered_jump.and_then(remembered);
    }
}
