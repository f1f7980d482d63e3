//! Motion in closed form: the same path however time is cut up.

use glam::Vec3;

use crate::math;

/// Coasting stops below this speed. It would otherwise end in denormal numbers, which are slow.
const STOPPED: f32 = 1e-9;

/// Solves `v' = damping * (target - v)` over `dt`, for the motion and the final velocity.
#[inline]
pub(super) fn approach(velocity: Vec3, target: Vec3, damping: f32, dt: f32) -> (Vec3, Vec3) {
    let (lost, mean) = math::decay(damping, dt);
    let excess = velocity - target;
    let left = excess * (1.0 - lost);
    let left = if left.abs().max_element() < STOPPED { Vec3::ZERO } else { left };
    ((target + excess * mean) * dt, target + left)
}

/// The rise and the final upward speed after `dt` under gravity.
#[inline]
pub(super) fn fall(speed: f32, gravity: f32, max_fall_speed: f32, dt: f32) -> (f32, f32) {
    let speed = math::max(speed, -max_fall_speed);
    let free = speed - gravity * dt;
    if free >= -max_fall_speed {
        return (0.5 * (speed + free) * dt, free);
    }
    let speeding_up = (speed + max_fall_speed) / gravity;
    (
        0.5 * (speed - max_fall_speed) * speeding_up - max_fall_speed * (dt - speeding_up),
        -max_fall_speed,
    )
}
