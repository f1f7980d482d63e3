//! The collision trait, with its queries and their results.
//!
//! A query is validated when it is built, so an implementation only ever sees valid ones.

use glam::Vec3;

use super::{ColliderId, ColliderKind, ColliderMove, Filter, Material, World};
use crate::error::{Error, Result, check};
use crate::math::{self, MAX_COORDINATE, Pose};

/// All that characters, cameras and feet ask of a world. A host can implement it over its own
/// physics; Footwork checks every answer before using it.
pub trait Collision {
    /// The first surface along `ray`. A ray that starts inside a solid shape does not hit it.
    #[doc(alias("raycast", "line trace"))]
    fn cast_ray(&self, ray: &Ray, filter: &Filter) -> Option<Hit>;

    /// The first surface that a moving capsule or sphere touches.
    ///
    /// A surface that it touches or overlaps at the start is a hit, at distance 0, only if the
    /// motion goes further into it.
    #[doc(alias("shape cast", "shapecast", "capsule cast", "sphere cast"))]
    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit>;

    /// Reports, in any order, the nearest point of each convex piece (a primitive, or a triangle
    /// of a mesh) that `capsule` touches or overlaps.
    #[doc(alias("collide shape", "penetration"))]
    fn contacts(&self, capsule: &Capsule, filter: &Filter, report: &mut dyn FnMut(Contact));

    /// Where a collider is now, if that is known. A character rides a collider whose pose changes.
    fn collider_pose(&self, _collider: ColliderId) -> Option<Pose> {
        None
    }

    /// A collider's latest move, if that is known. Without it a collider pushes only by overlap,
    /// and a character in the air takes its surface to be still.
    fn last_move(&self, _collider: ColliderId) -> Option<ColliderMove> {
        None
    }

    /// Reports, in any order, the [latest move](Self::last_move) of each collider that passed
    /// through the AABB from `low` to `high` in making it. It may report others as well, and may
    /// leave out those that have not moved since the characters last stepped.
    fn moves_near(
        &self,
        _low: Vec3,
        _high: Vec3,
        _filter: &Filter,
        _report: &mut dyn FnMut(ColliderMove),
    ) {
    }

    /// A collider's material, if it has one. Water and ladders are triggers, which rays and
    /// contacts must then see when the filter asks for them.
    fn material(&self, _collider: ColliderId) -> Option<Material> {
        None
    }

    /// The built-in world, if every answer comes from one. Characters then take its fast path,
    /// which changes their speed and their rounding, and nothing else.
    fn as_world(&self) -> Option<&World> {
        None
    }

    /// The built-in world that holds the characters' [bodies](crate::character::Character::add_body),
    /// if there is one. They push and steer by what it knows of them. Bodies that a host keeps
    /// itself only block and part.
    fn bodies(&self) -> Option<&World> {
        self.as_world()
    }

    /// Whether `capsule` touches or overlaps anything.
    fn overlaps(&self, capsule: &Capsule, filter: &Filter) -> bool {
        let mut found = false;
        self.contacts(capsule, filter, &mut |_| found = true);
        found
    }

    /// The Y of the first surface at most `max_drop` below `point`.
    fn ground_height(&self, point: Vec3, max_drop: f32, filter: &Filter) -> Result<Option<f32>> {
        let ray = Ray::new(point, Vec3::NEG_Y, max_drop)?;
        let hit = self.cast_ray(&ray, filter).map(|hit| hit.checked(ray.max_distance));
        Ok(hit.transpose()?.map(|hit| hit.point.y))
    }
}

/// A half-line with a limit on its length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    pub(crate) origin: Vec3,
    pub(crate) direction: Vec3,
    pub(crate) max_distance: f32,
}

impl Ray {
    /// `direction` may have any length but zero, and `max_distance` may be infinite.
    pub fn new(origin: Vec3, direction: Vec3, max_distance: f32) -> Result<Self> {
        let limited = math::min(MAX_COORDINATE, max_distance);
        Ok(Self {
            origin: check::point("origin", origin)?,
            direction: check::direction("direction", direction)?,
            max_distance: check::non_negative("max_distance", limited)?,
        })
    }

    /// Where it starts.
    pub fn origin(&self) -> Vec3 {
        self.origin
    }

    /// A unit vector.
    pub fn direction(&self) -> Vec3 {
        self.direction
    }

    /// How far it reaches.
    pub fn max_distance(&self) -> f32 {
        self.max_distance
    }
}

