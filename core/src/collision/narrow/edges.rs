//! An upright capsule against four line segments.
//!
//! The distance between a point of the capsule's axis and a point of an edge is convex in both
//! points and in time. So each unknown can be found as if its segment had no ends, and then
//! clamped: first the point on the axis, seen from above, and then the point on the edge.

use glam::Vec3;
use wide::f32x4;

use super::super::simd::{self, EVERY_LANE, Vec3x4};
use super::{Cast, Touch, Upright};
use crate::math;

pub(super) struct Edges {
    start: Vec3x4,
    span: Vec3x4,
}

impl Edges {
    #[inline]
    pub(super) fn of_triangle([a, b, c]: [Vec3; 3]) -> Self {
        let start = Vec3x4::from_lanes([a, b, c, a]);
        Self { start, span: Vec3x4::from_lanes([b, c, a, b]) - start }
    }

    #[inline]
    pub(super) fn single(start: Vec3, end: Vec3) -> Self {
        Self { start: Vec3x4::splat(start), span: Vec3x4::splat(end - start) }
    }

    /// The nearest point to `body`. `fallback` is the normal if the axis runs through an edge.
    pub(super) fn nearest(&self, body: &Upright, fallback: Vec3) -> Touch {
        let offset = Vec3x4::splat(body.base) - self.start;
        let along = |offset: Vec3x4, span: Vec3x4| {
            simd::clamp(offset.dot(span) * simd::inverse_square(span.dot(span)), f32x4::ONE)
        };
        let from_above = along(offset, self.span.with_y(f32x4::ZERO));
        let rise = simd::clamp(self.span.y() * from_above - offset.y(), f32x4::splat(body.length));
        let offset = offset.raised(rise);
        let to_point = self.span * along(offset, self.span);
        let apart = offset - to_point;
        let (lane, squared) = simd::smallest(apart.dot(apart), EVERY_LANE);
        let distance = math::sqrt(squared);
        let has_direction = distance > 1e-5 * body.radius + 1e-15;
        Touch {
            distance: distance - body.radius,
            point: self.start.lane(lane) + to_point.lane(lane),
            normal: if has_direction { apart.lane(lane) / distance } else { fallback },
            on_face: false,
        }
    }

    /// The first touch within `limit`.
    pub(super) fn sweep(&self, cast: &Cast, limit: f32, fallback: Vec3) -> Option<Touch> {
        let Cast { body, direction, .. } = *cast;
        let (heading, radius) = (Vec3x4::splat(direction), f32x4::splat(body.radius));
        let mut offset = Vec3x4::splat(body.base) - self.start;
        // Edges that stay below the axis can touch only its lower end.
        let clearance = simd::min(offset.y(), offset.y() - self.span.y());
        let descent = f32x4::splat(math::max(-direction.y * limit, 0.0));
        if body.length > 0.0 && clearance.simd_lt(descent).any() {
            let flat = |vector: Vec3x4| vector.with_y(f32x4::ZERO);
            let (travel, along) =
                time_to_segment(flat(offset), flat(heading), flat(self.span), radius);
            if travel.simd_le(f32x4::splat(limit)).none() {
                return None;
            }
            let rise = self.span.y() * along - (offset.y() + heading.y() * travel);
            offset = offset.raised(simd::clamp(rise, f32x4::splat(body.length)));
        }
        let (travel, along) = time_to_segment(offset, heading, self.span, radius);
        let hits = travel.simd_le(f32x4::splat(limit)).to_bitmask();
        let (lane, distance) = (hits != 0).then(|| simd::smallest(travel, hits))?;
        let to_point = self.span * along;
        if distance > 0.0
            && body.radius > 0.0
            && let Some(normal) = math::direction((offset - to_point + heading * travel).lane(lane))
        {
            let point = (self.start + to_point).lane(lane);
            return Some(Touch { distance, point, normal, on_face: false });
        }
        let touch = self.nearest(&body.moved(direction * distance), fallback);
        if distance > 0.0 { Some(Touch { distance, ..touch }) } else { cast.blocked_by(touch) }
    }
}

/// When a moving point comes within `radius` of a segment from the origin, and where along it.
#[inline(always)]
fn time_to_segment(offset: Vec3x4, heading: Vec3x4, span: Vec3x4, radius: f32x4) -> (f32x4, f32x4) {
    let inverse = simd::inverse_square(span.dot(span));
    let (start, rate) = (offset.dot(span) * inverse, heading.dot(span) * inverse);
    let to_line = time_to_origin(offset - span * start, heading - span * rate, radius);
    let along = simd::clamp(start + rate * to_line, f32x4::ONE);
    // Both ends are tried at once, so that nothing waits for the line's answer.
    let to_start = time_to_origin(offset, heading, radius);
    let to_end = time_to_origin(offset - span, heading, radius);
    let to_corner = along.simd_gt(f32x4::ZERO).select(to_end, to_start);
    ((along.simd_gt(f32x4::ZERO) & along.simd_lt(f32x4::ONE)).select(to_line, to_corner), along)
}

/// When a moving point comes within `radius` of the origin: 0 if it is already, infinity if never.
#[inline(always)]
fn time_to_origin(offset: Vec3x4, heading: Vec3x4, radius: f32x4) -> f32x4 {
    let outside = offset.dot(offset) - radius * radius;
    let (closing, speed_squared) = (-offset.dot(heading), heading.dot(heading));
    // The textbook discriminant loses precision for a distant start, and this form does not.
    let aside = offset.cross(heading);
    let inside = radius * radius * speed_squared - aside.dot(aside);
    let travel = outside / (closing + simd::max(inside, f32x4::ZERO).sqrt());
    // Moving along a tangent from a touch makes that nearly 0/0, so cap it at the closest approach.
    let travel = simd::min(travel, closing / simd::max(speed_squared, f32x4::splat(1e-30)));
    let arrives = closing.simd_gt(f32x4::ZERO) & inside.simd_ge(f32x4::ZERO);
    arrives.select(travel, f32x4::splat(f32::INFINITY)) & outside.simd_gt(f32x4::ZERO)
}
