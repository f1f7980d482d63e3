//! A scenario's time.

use std::time::Duration;

use anyhow::{Result, ensure};
use serde::Deserialize;

/// The most ticks that a scenario may last.
pub const MAX_TICKS: u64 = 10_000_000;

/// Refuses an `input` list whose entries last too long in all.
pub fn check_ticks(entries: impl IntoIterator<Item = u32>) -> Result<()> {
    let total: u64 = entries.into_iter().map(u64::from).sum();
    ensure!(total <= MAX_TICKS, "input: too many ticks: {total}, and the limit is {MAX_TICKS}");
    Ok(())
}

/// A scenario's `hz`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct TickRate(f64);

impl TryFrom<f64> for TickRate {
    type Error = anyhow::Error;

    fn try_from(hz: f64) -> Result<Self> {
        ensure!((1.0..=1e5).contains(&hz), "is {hz:?}, but must be between 1 and 100000");
        Ok(Self(hz))
    }
}

impl TickRate {
    /// Ticks a second.
    pub fn hz(self) -> f64 {
        self.0
    }

    /// The length of a tick.
    pub fn timestep(self) -> Duration {
        Duration::from_secs_f64(1.0 / self.0)
    }

    /// The length of a tick as Bevy's clock, which counts nanoseconds, reports it. Every front
    /// steps by this.
    pub fn dt(self) -> f32 {
        self.timestep().as_secs_f32()
    }

    /// The time at the end of a tick. Ticks count from 1.
    pub fn time(self, tick: u32) -> f64 {
        f64::from(tick) / self.0
    }
}
