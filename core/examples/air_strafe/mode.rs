//! Quake's air control, under which turning into a strafe gains speed.

use footwork::Vec3;
use footwork::character::{Movement, Mover};
use footwork::input::Intent;

/// Steering adds speed only while that along the wanted direction is below this.
const WISH_SPEED: f32 = 0.8;
const ACCELERATION: f32 = 80.0;

pub(crate) struct AirStrafe;

impl Movement for AirStrafe {
    fn tick(&self, mover: &mut Mover, intent: &Intent, dt: f32) {
        // Holding jump hops again before the ground's friction can act.
        if mover.is_grounded() && intent.jump_held {
            mover.jump(mover.config().jump_speed(), false);
        }
        if mover.is_grounded() {
            return mover.mode().tick(mover, intent, dt);
        }
        let (wish, before) = (intent.heading().normalize_or_zero(), mover.velocity());
        let gain = (WISH_SPEED - before.dot(wish)).clamp(0.0, ACCELERATION * dt);
        let after = before + wish * gain - Vec3::Y * mover.config().gravity * dt;
        mover.set_velocity(after);
        let moved = mover.move_in_air(before.midpoint(after) * dt);
        if mover.is_grounded() {
            mover.move_on_ground(mover.velocity() * dt * moved.remaining);
        }
    }
}
