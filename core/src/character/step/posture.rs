//! Crouching, standing up, and the eye that follows both them and steps smoothly.

use glam::Vec3;

use super::{Step, integrate};
use crate::character::MovementMode;
use crate::collision::Cast;
use crate::math;

impl Step<'_> {
    /// The capsule changes at once, about the feet; only the eye takes time.
    pub(super) fn crouch_or_stand(&mut self, crouch: bool) {
        if crouch == self.state.crouched {
            return;
        }
        let config = self.config;
        let headroom = config.height - config.crouch_height - 0.5 * self.skin;
        let is_blocked = |step: &mut Self| {
            let cast = Cast { body: step.core(), direction: Vec3::Y, reach: headroom + step.skin };
            step.scene.sweep(&cast).is_some()
        };
        if crouch || self.state.mode == MovementMode::Ghost || !is_blocked(self) {
            self.state.crouch_lag += config.eye_place(!crouch) - config.eye_place(crouch);
            self.state.crouched = crouch;
        }
    }

    pub(super) fn smooth_eye(&mut self, dt: f32) {
        let (state, config) = (&mut self.state, self.config);
        let noticeable = |lag: f32| {
            if lag.abs() > 0.1 * self.skin && config.eye_damping > 0.0 { lag } else { 0.0 }
        };
        if noticeable(state.step_lag.abs() + state.crouch_lag.abs() + self.stepped.abs()) == 0.0 {
            (state.step_lag, state.crouch_lag) = (0.0, 0.0);
            return;
        }
        let (share, mean) = integrate::decay(config.eye_damping, dt);
        let most = 1.5 * config.step_height;
        state.step_lag =
            math::clamp(state.step_lag * (1.0 - share) - self.stepped * mean, -most, most);
        state.crouch_lag *= 1.0 - share;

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
