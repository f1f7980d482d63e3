//! Motion in closed form: the same path however time is cut up.

use glam::Vec3;

use crate::input::Intent;
use crate::math;

/// The level direction that `intent` asks for, at most 1 long.
#[inline]
pub(super) fn heading(intent: &Intent) -> Vec3 {
    let wish = intent.movement.clamp_length_max(1.0);
    let (sin, cos) = math::sin_cos(intent.yaw);
    Vec3::new(wish.x * cos - wish.y * sin, 0.0, -wish.x * sin - wish.y * cos)
}

/// Solves `v' = damping * (target - v)` over `dt`, for the motion and the final velocity.
#[inline]
pub(super) fn approach(velocity: Vec3, target: Vec3, damping: f32, dt: f32) -> (Vec3, Vec3) {
    let (share, mean) = decay(damping, dt);
    let excess = velocity - target;
    let left = excess * (1.0 - share);
    // Coasting would otherwise end in denormal numbers, which are slow.
    let left = if left.abs().max_element() < 1e-9 { Vec3::ZERO } else { left };
    ((target + excess * mean) * dt, target + left)
}

/// For a quantity that decays at `rate`: the share lost by the end of `dt`, and its mean over `dt`.
#[inline]
pub(super) fn decay(rate: f32, dt: f32) -> (f32, f32) {
    let share = math::damped_share(rate, dt);
    (share, if rate * dt > 1e-12 { share / (rate * dt) } else { 1.0 })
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
