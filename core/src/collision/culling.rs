//! A query's shape, made ready for conservative tests against many boxes.

use glam::Vec3;
use wide::f32x4;

use super::aabb::{Aabb, Aabb4};
use super::simd::{self, Lanes, Vec3x4};

/// A little early, so that rounding cannot hide a hit on a box's own face.
const EARLY: f32 = 1.0 - 1e-6;

/// The points within a radius of a box. For an upright capsule it is exact, and leaves out the
/// corners that make a plain AABB meet all of a fine floor at once.
#[derive(Clone, Copy)]
pub(super) struct RoundedBox {
    core: Aabb4,
    radius: f32x4,
    pub(super) bounds: Aabb,
}

impl RoundedBox {
    #[inline]
    pub(super) fn new(core: Aabb, radius: f32) -> Self {
        Self {
            core: Aabb4::splat(core),
            radius: f32x4::splat(radius),
            bounds: core.inflated(radius),
        }
    }

    #[inline(always)]
    pub(super) fn overlap(&self, boxes: &Aabb4) -> Lanes {
        let (beyond, short) = (boxes.low - self.core.high, self.core.low - boxes.high);
        let gap = beyond.max(short).max(Vec3x4::default());
        gap.dot(gap).simd_le(self.radius * self.radius).to_bitmask()
    }

    /// How far it surely travels before it meets each box. The gap between convex shapes closes no
    /// faster than it does at first.
    #[inline(always)]
    pub(super) fn free_travel(&self, boxes: &Aabb4, direction: Vec3) -> f32x4 {
        let zero = Vec3x4::default();
        let gap = (boxes.low - self.core.high).max(zero) + (boxes.high - self.core.low).min(zero);
        let distance = gap.dot(gap).sqrt();
        // The addition covers the rounding of a move that nearly grazes the box.
        let closing = gap.dot(Vec3x4::splat(direction)) + distance * f32x4::splat(1e-5);
        let travel = (distance - self.radius) * distance / simd::max(closing, f32x4::splat(1e-18));
        simd::max(travel, f32x4::ZERO)
    }
}

/// A box that moves along a line.
pub(super) struct MovingBox {
    pub(super) start: Aabb,
    pub(super) direction: Vec3,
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
            start,
            direction,
            front: Vec3x4::splat(Vec3::select(backward, start.low(), start.high())),
            back: Vec3x4::splat(Vec3::select(backward, start.high(), start.low())),
            inverse_direction: Vec3x4::splat(Vec3::select(backward, -speed, speed).recip()),
            backward: backward.into(),
        }
    }

    /// How far it travels before it meets each box, and which it meets within `limit`: the slab test.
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
        let enter = enter * f32x4::splat(EARLY);
        (enter, enter.simd_le(leave).to_bitmask())
    }

    /// The same for `rounded`, which is inside this box.
    #[inline]
    pub(super) fn meet_rounded(
        &self,
        rounded: &RoundedBox,
        boxes: &Aabb4,
        limit: f32,
    ) -> (f32x4, Lanes) {
        let (enter, lanes) = self.meet(boxes, limit);
        if lanes == 0 {
            return (enter, 0);
        }
        let enter = simd::max(rounded.free_travel(boxes, self.direction), enter);
        (enter, lanes & enter.simd_le(f32x4::splat(limit)).to_bitmask())
    }
}
