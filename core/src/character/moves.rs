//! Moves as data: root motion for one step, and timed moves over many.

use glam::Vec3;

use super::Character;
use crate::animation::Easing;
use crate::error::{Result, check};
use crate::math;

/// An exact displacement, with collision. It is relative to the platform underfoot, follows slopes
/// and stairs, and leaves no velocity behind.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct RootMotion {
    /// How far, in the world's axes. An upward part leaves the ground.
    pub displacement: Vec3,
    /// Whether it adds to walking or flying. By default it replaces them, and stops the character.
    pub additive: bool,
    /// Whether the character still falls and jumps, as it does by default.
    pub gravity: bool,
}

impl RootMotion {
    /// A displacement that replaces walking, under gravity.
    pub const fn new(displacement: Vec3) -> Self {
        Self { displacement, additive: false, gravity: true }
    }

    setters! {
        with_displacement => displacement: Vec3,
        with_additive => additive: bool,
        with_gravity => gravity: bool,
    }

    /// Both at once. Walking and gravity go on only if both allow it.
    fn plus(self, other: Self) -> Self {
        Self {
            displacement: self.displacement + other.displacement,
            additive: self.additive && other.additive,
            gravity: self.gravity && other.gravity,
        }
    }
}

/// Root motion that is spread over a time, and covers the same distance at any tick rate.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[doc(alias("dash", "dodge", "knock-back"))]
pub struct TimedMove {
    /// The whole displacement, and how it combines with walking and gravity.
    pub motion: RootMotion,
    /// In seconds: above 0, and at most [`MAX_DURATION`](Self::MAX_DURATION).
    pub duration: f32,
    /// How the distance follows the time.
    pub easing: Easing,
}

impl TimedMove {
    /// The longest duration, in seconds. Past it, the clock's rounding would show.
    pub const MAX_DURATION: f32 = 60.0;

    /// `motion` at a steady pace over `duration` seconds.
    pub const fn new(motion: RootMotion, duration: f32) -> Self {
        Self { motion, duration, easing: Easing::Linear }
    }

    setters! { with_easing => easing: Easing }

    fn validate(&self) -> Result<()> {
        check::point("displacement", self.motion.displacement)?;
        let holds = self.duration > 0.0 && self.duration <= Self::MAX_DURATION;
        check::that("duration", self.duration, holds, "above 0 and at most 60 seconds").map(drop)
    }
}

/// A timed move that is under way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct RunningMove {
    pub(super) plan: TimedMove,
    pub(super) time_left: f32,
}

impl RunningMove {
    fn progress(&self) -> f32 {
        1.0 - self.time_left / self.plan.duration
    }
}

/// The moves that a character has yet to make.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Moves {
    pub(super) root_motion: Option<RootMotion>,
    pub(super) timed: Option<RunningMove>,
}

/// A move with less than this fraction of a substep left ends now, so that one of a whole number
/// of ticks lasts that many despite rounding.
const LAST_SLIVER: f32 = 1e-3;

impl Moves {
    /// How long the timed move still lasts.
    #[inline]
    pub(super) fn time_left(&self) -> Option<f32> {
        self.timed.as_ref().map(|running| running.time_left)
    }

    /// Takes the motion of the next `dt` seconds, from a step that has `step_left` to go. Also
    /// returns whether that ends the timed move.
    #[inline]
    pub(super) fn advance(&mut self, dt: f32, step_left: f32) -> (Option<RootMotion>, bool) {
        if self.root_motion.is_none() && self.timed.is_none() {
            (None, false)
        } else {
            self.take(dt, step_left)
        }
    }

    fn take(&mut self, dt: f32, step_left: f32) -> (Option<RootMotion>, bool) {
        let mut motion = self.root_motion.take();
        if let Some(whole) = motion.filter(|_| dt < step_left) {
            let part = whole.displacement * (dt / step_left);
            self.root_motion = Some(whole.with_displacement(whole.displacement - part));
            motion = Some(whole.with_displacement(part));
        }
        let Some(running) = &mut self.timed else { return (motion, false) };
        let TimedMove { motion: whole, easing, .. } = running.plan;
        let covered = easing.apply(running.progress());
        let has_ended = running.time_left - dt <= LAST_SLIVER * dt;
        running.time_left = if has_ended { 0.0 } else { running.time_left - dt };
        let fraction = easing.apply(running.progress()) - covered;
        let part = whole.with_displacement(whole.displacement * fraction);
        if has_ended {
            self.timed = None;
        }
        (Some(motion.map_or(part, |motion| motion.plus(part))), has_ended)
    }

    pub(super) fn validate(&self) -> Result<()> {
        self.root_motion.map(|it| check::point("displacement", it.displacement)).transpose()?;
        let Some(RunningMove { plan, time_left }) = self.timed else { return Ok(()) };
        plan.validate()?;
        let holds = time_left > 0.0 && time_left <= plan.duration;
        check::that("time_left", time_left, holds, "above 0 and at most the duration").map(drop)
    }
}

impl Character {
    /// Gives the next step its root motion, in place of any that it has been given.
    pub fn set_root_motion(&mut self, motion: RootMotion) -> Result<()> {
        check::point("displacement", motion.displacement)?;
        self.state.moves.root_motion = Some(motion);
        Ok(())
    }

    /// The root motion that the next step has been given.
    pub fn root_motion(&self) -> Option<RootMotion> {
        self.state.moves.root_motion
    }

    /// Starts a timed move with the next step, in place of any that is under way. When its time is
    /// up, the step reports [`MoveEnded`](super::CharacterEvent::MoveEnded).
    pub fn start_move(&mut self, plan: TimedMove) -> Result<()> {
        plan.validate()?;
        self.state.moves.timed = Some(RunningMove { plan, time_left: plan.duration });
        Ok(())
    }

    /// The timed move that is under way, as it was started.
    pub fn timed_move(&self) -> Option<TimedMove> {
        self.state.moves.timed.map(|running| running.plan)
    }

    /// Ends the timed move where it is, with no event.
    pub fn cancel_move(&mut self) {
        self.state.moves.timed = None;
    }

    /// The fraction of its time that the timed move has used, if one is under way.
    pub fn move_progress(&self) -> Option<f32> {
        self.state.moves.timed.map(|running| math::max(running.progress(), 0.0))
    }
}
