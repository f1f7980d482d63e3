//! Flying, with collision or without.

use glam::Vec3;

use super::{Step, integrate, sweep};
use crate::character::MovementMode;
use crate::input::Intent;
use crate::math::quat;

impl Step<'_> {
    pub(super) fn fly(&mut self, intent: &Intent, dt: f32) {
        let ahead = Vec3::new(intent.movement.x, 0.0, -intent.movement.y);
        let wish = quat::rotate(quat::from_yaw_pitch(intent.yaw, intent.pitch), ahead)
            + Vec3::Y * intent.rise;
        let speed = self.config.fly_speed * if intent.sprint { 2.0 } else { 1.0 };
        let (motion, velocity) = integrate::approach(
            self.state.velocity,
            wish.clamp_length_max(1.0) * speed,
            self.config.damping,
            dt,
        );
        self.state.velocity = velocity;
        if self.state.mode == MovementMode::Ghost {
            self.crouch_or_stand(intent.crouch);
            self.feet += motion;
            return;
        }
        self.prepare(motion, intent);
        let motion = self.share_gaps(motion);
        self.state.velocity =
            self.slide(motion).allow(self.state.velocity, sweep::solid).unwrap_or(Vec3::ZERO);
    }
}
