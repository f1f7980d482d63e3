//! Four vectors at a time. Every operation rounds as the scalar one does, on every target.

use core::ops::{Add, Mul, Sub};

use glam::Vec3;
use wide::f32x4;

/// One bit for each of the four lanes.
pub(crate) type Lanes = u32;

pub(super) const EVERY_LANE: Lanes = 0b1111;

/// The indices of the lanes that are set, lowest first.
#[inline]
pub(super) fn each_lane(lanes: Lanes) -> impl Iterator<Item = usize> {
    each_bit(lanes).map(|lane| lane & 3)
}

#[inline]
pub(super) fn each_bit(mut bits: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(bit)
    })
}

/// How many lanes are set. Not every processor has an instruction for it.
#[inline]
pub(super) fn count(lanes: Lanes) -> usize {
    (0x4332_3221_3221_2110_u64 >> (4 * (lanes & EVERY_LANE)) & 7) as usize
}

/// The lane with the smallest value among `lanes`, which must not be empty; the first on a tie.
#[inline]
pub(super) fn smallest(values: f32x4, lanes: Lanes) -> (usize, f32) {
    let values = values.to_array();
    let first = lanes.trailing_zeros() as usize & 3;
    each_lane(lanes & (lanes - 1)).fold((first, values[first]), |best, lane| {
        if values[lane] < best.1 { (lane, values[lane]) } else { best }
    })
}

/// `b` on a tie or a NaN. SSE's instruction is defined so; other targets' are not.
#[inline]
pub(super) fn min(a: f32x4, b: f32x4) -> f32x4 {
    if cfg!(target_feature = "sse") { a.fast_min(b) } else { a.simd_lt(b).select(a, b) }
}

/// `b` on a tie or a NaN.
#[inline]
pub(super) fn max(a: f32x4, b: f32x4) -> f32x4 {
    if cfg!(target_feature = "sse") { a.fast_max(b) } else { a.simd_gt(b).select(a, b) }
}

/// Between 0 and `high`; NaN becomes 0.
#[inline]
pub(super) fn clamp(value: f32x4, high: f32x4) -> f32x4 {
    min(max(value, f32x4::ZERO), high)
}

/// The reciprocal of a squared length, kept finite for a vector of no length.
#[inline]
pub(super) fn inverse_square(squared: f32x4) -> f32x4 {
    f32x4::ONE / max(squared, f32x4::splat(1e-30))
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Vec3x4(pub(super) [f32x4; 3]);

impl Vec3x4 {
    #[inline]
    pub(super) fn splat(vector: Vec3) -> Self {
        Self([f32x4::splat(vector.x), f32x4::splat(vector.y), f32x4::splat(vector.z)])
    }

    #[inline]
    pub(super) fn from_lanes([a, b, c, d]: [Vec3; 4]) -> Self {
        Self([
            f32x4::from_array([a.x, b.x, c.x, d.x]),
            f32x4::from_array([a.y, b.y, c.y, d.y]),
            f32x4::from_array([a.z, b.z, c.z, d.z]),
        ])
    }

    #[inline]
    pub(super) fn lane(&self, lane: usize) -> Vec3 {
        let [x, y, z] = &self.0;
        Vec3::new(x.as_array()[lane], y.as_array()[lane], z.as_array()[lane])
    }

    #[inline]
    pub(super) fn set_lane(&mut self, lane: usize, vector: Vec3) {
        let [x, y, z] = &mut self.0;
        x.as_mut_array()[lane] = vector.x;
        y.as_mut_array()[lane] = vector.y;
        z.as_mut_array()[lane] = vector.z;
    }

    #[inline]
    pub(super) fn y(self) -> f32x4 {
        self.0[1]
    }

    #[inline]
    pub(super) fn with_y(self, y: f32x4) -> Self {
        Self([self.0[0], y, self.0[2]])
    }

    #[inline]
    pub(super) fn raised(self, rise: f32x4) -> Self {
        self.with_y(self.y() + rise)
    }

    #[inline]
    pub(super) fn dot(self, other: Self) -> f32x4 {
        self.0[0] * other.0[0] + self.0[1] * other.0[1] + self.0[2] * other.0[2]
    }

    #[inline]
    pub(super) fn cross(self, other: Self) -> Self {
        let ([x, y, z], [u, v, w]) = (self.0, other.0);
        Self([y * w - z * v, z * u - x * w, x * v - y * u])
    }

    #[inline]
    pub(super) fn min(self, other: Self) -> Self {
        self.zip(other, min)
    }

    #[inline]
    pub(super) fn max(self, other: Self) -> Self {
        self.zip(other, max)
    }

    /// A mask of the lanes in which no coordinate is above `other`'s.
    #[inline]
    pub(super) fn all_le(self, other: Self) -> f32x4 {
        let [x, y, z] = self.zip(other, |a, b| a.simd_le(b)).0;
        x & y & z
    }

    #[inline]
    fn zip(self, other: Self, combine: impl Fn(f32x4, f32x4) -> f32x4) -> Self {
        let ([x, y, z], [u, v, w]) = (self.0, other.0);
        Self([combine(x, u), combine(y, v), combine(z, w)])
    }
}

impl Add for Vec3x4 {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }
}

impl Sub for Vec3x4 {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a - b)
    }
}

impl Mul<f32x4> for Vec3x4 {
    type Output = Self;

    #[inline]
    fn mul(self, scale: f32x4) -> Self {
        self.zip(Self([scale; 3]), |a, b| a * b)
    }
}
