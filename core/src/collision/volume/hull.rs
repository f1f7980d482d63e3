//! A solid convex polyhedron, and the queries on it.

use alloc::vec::Vec;

use glam::{DVec3, Vec3};

use super::super::aabb::Aabb;
use super::super::narrow::{Cast, Touch, Upright};
use super::super::space::Placement;
use super::super::surface::Surface;
use super::quickhull::{self, Edge, Polytope};
use super::{Round, deepest_contact, nearest_to_axis};
use crate::error::{Result, check};

/// An axis within this fraction of the radius from the surface touches it, to within rounding.
const AXIS_TOUCHES: f32 = 1e-4;

/// The way out is over an edge only if that is shorter than this fraction of the way through a face.
const EDGE_ADVANTAGE: f64 = 0.999;

pub(crate) struct Hull {
    pub(in crate::collision) surface: Surface,
    planes: Vec<Plane>,
    edges: Vec<Edge>,
    source: Source,
}

/// What a hull is built from again when it is scaled.
enum Source {
    Corners(Vec<Vec3>),
    Round(Round),
}

/// In double precision, because the faces at a sharp edge are nearly parallel, and a small error in
/// either moves the edge far.
struct Plane {
    normal: DVec3,
    offset: f64,
}

impl Plane {
    #[inline]
    fn height(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.offset
    }
}

impl Hull {
    /// `points` must have been checked.
    pub(crate) fn of_points(points: &[Vec3]) -> Result<Self> {
        let Polytope { corners, triangles, faces, edges } = quickhull::convex_hull(points)?;
        let plane = |(corner, normal): (Vec3, DVec3)| Plane {
            normal,
            offset: normal.dot(corner.as_dvec3()),
        };
        Ok(Self {
            surface: Surface::mesh(triangles.len(), &|index| triangles[index])?,
            planes: faces.into_iter().map(plane).collect(),
            edges,
            source: Source::Corners(corners),
        })
    }

    pub(crate) fn of_round(round: Round) -> Result<Self> {
        Ok(Self { source: Source::Round(round), ..Self::of_points(&round.points()?)? })
    }

    pub(crate) fn scaled(&self, scale: Vec3) -> Result<Self> {
        match &self.source {
            Source::Round(round) => Self::of_round(round.scaled(scale)),
            Source::Corners(corners) => {
                let scaled = corners.iter().map(|&it| check::point("a scaled vertex", it * scale));
                Self::of_points(&scaled.collect::<Result<Vec<_>>>()?)
            }
        }
    }

    pub(crate) fn edges(&self) -> impl Iterator<Item = [Vec3; 2]> {
        self.edges.iter().map(|edge| edge.ends)
    }

    /// In the hull's own coordinates.
    #[inline]
    pub(crate) fn contains(&self, point: Vec3) -> bool {
        self.surface.bounds().contains(&Aabb::point(point))
            && self.planes.iter().all(|plane| plane.height(point.as_dvec3()) <= 0.0)
    }

    /// In the hull's own coordinates.
    pub(crate) fn cast_ray(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<Touch> {
        let (enter, normal) = self.enter(origin.as_dvec3(), direction.as_dvec3(), reach.into())?;
        let distance = enter.abs() as f32;
        let (point, normal) = (origin + direction * distance, normal.as_vec3() + 0.0);
        (enter >= 0.0).then_some(Touch { distance, point, normal, on_face: true })
    }

    pub(crate) fn sweep(&self, placement: &Placement, cast: &Cast, limit: f32) -> Option<Touch> {
        match self.contact(placement, &cast.body) {
            Some(overlap) => cast.blocked_by(overlap),
            None => self.surface.sweep(placement, cast, limit),
        }
    }

    pub(crate) fn contact(&self, placement: &Placement, body: &Upright) -> Option<Touch> {
        let [base, top] = [body.base, body.top()].map(|it| placement.point_to_shape(it).as_dvec3());
        if self.enter(base, top - base, 1.0).is_none() {
            let nearest = deepest_contact(&self.surface, placement, body)?;
            // One triangle cannot tell which side is out, once the axis has reached it.
            if nearest.distance > (AXIS_TOUCHES - 1.0) * body.radius {
                return Some(nearest);
            }
        }
        let (depth, normal, on_face) = self.least_penetration(base, top);
        let (depth, normal) = (depth as f32, placement.turn.apply(normal.as_vec3()) + 0.0);
        let freed = body.moved(normal * depth);
        let point =
            nearest_to_axis(&self.surface, placement, &freed).map_or(freed.base, |it| it.point);
        Some(Touch { distance: -(depth + body.radius), point, normal, on_face })
    }

    /// If a line is inside anywhere from 0 to `reach`: where it enters, and that face's normal.
    fn enter(&self, origin: DVec3, direction: DVec3, reach: f64) -> Option<(f64, DVec3)> {
        let (mut enter, mut leave, mut normal) = (f64::NEG_INFINITY, reach, DVec3::Y);
        for plane in &self.planes {
            let (height, rate) = (plane.height(origin), plane.normal.dot(direction));
            if height > 0.0 && rate >= 0.0 {
                return None;
            }
            let crossing = -height / rate;
            if rate < 0.0 && crossing > enter {
                (enter, normal) = (crossing, plane.normal);
            } else if rate > 0.0 && crossing < leave {
                leave = crossing;
            }
            if enter > leave {
                return None;
            }
        }
        Some((enter, normal))
    }

    /// The shortest move that takes a segment out, and whether it is along a face's normal. By the
    /// separating axis theorem it is that, or across both the segment and an edge of the silhouette.
    fn least_penetration(&self, base: DVec3, top: DVec3) -> (f64, DVec3, bool) {
        let (axis, mut best) = (top - base, (f64::INFINITY, DVec3::Y, true));
        for plane in &self.planes {
            let deeper_end = if plane.normal.dot(axis) < 0.0 { top } else { base };
            if -plane.height(deeper_end) < best.0 {
                best = (-plane.height(deeper_end), plane.normal, true);
            }
        }
        let mut to_beat = EDGE_ADVANTAGE * best.0;
        for &Edge { ends, normals: [left, right] } in &self.edges {
            let (left_rate, right_rate) = (left.dot(axis), right.dot(axis));
            if left_rate * right_rate < 0.0
                && let Some(normal) =
                    (left * right_rate.abs() + right * left_rate.abs()).try_normalize()
                && let depth = normal.dot(ends[0].as_dvec3() - base)
                && depth < to_beat
            {
                (best, to_beat) = ((depth, normal, false), depth);
            }
        }
        best
    }
}
