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

/// What a steady `acceleration` adds to the motion and the final velocity of [`approach`].
pub(super) fn accelerate(acceleration: Vec3, damping: f32, dt: f32) -> (Vec3, Vec3) {
    /// Below this exponent the closed form cancels to noise, and its series is exact enough.
    const SERIES: f32 = 0.01;
    let (exponent, (_, mean)) = (damping * dt, math::decay(damping, dt));
    let travelled = if exponent > SERIES { (1.0 - mean) / exponent } else { 0.5 - exponent / 6.0 };
    (acceleration * (travelled * dt * dt), acceleration * (mean * dt))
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
