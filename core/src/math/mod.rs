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
use core::f64::consts::{FRAC_2_PI, FRAC_PI_2};

use glam::Vec3;
pub(crate) use libm::{atan2f as atan2, expm1f as exp_m1};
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

/// As libm's, to the last bit or so, but with no branch on the quadrant: a crowd's headings are
/// too varied to predict.
#[inline]
pub(crate) fn sin_cos(angle: f32) -> (f32, f32) {
    /// Up to this, a multiple of a right angle is exact enough in double precision.
    const LARGEST: f32 = 100.0;
    /// Adding this rounds to a whole number, which the low bits then hold.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    if !(1e-4..=LARGEST).contains(&angle.abs()) {
        return libm::sincosf(angle);
    }
    let rounded = f64::from(angle) * FRAC_2_PI + ROUNDER;
    let (quadrant, rest) = (rounded.to_bits(), f64::from(angle) - (rounded - ROUNDER) * FRAC_PI_2);
    // Taylor's series, with their terms in pairs so that few wait for another.
    let (square, fourth) = (rest * rest, (rest * rest) * (rest * rest));
    let series = |[a, b, c, d, e, f]: [f64; 6]| {
        (a - square * b) + fourth * ((c - square * d) + fourth * (e - square * f))
    };
    let sin = rest * series([1.0, 6.0, 120.0, 5040.0, 362_880.0, 39_916_800.0].map(f64::recip));
    let cos = series([1.0, 2.0, 24.0, 720.0, 40_320.0, 3_628_800.0].map(f64::recip));
    let turned = [sin as f32, cos as f32, -sin as f32, -cos as f32];
    (turned[quadrant as usize & 3], turned[(quadrant + 1) as usize & 3])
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
    fn sines_and_cosines_are_within_rounding() {
        let right_angles = (-64..64).map(|turns| turns as f32 * 0.5 * PI);
        for angle in (-110_000..110_000).map(|step| step as f32 / 1000.0).chain(right_angles) {
            let ((sin, cos), exact) = (sin_cos(angle), libm::sincos(angle.into()));
            for (value, exact) in [(sin, exact.0), (cos, exact.1)] {
                assert!((f64::from(value) - exact).abs() <= 6.1e-8 * exact.abs(), "{angle}");
            }
        }
    }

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
