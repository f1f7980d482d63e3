//! On foot, under gravity.

use glam::Vec3;

use super::{integrate, jump};
use crate::character::mover::{Mover, horizontal, points_up};
use crate::character::report::Ground;
use crate::input::Intent;
use crate::math;

/// Ground, air and ground again are the most that one substep has time for.
const MAX_PHASES: usize = 3;

/// What water or a wall does to walking.
pub(super) struct Drag {
    pub(super) speed_factor: f32,
    /// The velocity that it drifts at, relative to its carrier.
    pub(super) current: Vec3,
    /// The fastest fall relative to its carrier.
    pub(super) max_fall_speed: Option<f32>,
}

impl Drag {
    pub(super) const NONE: Self =
        Self { speed_factor: 1.0, current: Vec3::ZERO, max_fall_speed: None };
}

pub(super) fn tick(mover: &mut Mover, intent: &Intent, dt: f32, drag: &Drag) {
    if intent.drop {
        mover.drop_through();
    }
    mover.set_crouched(intent.crouch);
    let root_motion = mover.root_motion();
    let has_gravity = root_motion.is_none_or(|it| it.gravity);
    if has_gravity {
        jump::tick(mover, intent, dt);
    }
    let (mut motion, velocity) = match root_motion {
        Some(root_motion) if !root_motion.additive => (Vec3::ZERO, Vec3::ZERO),
        _ => steer(mover, intent, dt, drag),
    };
    mover.set_velocity(velocity.with_y(if has_gravity { mover.velocity().y } else { 0.0 }));
    if let Some(root_motion) = root_motion {
        motion += root_motion.displacement;
        if points_up(motion) {
            mover.leave_ground();
        }
    }

    let mut left = 1.0;
    for _ in 0..MAX_PHASES {
        let moved = if mover.is_grounded() {
            let moved = mover.move_on_ground(motion * left);
            // Coyote time counts from the edge, and not from the start of the substep.
            let walked = dt * (1.0 - left * moved.remaining);
            mover.jump_state().coyote_left = mover.config().coyote_time + walked;
            moved
        } else {
            let rise = if has_gravity { fall(mover, dt * left, drag) } else { 0.0 };
            mover.move_in_air(motion * left + Vec3::Y * rise)
        };
        left *= moved.remaining;
        if left <= 0.0 {
            return;
        }
    }
}

/// The horizontal motion and the final velocity that `intent` leads to.
#[inline(always)]
fn steer(mover: &Mover, intent: &Intent, dt: f32, drag: &Drag) -> (Vec3, Vec3) {
    let (config, ground) = (mover.config(), mover.ground());
    let material = ground.as_ref().map(|it| &it.material);
    let (speed, damping) = config.gait(material, mover.is_crouched(), intent.sprint);
    let before = horizontal(mover.velocity());
    let target = intent.heading() * (speed * drag.speed_factor) + drag.current;
    let (mut motion, mut velocity) = integrate::approach(mover, before, target, damping, dt);
    if let Some(Ground { normal, material, .. }) = ground.filter(|it| it.material.grip < 1.0) {
        let pull = horizontal(normal) * (normal.y * config.gravity * (1.0 - material.grip));
        let (slid, gained) = integrate::accelerate(pull, damping, dt);
        (motion, velocity) = (motion + slid, velocity + gained);
    }
    // Air control cannot brake a slide, or pushing at a steep slope would hold on to it.
    if let Some(downhill) = mover.steep_slope().and_then(|it| math::direction(horizontal(it))) {
        let least = before.dot(downhill);
        motion += downhill * math::max(least * dt - motion.dot(downhill), 0.0);
        velocity += downhill * math::max(least - velocity.dot(downhill), 0.0);
    }
    (motion, velocity)
}

/// Applies gravity to the velocity, and returns the rise.
#[inline]
fn fall(mover: &mut Mover, dt: f32, drag: &Drag) -> f32 {
    let (config, velocity) = (mover.config(), mover.velocity());
    // The limit is the air's, so it does not move with the carrier.
    let limit = config.max_fall_speed.map_or(f32::INFINITY, |it| it + mover.carrier_velocity().y);
    let limit = drag.max_fall_speed.map_or(limit, |it| math::min(it, limit));
    let (rise, speed) = integrate::fall(velocity.y, config.gravity, limit, dt);
    mover.set_velocity(velocity.with_y(speed));
    rise
}
