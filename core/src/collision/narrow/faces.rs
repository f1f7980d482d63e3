//! An upright capsule against four triangles.
//!
//! The four planes are tested together, which settles nearly every triangle. Only one that the
//! capsule reaches beside its face goes on to the test of its edges.

use glam::Vec3;
use wide::f32x4;

use super::super::bounds::Bounds4;
use super::super::simd::{self, Lanes, Vec3x4};
use super::edges::Edges;
use super::{Cast, Touch, Triangles, Upright, keep_nearer};

/// An edge that would cut less than this share of the radius into the capsule is not tested. That
/// spares the edges of a face's flush neighbours, and keeps their normals out of the answer.
const FLUSH: f32 = 1e-4;

/// Triangles with their planes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Faces {
    pub(crate) triangles: Triangles,
    pub(crate) bounds: Bounds4,
    /// Zero for a triangle too thin to have one.
    normal: Vec3x4,
}

/// How a capsule lies against four planes.
struct Stance {
    /// Flipped toward the capsule's centre.
    normal: Vec3x4,
    /// From the plane to the nearer end of the axis; negative where the axis crosses the plane.
    height: f32x4,
}

impl Faces {
    #[inline]
    pub(crate) fn new(triangles: Triangles) -> Self {
        // Crossing two sides that are square to each other keeps even a sliver in its own plane.
        let Basis { side, across, .. } = Basis::new(&triangles);
        let normal = side.cross(across);
        let squared = normal.dot(normal);
        let scale = (f32x4::ONE / squared.sqrt()) & squared.simd_gt(f32x4::splat(1e-30));
        Self { triangles, bounds: triangles.bounds(), normal: normal * scale }
    }

    /// Reports the nearest point of each triangle that `body` touches or overlaps.
    #[inline]
    pub(crate) fn contacts(&self, lanes: Lanes, body: &Upright, mut report: impl FnMut(Touch)) {
        let stance = self.stance(body);
        let near = lanes & stance.height.simd_le(f32x4::splat(body.radius)).to_bitmask();
        if near == 0 {
            return;
        }
        let covered = self.covers(stance.nearest_point(body));
        for lane in simd::each_lane(near) {
            let touch = if covered >> lane & 1 != 0 {
                stance.touch(lane, body)
            } else {
                self.edges(lane).nearest(body, stance.fallback(lane))
            };
            if touch.distance <= 0.0 {
                report(touch);
            }
        }
    }

    /// Improves `best` with the faces' interiors, and returns the lane that did so, if any, and
    /// the lanes whose edges may come sooner.
    #[inline]
    pub(crate) fn sweep_faces(
        &self,
        lanes: Lanes,
        cast: &Cast,
        best: &mut Option<Touch>,
    ) -> (Option<usize>, Lanes) {
        let (body, heading) = (&cast.body, Vec3x4::splat(cast.direction));
        let stance = self.stance(body);
        let (gap, closing) =
            (stance.height - f32x4::splat(body.radius), -stance.normal.dot(heading));
        let near = lanes & reaches(gap, closing, limit(cast, best), 0.0);
        if near == 0 {
            return (None, 0);
        }
        let travel = (gap / closing) & gap.simd_gt(f32x4::ZERO);
        let covered = near & self.covers(stance.nearest_point(body) + heading * travel);
        let mut winner = None;
        for lane in simd::each_lane(covered) {
            let distance = travel.as_array()[lane];
            let touch = stance.touch(lane, body);
            let touch = if distance > 0.0 {
                let slide = cast.direction * distance + touch.normal * touch.distance;
                let distance = crate::math::min(distance, cast.reach);
                Some(Touch { distance, point: touch.point + slide, ..touch })
            } else {
                cast.blocked_by(touch)
            };
            if keep_nearer(best, touch) {
                winner = Some(lane);
            }
        }
        (winner, near & !covered)
    }

    /// Improves `best` with the edges of `lanes`, and returns the lane that did so, if any.
    #[inline]
    pub(crate) fn sweep_edges(
        &self,
        lanes: Lanes,
        cast: &Cast,
        best: &mut Option<Touch>,
    ) -> Option<usize> {
        let stance = self.stance(&cast.body);
        let gap = stance.height - f32x4::splat(cast.body.radius);
        let closing = -stance.normal.dot(Vec3x4::splat(cast.direction));
        let cut = if best.is_some() { FLUSH * cast.body.radius } else { 0.0 };
        let mut winner = None;
        for lane in simd::each_lane(lanes & reaches(gap, closing, limit(cast, best), cut)) {
            let touch = self.edges(lane).sweep(cast, limit(cast, best), stance.fallback(lane));
            if keep_nearer(best, touch) {
                winner = Some(lane);
            }
        }
        winner
    }

