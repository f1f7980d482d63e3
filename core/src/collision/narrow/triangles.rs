//! Four triangles, and rays against them.

use glam::{DVec3, Vec3};
use wide::f32x4;

use super::super::aabb::Aabb4;
use super::super::simd::{self, Lanes, Vec3x4};
use super::super::space::Placement;
use super::Touch;
use crate::math;

/// The three corners of four triangles.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Triangles(pub(in crate::collision) [Vec3x4; 3]);

impl Triangles {
    #[inline]
    pub(crate) fn from_lanes([p, q, r, s]: [[Vec3; 3]; 4]) -> Self {
        let corner = |index: usize| Vec3x4::from_lanes([p[index], q[index], r[index], s[index]]);
        Self([corner(0), corner(1), corner(2)])
    }

    #[inline]
    pub(crate) fn lane(&self, lane: usize) -> [Vec3; 3] {
        let [a, b, c] = &self.0;
        [a.lane(lane), b.lane(lane), c.lane(lane)]
    }

    #[inline]
    pub(crate) fn set_lane(&mut self, lane: usize, triangle: [Vec3; 3]) {
        for (corners, corner) in self.0.iter_mut().zip(triangle) {
            corners.set_lane(lane, corner);
        }
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Aabb4 {
        let [a, b, c] = self.0;
        Aabb4 { low: a.min(b).min(c), high: a.max(b).max(c) }
    }

    #[inline]
    pub(crate) fn to_query(self, placement: &Placement) -> Self {
        let [a, b, c] = self.0;
        Self([
            placement.points_to_query(a),
            placement.points_to_query(b),
            placement.points_to_query(c),
        ])
    }
}

/// A ray, with the shear that lays it along an axis.
///
/// Neighbouring triangles then compute the same number for their shared edge, with opposite
/// signs, so no ray slips between them (Woop, Benthin and Wald's watertight test).
pub(crate) struct ShearedRay {
    origin: Vec3,
    direction: Vec3,
    axes: [usize; 3],
    start: [f32x4; 3],
    shear: [f32x4; 3],
}

impl ShearedRay {
    #[inline]
    pub(crate) fn new(origin: Vec3, direction: Vec3) -> Self {
        let axes @ [x, y, z] = [[1, 2, 0], [2, 0, 1], [0, 1, 2]][direction.abs().max_position()];
        let (from, along) = (origin.to_array(), direction.to_array());
        let inverse = 1.0 / along[z];
        Self {
            origin,
            direction,
            axes,
            start: [from[x], from[y], from[z]].map(f32x4::splat),
            shear: [along[x] * inverse, along[y] * inverse, inverse].map(f32x4::splat),
        }
    }

    /// The lane of the first triangle within `limit`, and the distance to it.
    #[inline]
    pub(crate) fn cast(
        &self,
        triangles: &Triangles,
        lanes: Lanes,
        limit: f32,
    ) -> Option<(usize, f32)> {
        let project = |corner: &Vec3x4| {
            let offset = |index: usize| corner.0[self.axes[index]] - self.start[index];
            let depth = offset(2);
            (offset(0) - self.shear[0] * depth, offset(1) - self.shear[1] * depth, depth)
        };
        let [a, b, c] = &triangles.0;
        let (a, b, c) = (project(a), project(b), project(c));
        let (u, v, w) = (c.0 * b.1 - c.1 * b.0, a.0 * c.1 - a.1 * c.0, b.0 * a.1 - b.1 * a.0);
        let (least, most) = (simd::min(simd::min(u, v), w), simd::max(simd::max(u, v), w));
        let through = lanes & (least.simd_ge(f32x4::ZERO) | most.simd_le(f32x4::ZERO)).to_bitmask();
        if through == 0 {
            return None;
        }
        let distance = |lane: usize| {
            let exact = |(x, y, depth): &(f32x4, f32x4, f32x4)| {
                let at = |values: &f32x4| f64::from(values.as_array()[lane]);
                DVec3::new(at(x), at(y), at(depth))
            };
            let travel =
                depth_at_origin(exact(&a), exact(&b), exact(&c))? * self.shear[2].as_array()[0];
            (0.0..=limit).contains(&travel).then_some((lane, travel.abs()))
        };
        simd::each_lane(through)
            .filter_map(distance)
            .reduce(|best, hit| if hit.1 < best.1 { hit } else { best })
    }

    /// The details of a hit that [`Self::cast`] found.
    pub(crate) fn touch(&self, [a, b, c]: [Vec3; 3], distance: f32) -> Touch {
        let normal = math::direction((b - a).cross(c - a)).unwrap_or(self.direction);
        Touch {
            distance,
            point: self.origin + self.direction * distance,
            normal: if normal.dot(self.direction) > 0.0 { Vec3::ZERO - normal } else { normal },
            on_face: true,
        }
    }
}

/// The Z at which a triangle crosses the Z axis, if it does; NaN if it is seen edge-on.
///
/// In single precision a sliver's barycentric weights are all rounding error. In double, the
/// products are exact.
#[inline]
fn depth_at_origin(a: DVec3, b: DVec3, c: DVec3) -> Option<f32> {
    let (u, v, w) = (c.x * b.y - c.y * b.x, a.x * c.y - a.y * c.x, b.x * a.y - b.y * a.x);
    let is_inside = (u >= 0.0) & (v >= 0.0) & (w >= 0.0) | (u <= 0.0) & (v <= 0.0) & (w <= 0.0);
    is_inside.then(|| ((u * a.z + v * b.z + w * c.z) / (u + v + w)) as f32)
}
