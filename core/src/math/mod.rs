//! Poses and rotations that give the same bits on every target.
//!
//! glam's `Quat` operations and the standard library's trigonometry differ in their last bits
//! between targets and builds, so Footwork uses `Quat` only to carry results. A game that needs
//! the same bits everywhere can build what it passes in with these functions too.

mod pose;
pub mod quat;
mod shift;
mod space;

use core::f32::consts::{PI, TAU};

use glam::Vec3;
pub(crate) use libm::{atan2f as atan2, expm1f as exp_m1, sincosf as sin_cos};
pub use pose::Pose;
pub(crate) use shift::Shift;
pub use space::{Axes, HostSpace};

/// The largest coordinate, length or speed that any call accepts.
pub const MAX_COORDINATE: f32 = 1e9;

/// The smaller number, or `b` if either is NaN. Unlike `f32::min`, it is defined for ±0.
#[inline]
pub(crate) fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The larger number, or `b` if either is NaN. Unlike `f32::max`, it is defined for ±0.
#[inline]
pub(crate) fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// Unlike `f32::clamp`, this never panics, and turns NaN into `low`.
#[inline]
pub(crate) fn clamp(value: f32, low: f32, high: f32) -> f32 {
    min(max(value, low), high)
}

/// Correctly rounded, so the processor's and libm's agree.
#[inline]
pub(crate) fn sqrt(value: f32) -> f32 {
    #[cfg(feature = "std")]
    return value.sqrt();
    #[cfg(not(feature = "std"))]
    return libm::sqrtf(value);
}

/// The same angle, between -π and π.
pub(crate) fn wrap_angle(angle: f32) -> f32 {
    if angle.abs() <= PI { angle } else { libm::remainderf(angle, TAU) }
}

/// The fraction of the way to its goal that exponential damping at `rate` covers in `dt`.
pub(crate) fn damped_fraction(rate: f32, dt: f32) -> f32 {
    -exp_m1(-rate * dt)
}

/// For a quantity that decays at `rate`: the fraction lost after `dt`, and its mean over `dt`.
#[inline]
pub(crate) fn decay(rate: f32, dt: f32) -> (f32, f32) {
    /// Up to this exponent, seven terms of the mean's series are exact to the last bit or so.
    const SERIES: f32 = 0.3;
    let exponent = rate * dt;
    if exponent > SERIES {
        let lost = damped_fraction(rate, dt);
        return (lost, lost / exponent);
    }
    let terms = [1.0 / 720.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0];
    let mean = terms.into_iter().fold(1.0 / 5040.0, |sum, term| term - exponent * sum);
    (exponent * mean, mean)
}

/// From 0 to 1 as `fraction` goes from 0 to 1, with zero slope at both ends.
pub(crate) fn smoothstep(fraction: f32) -> f32 {
    let fraction = clamp(fraction, 0.0, 1.0);
    fraction * fraction * (3.0 - 2.0 * fraction)
}

/// The unit vector along `vector`, unless it is too short to have one.
#[inline]
pub(crate) fn direction(vector: Vec3) -> Option<Vec3> {
    let squared = vector.length_squared();
    (squared > 1e-30 && squared.is_finite()).then(|| vector / sqrt(squared))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decay_is_near_the_exponential() {
        for rate in (1..1000).map(|step| step as f32 / 1000.0) {
            let ((lost, mean), exact) = (decay(rate, 1.0), -libm::expm1(-f64::from(rate)));
            assert!((f64::from(lost) / exact - 1.0).abs() < 3e-7, "{rate}");
            assert!((f64::from(mean * rate) / exact - 1.0).abs() < 3e-7, "{rate}");
        }
        assert_eq!(decay(0.0, 1.0), (0.0, 1.0));
    }
}
