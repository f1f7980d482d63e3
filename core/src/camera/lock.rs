//! The look of a camera that is locked on.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::LockOn;
use super::angles::angles;
use super::smooth::Damper;
use crate::input::Look;
use crate::math;

/// A member that is nearer than this across the ground has no clear direction, and turns the camera
/// less, so that one which passes overhead does not spin it.
const SURE_DISTANCE: f32 = 1.0;
/// Heights count as if the members were at least this far away.
const LEAST_RANGE: f32 = 3.0;
/// The part of the members' elevation that the pitch follows, which keeps the ground in view.
const ELEVATION_SHARE: f32 = 0.5;
/// In radians a second. It is under the default `max_turn_speed`, so the aim keeps up.
const MAX_SPEED: f32 = 6.0;

/// Yaw and pitch, on a critically damped spring.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lock {
    pub(super) look: Look,
    speed: Vec2,
}

impl Lock {
    pub(super) fn new(look: Look) -> Self {
        Self { look, speed: Vec2::ZERO }
    }

    /// Turns toward members that are at `offset` from the focus. With no `dt`, it cuts to them.
    pub(super) fn advance(&mut self, rig: &LockOn, offset: Vec3, dt: Option<f32>) {
        let range = offset.xz().length();
        let elevation = math::atan2(offset.y, math::max(range, LEAST_RANGE));
        let yaw = angles(offset, self.look.yaw - rig.look.yaw).yaw + rig.look.yaw;
        let gap = Vec2::new(
            math::wrap_angle(self.look.yaw - yaw) * math::smoothstep(range / SURE_DISTANCE),
            self.look.pitch - (rig.look.pitch + ELEVATION_SHARE * elevation),
        );
        let turn = match dt.filter(|_| rig.turn_damping > 0.0) {
            None => -gap,
            Some(dt) => {
                let (rate, kept) = (rig.turn_damping, Damper::at_rate(rig.turn_damping, dt).kept);
                let push = (self.speed + gap * rate) * (dt * kept);
                self.speed = (self.speed * kept - push * rate).clamp_length_max(MAX_SPEED);
                (gap * (kept - 1.0) + push).clamp_length_max(MAX_SPEED * dt)
            }
        };
        self.look = Look::new(math::wrap_angle(self.look.yaw + turn.x), self.look.pitch + turn.y);
    }
}
