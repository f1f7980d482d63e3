//! Walking, and the modes that it hands over to and takes over from.

use super::{hang, ladder, mantle, swim, walk, wall};
use crate::character::mode::MovementMode;
use crate::character::mover::Mover;
use crate::input::Intent;
use crate::math;

/// Ends the mode if it no longer holds, starts one that now does, and runs the one that is left.
pub(super) fn tick(mover: &mut Mover, intent: &Intent, dt: f32) {
    let water = (mover.config().swim_speed > 0.0).then(|| mover.water()).flatten();
    forget_release(mover, intent, dt);
    let has_used_jump = match mover.mode() {
        MovementMode::Mantle => mantle::review(mover),
        MovementMode::Hang => hang::review(mover, intent),
        MovementMode::Ladder => ladder::review(mover, intent),
        MovementMode::Swim => swim::review(mover, water),
        MovementMode::WallSlide => wall::review(mover, intent),
        MovementMode::Walk | MovementMode::Fly | MovementMode::Ghost => false,
    };
    let mut intent = intent.with_jump(intent.jump && !has_used_jump);

    let is_swimming = mover.mode() == MovementMode::Swim;
    if is_swimming || matches!(mover.mode(), MovementMode::Walk | MovementMode::WallSlide) {
        let depth = water.filter(|_| is_swimming).map(|water| water.depth);
        let has_started = ladder::start(mover, &intent) || mantle::start(mover, &intent, depth, dt);
        let has_started = has_started
            || is_swimming
            || swim::start(mover, water)
            || hang::start(mover, &intent, dt);
        // A jump that is pressed as it reaches a wall is off that wall, and spends no air jump.
        if !has_started
            && !has_used_jump
            && wall::start(mover, &intent)
            && wall::jump(mover, &intent)
        {
            intent.jump = false;
        }
    }
    let intent = &intent;

    match (mover.mode(), water) {
        (MovementMode::Mantle, _) => mantle::tick(mover, dt),
        (MovementMode::Hang, _) => hang::tick(mover, intent, dt),
        (MovementMode::Ladder, _) => ladder::tick(mover, intent, dt),
        (MovementMode::Swim, Some(water)) => swim::tick(mover, intent, dt, &water),
        (MovementMode::WallSlide, _) => wall::tick(mover, intent, dt),
        _ => walk::tick(mover, intent, dt, &swim::wading(mover, water)),
    }
}

/// What it has let go of is not caught again at once, nor while the jump off it is held.
fn forget_release(mover: &mut Mover, intent: &Intent, dt: f32) {
    let is_grounded = mover.is_grounded();
    let state = mover.mode_state();
    state.regrab_delay = if is_grounded { 0.0 } else { math::max(state.regrab_delay - dt, 0.0) };
    if state.regrab_delay == 0.0 && (is_grounded || !intent.jump_held) {
        state.released = None;
    }
}
