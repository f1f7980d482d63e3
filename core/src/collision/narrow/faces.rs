//! An upright capsule against four triangles.
//!
//! The four planes are tested together, which settles nearly every triangle. Only one that the
//! capsule reaches beside its face goes on to the test of its edges.

use glam::Vec3;
use wide::f32x4;

use super::super::aabb::Aabb4;
use super::super::simd::{self, Lanes, Vec3x4};
use super::edges::Edges;
use super::{Cast, Touch, Triangles, Upright, keep_nearer};

/// An edge that would cut less than this fraction of the radius into the capsule is not tested.
/// That skips the internal edges between coplanar triangles, whose normals would cause ghost
/// collisions.
const FLUSH: f32 = 1e-4;

/// Rounding its corners tilts a triangle by about 1e-5 at most, if it is wider than this fraction of
/// their distance from the origin.
const PRECISE_WIDTH: f32 = 0.01;

/// The cross product of two sides that meet at less than this angle has lost over a digit.
const NARROW_ANGLE: f32 = 0.05;

/// Triangles with their planes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Faces {
    pub(crate) triangles: Triangles,
    pub(crate) bounds: Aabb4,
    /// Zero for a triangle too thin to have one.
    normal: Vec3x4,
}

/// How a capsule lies against four planes.
struct Separation {
    /// Flipped toward the capsule's centre.
    normal: Vec3x4,
    /// From the plane to the nearer end of the axis; negative where the axis crosses the plane.
    height: f32x4,
}

impl Faces {
    #[inline(always)]
    pub(crate) fn new(triangles: Triangles) -> Self {
        let [a, b, c] = triangles.0;
        let (side, second) = (b - a, c - a);
        let mut normal = side.cross(second);
        let mut squared = normal.dot(normal);
        let along = side.dot(second);
        if squared.simd_lt(along * along * f32x4::splat(NARROW_ANGLE * NARROW_ANGLE)).any() {
            // The cross product of two perpendicular vectors stays accurate even for a sliver.
            normal = side.cross(Basis::new(&triangles).across);
            squared = normal.dot(normal);
        }
        let scale = (f32x4::ONE / squared.sqrt()) & squared.simd_gt(f32x4::splat(1e-30));
        Self { triangles, bounds: triangles.bounds(), normal: normal * scale }
    }

    /// Reports the nearest point of each triangle that `body` touches or overlaps.
    #[inline]
    pub(crate) fn contacts(&self, lanes: Lanes, body: &Upright, mut report: impl FnMut(Touch)) {
        let separation = self.separation(body);
        let near = lanes & separation.height.simd_le(f32x4::splat(body.radius)).to_bitmask();
        if near == 0 {
            return;
        }
        let covered = self.covers(separation.nearest_point(body));
        for lane in simd::each_lane(near) {
            let touch = if covered >> lane & 1 != 0 {
                separation.touch(lane, body)
            } else {
                let edge = self.edges(lane).nearest(body, separation.fallback(lane));
                // Where the axis pierces an edge, take the depth and normal from the face.
                let is_through = edge.distance <= -(1.0 - 1e-5) * body.radius
                    && separation.height.as_array()[lane] < 0.0;
                if is_through {
                    Touch { point: edge.point, ..separation.touch(lane, body) }
                } else {
                    edge
                }
            };
            if touch.distance <= 0.0 {
                report(touch);
            }
        }
    }

    /// Whether [`Self::contacts`] would report any.
    #[inline(never)]
    pub(crate) fn touches(&self, lanes: Lanes, body: &Upright) -> bool {
        let mut touches = false;
        self.contacts(lanes, body, |_| touches = true);
        touches
    }

    /// The lanes whose planes `body` touches.
    #[inline(always)]
    pub(crate) fn cut_by(&self, body: &Upright) -> Lanes {
        self.separation(body).height.simd_le(f32x4::splat(body.radius)).to_bitmask()
    }

    /// The lanes whose planes a moving capsule reaches.
    #[inline]
    pub(crate) fn reached(&self, cast: &Cast) -> Lanes {
        let separation = self.separation(&cast.body);
        let gap = separation.height - f32x4::splat(cast.body.radius);
        let closing = -separation.normal.dot(Vec3x4::splat(cast.direction));
        max_penetration(gap, closing, cast.reach).simd_ge(f32x4::ZERO).to_bitmask()
    }

