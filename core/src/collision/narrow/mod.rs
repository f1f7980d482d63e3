//! The narrow phase: closed-form tests of an upright capsule or a ray against triangles and
//! capsules.

mod capsule;
mod edges;
mod faces;
mod triangles;

pub(super) use capsule::OrientedCapsule;
pub(super) use faces::Faces;
use glam::Vec3;
pub(super) use triangles::{ShearedRay, Triangles};

use super::aabb::Aabb;
use crate::math;

/// A direction whose component along a normal is smaller than this counts as parallel to the
/// surface.
const PARALLEL: f32 = 1e-6;

/// A capsule whose axis runs `length` up from `base`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Upright {
    pub(crate) base: Vec3,
    pub(crate) length: f32,
    pub(crate) radius: f32,
}

impl Upright {
    #[inline]
    pub(crate) fn top(&self) -> Vec3 {
        self.base.with_y(self.base.y + self.length)
    }

    #[inline(always)]
    pub(crate) fn axis(&self) -> Aabb {
        Aabb::new(self.base, self.top())
    }

    #[inline(always)]
    pub(crate) fn bounds(&self) -> Aabb {
        self.axis().inflated(self.radius)
    }

    /// How far along the upward unit vector `normal` its lowest point is.
    #[inline(always)]
    pub(crate) fn lowest(&self, normal: Vec3) -> f32 {
        normal.dot(self.base) - self.radius
    }

    /// Where a plane with this `normal` touches it, once it is thicker by `margin`.
    pub(crate) fn nearest_on_surface(&self, normal: Vec3, margin: f32) -> Vec3 {
        let center = if normal.y < 0.0 { self.top() } else { self.base };
        center - normal * (self.radius + margin)
    }

    #[inline]
    pub(crate) fn moved(&self, offset: Vec3) -> Self {
        Self { base: self.base + offset, ..*self }
    }
}

/// An upright capsule that moves `reach` along the unit vector `direction`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cast {
    pub(crate) body: Upright,
    pub(crate) direction: Vec3,
    pub(crate) reach: f32,
}

impl Cast {
    #[inline(always)]
    pub(crate) fn bounds(&self) -> Aabb {
        self.body.bounds().swept(self.direction * self.reach)
    }

    /// How far along the upward unit vector `normal` its lowest point gets.
    #[inline(always)]
    pub(crate) fn lowest(&self, normal: Vec3) -> f32 {
        self.body.lowest(normal) + math::min(normal.dot(self.direction) * self.reach, 0.0)
    }

    /// An initial overlap is a hit at distance 0 if the motion deepens it, and otherwise no hit.
    #[inline]
    pub(crate) fn blocked_by(&self, overlap: Touch) -> Option<Touch> {
        (overlap.normal.dot(self.direction) < -PARALLEL)
            .then_some(Touch { distance: 0.0, ..overlap })
    }
}

/// Where a query meets a surface.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    /// How far a cast travelled; for a capsule at rest, the gap, which is negative in an overlap.
    pub(crate) distance: f32,
    pub(crate) point: Vec3,
    pub(crate) normal: Vec3,
    /// Whether `normal` is known to be the surface's own, and not that of an edge or a corner.
    pub(crate) on_face: bool,
}

/// Keeps in `best` the nearer of the two, or the earlier on a tie, and says whether it changed.
#[inline]
pub(super) fn keep_nearer(best: &mut Option<Touch>, found: Option<Touch>) -> bool {
    let nearer = found.is_some_and(|new| best.is_none_or(|old| new.distance < old.distance));
    if nearer {
        *best = found;
    }
    nearer
}
