//! The space that a query runs in.
//!
//! Its origin is at the query and its Y axis is along the query's capsule. Coordinates in it are
//! small, so precision holds far from the world's origin, and the narrow phase only ever sees an
//! upright capsule.

use glam::{Quat, Vec3};

use super::aabb::Aabb;
use super::simd::Vec3x4;
use crate::math::{Pose, quat};

/// A rotation as a matrix, which is skipped when it is the identity.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn(Option<[Vec3; 3]>);

impl Turn {
    #[inline]
    pub(crate) fn new(rotation: Quat) -> Self {
        let v = rotation.xyz();
        if v == Vec3::ZERO {
            return Self(None);
        }
        let (x, y, z, w) =
            (v * (2.0 * v.x), v * (2.0 * v.y), v * (2.0 * v.z), v * (2.0 * rotation.w));
        Self(Some([
            Vec3::new(1.0 - (y.y + z.z), x.y - w.z, x.z + w.y),
            Vec3::new(x.y + w.z, 1.0 - (x.x + z.z), y.z - w.x),
            Vec3::new(x.z - w.y, y.z + w.x, 1.0 - (x.x + y.y)),
        ]))
    }

    #[inline]
    pub(crate) fn apply(&self, v: Vec3) -> Vec3 {
        self.0.as_ref().map_or(v, |[x, y, z]| Vec3::new(x.dot(v), y.dot(v), z.dot(v)))
    }

    #[inline]
    pub(crate) fn undo(&self, v: Vec3) -> Vec3 {
        self.0.as_ref().map_or(v, |[x, y, z]| x * v.x + y * v.y + z * v.z)
    }

    /// The box around `bounds`, once that is turned.
    #[inline]
    pub(crate) fn apply_to_bounds(&self, bounds: Aabb) -> Aabb {
        let Some([x, y, z]) = &self.0 else { return bounds };
        let half = bounds.half_extents();
        let turned = Vec3::new(x.abs().dot(half), y.abs().dot(half), z.abs().dot(half));
        Aabb::around(self.apply(bounds.center()), turned)
    }

    #[inline]
    fn undo_bounds(&self, bounds: Aabb) -> Aabb {
        let Some([x, y, z]) = &self.0 else { return bounds };
        let half = bounds.half_extents();
        let turned = x.abs() * half.x + y.abs() * half.y + z.abs() * half.z;
        Aabb::around(self.undo(bounds.center()), turned)
    }
}

/// A query's space, placed in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Space {
    pub(crate) origin: Vec3,
    rotation: Quat,
    /// Takes this space's directions to the world's.
    pub(crate) turn: Turn,
}

impl Space {
    #[inline]
    pub(crate) fn new(origin: Vec3, rotation: Quat) -> Self {
        Self { origin, rotation, turn: Turn::new(rotation) }
    }

    #[inline]
    pub(crate) fn point_to_world(&self, point: Vec3) -> Vec3 {
        self.origin + self.turn.apply(point)
    }

    #[inline]
    pub(crate) fn point_from_world(&self, point: Vec3) -> Vec3 {
        self.turn.undo(point - self.origin)
    }

    #[inline(always)]
    pub(crate) fn bounds_to_world(&self, bounds: Aabb) -> Aabb {
        self.turn.apply_to_bounds(bounds).moved(self.origin).padded()
    }

    /// How a shape at `pose` in the world lies in this space.
    #[inline(always)]
    pub(super) fn place(&self, pose: &Pose) -> Placement {
        if self.turn.0.is_none() && pose.rotation.xyz() == Vec3::ZERO {
            return Placement {
                origin: Aabb::point(self.origin - pose.position),
                turn: Turn(None),
            };
        }
        self.place_turned(pose)
    }

    fn place_turned(&self, pose: &Pose) -> Placement {
        let own = Turn::new(pose.rotation);
        let turn = match self.turn.0 {
            None => own,
            Some(_) => Turn::new(quat::mul(quat::inverse(self.rotation), pose.rotation)),
        };
        Placement { origin: Aabb::point(own.undo(self.origin - pose.position)), turn }
    }
}

/// Converts between a shape's own coordinates and a query's.
pub(crate) struct Placement {
    /// The query's origin, in the shape's coordinates. As a box of no size, it stays in a SIMD register.
    origin: Aabb,
    /// Takes the shape's directions to the query's.
    pub(super) turn: Turn,
}

impl Placement {
    #[inline]
    pub(super) fn point_to_query(&self, point: Vec3) -> Vec3 {
        self.turn.apply(point - self.origin.low())
    }

    #[inline]
    pub(super) fn points_to_query(&self, points: Vec3x4) -> Vec3x4 {
        let offset = points - Vec3x4::splat(self.origin.low());
        let row = |row: &Vec3| Vec3x4::splat(*row).dot(offset);
        self.turn.0.as_ref().map_or(offset, |[x, y, z]| Vec3x4([row(x), row(y), row(z)]))
    }

    #[inline]
    pub(super) fn point_to_shape(&self, point: Vec3) -> Vec3 {
        self.origin.low() + self.turn.undo(point)
    }

    #[inline(always)]
    pub(super) fn bounds_to_shape(&self, bounds: Aabb) -> Aabb {
        self.turn.undo_bounds(bounds).plus(self.origin).padded()
    }
}
