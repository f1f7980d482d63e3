//! A plan acted out on a board.

use core::iter::FusedIterator;
use core::ops::Range;

use super::timeline::{NANOS_PER_SECOND, Timeline};
use super::{Board, Move, Part, Phase, Plan, PlaybackConfig, Position};
use crate::animation::time;
use crate::error::{Error, Result, check};
use crate::math::Pose;

/// Something that happened during a [`Playback::advance`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlaybackEvent {
    /// A disc left its stack.
    Lifted(Move),
    /// A disc came down on its new stack.
    Landed(Move),
    /// The discs reached the goal.
    Solved,
    /// The discs jumped back to the start, for another lap.
    Restarted,
}

/// A [`Plan`] acted out on a [`Board`]. Poses depend on the time alone, which is kept to the
/// nanosecond however long the plan is.
#[derive(Clone, Debug)]
pub struct Playback {
    board: Board,
    plan: Plan,
    /// What counts as solved. A game's plan is only the moves that are waiting to be shown.
    goal: Position,
    config: PlaybackConfig,
    timeline: Timeline,
    /// Nanoseconds into the current lap.
    time: u128,
    /// The part of a nanosecond that the last frame left over.
    leftover: f64,
    speed: f32,
    paused: bool,
    /// The time that a single step still has to run.
    stepping: Option<u128>,
    /// The numbers of the events of the last advance.
    events: Range<u128>,
    landed: u64,
    position: Position,
    phase: Phase,
}

impl Playback {
    /// A playback at time 0, running at speed 1. The plan must have the board's pegs and discs.
    pub fn new(board: Board, plan: Plan, config: PlaybackConfig) -> Result<Self> {
        plan.start().check_size("plan", board.config().pegs, board.config().discs)?;
        let mut playback = Self {
            timeline: Timeline::new(&config, plan.len())?,
            goal: *plan.goal(),
            position: *plan.start(),
            board,
            plan,
            config,
            time: 0,
            leftover: 0.0,
            speed: 1.0,
            paused: false,
            stepping: None,
            events: 0..0,
            landed: 0,
            phase: Phase::Resting,
        };
        playback.show(0);
        Ok(playback)
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Moves the board, with its pegs and discs.
    pub fn set_pose(&mut self, pose: Pose) -> Result<()> {
        self.board.set_pose(pose)
    }

    /// The plan that is being shown.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The timing.
    pub fn config(&self) -> &PlaybackConfig {
        &self.config
    }

    /// Moves the clock on by `dt` times the speed, unless it is paused, and returns what happened.
    pub fn advance(&mut self, dt: f32) -> Result<PlaybackEvents<'_>> {
        let nanos = time::scaled(dt, self.speed)? * NANOS_PER_SECOND + self.leftover;
        self.events = 0..0;
        if !self.paused {
            self.leftover = nanos - libm::floor(nanos);
            let passed = self.spend(nanos as u128);
            let (laps, time) = self.timeline.split(self.time + passed);
            let mut last = laps * self.timeline.events_per_lap() + self.timeline.events_by(time);
            if time >= self.timeline.end() && *self.plan.goal() != self.goal {
                last -= 1;
            }
            self.events = self.timeline.events_by(self.time)..last;
            self.show(time);
        }
        Ok(self.events())
    }

