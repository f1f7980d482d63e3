//! A closed mesh of any form with its inside, and the queries on it.

use alloc::sync::Arc;
use alloc::vec::Vec;

use glam::{DVec3, Vec3};

use super::super::aabb::Aabb;
use super::super::narrow::{Cast, Touch, Upright};
use super::super::simd;
use super::super::space::Placement;
use super::super::surface::Surface;
use super::{nearest_to_axis, shells};
use crate::error::Result;
use crate::{math, memory};

/// A point within this fraction of the radius from the surface is too near to tell the way out by.
const ON_SURFACE: f32 = 1e-4;

pub(crate) struct Filled {
    pub(in crate::collision) surface: Arc<Surface>,
    shells: Vec<Shell>,
}

struct Shell {
    surface: Arc<Surface>,
    /// -1 for the wall of a cavity, and otherwise 1.
    sign: i32,
}

impl Filled {
    pub(in crate::collision) fn new(mesh: &Surface) -> Result<Self> {
        let shells = shells::closed_shells(mesh)?;
        let build = |triangles: &[[Vec3; 3]]| {
            Surface::mesh(triangles.len(), &|index| triangles[index]).map(Arc::new)
        };
        let surfaces: Vec<_> = shells.iter().map(|shell| build(shell)).collect::<Result<_>>()?;
        let surface = match &surfaces[..] {
            [only] => only.clone(),
            _ => build(&memory::collect(shells.iter().flatten().copied())?)?,
        };

        let shell = |(own, triangles): (&Arc<Surface>, &Vec<[Vec3; 3]>)| {
            let is_around = |other: &&Arc<Surface>| {
                let (outer, inner) = (other.bounds(), own.bounds());
                (outer.low().cmplt(inner.low()) & inner.high().cmplt(outer.high())).all()
                    && triangles.as_flattened().iter().all(|&corner| encloses(other, corner))
            };
            let is_cavity = surfaces.iter().filter(is_around).count() % 2 == 1;
            Shell { surface: own.clone(), sign: if is_cavity { -1 } else { 1 } }
        };
        Ok(Self { surface, shells: surfaces.iter().zip(&shells).map(shell).collect() })
    }

    pub(crate) fn scaled(&self, scale: Vec3) -> Result<Self> {
        let surface = Arc::new(self.surface.scaled(scale)?);
        let shell = |shell: &Shell| {
            let is_whole = Arc::ptr_eq(&shell.surface, &self.surface);
            let own =
                if is_whole { surface.clone() } else { Arc::new(shell.surface.scaled(scale)?) };
            Ok(Shell { surface: own, sign: shell.sign })
        };
        Ok(Self { shells: self.shells.iter().map(shell).collect::<Result<_>>()?, surface })
    }

    /// In the mesh's own coordinates.
    pub(crate) fn contains(&self, point: Vec3) -> bool {
        let around = self.shells.iter().filter(|shell| encloses(&shell.surface, point));
        around.map(|shell| shell.sign).sum::<i32>() > 0
    }

    /// In the mesh's own coordinates.
    pub(crate) fn cast_ray(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<Touch> {
        let touch = self.surface.cast_ray(origin, direction, reach)?;
        (!self.contains(origin)).then_some(touch)
    }

    pub(crate) fn sweep(&self, placement: &Placement, cast: &Cast, limit: f32) -> Option<Touch> {
        match self.way_out(placement, &cast.body) {
            Some(overlap) => cast.blocked_by(overlap),
            None => self.surface.sweep(placement, cast, limit),
        }
    }

    /// One contact from inside, and otherwise one for each triangle.
    pub(crate) fn contacts(
        &self,
        placement: &Placement,
        body: &Upright,
        report: &mut dyn FnMut(Touch),
    ) {
        match self.way_out(placement, body) {
            Some(overlap) => report(overlap),
            None => self.surface.contacts(placement, body, report),
        }
    }

    /// If the middle or an end of the axis is inside, the contact with the side nearest to that.
    fn way_out(&self, placement: &Placement, body: &Upright) -> Option<Touch> {
        let heights: &[f32] = if body.length > 0.0 { &[0.5, 0.0, 1.0] } else { &[0.0] };
        let points = heights.iter().map(|height| body.base + Vec3::Y * (height * body.length));
        let mut inside = points.filter(|&point| self.contains(placement.point_to_shape(point)));
        let nearest = inside.find_map(|base| {
            nearest_to_axis(&self.surface, placement, &Upright { base, length: 0.0, radius: 0.0 })
                .filter(|nearest| nearest.distance > ON_SURFACE * body.radius)
        })?;
        let normal = Vec3::ZERO - nearest.normal;
        let depth = normal.dot(nearest.point - body.base) + math::max(-normal.y * body.length, 0.0);
        Some(Touch { distance: -(depth + body.radius), normal, ..nearest })
    }
}

/// Whether a closed surface has an odd number of triangles straight above `point`.
fn encloses(shell: &Surface, point: Vec3) -> bool {
    let (bounds, mut is_inside) = (shell.bounds(), false);
    if bounds.contains(&Aabb::point(point)) {
        let column = Aabb::new(point, point.with_y(bounds.high().y));
        shell.overlapping(column, |triangles, lanes| {
            for lane in simd::each_lane(lanes) {
                let corners = triangles.lane(lane).map(|it| it.as_dvec3() - point.as_dvec3());
                is_inside ^= is_above_origin(corners);
            }
        });
    }
    is_inside
}

/// Each edge is judged by its own ends alone, in an order that does not depend on the triangle. A
/// line through an edge or a corner therefore counts for exactly one of those that meet there.
fn is_above_origin([a, b, c]: [DVec3; 3]) -> bool {
    let passes_beside = |p: DVec3, q: DVec3| {
        let (near, far) = if p.z < q.z { (p, q) } else { (q, p) };
        near.z <= 0.0 && far.z > 0.0 && near.x * far.z > far.x * near.z
    };
    let normal = (b - a).cross(c - a);
    passes_beside(a, b) ^ passes_beside(b, c) ^ passes_beside(c, a)
        && normal.dot(a) * normal.y > 0.0
}