/// The points within a radius of a line segment. With both ends equal, it is a sphere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    pub(crate) start: Vec3,
    pub(crate) end: Vec3,
    pub(crate) radius: f32,
}

impl Capsule {
    /// `start` and `end` are the centres of its two caps.
    pub fn new(start: Vec3, end: Vec3, radius: f32) -> Result<Self> {
        Ok(Self {
            start: check::point("start", start)?,
            end: check::point("end", end)?,
            radius: check::positive("radius", radius)?,
        })
    }

    /// A sphere.
    pub fn sphere(center: Vec3, radius: f32) -> Result<Self> {
        Self::new(check::point("center", center)?, center, radius)
    }

    /// The centre of one cap.
    pub fn start(&self) -> Vec3 {
        self.start
    }

    /// The centre of the other cap.
    pub fn end(&self) -> Vec3 {
        self.end
    }

    /// Its radius.
    pub fn radius(&self) -> f32 {
        self.radius
    }
}

/// A capsule or sphere that moves in a straight line without turning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    pub(crate) capsule: Capsule,
    pub(crate) direction: Vec3,
    pub(crate) max_distance: f32,
}

impl Sweep {
    /// `direction` may have any length but zero, and `max_distance` may be infinite.
    pub fn new(capsule: Capsule, direction: Vec3, max_distance: f32) -> Result<Self> {
        let Ray { direction, max_distance, .. } = Ray::new(capsule.start, direction, max_distance)?;
        Ok(Self { capsule, direction, max_distance })
    }

    /// The shape, where it starts.
    pub fn capsule(&self) -> Capsule {
        self.capsule
    }

    /// A unit vector.
    pub fn direction(&self) -> Vec3 {
        self.direction
    }

    /// How far it moves.
    pub fn max_distance(&self) -> f32 {
        self.max_distance
    }
}

/// Where a ray or a sweep met a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// How far it travelled first.
    pub distance: f32,
    /// The point touched, on the surface.
    pub point: Vec3,
    /// A unit vector from the surface toward what hit it.
    pub normal: Vec3,
    /// What was hit.
    pub collider: ColliderId,
}

impl Hit {
    /// For implementations of [`Collision`].
    pub const fn new(distance: f32, point: Vec3, normal: Vec3, collider: ColliderId) -> Self {
        Self { distance, point, normal, collider }
    }

    /// This hit with rounding errors removed, or an error if no cast of `max_distance` could give
    /// it.
    pub(crate) fn checked(self, max_distance: f32) -> Result<Self> {
        let slack = 1e-3 * (1.0 + max_distance);
        if !(-slack..=max_distance + slack).contains(&self.distance) {
            return Err(Error::BadCollision { what: "a distance outside the cast" });
        }
        let distance = math::clamp(self.distance, 0.0, max_distance);
        Ok(Self { distance, normal: checked_surface(self.point, self.normal)?, ..self })
    }
}

/// Where a capsule touches or overlaps a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The penetration depth: how far the capsule must move along `normal` to only touch.
    pub depth: f32,
    /// The nearest point, on the surface.
    pub point: Vec3,
    /// A unit vector from the surface toward the capsule.
    pub normal: Vec3,
    /// What is touched.
    pub collider: ColliderId,
    /// What that collider is for.
    pub kind: ColliderKind,
}

impl Contact {
    /// A contact with a solid, for implementations of [`Collision`].
    pub const fn new(depth: f32, point: Vec3, normal: Vec3, collider: ColliderId) -> Self {
        Self { depth, point, normal, collider, kind: ColliderKind::Solid }
    }

    setters! { with_kind => kind: ColliderKind }

    /// This contact with rounding errors removed, or an error if it is invalid.
    pub(crate) fn checked(self) -> Result<Self> {
        if check::coordinate("depth", self.depth).is_err() {
            return Err(Error::BadCollision { what: "a depth that is huge or not a number" });
        }
        Ok(Self { normal: checked_surface(self.point, self.normal)?, ..self })
    }
}

/// The normal at unit length, or an error if it or the point is invalid.
fn checked_surface(point: Vec3, normal: Vec3) -> Result<Vec3> {
    if !point.abs().cmple(Vec3::splat(4.0 * MAX_COORDINATE)).all() {
        return Err(Error::BadCollision { what: "a point that is huge or not a number" });
    }
    if (0.8..=1.2).contains(&normal.length_squared()) {
        Ok(normal / normal.length())
    } else {
        Err(Error::BadCollision { what: "a normal that is not a unit vector" })
    }
}
