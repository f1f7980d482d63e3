//! Sliding down a wall, and jumping off it.

use glam::Vec3;

use super::grip;
use super::walk::Drag;
use crate::character::mode::MovementMode;
use crate::character::mover::Mover;
use crate::character::report::Anchor;
use crate::input::Intent;
use crate::math;

/// A wall whose normal has at most this upward or downward part, about 15°, is upright.
const UPRIGHT: f32 = 0.25;
/// How near a wall must be to be taken, and to be kept, in radii.
const TAKE_RADII: f32 = 0.1;
const KEEP_RADII: f32 = 0.3;

/// Starts to slide, if it is in the air and pushing at a wall.
pub(super) fn start(mover: &mut Mover, intent: &Intent) -> bool {
    let (config, heading) = (mover.config(), intent.heading());
    let is_on = config.wall_slide_speed > 0.0 || config.wall_jump_speed > 0.0;
    if !is_on || mover.is_grounded() || mover.mode() == MovementMode::WallSlide {
        return false;
    }
    let wall = math::direction(heading).and_then(|ahead| wall_along(mover, ahead, TAKE_RADII));
    let is_leaving = |wall: &Anchor| mover.velocity().dot(wall.normal) > mover.config().radius;
    let Some(wall) = wall.filter(|it| heading.dot(-it.normal) > grip::TOWARD && !is_leaving(it))
    else {
        return false;
    };
    mover.hold(wall);
    mover.set_mode(MovementMode::WallSlide);
    true
}

/// Follows the wall until it ends, or jumps off it. Returns whether that used the jump.
pub(super) fn review(mover: &mut Mover, intent: &Intent) -> bool {
    let Some(wall) = mover.anchor().and_then(|it| wall_along(mover, -it.normal, KEEP_RADII)) else {
        grip::release(mover);
        return false;
    };
    mover.hold(wall);
    let config = *mover.config();
    let wants_jump = intent.jump || mover.jump_state().buffered.is_some();
    if !wants_jump || config.wall_jump_speed == 0.0 {
        return false;
    }
    let away = grip::outward(&wall);
    let along = mover.velocity().reject_from_normalized(away);
    grip::release(mover);
    mover.set_velocity(along + away * config.wall_jump_speed);
    mover.jump(config.jump_speed(), false);
    mover.jump_state().can_cut = true;
    true
}

/// The wall slows its fall while it pushes at it.
pub(super) fn drag(mover: &Mover, intent: &Intent) -> Drag {
    let speed = mover.config().wall_slide_speed;
    let is_pushing =
        mover.anchor().is_some_and(|it| intent.heading().dot(-it.normal) > grip::TOWARD);
    Drag { max_fall_speed: (is_pushing && speed > 0.0).then_some(speed), ..Drag::NONE }
}

fn wall_along(mover: &mut Mover, direction: Vec3, radii: f32) -> Option<Anchor> {
    let hit = mover.cast(direction * (radii * mover.config().radius))?;
    (hit.normal.y.abs() <= UPRIGHT).then(|| Anchor::new(hit.point, hit.normal, hit.collider))
}