    /// Both parts of a sweep, for a caller that sees one set of triangles at a time.
    #[inline]
    pub(crate) fn sweep(&self, lanes: Lanes, cast: &Cast, best: &mut Option<Touch>) {
        let (_, undecided) = self.sweep_faces(lanes, cast, best);
        if undecided != 0 {
            self.sweep_edges(undecided, cast, best);
        }
    }

    #[inline]
    fn stance(&self, body: &Upright) -> Stance {
        let bottom = self.normal.dot(Vec3x4::splat(body.base) - self.triangles.0[0]);
        let top = bottom + self.normal.y() * f32x4::splat(body.length);
        let flip = (bottom + top) & f32x4::splat(-0.0);
        let [x, y, z] = self.normal.0;
        Stance {
            normal: Vec3x4([x ^ flip, y ^ flip, z ^ flip]),
            height: simd::min(bottom ^ flip, top ^ flip),
        }
    }

    /// The lanes whose face lies straight under or over the point.
    #[inline]
    fn covers(&self, points: Vec3x4) -> Lanes {
        // Coordinates along a side and across it keep a sliver's rounding errors within its ends.
        let Basis { side, inverse_side, apex, across } = Basis::new(&self.triangles);
        let offset = points - self.triangles.0[0];
        let toward_apex = offset.dot(across) * simd::inverse_square(across.dot(across));
        let along_side = offset.dot(side) * inverse_side - toward_apex * apex;
        let inside = simd::min(toward_apex, along_side).simd_ge(f32x4::ZERO)
            & (toward_apex + along_side).simd_le(f32x4::ONE)
            & self.normal.dot(self.normal).simd_gt(f32x4::HALF);
        inside.to_bitmask()
    }

    #[inline]
    fn edges(&self, lane: usize) -> Edges {
        Edges::of_triangle(self.triangles.lane(lane))
    }
}

#[inline]
fn limit(cast: &Cast, best: &Option<Touch>) -> f32 {
    best.map_or(cast.reach, |touch| touch.distance)
}

/// The lanes whose plane is cut by more than `cut` at some time within `limit`.
#[inline]
fn reaches(gap: f32x4, closing: f32x4, limit: f32, cut: f32) -> Lanes {
    let least = gap - simd::max(closing, f32x4::ZERO) * f32x4::splat(limit);
    least.simd_le(f32x4::splat(-cut)).to_bitmask()
}

/// Each triangle as its first side, and the part of its second that is square to the first.
struct Basis {
    side: Vec3x4,
    inverse_side: f32x4,
    /// How far along `side` the third corner stands.
    apex: f32x4,
    across: Vec3x4,
}

impl Basis {
    #[inline]
    fn new(&Triangles([a, b, c]): &Triangles) -> Self {
        let (side, second) = (b - a, c - a);
        let inverse_side = simd::inverse_square(side.dot(side));
        let apex = second.dot(side) * inverse_side;
        Self { side, inverse_side, apex, across: second - side * apex }
    }
}

impl Stance {
    /// The point of the axis that is nearest each plane.
    #[inline]
    fn nearest_point(&self, body: &Upright) -> Vec3x4 {
        let (length, slope) = (f32x4::splat(body.length), self.normal.y());
        let near_end = length & slope.simd_lt(f32x4::ZERO);
        let to_crossing = (self.height / slope) & self.height.simd_lt(f32x4::ZERO);
        Vec3x4::splat(body.base).raised(simd::clamp(near_end - to_crossing, length))
    }

    /// The contact with one plane.
    #[inline]
    fn touch(&self, lane: usize, body: &Upright) -> Touch {
        let (normal, height) = (self.normal.lane(lane), self.height.as_array()[lane]);
        let point = if height < 0.0 {
            self.nearest_point(body).lane(lane)
        } else {
            (if normal.y < 0.0 { body.top() } else { body.base }) - normal * height
        };
        // Adding zero turns a flipped normal's -0 into 0.
        Touch { distance: height - body.radius, point, normal: normal + 0.0, on_face: true }
    }

    #[inline]
    fn fallback(&self, lane: usize) -> Vec3 {
        let normal = self.normal.lane(lane);
        if normal.length_squared() > 0.5 { normal } else { Vec3::Y }
    }
}
