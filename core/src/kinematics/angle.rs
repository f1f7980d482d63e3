//! Angles for the solvers' inner loops, where libm's general routines cost more than all the rest.
//!
//! Most angles here come from two vectors and end in a quaternion, and need no trigonometry at all.

use core::f32::consts::{FRAC_2_PI, FRAC_PI_2, FRAC_PI_4, PI, SQRT_2};
use core::ops::{Neg, Sub};

use glam::{Quat, Vec3};

use crate::math;

/// An angle, kept as the sine and cosine of its half, as a quaternion keeps it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Angle {
    pub(super) sin: f32,
    pub(super) cos: f32,
}

impl Angle {
    pub(super) const ZERO: Self = Self { sin: 0.0, cos: 1.0 };

    /// For an angle of a few turns at most.
    #[inline]
    pub(super) fn new(radians: f32) -> Self {
        /// What rounding left out of `FRAC_PI_2`.
        const QUARTER_TURN_ERROR: f32 = -4.371_139e-8;
        let half = 0.5 * radians;
        let quarters = (half * FRAC_2_PI + 0.5f32.copysign(half)) as i32;
        let x = half - quarters as f32 * FRAC_PI_2 - quarters as f32 * QUARTER_TURN_ERROR;
        let (x2, x4) = (x * x, x * x * (x * x));
        let sin = x + x
            * x2
            * (x2 * (1.0 / 120.0) - 1.0 / 6.0 + x4 * (x2 * (1.0 / 362_880.0) - 1.0 / 5040.0));
        let cos = 1.0 - 0.5 * x2 + x4 * (1.0 / 24.0 - x2 * (1.0 / 720.0) + x4 * (1.0 / 40_320.0));
        let (sin, cos) = if quarters & 1 == 0 { (sin, cos) } else { (cos, -sin) };
        if quarters & 2 == 0 { Self { sin, cos } } else { Self { sin: -sin, cos: -cos } }
    }

    /// The angle from -π to π whose half has a sine and a cosine in this ratio.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn from_half(sin: f32, cos: f32) -> Self {
        let squared = sin * sin + cos * cos;
        if !(squared > 1e-30 && squared.is_finite()) {
            return Self::ZERO;
        }
        let scale = (1.0 / math::sqrt(squared)).copysign(cos);
        Self { sin: sin * scale, cos: cos * scale }
    }

    /// The angle of the point `x`, `y`, as `atan2` gives it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn toward(y: f32, x: f32) -> Self {
        Self::toward_at(y, x, math::sqrt(x * x + y * y))
    }

    /// The same, for a point whose `distance` from the origin is known.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn toward_at(y: f32, x: f32, distance: f32) -> Self {
        let sum = distance + x.abs();
        if x >= 0.0 { Self::from_half(y, sum) } else { Self::from_half(sum.copysign(y), y.abs()) }
    }

    /// `fraction` of [`toward`](Self::toward).
    #[inline]
    pub(super) fn partly_toward(y: f32, x: f32, fraction: f32) -> Self {
        if fraction < 1.0 { Self::new(fraction * atan2(y, x)) } else { Self::toward(y, x) }
    }

    pub(super) fn radians(self) -> f32 {
        2.0 * atan2(self.sin, self.cos)
    }

    /// The sine and cosine of the whole angle.
    #[inline]
    pub(super) fn sin_cos(self) -> (f32, f32) {
        (2.0 * self.sin * self.cos, (self.cos - self.sin) * (self.cos + self.sin))
    }

    /// The rotation by this angle about the unit vector `axis`.
    #[inline]
    pub(super) fn about(self, axis: Vec3) -> Quat {
        Quat::from_xyzw(axis.x * self.sin, axis.y * self.sin, axis.z * self.sin, self.cos)
    }

    /// Whether it is further from 0 than `most`, which is from 0 to π.
    #[inline]
    pub(super) fn exceeds(self, most: Self) -> bool {
        self.sin.abs() * most.cos > self.cos * most.sin
    }

    #[inline]
    pub(super) fn clamped(self, most: Self) -> Self {
        if self.exceeds(most) { Self { sin: most.sin.copysign(self.sin), ..most } } else { self }
    }
}

impl Neg for Angle {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { sin: -self.sin, ..self }
    }
}

impl Sub for Angle {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self {
            sin: self.sin * other.cos - self.cos * other.sin,
            cos: self.cos * other.cos + self.sin * other.sin,
        }
    }
}

/// The angle of the point `x`, `y`; 0 at the origin.
#[inline]
pub(super) fn atan2(y: f32, x: f32) -> f32 {
    let (small, large) = (math::min(x.abs(), y.abs()), math::max(x.abs(), y.abs()));
    if !(large > 0.0 && large.is_finite()) {
        return 0.0;
    }
    // Within π/8 of an axis or a diagonal, eight terms of the series are exact to the last bit.
    let (base, t) = if small > (SQRT_2 - 1.0) * large {
        (FRAC_PI_4, (small - large) / (small + large))
    } else {
        (0.0, small / large)
    };
    let (t2, t4) = (t * t, t * t * (t * t));
    let low = t2 * (1.0 / 5.0) - 1.0 / 3.0 + t4 * (t2 * (1.0 / 9.0) - 1.0 / 7.0);
    let high = t2 * (1.0 / 13.0) - 1.0 / 11.0 - t4 * (1.0 / 17.0);
    let angle = base + (t + t * t2 * (low + t4 * t4 * high));
    let angle = if y.abs() > x.abs() { FRAC_PI_2 - angle } else { angle };
    (if x < 0.0 { PI - angle } else { angle }).copysign(y)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn angles_agree_with_libm() {
        for radians in (-12_600..=12_600).map(|step| step as f32 * 1e-3) {
            let (angle, (sin, cos)) = (Angle::new(radians), libm::sincos(0.5 * f64::from(radians)));
            assert!((f64::from(angle.sin) - sin).abs() < 4e-7, "{radians}");
            assert!((f64::from(angle.cos) - cos).abs() < 4e-7, "{radians}");
            let (y, x) = (3.0 * sin as f32, 3.0 * cos as f32);
            assert!((atan2(y, x) - libm::atan2f(y, x)).abs() < 5e-7, "{radians}");
            assert!((Angle::toward(y, x).radians() - libm::atan2f(y, x)).abs() < 1e-6, "{radians}");
        }
        assert_eq!((atan2(0.0, 0.0), Angle::toward(0.0, 0.0)), (0.0, Angle::ZERO));
    }
}
