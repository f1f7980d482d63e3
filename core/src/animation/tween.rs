//! Progress as a function of time.

use core::ops::{Add, Mul, Sub};

use super::{Easing, Path, PathPoint, time};
use crate::error::{Error, Result};
use crate::math::{self, Pose};

/// What a tween does at the end of a lap, which is one trip from one end to the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Repeat {
    /// It finishes.
    #[default]
    Once,
    /// It jumps to the start and goes again.
    Loop,
    /// It goes back the way it came, as if time ran backward.
    #[doc(alias = "yoyo")]
    PingPong,
}

/// The timing of a [`Tween`], in seconds. By default: one second, once, at a steady pace.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct TweenConfig {
    /// The wait before the first lap.
    pub delay: f64,
    /// The time that a lap takes. It may be 0 for a tween that plays [`Repeat::Once`].
    pub duration: f64,
    /// The wait between laps, such as a lift's at each floor.
    pub rest: f64,
    /// How progress follows time within a lap.
    pub easing: Easing,
    /// What happens after a lap.
    pub repeat: Repeat,
    /// How many laps a loop or a ping-pong makes (there and back is two); `None` for no end.
    pub laps: Option<u32>,
}

impl Default for TweenConfig {
    fn default() -> Self {
        Self::new(1.0)
    }
}

impl TweenConfig {
    /// One lap of `duration` at a steady pace.
    pub const fn new(duration: f64) -> Self {
        let (easing, repeat) = (Easing::Linear, Repeat::Once);
        Self { delay: 0.0, duration, rest: 0.0, easing, repeat, laps: None }
    }

    setters! {
        with_delay => delay: f64,
        with_duration => duration: f64,
        with_rest => rest: f64,
        with_easing => easing: Easing,
        with_repeat => repeat: Repeat,
        with_laps => laps: Option<u32>,
    }

    fn lap_count(&self) -> Option<f64> {
        if self.repeat == Repeat::Once { Some(1.0) } else { self.laps.map(f64::from) }
    }
}

/// What happened during one [`Tween::advance`], however long it was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TweenEvents {
    /// The delay ran out and the first lap began.
    pub started: bool,
    /// How many ends of laps were passed.
    pub laps: u64,
    /// The tween reached its end or, at a negative speed, time 0.
    pub finished: bool,
}

/// A clock that runs through a [`TweenConfig`]. Plain data: to save or roll it back, copy it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tween {
    config: TweenConfig,
    time: f64,
    speed: f32,
    paused: bool,
    /// Whether it has been advanced. In a tween of zero duration, `time` stays 0 and cannot tell.
    pub(super) begun: bool,
}

impl Default for Tween {
    fn default() -> Self {
        Self { config: TweenConfig::default(), time: 0.0, speed: 1.0, paused: false, begun: false }
    }
}

impl Tween {
    /// A tween at time 0, running at speed 1.
    pub fn new(config: TweenConfig) -> Result<Self> {
        time::span("delay", config.delay)?;
        time::span("rest", config.rest)?;
        if config.repeat == Repeat::Once {
            time::span("duration", config.duration)?;
        } else {
            time::duration("duration", config.duration)?;
        }
        if config.laps == Some(0) {
            return Err(Error::OutOfRange { field: "laps", value: 0.0, expected: "at least 1" });
        }
        Ok(Self { config, ..Self::default() })
    }

    /// The timing.
    pub fn config(&self) -> &TweenConfig {
        &self.config
    }

    /// Moves the clock on by `dt` times the speed, unless it is paused.
    pub fn advance(&mut self, dt: f32) -> Result<TweenEvents> {
        let step = time::scaled(dt, self.speed)?;
        if self.paused || step == 0.0 {
            return Ok(TweenEvents::default());
        }
        let before = *self;
        self.time = self.clamped(self.time + step);
        self.begun = step > 0.0 || self.time > 0.0;
        Ok(TweenEvents {
            started: self.has_started() && !before.has_started(),
            laps: self.laps_done().abs_diff(before.laps_done()),
            finished: self.is_finished() && !before.is_finished(),
        })
    }

