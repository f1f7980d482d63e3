//! A wall run: a fast character that jumps beside a wall runs along it, and can jump off it.

use footwork::Vec3;
use footwork::character::{Movement, Mover};
use footwork::collision::Hit;
use footwork::input::Intent;
use footwork::math::quat;

const SECONDS: f32 = 1.5;
const LEAST_SPEED: f32 = 3.0;
const REACH: f32 = 0.2;
const GRAVITY: f32 = 2.0;
const JUMP_OFF_SPEED: f32 = 5.0;

/// The code of the event that starts a run.
pub(crate) const STARTED: u32 = 1;

pub(crate) struct WallRun;

impl Movement for WallRun {
    fn tick(&self, mover: &mut Mover, intent: &Intent, dt: f32) {
        // The time on the wall is in the character's state, so it rolls back with it.
        let [a, b, c, d, ..] = *mover.data();
        let time = if mover.is_grounded() { 0.0 } else { f32::from_le_bytes([a, b, c, d]) };
        let wall = wall_beside(mover, intent).filter(|_| time < SECONDS);
        let spent = if intent.jump { SECONDS } else { time + dt };
        mover.data()[..4].copy_from_slice(&wall.map_or(time, |_| spent).to_le_bytes());
        let Some(wall) = wall else { return mover.mode().tick(mover, intent, dt) };

        if time == 0.0 {
            mover.emit(STARTED);
        }
        // The wall carries it, so the run works on a moving one too.
        let carrier = mover.surface_velocity(wall.collider);
        mover.set_carrier_velocity(carrier);
        let along = mover.velocity().reject_from_normalized(wall.normal);
        let velocity = along.with_y(along.y - GRAVITY * dt);
        mover.set_velocity(velocity);
        if intent.jump {
            mover.set_velocity(velocity + wall.normal * JUMP_OFF_SPEED);
            mover.jump(mover.config().jump_speed(), false);
        }
        mover.move_in_air(mover.velocity() * dt);
    }
}

/// An upright wall to the left or the right of a character that is fast and at the top of a jump.
fn wall_beside(mover: &mut Mover, intent: &Intent) -> Option<Hit> {
    let velocity = mover.velocity();
    if mover.is_grounded() || velocity.y > 0.0 || velocity.with_y(0.0).length() < LEAST_SPEED {
        return None;
    }
    let right = quat::rotate(quat::from_yaw(intent.yaw), Vec3::X * REACH);
    [right, -right].into_iter().filter_map(|it| mover.cast(it)).find(|it| it.normal.y.abs() < 0.2)
}
