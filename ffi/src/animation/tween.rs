//! Tweens
//!
//! A tween is a clock that turns time into progress. Progress then picks a pose between two others,
//! or a place on a path. The pose depends on the time alone, never on the frames that led to it.

use footwork::animation::{Repeat, Tween, TweenConfig};
use safer_ffi::{derive_ReprC, ffi_export};

use super::easing::read_easing;
use super::path::PATHS;
use crate::boundary::{In, Out, Raw, call, growable, pool, size_of_struct};
use crate::{FwkEasing, FwkPathId, FwkPathPoint, FwkPose, FwkStatus};

/// Names a tween.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FwkTweenId {
    /// Opaque.
    pub bits: u64,
}

pool!(TWEENS, "tween", FwkTweenId => Tween);

/// What a tween does at the end of a lap, which is one trip from one end to the other.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FwkRepeat {
    /// It finishes.
    Once = 0,
    /// It jumps to the start and goes again.
    Loop = 1,
    /// It goes back the way it came.
    PingPong = 2,
}

/// The timing of a tween.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkTweenConfig {
    /// The size of this struct.
    pub struct_size: u32,
    /// How progress follows time within a lap.
    pub easing: Raw<FwkEasing>,
    /// What happens after a lap.
    pub repeat: Raw<FwkRepeat>,
    /// How many laps a loop or a ping-pong makes (there and back is two); 0 for no end.
    pub laps: u32,
    /// The wait before the first lap.
    pub delay: f64,
    /// The time that a lap takes.
    pub duration: f64,
    /// The wait between laps.
    pub rest: f64,
}

growable!(FwkTweenConfig);

impl Default for FwkTweenConfig {
    fn default() -> Self {
        let TweenConfig { delay, duration, rest, .. } = TweenConfig::default();
        let (easing, repeat) = (FwkEasing::Linear.into(), FwkRepeat::Once.into());
        Self {
            struct_size: size_of_struct::<Self>(),
            easing,
            repeat,
            laps: 0,
            delay,
            duration,
            rest,
        }
    }
}

/// What happened during one `fwk_tween_advance`, however long it was.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FwkTweenEvents {
    /// The size of this struct.
    pub struct_size: u32,
    /// The delay ran out and the first lap began.
    pub started: bool,
    /// The tween reached its end or, at a negative speed, time 0.
    pub finished: bool,
    /// How many ends of laps were passed.
    pub laps: u64,
}

growable!(FwkTweenEvents);

/// Where a tween is.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FwkTweenInfo {
    /// The size of this struct.
    pub struct_size: u32,
    /// The eased progress: 0 at the start of the way and 1 at its end.
    pub progress: f32,
    /// How many seconds the clock moves in one.
    pub speed: f32,
    /// Whether the clock is stopped.
    pub paused: bool,
    /// Whether the clock is at the end or, at a negative speed, at time 0.
    pub finished: bool,
    /// The time on the clock, delay included.
    pub time: f64,
}

growable!(FwkTweenInfo);

/// Fills in the defaults: one second, once, at a steady pace.
#[ffi_export]
pub fn fwk_tween_config_init(config: Out<'_, FwkTweenConfig>, size: u32) -> FwkStatus {
    call(|| config.init("config", size))
}

/// Creates a tween at time 0, running at speed 1.
#[ffi_export]
pub fn fwk_tween_create(config: In<'_, FwkTweenConfig>, tween: Out<'_, FwkTweenId>) -> FwkStatus {
    call(|| {
        let (config, id) = (config.read_or_default("config")?, tween.required("tween")?);
        let config = TweenConfig::new(config.duration)
            .with_delay(config.delay)
            .with_rest(config.rest)
            .with_easing(read_easing(config.easing)?)
            .with_laps(Some(config.laps).filter(|&laps| laps > 0))
            .with_repeat(match config.repeat.get("repeat")? {
                FwkRepeat::Once => Repeat::Once,
                FwkRepeat::Loop => Repeat::Loop,
                FwkRepeat::PingPong => Repeat::PingPong,
            });
        id.write(TWEENS.insert(Tween::new(config)?)?);
        Ok(())
    })
}

/// Destroys a tween.
#[ffi_export]
pub fn fwk_tween_destroy(tween: FwkTweenId) -> FwkStatus {
    call(|| TWEENS.remove(tween))
}

/// Moves the clock on by `dt` times the speed, unless it is paused. `events` may be NULL.
#[ffi_export]
pub fn fwk_tween_advance(
    tween: FwkTweenId,
    dt: f32,
    events: Out<'_, FwkTweenEvents>,
    size: u32,
) -> FwkStatus {
    call(|| {
        let place = (!events.is_null()).then(|| events.growable("events", size)).transpose()?;
        let events = TWEENS.write(tween)?.advance(dt)?;
        if let Some(place) = place {
            let (started, finished, laps) = (events.started, events.finished, events.laps);
            place.write(FwkTweenEvents { struct_size: size, started, finished, laps });
        }
        Ok(())
    })
}

/// Sets the clock, delay included, without events. A time past the end is the end.
#[ffi_export]
pub fn fwk_tween_seek(tween: FwkTweenId, time: f64) -> FwkStatus {
    call(|| Ok(TWEENS.write(tween)?.seek(time)?))
}

/// Sets the speed, up to a million either way. A negative speed plays backward.
#[ffi_export]
pub fn fwk_tween_set_speed(tween: FwkTweenId, speed: f32) -> FwkStatus {
    call(|| Ok(TWEENS.write(tween)?.set_speed(speed)?))
}

/// Stops or restarts the clock.
#[ffi_export]
pub fn fwk_tween_set_paused(tween: FwkTweenId, paused: Raw<bool>) -> FwkStatus {
    call(|| {
        TWEENS.write(tween)?.set_paused(paused.get("paused")?);
        Ok(())
    })
}

/// Where a tween is.
#[ffi_export]
pub fn fwk_tween_get_info(tween: FwkTweenId, info: Out<'_, FwkTweenInfo>, size: u32) -> FwkStatus {
    call(|| {
        let tween = TWEENS.read(tween)?;
        info.growable("info", size)?.write(FwkTweenInfo {
            struct_size: size,
            progress: tween.progress(),
            speed: tween.speed(),
            paused: tween.is_paused(),
            finished: tween.is_finished(),
            time: tween.time(),
        });
        Ok(())
    })
}

/// The pose between `from` and `to` now. It turns the short way round.
#[ffi_export]
pub fn fwk_tween_between(
    tween: FwkTweenId,
    from: FwkPose,
    to: FwkPose,
    pose: Out<'_, FwkPose>,
) -> FwkStatus {
    call(|| {
        pose.required("pose")?.write(TWEENS.read(tween)?.between(from.into(), to.into())?.into());
        Ok(())
    })
}

/// The place on `path` now. An easing that overshoots an open path goes straight on.
#[ffi_export]
pub fn fwk_tween_along(
    tween: FwkTweenId,
    path: FwkPathId,
    point: Out<'_, FwkPathPoint>,
) -> FwkStatus {
    call(|| {
        point.required("point")?.write(TWEENS.read(tween)?.along(&*PATHS.read(path)?).into());
        Ok(())
    })
}
