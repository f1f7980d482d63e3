//! Each kind of query against each kind of shape.

use core::ops::ControlFlow;

use glam::Vec3;

use super::aabb::{Aabb, Aabb4};
use super::culling::{MovingBox, RoundedBox};
use super::narrow::{Cast, Faces, OrientedCapsule, ShearedRay, Touch, Upright};
use super::shape::{Geometry, Shape};
use super::solids;
use super::space::Placement;
use super::surface::Surface;
use crate::math;

impl Shape {
    /// In the shape's own coordinates.
    #[inline]
    pub(super) fn cast_ray(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<Touch> {
        match &self.0 {
            Geometry::Cuboid { .. } => solids::cuboid_ray(self.bounds(), origin, direction, reach),
            &Geometry::Capsule { half_length, radius } => {
                let end = Vec3::Y * half_length;
                OrientedCapsule { start: -end, end, radius }.cast_ray(origin, direction, reach)
            }
            Geometry::Plane => {
                let below = Touch {
                    distance: origin.y,
                    point: origin.with_y(0.0),
                    normal: Vec3::Y,
                    on_face: true,
                };
                let body = Upright { base: origin, length: 0.0, radius: 0.0 };
                solids::plane_sweep(below, &Cast { body, direction, reach })
                    .filter(|_| origin.y >= 0.0)
            }
            Geometry::Surface(surface) => surface.cast_ray(origin, direction, reach),
            Geometry::Hull(hull) => hull.cast_ray(origin, direction, reach),
            Geometry::Filled(filled) => filled.cast_ray(origin, direction, reach),
        }
    }

    /// The first touch. `limit` only culls: a touch beyond it may be missed, and a nearer one is
    /// bit for bit the same whatever it is.
    pub(super) fn sweep(&self, placement: &Placement, cast: &Cast, limit: f32) -> Option<Touch> {
        match &self.0 {
            Geometry::Cuboid { .. } => solids::cuboid_sweep(self.bounds(), placement, cast),
            &Geometry::Capsule { half_length, radius } => {
                capsule(half_length, radius, placement).sweep(cast)
            }
            Geometry::Plane => {
                solids::plane_sweep(solids::plane_nearest(placement, &cast.body), cast)
            }
            Geometry::Surface(surface) => surface.sweep(placement, cast, limit),
            Geometry::Hull(hull) => hull.sweep(placement, cast, limit),
            Geometry::Filled(filled) => filled.sweep(placement, cast, limit),
        }
    }

    /// False only if no part of it is in `region`, which is in the query's space.
    pub(super) fn may_reach(&self, placement: &Placement, region: Aabb) -> bool {
        match &self.0 {
            Geometry::Plane => placement.bounds_to_shape(region).low().y <= 0.0,
            Geometry::Surface(surface) => {
                let found = |_: &_, _| ControlFlow::Break(());
                surface.try_overlapping(placement.bounds_to_shape(region), None, found).is_break()
            }
            _ => true,
        }
    }

    /// Reports each convex piece that `body` touches or overlaps.
    pub(super) fn contacts(
        &self,
        placement: &Placement,
        body: &Upright,
        report: &mut dyn FnMut(Touch),
    ) {
        let nearest = match &self.0 {
            Geometry::Cuboid { .. } => solids::cuboid_contact(self.bounds(), placement, body),
            &Geometry::Capsule { half_length, radius } => {
                Some(capsule(half_length, radius, placement).nearest(body))
            }
            Geometry::Plane => Some(solids::plane_nearest(placement, body)),
            Geometry::Surface(surface) => return surface.contacts(placement, body, report),
            Geometry::Hull(hull) => hull.contact(placement, body),
            Geometry::Filled(filled) => return filled.contacts(placement, body, report),
        };
        nearest.into_iter().filter(|touch| touch.distance <= 0.0).for_each(report);
    }
}

impl Surface {
    #[inline]
    pub(super) fn cast_ray(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<Touch> {
        let (ray, mut best) = (ShearedRay::new(origin, direction), None);
        let moving = MovingBox::new(Aabb::point(origin), direction);
        self.along(
            &moving,
            |boxes, limit| moving.meet(boxes, limit),
            reach,
            |triangles, lanes, limit| {
                if let Some((lane, distance)) = ray.cast(triangles, lanes, *limit) {
                    (best, *limit) = (Some((triangles.lane(lane), distance)), distance);
                }
            },
        );
        best.map(|(triangle, distance)| ray.touch(triangle, distance))
    }

    #[inline]
    pub(super) fn sweep(&self, placement: &Placement, cast: &Cast, limit: f32) -> Option<Touch> {
        let rounded = local_bounds(placement, &cast.body);
        let moving = MovingBox::new(rounded.bounds, placement.turn.undo(cast.direction));
        let meet = |boxes: &Aabb4, limit: f32| moving.meet_rounded(&rounded, boxes, limit);
        let mut best = None;
        self.along(&moving, meet, limit, |triangles, lanes, limit| {
            let lanes = lanes & meet(&triangles.bounds(), *limit).1;
            if lanes != 0 {
                Faces::new(triangles.to_query(placement)).sweep(lanes, cast, &mut best);
                *limit = best.map_or(*limit, |touch| math::min(touch.distance, *limit));
            }
        });
        best
    }

    #[inline]
    pub(super) fn contacts(
        &self,
        placement: &Placement,
        body: &Upright,
        report: &mut dyn FnMut(Touch),
    ) {
        self.touching(&local_bounds(placement, body), |triangles, lanes| {
            Faces::new(triangles.to_query(placement)).contacts(lanes, body, &mut *report);
        });
    }
}

pub(super) fn capsule(half_length: f32, radius: f32, placement: &Placement) -> OrientedCapsule {
    let end = Vec3::Y * half_length;
    OrientedCapsule {
        start: placement.point_to_query(-end),
        end: placement.point_to_query(end),
        radius,
    }
}

fn local_bounds(placement: &Placement, body: &Upright) -> RoundedBox {
    let axis =
        Aabb::between(placement.point_to_shape(body.base), placement.point_to_shape(body.top()));
    RoundedBox::new(axis.padded(), body.radius * 1.001)
}
