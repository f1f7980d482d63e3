//! Angles of directions and rotations.

use glam::{Quat, Vec3};

use crate::input::Look;
use crate::math::{self, quat};

/// The look along `sight`. Straight up or down, where any yaw would do, it is `yaw`.
pub(super) fn angles(sight: Vec3, yaw: f32) -> Look {
    let horizontal = math::sqrt(sight.x * sight.x + sight.z * sight.z);
    let yaw = if horizontal > 1e-5 * sight.y.abs() { math::atan2(-sight.x, -sight.z) } else { yaw };
    Look::new(yaw, math::atan2(sight.y, horizontal))
}

/// The pitch of [`angles`] alone.
pub(super) fn pitch_of(sight: Vec3) -> f32 {
    math::atan2(sight.y, math::sqrt(sight.x * sight.x + sight.z * sight.z))
}

pub(super) fn angle_between(from: Quat, to: Quat) -> f32 {
    if from == to { 0.0 } else { quat::to_axis_angle(quat::mul(to, quat::inverse(from))).1 }
}
