//! Flying, with collision or without.

use glam::Vec3;

use super::integrate;
use crate::character::mover::Mover;
use crate::input::Intent;
use crate::math::quat;

pub(super) fn tick(mover: &mut Mover, intent: &Intent, dt: f32, collides: bool) {
    mover.set_crouched(intent.crouch);
    // Damping acts on all of its velocity, that which a platform or a push gave it too.
    mover.set_carrier_velocity(Vec3::ZERO);
    let root_motion = mover.root_motion();
    let (own, velocity) = match root_motion {
        Some(root_motion) if !root_motion.additive => (Vec3::ZERO, Vec3::ZERO),
        _ => steer(mover, intent, dt),
    };
    mover.set_velocity(velocity);
    let motion = own + root_motion.map_or(Vec3::ZERO, |it| it.displacement);
    if collides {
        mover.move_and_slide(motion);
    } else {
        mover.move_without_collision(motion);
    }
}

fn steer(mover: &Mover, intent: &Intent, dt: f32) -> (Vec3, Vec3) {
    let config = mover.config();
    let ahead = Vec3::new(intent.movement.x, 0.0, -intent.movement.y);
    let look = quat::from_yaw_pitch(intent.yaw, intent.pitch);
    let wish = (quat::rotate(look, ahead) + Vec3::Y * intent.rise).clamp_length_max(1.0);
    let speed = config.flying_speed(intent.sprint);
    integrate::approach(mover, mover.velocity(), wish * speed, config.damping, dt)
}
