//! Checks on times and speeds. Times are `f64`, so that they stay fine-grained for years.

use crate::error::{Error, Result, check};

const MAX_SPAN: f64 = 1e9;
const MIN_DURATION: f64 = 1e-6;
const MAX_SPEED: f32 = 1e6;

fn within(field: &'static str, value: f64, holds: bool, expected: &'static str) -> Result<f64> {
    if !value.is_finite() {
        Err(Error::NotFinite { field })
    } else if holds {
        Ok(value)
    } else {
        Err(Error::OutOfRange { field, value: value as f32, expected })
    }
}

/// A moment on a timeline, however late.
pub(crate) fn moment(field: &'static str, value: f64) -> Result<f64> {
    within(field, value, value >= 0.0, "at least 0")
}

/// A stretch of time that may be empty.
pub(crate) fn span(field: &'static str, value: f64) -> Result<f64> {
    within(field, value, (0.0..=MAX_SPAN).contains(&value), "between 0 and 1e9")
}

/// A stretch of time that can be divided by.
pub(crate) fn duration(field: &'static str, value: f64) -> Result<f64> {
    within(field, value, (MIN_DURATION..=MAX_SPAN).contains(&value), "between 1e-6 and 1e9")
}

/// A speed in either direction.
pub(crate) fn speed(value: f32) -> Result<f32> {
    check::that("speed", value, value.abs() <= MAX_SPEED, "at most 1e6 in size")
}

/// The time that passes in `dt` at `speed`. The product of two `f32` is exact in an `f64`.
pub(crate) fn scaled(dt: f32, speed: f32) -> Result<f64> {
    Ok(f64::from(check::non_negative("dt", dt)?) * f64::from(speed))
}
