//! Crouching, standing up, and the eye that follows both them and steps smoothly.

use glam::Vec3;

use super::Mover;
use super::tolerances::*;
use crate::character::mode::MovementMode;
use crate::collision::Cast;
use crate::math;

/// The eye lags by at most this many step heights, so that it stays with a body on fast stairs.
const LONGEST_LAG_STEPS: f32 = 1.5;

impl Mover<'_> {
    /// Whether it is crouched, by choice or for want of headroom.
    #[inline]
    pub fn is_crouched(&self) -> bool {
        self.state.crouched
    }

    /// Crouches, or stands up if there is headroom. The capsule changes at once, about the feet;
    /// only the eye takes time.
    #[inline]
    pub fn set_crouched(&mut self, crouch: bool) {
        if crouch == self.state.crouched {
            return;
        }
        let config = self.config;
        let headroom = config.height - config.crouch_height - RESTING_SKINS * self.skin;
        let is_blocked = |mover: &mut Self| {
            let cast =
                Cast { body: mover.core(), direction: Vec3::Y, reach: headroom + mover.skin };
            mover.scene.sweep(&cast).is_some()
        };
        if crouch || self.state.mode == MovementMode::Ghost || !is_blocked(self) {
            self.state.crouch_lag += config.eye_place(!crouch) - config.eye_place(crouch);
            self.state.crouched = crouch;
        }
    }

    pub(super) fn smooth_eye(&mut self) {
        let (state, config) = (&mut self.state, self.config);
        let noticeable = |lag: f32| {
            if lag.abs() > SLIGHT_SKINS * self.skin && config.eye_damping > 0.0 { lag } else { 0.0 }
        };
        if noticeable(state.step_lag.abs() + state.crouch_lag.abs() + self.stepped.abs()) == 0.0 {
            (state.step_lag, state.crouch_lag) = (0.0, 0.0);
            return;
        }
        let (fraction, mean) = math::decay(config.eye_damping, self.dt);
        let most = LONGEST_LAG_STEPS * config.step_height;
        state.step_lag =
            math::clamp(state.step_lag * (1.0 - fraction) - self.stepped * mean, -most, most);
        state.crouch_lag *= 1.0 - fraction;

        // An eye that lags above its place must not go into a ceiling that the head has cleared.
        let above = state.step_lag + state.crouch_lag;
        if above > self.skin
            && let Some(ceiling) =
                self.scene.cast_ray(self.core().top(), Vec3::Y, config.radius + above)
        {
            let excess = math::min(config.radius + above - ceiling.touch.distance, above);
            let from_step = math::clamp(self.state.step_lag, 0.0, excess);
            self.state.step_lag -= from_step;
            self.state.crouch_lag -= excess - from_step;
        }
    }
}
