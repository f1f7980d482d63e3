//! Turns frames of any length into ticks of one length.

use crate::error::{Result, check};
use crate::math;

/// A fixed-step clock. Each frame, run as many ticks as [`advance`](Self::advance) returns, then
/// draw [`alpha`](Self::alpha) of the way from the last tick but one to the last.
///
/// ```
/// let mut clock = footwork::Clock::new(64.0)?;
/// assert_eq!(clock.advance(2.5 / 64.0)?, 2);
/// assert_eq!(clock.alpha(), 0.5);
/// # Ok::<(), footwork::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("fixed timestep", "accumulator"))]
pub struct Clock {
    tick_length: f32,
    max_catch_up: f32,
    /// Wide enough that sums of `f32` frame times do not round.
    accumulator: f64,
    ticks: u64,
}

impl Default for Clock {
    /// 60 ticks a second.
    fn default() -> Self {
        Self { tick_length: 1.0 / 60.0, max_catch_up: 0.25, accumulator: 0.0, ticks: 0 }
    }
}

impl Clock {
    /// A clock that ticks `hz` times a second, from 1 to 10,000.
    pub fn new(hz: f32) -> Result<Self> {
        check::that("hz", hz, (1.0..=1e4).contains(&hz), "between 1 and 10000")?;
        Ok(Self { tick_length: 1.0 / hz, ..Self::default() })
    }

    /// Sets the most seconds that one frame can count for: 0.25 by default, and 60 at most.
    /// The rest of a longer frame is dropped, so a pause ends in no burst of ticks.
    pub fn with_max_catch_up(mut self, seconds: f32) -> Result<Self> {
        let holds = seconds > 0.0 && seconds <= 60.0;
        self.max_catch_up = check::that("max_catch_up", seconds, holds, "above 0 and at most 60")?;
        Ok(self)
    }

    /// Adds a frame of `dt` seconds, and returns how many ticks are due.
    pub fn advance(&mut self, dt: f32) -> Result<u32> {
        let limit = math::max(self.max_catch_up, self.tick_length);
        let accumulator =
            self.accumulator + f64::from(math::min(check::non_negative("dt", dt)?, limit));
        let tick_length = f64::from(self.tick_length);
        let due = (accumulator / tick_length) as u32;
        self.accumulator = accumulator - f64::from(due) * tick_length;
        self.ticks += u64::from(due);
        Ok(due)
    }

    /// How far time has gone toward the next tick, from 0 to 1.
    pub fn alpha(&self) -> f32 {
        math::clamp((self.accumulator / f64::from(self.tick_length)) as f32, 0.0, 1.0)
    }

    /// The seconds in a tick: the `dt` for each step.
    pub fn tick_length(&self) -> f32 {
        self.tick_length
    }

    /// How many ticks have been due since the start.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Goes back to the start, and keeps the rate.
    pub fn reset(&mut self) {
        self.accumulator = 0.0;
        self.ticks = 0;
    }
}
