//! Motion in closed form: the same path however time is cut up.

use glam::Vec3;

use crate::character::mover::Mover;
use crate::math;

/// A velocity this near to its target, in radii a second, has reached it. Coasting would otherwise
/// creep on unseen, and end in denormal numbers, which are slow.
const SETTLED_RADII: f32 = 5e-4;

/// Solves `v' = damping * (target - v)` over `dt`, for the motion and the final velocity.
#[inline]
pub(super) fn approach(
    mover: &Mover,
    velocity: Vec3,
    target: Vec3,
    damping: f32,
    dt: f32,
) -> (Vec3, Vec3) {
    let (lost, mean) = math::decay(damping, dt);
    let excess = velocity - target;
    let left = excess * (1.0 - lost);
    let left = if left.abs().max_element() < SETTLED_RADII * mover.config().radius {
        Vec3::ZERO
    } else {
        left
    };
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
