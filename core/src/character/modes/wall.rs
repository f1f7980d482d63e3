//! Sliding down a wall, and jumping off it.

use glam::Vec3;

use super::grip;
use super::walk::{self, Drag};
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
    let heading = intent.heading();
    if !is_on(mover) || mover.is_grounded() || mover.mode() == MovementMode::WallSlide {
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
    let held = mover.anchor().filter(|_| is_on(mover));
    let Some(wall) = held.and_then(|it| wall_along(mover, -it.normal, KEEP_RADII)) else {
        grip::release(mover);
        return false;
    };
    mover.hold(wall);
    jump(mover, intent)
}

/// Jumps off the wall that it holds, if it is asked to. In coyote time the jump is the ground's.
pub(super) fn jump(mover: &mut Mover, intent: &Intent) -> bool {
    let (config, state) = (*mover.config(), *mover.jump_state());
    let wants_jump = (intent.jump || state.buffered.is_some()) && state.coyote_left == 0.0;
    let Some(wall) = mover.anchor().filter(|_| wants_jump && config.wall_jump_speed > 0.0) else {
        return false;
    };
    let away = grip::outward(&wall);
    let along = mover.velocity().reject_from_normalized(away);
    grip::release(mover);
    mover.set_velocity(along + away * config.wall_jump_speed);
    mover.jump(config.jump_speed(), false);
    mover.jump_state().can_cut = true;
    true
}

/// The wall slows its fall while it pushes at it.
pub(super) fn tick(mover: &mut Mover, intent: &Intent, dt: f32) {
    let speed = mover.config().wall_slide_speed;
    let is_pushing =
        mover.anchor().is_some_and(|it| intent.heading().dot(-it.normal) > grip::TOWARD);
    let drag = Drag { max_fall_speed: (is_pushing && speed > 0.0).then_some(speed), ..Drag::NONE };
    walk::tick(mover, intent, dt, &drag);
    // A landing lets go of the wall, even one that it walks off again at once.
    if mover.anchor().is_none() {
        grip::release(mover);
    }
}

fn is_on(mover: &Mover) -> bool {
    mover.config().wall_slide_speed > 0.0 || mover.config().wall_jump_speed > 0.0
}

fn wall_along(mover: &mut Mover, direction: Vec3, radii: f32) -> Option<Anchor> {
    let hit = mover.cast(direction * (radii * mover.config().radius))?;
    let is_wall = hit.normal.y.abs() <= UPRIGHT && !mover.is_character(hit.collider, hit.point);
    is_wall.then(|| Anchor::new(hit.point, hit.normal, hit.collider))
}