    /// Sets the clock, delay included, without events. A time past the end is the end.
    pub fn seek(&mut self, time: f64) -> Result<()> {
        self.time = self.clamped(time::moment("time", time)?);
        self.begun = time > 0.0;
        Ok(())
    }

    /// The time on the clock, delay included.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// The time at which the last lap ends, if there is a last lap.
    pub fn end_time(&self) -> Option<f64> {
        let TweenConfig { delay, duration, rest, .. } = self.config;
        self.config.lap_count().map(|laps| delay + laps * duration + (laps - 1.0) * rest)
    }

    /// How many seconds the clock moves in one.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// Sets the speed, up to a million either way. A negative speed plays backward.
    pub fn set_speed(&mut self, speed: f32) -> Result<()> {
        self.speed = time::speed(speed)?;
        Ok(())
    }

    /// Whether the clock is stopped.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Stops or restarts the clock.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Whether the clock is at the end or, at a negative speed, at time 0.
    pub fn is_finished(&self) -> bool {
        if self.speed < 0.0 { !self.begun } else { self.is_at_end() }
    }

    /// The eased progress: 0 at the start of the way and 1 at its end.
    pub fn progress(&self) -> f32 {
        let (lap, fraction) = self.place();
        let returning = self.config.repeat == Repeat::PingPong && libm::fmod(lap, 2.0) == 1.0;
        self.config.easing.apply(if returning { 1.0 - fraction } else { fraction } as f32)
    }

    /// The value between `from` and `to` now, for numbers, vectors and colours.
    #[doc(alias = "lerp")]
    pub fn mix<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>>(
        &self,
        from: T,
        to: T,
    ) -> T {
        let progress = self.progress();
        if progress == 1.0 { to } else { from + (to - from) * progress }
    }

    /// The pose between `from` and `to` now. It turns the short way round.
    pub fn between(&self, from: Pose, to: Pose) -> Result<Pose> {
        let (from, to, progress) = (from.checked()?, to.checked()?, self.progress());
        Ok(if progress == 1.0 { to } else { from.interpolate(to, progress) })
    }

    /// The place on `path` now. An easing that overshoots an open path goes straight on.
    pub fn along(&self, path: &Path) -> PathPoint {
        let progress = self.progress();
        let mut point = path.at_fraction(progress);
        let excess = progress - math::clamp(progress, 0.0, 1.0);
        if excess != 0.0 && !path.is_closed() {
            point.position += point.tangent * (excess * path.length());
        }
        point
    }

    fn clamped(&self, time: f64) -> f64 {
        match self.end_time() {
            Some(end) if time > end => end,
            _ if time > 0.0 => time,
            _ => 0.0,
        }
    }

    fn is_at_end(&self) -> bool {
        self.begun && self.end_time() == Some(self.time)
    }

    fn has_started(&self) -> bool {
        self.time > self.config.delay || self.is_at_end()
    }

    fn laps_done(&self) -> u64 {
        let (lap, fraction) = self.place();
        (lap as u64).saturating_add(u64::from(fraction == 1.0))
    }

    /// The lap, from 0, and the fraction of its duration that has passed.
    fn place(&self) -> (f64, f64) {
        let TweenConfig { delay, duration, rest, .. } = self.config;
        let last = self.config.lap_count().map_or(f64::MAX, |laps| laps - 1.0);
        if self.is_at_end() {
            return (last, 1.0);
        }
        if !self.has_started() {
            return (0.0, 0.0);
        }
        let (running, period) = (self.time - delay, duration + rest);
        let within = libm::fmod(running, period);
        let lap = libm::round((running - within) / period);
        // Rounding can put the last instant before the end in the lap after it.
        if lap > last {
            (last, 1.0)
        } else {
            (lap, if within < duration { within / duration } else { 1.0 })
        }
    }
}
