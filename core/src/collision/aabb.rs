//! Axis-aligned bounding boxes (AABBs), singly and four at a time.

use glam::Vec3;
use wide::f32x4;

use super::simd::{self, Lanes, Vec3x4};
use crate::math;

/// Each corner is one SIMD vector, whose last lane no comparison looks at.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aabb {
    pub(super) wide_low: f32x4,
    pub(super) wide_high: f32x4,
}

#[inline(always)]
pub(super) const fn widen(vector: Vec3, last: f32) -> f32x4 {
    f32x4::from_array([vector.x, vector.y, vector.z, last])
}

#[inline(always)]
fn narrow(vector: f32x4) -> Vec3 {
    Vec3::from_slice(vector.as_array())
}

#[inline(always)]
fn holds_on_every_axis(mask: f32x4) -> bool {
    mask.to_bitmask() & 0b111 == 0b111
}

impl Aabb {
    pub(crate) const EMPTY: Self = Self::new(Vec3::splat(1e18), Vec3::splat(-1e18));

    #[inline(always)]
    pub(crate) const fn new(low: Vec3, high: Vec3) -> Self {
        Self { wide_low: widen(low, 0.0), wide_high: widen(high, 0.0) }
    }

    #[inline(always)]
    pub(crate) fn point(point: Vec3) -> Self {
        Self::new(point, point)
    }

    #[inline]
    pub(crate) fn around(center: Vec3, half_extents: Vec3) -> Self {
        Self::point(center).grown(half_extents)
    }

    #[inline]
    pub(crate) fn between(a: Vec3, b: Vec3) -> Self {
        Self::point(a).union(Self::point(b))
    }

    #[inline(always)]
    pub(crate) fn low(&self) -> Vec3 {
        narrow(self.wide_low)
    }

    #[inline(always)]
    pub(crate) fn high(&self) -> Vec3 {
        narrow(self.wide_high)
    }

    #[inline(always)]
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            wide_low: simd::min(self.wide_low, other.wide_low),
            wide_high: simd::max(self.wide_high, other.wide_high),
        }
    }

    /// The Minkowski sum: this box, moved by every offset in `other`.
    #[inline(always)]
    pub(crate) fn plus(self, other: Self) -> Self {
        Self {
            wide_low: self.wide_low + other.wide_low,
            wide_high: self.wide_high + other.wide_high,
        }
    }

    #[inline(always)]
    pub(crate) fn moved(self, offset: Vec3) -> Self {
        self.plus(Self::point(offset))
    }

    /// Around all that it passes through in moving by `motion`.
    #[inline(always)]
    pub(crate) fn swept(self, motion: Vec3) -> Self {
        self.plus(Self::between(motion, Vec3::ZERO))
    }

    #[inline(always)]
    pub(crate) fn grown(self, margin: Vec3) -> Self {
        self.grown_by_lanes(widen(margin, 0.0))
    }

    #[inline(always)]
    pub(crate) fn inflated(self, margin: f32) -> Self {
        self.grown_by_lanes(f32x4::splat(margin))
    }

    #[inline(always)]
    fn grown_by_lanes(self, margin: f32x4) -> Self {
        Self { wide_low: self.wide_low - margin, wide_high: self.wide_high + margin }
    }

    /// Grown by more than the rounding error of anything computed from its coordinates.
    #[inline(always)]
    pub(crate) fn padded(self) -> Self {
        let [x, y, z, _] = simd::max(self.wide_low.abs(), self.wide_high.abs()).to_array();
        self.inflated(1e-6 * math::max(math::max(x, y), z))
    }

    /// About a new origin, with room for the rounding. It still holds every box that it held.
    #[inline]
    pub(super) fn shifted(self, origin: Vec3) -> Self {
        self.moved(-origin).padded().padded()
    }

    #[inline]
    pub(crate) fn center(&self) -> Vec3 {
        narrow((self.wide_low + self.wide_high) * f32x4::HALF)
    }

    #[inline]
    pub(crate) fn half_extents(&self) -> Vec3 {
        narrow((self.wide_high - self.wide_low) * f32x4::HALF)
    }

    /// Half the surface area, which is proportional to the chance that a query meets it.
    #[inline]
    pub(super) fn area(self) -> f32 {
        let [x, y, z, _] = (self.wide_high - self.wide_low).to_array();
        x * y + y * z + z * x
    }

    #[inline(always)]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        holds_on_every_axis(
            self.wide_low.simd_le(other.wide_high) & other.wide_low.simd_le(self.wide_high),
        )
    }

    #[inline(always)]
    pub(crate) fn contains(&self, other: &Self) -> bool {
        holds_on_every_axis(
            self.wide_low.simd_le(other.wide_low) & other.wide_high.simd_le(self.wide_high),
        )
    }
}

/// An AABB in three quarters of the space, for storing very many.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct PackedAabb([Vec3; 2]);

impl PackedAabb {
    #[inline]
    pub(super) fn new(bounds: Aabb) -> Self {
        Self([bounds.low(), bounds.high()])
    }

    #[inline]
    pub(super) fn unpacked(self) -> Aabb {
        Aabb::new(self.0[0], self.0[1])
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Aabb4 {
    pub(super) low: Vec3x4,
    pub(super) high: Vec3x4,
}

impl Aabb4 {
    #[inline(always)]
    pub(super) fn splat(bounds: Aabb) -> Self {
        Self { low: Vec3x4::splat(bounds.low()), high: Vec3x4::splat(bounds.high()) }
    }

    #[inline]
    pub(super) fn lane(&self, lane: usize) -> Aabb {
        Aabb::new(self.low.lane(lane), self.high.lane(lane))
    }

    #[inline]
    pub(super) fn set_lane(&mut self, lane: usize, bounds: Aabb) {
        self.low.set_lane(lane, bounds.low());
        self.high.set_lane(lane, bounds.high());
    }

    /// A bit for each box of at most eight `groups` that overlaps `region`, in their order.
    #[inline(always)]
    pub(super) fn overlap_among(groups: &[Self], region: Aabb) -> u32 {
        let region = Self::splat(region);
        groups.iter().rev().fold(0, |met, boxes| met << 4 | boxes.overlap(&region))
    }

    #[inline(always)]
    pub(super) fn overlap(&self, other: &Self) -> Lanes {
        (self.low.all_le(other.high) & other.low.all_le(self.high)).to_bitmask()
    }
}

/// The stretch of a line that is inside `bounds`, and the axis of the face by which it enters.
pub(super) fn clip_line(bounds: &Aabb, origin: Vec3, direction: Vec3) -> Option<(f32, f32, usize)> {
    let (mut enter, mut leave, mut face) = (f32::NEG_INFINITY, f32::INFINITY, 0);
    let (low, high) = (bounds.low() - origin, bounds.high() - origin);
    for axis in 0..3 {
        let (low, high) = (low[axis], high[axis]);
        if direction[axis] == 0.0 {
            if low > 0.0 || high < 0.0 {
                return None;
            }
            continue;
        }
        let (a, b) = (low / direction[axis], high / direction[axis]);
        if math::min(a, b) > enter {
            (enter, face) = (math::min(a, b), axis);
        }
        leave = math::min(leave, math::max(a, b));
    }
    (enter <= leave).then_some((enter, leave, face))
}
