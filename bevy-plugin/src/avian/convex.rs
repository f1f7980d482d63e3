//! Distances and sweeps against one convex part of an Avian collider.
//!
//! Avian's own shape casts allocate a shape, and stop at whatever they start in contact with.

use avian3d::parry::bounding_volume::Aabb;
use avian3d::parry::math::Pose;
use avian3d::parry::query;
use avian3d::parry::shape::{Ball, Cuboid, Segment, Shape};
use bevy::math::Vec3;
use footwork::collision::{Capsule, ColliderId, Hit, Sweep};

/// A sweep ends this near to a surface, as a fraction of the radius.
const TOUCHING: f32 = 1e-4;

/// A motion at a smaller angle than this to a surface slides along it.
const GRAZING: f32 = 1e-4;

const MAX_ADVANCES: usize = 32;

pub(super) struct ConvexPart<'a> {
    pub(super) shape: &'a dyn Shape,
    pub(super) pose: Pose,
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
                    ConvexPart { shape, pose }.split(region, visit);
                });
            }
        } else if let Some(field) = self.shape.as_heightfield() {
            field.map_elements_in_local_aabb(&local, &mut |_, shape| {
                visit(&ConvexPart { shape, pose: self.pose });
            });
        } else if let Some(voxels) = self.shape.as_voxels() {
            let shape = &Cuboid::new(voxels.voxel_size() / 2.0);
            for voxel in voxels.voxels_intersecting_local_aabb(&local) {
                if !voxel.state.is_empty() {
                    visit(&ConvexPart {
                        shape,
                        pose: self.pose * Pose::from_translation(voxel.center),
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
        let prediction = reach + capsule.radius();
        // The part goes first: parry 0.27 misplaces a half-space that comes second.
        let contact =
            query::contact(&pose, self.shape, &Pose::IDENTITY, core, prediction).ok()??;
        Some(Nearest {
            gap: contact.dist - capsule.radius(),
            point: origin + contact.point1,
            normal: contact.normal1.try_normalize()?,
        })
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
