//! Collision queries whose arguments and results are in the subject's space.

use alloc::sync::Arc;

use glam::{DVec3, Vec3};

use crate::collision::{Aabb, Capsule, Collision, Contact, Filter, Ray, Sweep};
use crate::error::{Error, Result};
use crate::math::{self, Pose, quat};

/// The Y of the ground at an X and a Z, and where the present origin is in those coordinates.
#[derive(Clone)]
pub(super) struct Terrain {
    pub(super) height: Arc<dyn Fn(f32, f32) -> f32 + Send + Sync>,
    pub(super) origin: DVec3,
}

/// A shorter path has no direction.
const SHORTEST_SQUARED: f32 = 1e-28;
const MAX_PUSHES: usize = 8;
/// The furthest that a sphere is moved to make it fit, in radii, after its first push.
const MAX_PUSH: f32 = 4.0;
/// The smallest fraction of its radius that a sphere shrinks to.
const MIN_SQUEEZE: f32 = 0.02;

pub(super) struct Probe<'a> {
    pub(super) world: &'a dyn Collision,
    pub(super) terrain: Option<&'a Terrain>,
    pub(super) filter: Filter<'a>,
    pub(super) space: Pose,
    /// A region that is known to hold nothing.
    pub(super) empty: Aabb,
}

