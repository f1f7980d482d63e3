//! Swimming in water over the chest, and wading in less.

use glam::Vec3;

use super::walk::Drag;
use super::{grip, integrate};
use crate::character::mode::MovementMode;
use crate::character::mover::{CHEST_EYE_HEIGHTS, Mover, Water, horizontal};
use crate::input::Intent;
use crate::math::{self, quat};

/// The depth at which it floats, as a fraction of the eye's height.
const FLOAT_EYE_HEIGHTS: f32 = 0.85;
/// It walks again only this far below the depth at which it swims, so that it does not dither.
const STAND_UP: f32 = 0.95;
/// How fast it rises by itself, as a fraction of its swimming speed.
const BUOYANCY: f32 = 0.75;
/// Water has at least this damping, per second, so that even a character with none floats.
const LEAST_DAMPING: f32 = 10.0;
/// How fast it closes on the depth at which it floats, as a fraction of the damping. A quarter is
/// critically damped, and a little more overshoots by under 2%.
const FLOAT_RATE: f32 = 0.4;
/// This near to that depth, in radii, it is there.
const AFLOAT_RADII: f32 = 0.01;
/// Water does not slow walking up to this fraction of the chest's height: about the knee.
const KNEE_CHESTS: f32 = 0.5;

fn chest(mover: &Mover) -> f32 {
    CHEST_EYE_HEIGHTS * mover.config().eye_height
}

pub(super) fn start(mover: &mut Mover, water: Option<Water>) -> bool {
    let is_deep = water.is_some_and(|water| water.depth > chest(mover));
    if is_deep {
        mover.let_go();
        mover.set_mode(MovementMode::Swim);
        *mover.jump_state() = Default::default();
        let carrier = mover.carrier_velocity().y - water.map_or(0.0, |it| it.velocity.y);
        let is_plunging = mover.velocity().y + carrier < -mover.config().radius;
        mover.set_progress(if is_plunging { 0.0 } else { 1.0 });
    }
    is_deep
}

/// Stands up in shallows, or falls out of water that has ended. It never uses the jump.
pub(super) fn review(mover: &mut Mover, water: Option<Water>) -> bool {
    // Lifted by a steep bank, it would only slide back in.
    let least = chest(mover) * if mover.is_grounded() { STAND_UP } else { KNEE_CHESTS };
    if !water.is_some_and(|water| water.depth > least) {
        grip::release(mover);
    }
    false
}

/// The deeper the water, the nearer walking is to swimming: in its drift, and from the knee up in
/// its speed.
pub(super) fn wading(mover: &Mover, water: Option<Water>) -> Drag {
    let Some(water) = water.filter(|it| it.depth > 0.0) else { return Drag::NONE };
    let (config, wet) = (mover.config(), math::clamp(water.depth / chest(mover), 0.0, 1.0));
    let swim_speed = config.swim_speed * water.material.speed_factor;
    let slowest = if swim_speed < config.speed { swim_speed / config.speed } else { 1.0 };
    let slowed = math::max(wet - KNEE_CHESTS, 0.0) / (1.0 - KNEE_CHESTS);
    Drag {
        speed_factor: 1.0 + (slowest - 1.0) * slowed,
        current: horizontal(water.velocity - mover.carrier_velocity()) * wet,
        ..Drag::NONE
    }
}

pub(super) fn tick(mover: &mut Mover, intent: &Intent, dt: f32, water: &Water) {
    mover.set_crouched(false);
    if intent.drop {
        mover.drop_through();
    }
    let damping = math::max(mover.config().damping, LEAST_DAMPING);
    let mut wanted = wanted_velocity(mover, intent, water, damping);
    let has_dived = wanted.y < 0.0 && water.depth > mover.config().height;
    if has_dived || water.depth <= afloat(mover) && mover.velocity().y >= 0.0 {
        mover.set_progress(1.0);
    }
    if !intent.crouch && is_at_step(mover, intent, dt) {
        wanted.y = math::max(wanted.y, BUOYANCY * horizontal(wanted).length());
    }
    // With its feet on the bottom and its head out it walks, which takes it up a pool's steps.
    if !mover.is_grounded() || wanted.y > 0.0 {
        mover.set_carrier_velocity(water.velocity);
    }
    let target = wanted + (water.velocity - mover.carrier_velocity());
    let root_motion = mover.root_motion();
    let (own, velocity) = match root_motion {
        Some(root_motion) if !root_motion.additive => (Vec3::ZERO, Vec3::ZERO),
        _ => integrate::approach(mover, mover.velocity(), target, damping, dt),
    };
    let motion = own + root_motion.map_or(Vec3::ZERO, |it| it.displacement);
    mover.set_velocity(velocity);
    let left = if mover.is_grounded() { mover.move_on_ground(motion).remaining } else { 1.0 };
    if left > 0.0 {
        let left = left * mover.move_in_air(motion * left).remaining;
        mover.move_on_ground(motion * left);
    }
}

/// The greatest depth at which it counts as floating.
fn afloat(mover: &Mover) -> f32 {
    FLOAT_EYE_HEIGHTS * mover.config().eye_height + AFLOAT_RADII * mover.config().radius
}

/// Whether it swims against a ledge that it would step onto if it stood.
fn is_at_step(mover: &mut Mover, intent: &Intent, dt: f32) -> bool {
    let (radius, step) = (mover.config().radius, mover.config().step_height);
    let ahead = intent.heading() * (grip::REACH_RADII * radius);
    !mover.is_grounded()
        && mover.cast(ahead).is_some_and(|it| !mover.is_walkable(it.normal))
        && grip::reach_ahead(mover, intent, step, dt)
            .and_then(|it| mover.find_ledge(it, step))
            .is_some()
}

/// Relative to the water.
fn wanted_velocity(mover: &Mover, intent: &Intent, water: &Water, damping: f32) -> Vec3 {
    let config = mover.config();
    let speed = config.swim_speed * water.material.speed_factor;
    let pitch = if config.swim_follows_pitch { intent.pitch } else { 0.0 };
    let ahead = Vec3::new(intent.movement.x, 0.0, -intent.movement.y).clamp_length_max(1.0);
    let lift = f32::from(u8::from(intent.jump_held)) - f32::from(u8::from(intent.crouch));
    let wish = quat::rotate(quat::from_yaw_pitch(intent.yaw, pitch), ahead)
        + Vec3::Y * math::clamp(intent.rise + lift, -1.0, 1.0);

    let under = water.depth - FLOAT_EYE_HEIGHTS * config.eye_height;
    let under = if under.abs() < AFLOAT_RADII * config.radius { 0.0 } else { under };
    let to_surface = math::max(FLOAT_RATE * damping * under, -BUOYANCY * speed);
    let is_diving = wish.y < -grip::TOWARD * wish.length();
    if is_diving {
        return wish.clamp_length_max(1.0) * speed;
    }
    // Swimming holds its depth, unless its head is out or it has only just fallen in.
    let comes_up = water.depth < config.height || mover.progress() == 0.0;
    let idleness = if comes_up { 1.0 } else { math::max(1.0 - wish.length(), 0.0) };
    let rise = speed * math::min(wish.y + BUOYANCY * idleness, 1.0);
    let stroke = if to_surface > rise { wish.clamp_length_max(1.0) } else { horizontal(wish) };
    (stroke * speed).with_y(math::min(rise, to_surface))
}