    /// Everything that happened during the last [`advance`](Self::advance), in order.
    pub fn events(&self) -> PlaybackEvents<'_> {
        PlaybackEvents { playback: self, numbers: self.events.clone() }
    }

    /// The pose of a part now.
    pub fn pose(&self, part: Part) -> Result<Pose> {
        match self.phase {
            Phase::Traveling { step, share } if part == Part::Disc(step.disc) => {
                Ok(self.board.travel(&self.position, step, self.config.easing.apply(share)))
            }
            _ => self.board.pose(part, &self.position),
        }
    }

    /// Where the discs are. One that is in the air counts as on the peg that it left.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How many moves have landed in this lap.
    pub fn move_count(&self) -> u64 {
        self.landed
    }

    /// The move that is under way, if any.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Whether the last move has landed, and no other lap follows.
    pub fn is_finished(&self) -> bool {
        !self.timeline.loops() && self.landed == self.plan.len()
    }

    /// The seconds since this lap began, as nearly as an `f64` can say.
    pub fn time(&self) -> f64 {
        self.time as f64 / NANOS_PER_SECOND
    }

    /// Sets the clock, without events. A time past the last move is in a later lap, or the end.
    pub fn seek(&mut self, time: f64) -> Result<()> {
        self.jump(self.timeline.at_seconds(time::moment("time", time)?));
        Ok(())
    }

    /// Sets the clock to `offset` seconds after `count` moves have landed, without events. Unlike
    /// a time, this can name any instant of the longest plan.
    pub fn seek_move(&mut self, count: u64, offset: f64) -> Result<()> {
        let limit = self.plan.len();
        if count > limit {
            return Err(Error::TooMany { field: "moves", count, limit });
        }
        let offset = self.timeline.at_seconds(time::moment("offset", offset)?);
        self.jump(self.timeline.split(u128::from(count) * self.timeline.period() + offset).1);
        Ok(())
    }

    /// Plays until one more disc has landed, then pauses. Each call adds a move.
    pub fn step(&mut self) {
        let planned = self.time + self.stepping.unwrap_or(0);
        self.stepping = Some(self.timeline.next_landing(planned) - self.time);
        self.paused = false;
    }

    /// Goes back to the start of the move under way, or else of the one before, and pauses.
    pub fn step_back(&mut self) {
        let is_flying = matches!(self.phase, Phase::Traveling { .. });
        let count = self.landed.saturating_sub(u64::from(!is_flying));
        self.jump(u128::from(count) * self.timeline.period());
        self.paused = true;
    }

    /// How many seconds the clock moves in one.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// Sets the speed, from 0 to a million.
    pub fn set_speed(&mut self, speed: f32) -> Result<()> {
        self.speed = time::speed(check::that("speed", speed, speed >= 0.0, "at least 0")?)?;
        Ok(())
    }

    /// Whether the clock is stopped.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Stops or restarts the clock. Either ends a single step.
    pub fn set_paused(&mut self, paused: bool) {
        (self.paused, self.stepping) = (paused, None);
    }

    pub(super) fn set_goal(&mut self, goal: Position) {
        self.goal = goal;
    }

    /// Starts on another plan for the same board.
    pub(super) fn load(&mut self, plan: Plan, looping: bool) {
        (self.timeline.moves, self.timeline.looping) = (plan.len(), looping);
        self.position = *plan.start();
        (self.plan, self.landed) = (plan, 0);
        self.jump(0);
    }

    /// Drops every move but the one in the air.
    pub(super) fn cut(&mut self) {
        let (phase, time) = (self.phase, self.time % self.timeline.period());
        self.load(Plan::staying(self.position), false);
        if let Phase::Traveling { step, .. } = phase {
            self.push(step);
            self.show(time);
        }
    }

    /// Shows `step` after the moves that are still to be shown.
    pub(super) fn push(&mut self, step: Move) {
        if self.is_finished() {
            self.load(Plan::staying(self.position), false);
        }
        self.plan.push(step);
        self.timeline.moves += 1;
        self.show(self.time);
    }

    /// How much of `wanted` a single step lets pass.
    fn spend(&mut self, wanted: u128) -> u128 {
        match self.stepping {
            Some(left) if left <= wanted => {
                self.set_paused(true);
                left
            }
            _ => {
                self.stepping = self.stepping.map(|left| left - wanted);
                wanted
            }
        }
    }

    fn jump(&mut self, time: u128) {
        self.paused |= self.stepping.take().is_some();
        (self.leftover, self.events) = (0.0, 0..0);
        self.show(time);
    }

    fn show(&mut self, time: u128) {
        let timeline = self.timeline;
        let (index, within) =
            (time.min(timeline.end()) / timeline.period(), time % timeline.period());
        let landed = if timeline.has_jumped_back(time) { 0 } else { index as u64 };
        if landed != self.landed {
            self.position = self.plan.position_after(landed).unwrap_or(self.position);
        }
        let fraction =
            |part: u128, whole: u128| (part as u64 as f64 / whole.max(1) as u64 as f64) as f32;
        self.phase = match self.plan.get(index as u64) {
            None => Phase::Resting,
            Some(step) if within > timeline.wait => {
                Phase::Traveling { step, share: fraction(within - timeline.wait, timeline.travel) }
            }
            Some(step) => Phase::Waiting { step, share: fraction(within, timeline.wait) },
        };
        (self.time, self.landed) = (time, landed);
    }
}

/// The events of one [`Playback::advance`], worked out one at a time. Skipping ahead costs nothing.
#[derive(Clone, Debug)]
pub struct PlaybackEvents<'a> {
    playback: &'a Playback,
    numbers: Range<u128>,
}

impl Iterator for PlaybackEvents<'_> {
    type Item = PlaybackEvent;

    fn next(&mut self) -> Option<PlaybackEvent> {
        self.nth(0)
    }

    fn nth(&mut self, n: usize) -> Option<PlaybackEvent> {
        let number = self.numbers.nth(n)? % self.playback.timeline.events_per_lap();
        Some(match (self.playback.plan.get((number / 2) as u64), number % 2) {
            (Some(step), 0) => PlaybackEvent::Lifted(step),
            (Some(step), _) => PlaybackEvent::Landed(step),
            (None, 0) => PlaybackEvent::Solved,
            (None, _) => PlaybackEvent::Restarted,
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.numbers.size_hint()
    }
}

impl FusedIterator for PlaybackEvents<'_> {}
