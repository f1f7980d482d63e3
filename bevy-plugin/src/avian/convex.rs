//! Distances and sweeps against one convex part of an Avian collider.
//!
//! Avian's own shape casts allocate a shape, and stop at whatever they start in contact with.

use avian3d::parry::bounding_volume::Aabb;
use avian3d::parry::math::Pose;
use avian3d::parry::query;
use avian3d::parry::shape::{Ball, Cuboid, Segment, Shape};
use bevy::math::Vec3;
use footwork::collision::{Capsule, ColliderId, Hit, Ray, Sweep};

/// A sweep ends this near to a surface, as a fraction of the radius.
const TOUCHING: f32 = 1e-4;

/// A motion at a smaller angle than this to a surface slides along it.
const GRAZING: f32 = 1e-4;

const MAX_ADVANCES: usize = 32;

pub(super) struct ConvexPart<'a> {
    pub(super) shape: &'a dyn Shape,
    pub(super) pose: Pose,
    /// The thickness that is added all round the shape.
    pub(super) margin: f32,
}

pub(super) struct Nearest {
    /// Negative for an overlap.
    pub(super) gap: f32,
    pub(super) point: Vec3,
    pub(super) normal: Vec3,
}

impl ConvexPart<'_> {
    /// Visits the convex parts of this shape that reach into `region`, which is in world space.
    pub(super) fn split(&self, region: &Aabb, visit: &mut dyn FnMut(&ConvexPart)) {
        let local = region.transform_by(&self.pose.inverse());
        if let Some(composite) = self.shape.as_composite_shape() {
            for index in composite.bvh().intersect_aabb(&local) {
                composite.map_part_at(index, &mut |offset, shape, _| {
                    let pose = offset.map_or(self.pose, |offset| self.pose * *offset);
                    ConvexPart { shape, pose, ..*self }.split(region, visit);
                });
            }
        } else if let Some(field) = self.shape.as_heightfield() {
            field.map_elements_in_local_aabb(&local, &mut |_, shape| {
                visit(&ConvexPart { shape, ..*self });
            });
        } else if let Some(voxels) = self.shape.as_voxels() {
            let shape = &Cuboid::new(voxels.voxel_size() / 2.0);
            for voxel in voxels.voxels_intersecting_local_aabb(&local) {
                if !voxel.state.is_empty() {
                    visit(&ConvexPart {
                        shape,
                        pose: self.pose * Pose::from_translation(voxel.center),
                        ..*self
                    });
                }
            }
        } else {
            visit(self);
        }
    }

    /// The point nearest to `capsule` moved by `offset`, if the gap is at most `reach`.
    ///
    /// It is measured from the capsule's axis, a radius away, where the normal is well defined.
    pub(super) fn nearest(&self, capsule: &Capsule, offset: Vec3, reach: f32) -> Option<Nearest> {
        let (origin, axis) = (capsule.start() + offset, capsule.end() - capsule.start());
        let (point, segment) = (Ball::new(0.0), Segment::new(Vec3::ZERO, axis));
        let core: &dyn Shape = if axis == Vec3::ZERO { &point } else { &segment };
        let pose = Pose::from_parts(self.pose.translation - origin, self.pose.rotation);
        let thickness = capsule.radius() + self.margin;
        // The part goes first: parry 0.27 misplaces a half-space that comes second.
        let contact =
            query::contact(&pose, self.shape, &Pose::IDENTITY, core, reach + thickness).ok()??;
        let normal = contact.normal1.try_normalize()?;
        Some(Nearest {
            gap: contact.dist - thickness,
            point: origin + contact.point1 + normal * self.margin,
            normal,
        })
    }

    /// Where `ray` enters the margin. The shape need not be convex.
    pub(super) fn cast_ray(&self, ray: &Ray, limit: f32, id: ColliderId) -> Option<Hit> {
        let (start, ball) = (Pose::from_translation(ray.origin()), Ball::new(self.margin));
        let options = query::ShapeCastOptions::with_max_time_of_impact(limit);
        let hit = query::cast_shapes(
            &self.pose,
            Vec3::ZERO,
            self.shape,
            &start,
            ray.direction(),
            &ball,
            options,
        );
        let hit = hit.ok()?.filter(|hit| hit.time_of_impact > 0.0)?;
        // That cast can be millimetres out, which one step of Newton's method mends.
        let near = ray.origin() + ray.direction() * hit.time_of_impact;
        let surface = self.shape.project_point(&self.pose, near, false).point;
        let normal = (near - surface).try_normalize()?;
        let closing = Some(-normal.dot(ray.direction())).filter(|&it| it > GRAZING)?;
        let distance = hit.time_of_impact + (near.distance(surface) - self.margin) / closing;
        let point = ray.origin() + ray.direction() * distance;
        (0.0..=limit).contains(&distance).then(|| Hit::new(distance, point, normal, id))
    }

    /// The gap to a convex part is a convex function of the distance moved, so Newton's method
    /// approaches the time of impact without passing it (conservative advancement).
    pub(super) fn sweep(&self, sweep: &Sweep, limit: f32, id: ColliderId) -> Option<Hit> {
        let (capsule, direction) = (sweep.capsule(), sweep.direction());
        let touching = TOUCHING * capsule.radius();
        let (mut distance, mut hit) = (0.0, None);
        for _ in 0..MAX_ADVANCES {
            let near = self.nearest(&capsule, direction * distance, limit - distance + touching)?;
            let closing = -near.normal.dot(direction);
            if closing <= GRAZING {
                return None;
            }
            hit = Some(Hit::new(distance, near.point, near.normal, id));
            if near.gap <= touching {
                break;
            }
            distance += near.gap / closing;
            if distance > limit {
                return None;
            }
        }
        hit
    }
}
