//! One step of one character: carry, depenetrate, run the mode, smooth the eye, triggers, commit.

use super::Character;
use super::modes::{self, Movement};
use super::mover::{Mover, Scratch};
use super::report::CharacterEvent;
use crate::collision::Collision;
use crate::error::Result;
use crate::input::Intent;
use crate::math;

/// A longer step is cut into substeps, so that a slow tick rate takes the path of a usual one.
/// It is just over 1/60 s, so that rounding cannot halve such a tick.
const LONGEST_SUBSTEP: f32 = 1.0 / 59.0;

/// Settles the character if that is due, lets `step` move it, and keeps the result if it is sound.
#[inline]
pub(super) fn with_mover(
    character: &mut Character,
    world: &dyn Collision,
    step: impl FnOnce(&mut Mover),
) -> Result<()> {
    let Character { tuning, state, body, ignored, report, frontier, .. } = character;
    let (state, report) = (&mut **state, &mut **report);
    let (before, mut scratch) = (*state, Scratch::new());
    let mut mover =
        Mover::new(tuning, state, (**body, ignored), world, (&mut scratch, frontier), report);
    if !before.is_settled {
        mover.settle();
    }
    step(&mut mover);
    let result = mover.finish();
    if result.is_err() {
        *state = before;
        report.clear();
    }
    result
}

/// Takes a step with the game's `movement`, or else with the built-in mode.
#[inline]
pub(super) fn advance(
    mover: &mut Mover,
    movement: Option<&dyn Movement>,
    intent: &Intent,
    dt: f32,
) {
    let start = mover.begin_step(dt);
    let (mut intent, mut left) = (*intent, dt);
    while left > 0.0 && !mover.has_failed() {
        // A substep ends where a timed move does, so that walking takes over at the same moment.
        let span = math::min(mover.moves().time_left().unwrap_or(left), left);
        let substep = if span < LONGEST_SUBSTEP {
            span
        } else {
            span / ((span / LONGEST_SUBSTEP) as u32 + 1) as f32
        };
        let (root_motion, has_ended) = mover.moves().advance(substep, left);
        mover.substep(substep, root_motion, |mover| match movement {
            Some(movement) => movement.tick(mover, &intent, substep),
            None => modes::run(mover.mode(), mover, &intent, substep),
        });
        if has_ended {
            mover.report_event(CharacterEvent::MoveEnded);
        }
        (intent, left) = (intent.without_presses(), left - substep);
    }
    mover.end_step(start);
}