impl Probe<'_> {
    /// A skin width: small beside `size`, and larger than the rounding error at this position.
    pub(super) fn skin(&self, size: f32) -> f32 {
        let Vec3 { x, y, z } = self.space.position.abs();
        0.01 * size + 2.0 * f32::EPSILON * math::max(x, math::max(y, z))
    }

    #[inline]
    fn to_world(&self, vector: Vec3) -> Vec3 {
        let rotation = self.space.rotation;
        if rotation.xyz() == Vec3::ZERO { vector } else { quat::rotate(rotation, vector) }
    }

    #[inline]
    fn point_to_world(&self, point: Vec3) -> Vec3 {
        self.space.position + self.to_world(point)
    }

    fn to_local(&self, direction: Vec3) -> Vec3 {
        quat::rotate(quat::inverse(self.space.rotation), direction)
    }

    /// The distance to the first surface along `path`, and its normal.
    #[inline]
    pub(super) fn ray(&self, from: Vec3, path: Vec3) -> Result<Option<(f32, Vec3)>> {
        if self.empty.contains(&Aabb::point(from).swept(path)) {
            Ok(None)
        } else {
            self.cast_ray(from, path)
        }
    }

    fn cast_ray(&self, from: Vec3, path: Vec3) -> Result<Option<(f32, Vec3)>> {
        if path.length_squared() <= SHORTEST_SQUARED {
            return Ok(None);
        }
        let ray = Ray::new(self.point_to_world(from), self.to_world(path), path.length())?;
        let hit = self.world.cast_ray(&ray, &self.filter).map(|hit| hit.checked(ray.max_distance));
        Ok(hit.transpose()?.map(|hit| (hit.distance, self.to_local(hit.normal))))
    }

    /// How far a sphere gets along `path`, if it is stopped. One with no radius never is.
    #[inline]
    pub(super) fn sweep(&self, from: Vec3, path: Vec3, radius: f32) -> Result<Option<f32>> {
        let is_clear = self.empty.contains(&Aabb::point(from).inflated(radius).swept(path));
        if is_clear { Ok(None) } else { self.cast_sphere(from, path, radius) }
    }

    fn cast_sphere(&self, from: Vec3, path: Vec3, radius: f32) -> Result<Option<f32>> {
        if path.length_squared() <= SHORTEST_SQUARED || radius <= 0.0 {
            return Ok(None);
        }
        let sphere = Capsule::sphere(self.point_to_world(from), radius)?;
        let sweep = Sweep::new(sphere, self.to_world(path), path.length())?;
        let hit = self.world.sweep(&sweep, &self.filter).map(|hit| hit.checked(sweep.max_distance));
        Ok(hit.transpose()?.map(|hit| hit.distance))
    }

    /// Where a sphere ends up that moves along `path` until it is stopped.
    pub(super) fn advance(&self, from: Vec3, path: Vec3, radius: f32) -> Result<Vec3> {
        let stop = self.sweep(from, path, radius)?;
        Ok(from + stop.map_or(path, |distance| path * (distance / path.length())))
    }

    /// The depth and the normal of a sphere's deepest overlap.
    pub(super) fn overlap(&self, center: Vec3, radius: f32) -> Result<Option<(f32, Vec3)>> {
        if self.empty.contains(&Aabb::point(center).inflated(radius)) {
            return Ok(None);
        }
        let sphere = Capsule::sphere(self.point_to_world(center), radius)?;
        // Contacts come in any order, so ties in depth are broken by the normal.
        let rank = |it: &Contact| (it.depth, it.normal.y, it.normal.x, it.normal.z);
        let mut deepest: Result<Option<Contact>> = Ok(None);
        self.world.contacts(&sphere, &self.filter, &mut |contact| {
            if let Ok(best) = deepest {
                let better = |new| best.filter(|best| rank(best) >= rank(&new)).or(Some(new));
                deepest = contact.checked().map(better);
            }
        });
        Ok(deepest?.map(|contact| (contact.depth, self.to_local(contact.normal))))
    }

    /// As [`fit_sphere`](Self::fit_sphere). But if `start` is buried, the sphere comes as near to it
    /// as it can from `refuge`, which is in the open.
    pub(super) fn fit_or_shelter(
        &self,
        start: Vec3,
        refuge: Vec3,
        radius: f32,
        skin: f32,
    ) -> Result<(Vec3, f32)> {
        let fitted = self.fit_sphere(start, radius, skin)?;
        if fitted.1 > MIN_SQUEEZE * radius || start == refuge {
            return Ok(fitted);
        }
        let (from, radius) = self.fit_sphere(refuge, radius, skin)?;
        let stop = self.advance(from, start - from, radius - math::min(skin, 0.1 * radius))?;
        self.fit_sphere(stop, radius, skin)
    }

    /// A clear sphere near `start`, on the same side of every wall: its centre and its radius.
    /// It is depenetrated or, where it does not fit, shrunk.
    fn fit_sphere(&self, start: Vec3, radius: f32, skin: f32) -> Result<(Vec3, f32)> {
        let Some(mut overlap) = self.overlap(start, radius)? else { return Ok((start, radius)) };
        let first_depth = overlap.0;
        // A point exactly on a floor of no thickness counts as above it.
        let start =
            if first_depth > radius - skin { start + Vec3::Y * (2.0 * skin) } else { start };
        if first_depth > radius - skin {
            overlap = self.overlap(start, radius)?.unwrap_or((0.0, Vec3::Y));
        }
        let (mut center, mut last_normal) = (start, Vec3::ZERO);
        for _ in 0..MAX_PUSHES {
            let (depth, normal) = overlap;
            // Push along the previous surface, so that one push gets out of a wedge.
            let way = normal - last_normal * math::min(normal.dot(last_normal), 0.0);
            center += way * (depth / math::max(way.dot(normal), 1e-6));
            last_normal = normal;
            if center.distance(start) > first_depth + MAX_PUSH * radius {
                break;
            }
            match self.overlap(center, radius)? {
                Some(next) if next.0 > 0.5 * skin => overlap = next,
                _ if self.ray(start, center - start)?.is_none() => return Ok((center, radius)),
                _ => break,
            }
        }
        Ok((start, math::max(radius - first_depth, MIN_SQUEEZE * radius)))
    }

    /// How far `point` is above the host's height function.
    pub(super) fn height_over_terrain(&self, point: Vec3) -> Result<f32> {
        let Some(terrain) = self.terrain else { return Ok(f32::INFINITY) };
        let point = (self.space.transform_point(point).as_dvec3() + terrain.origin).as_vec3();
        let ground = (terrain.height)(point.x, point.z);
        if ground <= math::MAX_COORDINATE {
            Ok(point.y - ground)
        } else {
            Err(Error::BadCollision { what: "a terrain height that is huge or not a number" })
        }
    }
}
