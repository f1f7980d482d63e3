//! The fixed-step clock
//!
//! Each frame, run as many ticks as `fwk_clock_advance` says. Then draw `alpha` of the way from
//! the last tick but one to the last.

use footwork::Clock;
use safer_ffi::{derive_ReprC, ffi_export};

use crate::FwkStatus;
use crate::boundary::{Out, call, growable, pool, size_of_struct};

/// Names a clock.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FwkClockId {
    /// Opaque.
    pub bits: u64,
}

/// Creates a clock that ticks `hz` times a second, from 1 to 10,000.
#[ffi_export]
pub fn fwk_clock_create(hz: f32, clock: Out<'_, FwkClockId>) -> FwkStatus {
    call(|| {
        clock.required("clock")?.write(CLOCKS.insert(Clock::new(hz)?)?);
        Ok(())
    })
}

/// Destroys a clock.
#[ffi_export]
pub fn fwk_clock_destroy(clock: FwkClockId) -> FwkStatus {
    call(|| CLOCKS.remove(clock))
}

/// Sets the most seconds that one frame can count for: 0.25 by default, and 60 at most. The rest
/// of a longer frame is dropped, so a pause ends in no burst of ticks.
#[ffi_export]
pub fn fwk_clock_set_max_catch_up(clock: FwkClockId, seconds: f32) -> FwkStatus {
    call(|| {
        let mut clock = CLOCKS.write(clock)?;
        *clock = clock.with_max_catch_up(seconds)?;
        Ok(())
    })
}

/// Adds a frame of `dt` seconds, and says how many ticks are due.
#[ffi_export]
pub fn fwk_clock_advance(clock: FwkClockId, dt: f32, ticks: Out<'_, u32>) -> FwkStatus {
    call(|| {
        ticks.required("ticks")?.write(CLOCKS.write(clock)?.advance(dt)?);
        Ok(())
    })
}

/// Goes back to the start, and keeps the rate.
#[ffi_export]
pub fn fwk_clock_reset(clock: FwkClockId) -> FwkStatus {
    call(|| CLOCKS.write(clock).map(|mut clock| clock.reset()))
}

/// What a clock shows.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FwkClockInfo {
    /// The size of this struct.
    pub struct_size: u32,
    /// How far time has gone toward the next tick, from 0 to 1.
    pub alpha: f32,
    /// The seconds in a tick: the `dt` for each step.
    pub tick_length: f32,
    /// How many ticks have been due since the start.
    pub ticks: u64,
}

/// Reads a clock.
#[ffi_export]
pub fn fwk_clock_get_info(clock: FwkClockId, info: Out<'_, FwkClockInfo>, size: u32) -> FwkStatus {
    call(|| {
        let clock = CLOCKS.read(clock)?;
        info.growable("info", size)?.write(FwkClockInfo {
            struct_size: size_of_struct::<FwkClockInfo>(),
            alpha: clock.alpha(),
            tick_length: clock.tick_length(),
            ticks: clock.ticks(),
        });
        Ok(())
    })
}

pool!(CLOCKS, "clock", FwkClockId => Clock);
growable!(FwkClockInfo);
