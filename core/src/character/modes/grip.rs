//! What the modes that hold on to something share.

use glam::Vec3;

use crate::character::mode::MovementMode;
use crate::character::mover::{Mover, horizontal};
use crate::character::report::Anchor;
use crate::input::Intent;
use crate::math;

/// The least part of a full push that counts as moving toward something: within about 70° of it.
pub(super) const TOWARD: f32 = 0.3;

/// How near a wall or an edge must be to the capsule for the hands to reach it, in radii.
pub(super) const REACH_RADII: f32 = 0.5;

/// How long after letting go nothing is caught, in seconds: time to fall or jump clear.
pub(in crate::character) const REGRAB_DELAY: f32 = 0.3;

/// Takes hold of `anchor` in `mode`, and comes to rest on it.
pub(super) fn take(mover: &mut Mover, mode: MovementMode, anchor: Anchor) {
    mover.hold(anchor);
    mover.set_velocity(Vec3::ZERO);
    mover.set_mode(mode);
    *mover.jump_state() = Default::default();
}

/// Lets go, and walks or falls from here.
pub(super) fn release(mover: &mut Mover) {
    mover.let_go();
    mover.set_mode(MovementMode::Walk);
}

/// Lets go on purpose, so that it does not catch hold again at once.
pub(super) fn push_off(mover: &mut Mover, velocity: Vec3) {
    let released = mover.anchor().map(|anchor| anchor.collider);
    release(mover);
    mover.set_velocity(velocity);
    let state = mover.mode_state();
    (state.regrab_delay, state.released) = (REGRAB_DELAY, released);
}

/// The horizontal direction away from an anchor.
pub(super) fn outward(anchor: &Anchor) -> Vec3 {
    math::direction(horizontal(anchor.normal)).unwrap_or(Vec3::Z)
}

/// Where to look for a ledge up to `height`: square to the wall that it is moving toward, and as
/// far as that wall leans back. With no wall, straight ahead.
pub(super) fn reach_ahead(
    mover: &mut Mover,
    intent: &Intent,
    height: f32,
    dt: f32,
) -> Option<Vec3> {
    let heading = intent.heading();
    let ahead = math::direction(heading).filter(|_| heading.length() > TOWARD)?;
    let reach = REACH_RADII * mover.config().radius + horizontal(mover.velocity()).length() * dt;
    let Some(wall) = mover.cast(ahead * reach) else { return Some(ahead * reach) };
    let into = math::direction(horizontal(-wall.normal)).filter(|it| it.dot(heading) > TOWARD)?;
    let lean = math::clamp(wall.normal.y / horizontal(wall.normal).length(), 0.0, 1.0);
    Some(into * (reach + lean * height))
}