    /// Improves `best` with the faces' interiors, and returns the lane that did so, if any, and
    /// the lanes whose edges may come sooner.
    #[inline(always)]
    pub(crate) fn sweep_faces(
        &self,
        lanes: Lanes,
        cast: &Cast,
        best: &mut Option<Touch>,
    ) -> (Option<usize>, Lanes) {
        let (body, heading) = (&cast.body, Vec3x4::splat(cast.direction));
        let separation = self.separation(body);
        let (gap, closing) =
            (separation.height - f32x4::splat(body.radius), -separation.normal.dot(heading));
        let near = lanes
            & max_penetration(gap, closing, limit(cast, best)).simd_ge(f32x4::ZERO).to_bitmask();
        if near == 0 {
            return (None, 0);
        }
        let travel = (gap / closing) & gap.simd_gt(f32x4::ZERO);
        let covered = near & self.covers(separation.nearest_point(body) + heading * travel);
        let mut winner = None;
        for lane in simd::each_lane(covered) {
            let distance = travel.as_array()[lane];
            let touch = separation.touch(lane, body);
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
    #[inline(always)]
    pub(crate) fn sweep_edges(
        &self,
        lanes: Lanes,
        cast: &Cast,
        best: &mut Option<Touch>,
    ) -> Option<usize> {
        let lanes = lanes & !self.hidden_by(best, cast);
        if lanes == 0 { None } else { self.sweep_exposed_edges(lanes, cast, best) }
    }

    fn sweep_exposed_edges(
        &self,
        lanes: Lanes,
        cast: &Cast,
        best: &mut Option<Touch>,
    ) -> Option<usize> {
        let separation = self.separation(&cast.body);
        let gap = separation.height - f32x4::splat(cast.body.radius);
        let closing = -separation.normal.dot(Vec3x4::splat(cast.direction));
        let flush = if best.is_some() { FLUSH * cast.body.radius } else { 0.0 };
        let cut = max_penetration(gap, closing, limit(cast, best));
        let mut lanes = lanes & cut.simd_ge(f32x4::splat(flush)).to_bitmask();
        if lanes != 0 {
            lanes &= !self.passes_beside(&separation, cast, cut, limit(cast, best));
        }
        let mut winner = None;
        while let Some(lane) = simd::each_lane(lanes).next() {
            lanes &= lanes - 1;
            let touch = self.edges(lane).sweep(cast, limit(cast, best), separation.fallback(lane));
            if keep_nearer(best, touch) {
                winner = Some(lane);
                lanes &= !self.hidden_by(best, cast);
            }
        }
        winner
    }

    /// The lanes that cannot come before `best`: until that touch, the capsule stays in front of
    /// its tangent plane, and they are behind it.
    #[inline(always)]
    fn hidden_by(&self, best: &Option<Touch>, cast: &Cast) -> Lanes {
        match best {
            None => 0,
            Some(touch) if touch.distance == 0.0 => simd::EVERY_LANE,
            Some(Touch { point, normal, .. }) => {
                self.behind(*normal, normal.dot(*point) + FLUSH * cast.body.radius)
            }
        }
    }

    /// The lanes whose corners are all less than `offset` along `normal`.
    #[inline(always)]
    pub(crate) fn behind(&self, normal: Vec3, offset: f32) -> Lanes {
        let (normal, [a, b, c]) = (Vec3x4::splat(normal), self.triangles.0);
        let furthest = simd::max(simd::max(normal.dot(a), normal.dot(b)), normal.dot(c));
        furthest.simd_lt(f32x4::splat(offset)).to_bitmask()
    }

    /// Both parts of a sweep, for a caller that sees one set of triangles at a time.
    #[inline]
    pub(crate) fn sweep(&self, lanes: Lanes, cast: &Cast, best: &mut Option<Touch>) {
        let (_, undecided) = self.sweep_faces(lanes, cast, best);
        if undecided != 0 {
            self.sweep_edges(undecided, cast, best);
        }
    }

    /// The lanes whose planes `body` stays clear of throughout `motion`, on the side from which
    /// their corners run anticlockwise.
    #[inline]
    pub(crate) fn stays_above(&self, body: &Upright, motion: Vec3) -> Lanes {
        let height = self.normal.dot(Vec3x4::splat(body.base) - self.triangles.0[0])
            + simd::min(self.normal.y() * f32x4::splat(body.length), f32x4::ZERO)
            + simd::min(self.normal.dot(Vec3x4::splat(motion)), f32x4::ZERO);
        height.simd_gt(f32x4::splat(body.radius)).to_bitmask()
    }

    /// The lanes whose corners run anticlockwise when seen from far along `direction`.
    #[inline]
    pub(crate) fn facing_along(&self, direction: Vec3) -> Lanes {
        self.normal.dot(Vec3x4::splat(direction)).simd_gt(f32x4::ZERO).to_bitmask()
    }

    /// The lanes whose planes can be trusted well beyond their triangles.
    #[inline]
    pub(crate) fn precise_planes(&self) -> Lanes {
        let Basis { side, across, .. } = Basis::new(&self.triangles);
        let [a, b, c] = self.triangles.0.map(|corner| corner.dot(corner));
        let least = simd::max(simd::max(a, b), c) * f32x4::splat(PRECISE_WIDTH * PRECISE_WIDTH);
        simd::min(side.dot(side), across.dot(across)).simd_gt(least).to_bitmask()
    }

    #[inline(always)]
    fn separation(&self, body: &Upright) -> Separation {
        let bottom = self.normal.dot(Vec3x4::splat(body.base) - self.triangles.0[0]);
        let top = bottom + self.normal.y() * f32x4::splat(body.length);
        let flip = (bottom + top) & f32x4::splat(-0.0);
        let [x, y, z] = self.normal.0;
        Separation {
            normal: Vec3x4([x ^ flip, y ^ flip, z ^ flip]),
            height: simd::min(bottom ^ flip, top ^ flip),
        }
    }

    /// The lanes in which the point projects inside the triangle.
    #[inline(always)]
    fn covers(&self, points: Vec3x4) -> Lanes {
        // In an orthogonal basis, rounding cannot put a point beyond a sliver's ends inside it.
        let Basis { side, inverse_side, apex, across } = Basis::new(&self.triangles);
        let offset = points - self.triangles.0[0];
        let along = offset.dot(side) * inverse_side;
        // `across` is perpendicular only to within rounding, which a long offset would magnify.
        let toward_apex =
            (offset - side * along).dot(across) * simd::inverse_square(across.dot(across));
        let along_side = along - toward_apex * apex;
        let inside = simd::min(toward_apex, along_side).simd_ge(f32x4::ZERO)
            & (toward_apex + along_side).simd_le(f32x4::ONE)
            & self.has_plane();
        inside.to_bitmask()
    }

    /// The lanes that need no edge test: the part of the capsule that penetrates the plane, by at
    /// most `cut`, stays outside one edge of the triangle for the whole sweep.
    #[inline]
    fn passes_beside(&self, separation: &Separation, cast: &Cast, cut: f32x4, limit: f32) -> Lanes {
        let (radius, length) = (f32x4::splat(cast.body.radius), f32x4::splat(cast.body.length));
        let cut = cut + radius * f32x4::splat(FLUSH);
        // The circle in which a cap cuts the plane, and the length of axis that comes within a
        // radius of it.
        let depth = simd::min(cut, radius);
        let circle_squared = depth * (radius + radius - depth);
        let (top_first, stretch) = (
            separation.normal.y().simd_lt(f32x4::ZERO),
            simd::min(cut / separation.normal.y().abs(), length),
        );
        let lowest = Vec3x4::splat(cast.body.base).raised((length - stretch) & top_first)
            - self.triangles.0[0];
        let motion = Vec3x4::splat(cast.direction * limit);

        let Basis { side, inverse_side, apex, across } = Basis::new(&self.triangles);
        let third = across * simd::inverse_square(across.dot(across));
        let second = side * inverse_side - third * apex;
        let first = Vec3x4::default() - (second + third);
        // A corner's barycentric weight is 0 on the opposite edge, and grows along `rate`.
        let is_outside = |rate: Vec3x4, at_origin: f32x4| {
            let gain = simd::max(rate.dot(motion), f32x4::ZERO)
                + simd::max(rate.y() * stretch, f32x4::ZERO);
            let most = at_origin + rate.dot(lowest) + gain;
            most.simd_lt(f32x4::ZERO) & (most * most).simd_gt(circle_squared * rate.dot(rate))
        };
        let outside = is_outside(first, f32x4::ONE)
            | is_outside(second, f32x4::ZERO)
            | is_outside(third, f32x4::ZERO);
        // A sliver's weights are mostly rounding error.
        let (base, height) = (side.dot(side), across.dot(across));
        let size = base * (f32x4::ONE + apex * apex) + height;
        let is_well_shaped = (base * height).simd_gt(size * size * f32x4::splat(1e-5));
        (outside & is_well_shaped & self.has_plane()).to_bitmask()
    }

    #[inline]
    fn has_plane(&self) -> f32x4 {
        self.normal.dot(self.normal).simd_gt(f32x4::HALF)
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

/// How far the capsule goes through each plane within `limit`; negative if it stays clear.
#[inline]
fn max_penetration(gap: f32x4, closing: f32x4, limit: f32) -> f32x4 {
    simd::max(closing, f32x4::ZERO) * f32x4::splat(limit) - gap
}

/// Each triangle as its first side, and the part of its second that is perpendicular to the first.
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

impl Separation {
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
