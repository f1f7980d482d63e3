//! Axis-aligned bounding boxes (AABBs), singly and four at a time, and the slab test of a moving
//! one.

use glam::Vec3;
use wide::f32x4;

use super::simd::{self, Lanes, Vec3x4};
use crate::math;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aabb {
    pub(crate) low: Vec3,
    pub(crate) high: Vec3,
}

impl Aabb {
    pub(crate) const EMPTY: Self = Self { low: Vec3::splat(1e18), high: Vec3::splat(-1e18) };

    #[inline]
    pub(crate) fn around(center: Vec3, half_extents: Vec3) -> Self {
        Self { low: center - half_extents, high: center + half_extents }
    }

    #[inline]
    pub(crate) fn between(a: Vec3, b: Vec3) -> Self {
        Self { low: a.min(b), high: a.max(b) }
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    #[inline]
    pub(crate) fn grown(self, margin: Vec3) -> Self {
        Self { low: self.low - margin, high: self.high + margin }
    }

    /// Grown by more than the rounding error of anything computed from its coordinates.
    #[inline]
    pub(crate) fn padded(self) -> Self {
        self.grown(Vec3::splat(1e-6 * self.low.abs().max(self.high.abs()).max_element()))
    }

    /// About a new origin, with room for the rounding. It still holds every box that it held.
    #[inline]
    pub(super) fn shifted(self, origin: Vec3) -> Self {
        Self { low: self.low - origin, high: self.high - origin }.padded().padded()
    }

    #[inline]
    pub(crate) fn center(&self) -> Vec3 {
        (self.low + self.high) * 0.5
    }

    #[inline]
    pub(crate) fn half_extents(&self) -> Vec3 {
        (self.high - self.low) * 0.5
    }

    #[inline]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        (self.low.cmple(other.high) & other.low.cmple(self.high)).all()
    }

    #[inline]
    pub(crate) fn contains(&self, other: &Self) -> bool {
        (self.low.cmple(other.low) & other.high.cmple(self.high)).all()
    }
}

/// One box with a corner in each SIMD vector, for code that merges or compares very many.
#[derive(Clone, Copy, Debug)]
pub(super) struct WideAabb {
    pub(super) low: f32x4,
    pub(super) high: f32x4,
}

#[inline]
pub(super) fn widen(vector: Vec3, last: f32) -> f32x4 {
    f32x4::from_array([vector.x, vector.y, vector.z, last])
}

impl WideAabb {
    #[inline]
    pub(super) fn new(bounds: Aabb) -> Self {
        Self { low: widen(bounds.low, 0.0), high: widen(bounds.high, 0.0) }
    }

    #[inline]
    pub(super) fn narrow(self) -> Aabb {
        Aabb {
            low: Vec3::from_slice(self.low.as_array()),
            high: Vec3::from_slice(self.high.as_array()),
        }
    }

    #[inline]
    pub(super) fn union(self, other: Self) -> Self {
        Self { low: simd::min(self.low, other.low), high: simd::max(self.high, other.high) }
    }

    /// Half the surface area, which is proportional to the chance that a query meets it.
    #[inline]
    pub(super) fn area(self) -> f32 {
        let [x, y, z, _] = (self.high - self.low).to_array();
        x * y + y * z + z * x
    }

    #[inline]
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        (self.low.simd_le(other.high) & other.low.simd_le(self.high)).all()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Aabb4 {
    pub(super) low: Vec3x4,
    pub(super) high: Vec3x4,
}

impl Aabb4 {
    #[inline]
    pub(super) fn splat(bounds: Aabb) -> Self {
        Self { low: Vec3x4::splat(bounds.low), high: Vec3x4::splat(bounds.high) }
    }

    #[inline]
    pub(super) fn set_lane(&mut self, lane: usize, bounds: Aabb) {
        self.low.set_lane(lane, bounds.low);
        self.high.set_lane(lane, bounds.high);
    }

    #[inline]
    pub(super) fn overlap(&self, other: &Self) -> Lanes {
        (self.low.all_le(other.high) & other.low.all_le(self.high)).to_bitmask()
    }
}

/// A box that moves along a line, made ready for tests against many others.
pub(super) struct MovingBox {
    /// Its leading and trailing coordinates on each axis.
    front: Vec3x4,
    back: Vec3x4,
    inverse_direction: Vec3x4,
    backward: [bool; 3],
}

impl MovingBox {
    #[inline]
    pub(super) fn new(start: Aabb, direction: Vec3) -> Self {
        let (start, backward) = (start.padded(), direction.cmplt(Vec3::ZERO));
        // Never infinite, so that a box that starts on a face gives 0 and not NaN.
        let speed = direction.abs().max(Vec3::splat(1e-18));
        Self {
            front: Vec3x4::splat(Vec3::select(backward, start.low, start.high)),
            back: Vec3x4::splat(Vec3::select(backward, start.high, start.low)),
            inverse_direction: Vec3x4::splat(Vec3::select(backward, -speed, speed).recip()),
            backward: backward.into(),
        }
    }

    /// How far it travels before it meets each box, and which it meets within `limit`.
    #[inline]
    pub(super) fn meet(&self, boxes: &Aabb4, limit: f32) -> (f32x4, Lanes) {
        let (mut enter, mut leave) = (f32x4::ZERO, f32x4::splat(limit));
        for axis in 0..3 {
            let (low, high) = (&boxes.low.0[axis], &boxes.high.0[axis]);
            let (near, far) = if self.backward[axis] { (high, low) } else { (low, high) };
            let inverse = self.inverse_direction.0[axis];
            enter = simd::max((*near - self.front.0[axis]) * inverse, enter);
            leave = simd::min((*far - self.back.0[axis]) * inverse, leave);
        }
        // A little early, so that rounding cannot hide a hit on a box's own face.
        let enter = enter * f32x4::splat(1.0 - 1e-6);
        (enter, enter.simd_le(leave).to_bitmask())
    }
}

/// The stretch of a line that is inside `bounds`, and the axis of the face by which it enters.
pub(super) fn clip_line(bounds: &Aabb, origin: Vec3, direction: Vec3) -> Option<(f32, f32, usize)> {
    let (mut enter, mut leave, mut face) = (f32::NEG_INFINITY, f32::INFINITY, 0);
    for axis in 0..3 {
        let (low, high) = (bounds.low[axis] - origin[axis], bounds.high[axis] - origin[axis]);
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
