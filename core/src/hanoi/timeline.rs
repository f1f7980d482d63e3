//! When each move of a plan happens.
//!
//! A tower of 64 discs takes 9e18 s, where an `f64` cannot tell one quarter of an hour from the
//! next. So time is counted in whole nanoseconds, in a `u128`.

use super::Move;
use crate::animation::{Easing, time};
use crate::error::Result;

pub(super) const NANOS_PER_SECOND: f64 = 1e9;

/// The timing of a [`Playback`](super::Playback), in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct PlaybackConfig {
    /// How long each move waits before its disc lifts.
    pub wait: f64,
    /// How long a disc travels.
    pub travel: f64,
    /// How long the discs rest at the goal, and again at the start, between two laps of a loop.
    pub rest: f64,
    /// How the distance along a move's path follows time. Overshoot is cut off.
    pub easing: Easing,
    /// Whether the plan starts again after its last move.
    pub looping: bool,
}

impl Default for PlaybackConfig {
    fn default() -> Self {
        Self { wait: 0.01, travel: 0.5, rest: 0.5, easing: Easing::QuadInOut, looping: true }
    }
}

impl PlaybackConfig {
    setters! {
        with_wait => wait: f64,
        with_travel => travel: f64,
        with_rest => rest: f64,
        with_easing => easing: Easing,
        with_looping => looping: bool,
    }
}

/// What a [`Playback`](super::Playback) is showing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Phase {
    /// No move is under way: the plan is over, or between two laps.
    #[default]
    Resting,
    /// A disc is about to lift.
    #[non_exhaustive]
    Waiting {
        /// The move that comes next.
        step: Move,
        /// How much of the wait has passed, from 0 to 1.
        share: f32,
    },
    /// A disc is in the air.
    #[non_exhaustive]
    Traveling {
        /// The move that it is making.
        step: Move,
        /// How much of the travel time has passed, from 0 to 1.
        share: f32,
    },
}

/// One lap of a plan. Its events are numbered: a lift and a landing for each move, the solution,
/// and the jump back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Timeline {
    pub(super) wait: u128,
    pub(super) travel: u128,
    rest: u128,
    pub(super) moves: u64,
    pub(super) looping: bool,
}

impl Timeline {
    pub(super) fn new(config: &PlaybackConfig, moves: u64) -> Result<Self> {
        Ok(Self {
            wait: nanos(time::span("wait", config.wait)?),
            travel: nanos(time::duration("travel", config.travel)?),
            rest: nanos(time::span("rest", config.rest)?),
            moves,
            looping: config.looping,
        })
    }

    pub(super) fn loops(&self) -> bool {
        self.looping && self.moves > 0
    }

    /// The time from the start of one move to the start of the next.
    pub(super) fn period(&self) -> u128 {
        self.wait + self.travel
    }

    /// When the last disc lands.
    pub(super) fn end(&self) -> u128 {
        self.period() * u128::from(self.moves)
    }

    pub(super) fn lap(&self) -> u128 {
        self.end() + 2 * self.rest
    }

    pub(super) fn has_jumped_back(&self, time: u128) -> bool {
        self.loops() && time >= self.end() + self.rest
    }

    /// How many whole laps come before `time`, and the time within the lap after those.
    pub(super) fn split(&self, time: u128) -> (u128, u128) {
        if self.loops() {
            (time / self.lap(), time % self.lap())
        } else {
            (0, time.min(self.end()))
        }
    }

    /// The time within a lap that is exactly `seconds` from the start of the first.
    pub(super) fn at_seconds(&self, mut seconds: f64) -> u128 {
        // Halving a number this large is exact, and doubling is exact in whole nanoseconds.
        let mut doublings = 0;
        while seconds > 1e28 {
            (seconds, doublings) = (0.5 * seconds, doublings + 1);
        }
        (0..doublings).fold(self.split(nanos(seconds)).1, |time, _| self.split(2 * time).1)
    }

    /// The first time after `time` at which a disc lands.
    pub(super) fn next_landing(&self, time: u128) -> u128 {
        let within = self.split(time).1;
        if within < self.end() {
            time - within % self.period() + self.period()
        } else if self.loops() {
            time - within + self.lap() + self.period()
        } else {
            time
        }
    }

    pub(super) fn events_per_lap(&self) -> u128 {
        2 * u128::from(self.moves) + 2
    }

    /// How many events have happened by `time` within a lap.
    pub(super) fn events_by(&self, time: u128) -> u128 {
        if time < self.end() {
            2 * (time / self.period()) + u128::from(time % self.period() > self.wait)
        } else {
            self.events_per_lap() - u128::from(!self.has_jumped_back(time))
        }
    }
}

/// Whole seconds are converted apart from the fraction, so that neither is rounded by the other.
fn nanos(seconds: f64) -> u128 {
    let whole = libm::floor(seconds);
    let fraction = libm::round((seconds - whole) * NANOS_PER_SECOND);
    whole as u128 * NANOS_PER_SECOND as u128 + fraction as u128
}
