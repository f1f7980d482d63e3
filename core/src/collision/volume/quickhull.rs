//! The convex hull of points, by Quickhull (Barber, Dobkin and Huhdanpaa).
//!
//! The points are put on an integer lattice, where the side of a plane that a point lies on is
//! computed exactly. Coplanar and nearly coplanar points therefore need no tolerance and no repair,
//! and every target builds the same hull, whatever order the points come in.

use alloc::collections::{BTreeMap, BinaryHeap};
use alloc::vec;
use alloc::vec::Vec;

use glam::{DVec3, I64Vec3, Vec3};

use crate::error::{Error, Result};
use crate::memory;

/// The furthest points are added first, so those left out by this limit are the least missed.
pub(crate) const MAX_CORNERS: usize = 4096;

/// The bits of the largest coordinate. A triple product of differences then fits in an `i128`.
const LATTICE_BITS: i32 = 39;

/// Points are flat if they are thinner than this, in lattice steps: 4 to 8 of the last place of the
/// largest coordinate, which rounding alone can make of a plane.
const FLAT: f64 = (1_u64 << (LATTICE_BITS - 22)) as f64;

/// A convex polyhedron.
pub(super) struct Polytope {
    pub(super) corners: Vec<Vec3>,
    pub(super) triangles: Vec<[Vec3; 3]>,
    /// A corner and the outward normal of each face. A face of many triangles may come up again.
    pub(super) faces: Vec<(Vec3, DVec3)>,
    pub(super) edges: Vec<Edge>,
}

/// Where two faces meet at an angle.
pub(super) struct Edge {
    pub(super) ends: [Vec3; 2],
    pub(super) normals: [DVec3; 2],
}

/// `points` must be finite.
pub(super) fn convex_hull(points: &[Vec3]) -> Result<Polytope> {
    let largest = points.iter().fold(Vec3::ZERO, |most, point| most.max(point.abs())).max_element();
    let step = libm::ldexp(1.0, libm::frexpf(largest).1 - LATTICE_BITS);
    let mut points = memory::collect(points.iter().map(|it| (it.as_dvec3() / step).as_i64vec3()))?;
    points.sort_unstable_by_key(I64Vec3::to_array);
    points.dedup();

    let mut builder = Builder::build(points)?;
    // A point that was added early can end up inside a face or an edge, which it would split.
    let corners = builder.corners()?;
    if corners.len() < builder.points.len() {
        builder = Builder::build(corners)?;
    }
    Ok(builder.finish(step))
}

struct Triangle {
    /// Anticlockwise from outside.
    corners: [usize; 3],
    /// The triangle across the edge that starts at each corner.
    neighbours: [usize; 3],
    normal: [i128; 3],
    /// The points above it that no other triangle has claimed.
    above: Vec<usize>,
    is_removed: bool,
}

impl Triangle {
    fn unit_normal(&self) -> DVec3 {
        DVec3::from(self.normal.map(|it| it as f64)).normalize()
    }

    fn edge(&self, side: usize) -> [usize; 2] {
        [self.corners[side], self.corners[(side + 1) % 3]]
    }
}

struct Builder {
    points: Vec<I64Vec3>,
    triangles: Vec<Triangle>,
    /// The bits of a distance, a triangle, and the furthest point above it.
    furthest: BinaryHeap<(u64, usize, usize)>,
}

impl Builder {
    fn build(points: Vec<I64Vec3>) -> Result<Self> {
        let [a, b, c, d] = first_tetrahedron(&points)?;
        let mut builder = Self { points, triangles: Vec::new(), furthest: BinaryHeap::new() };
        builder.push([a, b, c], [1, 2, 3]);
        builder.push([b, a, d], [0, 3, 2]);
        builder.push([c, b, d], [0, 1, 3]);
        builder.push([a, c, d], [0, 2, 1]);
        builder.share_out(memory::collect(0..builder.points.len())?, 0)?;

        let mut corners = 4;
        while corners < MAX_CORNERS
            && let Some((_, triangle, point)) = builder.furthest.pop()
        {
            if !builder.triangles[triangle].is_removed {
                builder.add(point, triangle)?;
                corners += 1;
            }
        }
        Ok(builder)
    }

    fn push(&mut self, corners: [usize; 3], neighbours: [usize; 3]) {
        let normal = normal(corners.map(|corner| self.points[corner]));
        let above = Vec::new();
        self.triangles.push(Triangle { corners, neighbours, normal, above, is_removed: false });
    }

    /// Positive above the triangle, and 0 exactly in its plane.
    fn height(&self, triangle: usize, point: usize) -> i128 {
        let Triangle { corners, normal, .. } = &self.triangles[triangle];
        dot(*normal, self.points[point] - self.points[corners[0]])
    }

    /// Gives each point to one of the triangles from `first` on that it is above, if there is one.
    fn share_out(&mut self, mut points: Vec<usize>, first: usize) -> Result<()> {
        for triangle in first..self.triangles.len() {
            let (mut above, mut highest) = (Vec::new(), (0, 0));
            let mut kept = 0;
            for index in 0..points.len() {
                let (point, height) = (points[index], self.height(triangle, points[index]));
                if height > 0 {
                    memory::push(&mut above, point)?;
                    highest = highest.max((height, point));
                } else {
                    (points[kept], kept) = (point, kept + 1);
                }
            }
            points.truncate(kept);
            if !above.is_empty() {
                let Triangle { corners, .. } = self.triangles[triangle];
                let offset = (self.points[highest.1] - self.points[corners[0]]).as_dvec3();
                let distance = self.triangles[triangle].unit_normal().dot(offset).abs();
                self.furthest.push((distance.to_bits(), triangle, highest.1));
                self.triangles[triangle].above = above;
            }
        }
        Ok(())
    }

    /// Replaces the triangles that `eye` is above, of which `seen` is one, with a cone to `eye`.
    fn add(&mut self, eye: usize, seen: usize) -> Result<()> {
        // The horizon's edges by their starts, each with its end and the triangle beyond it.
        let mut horizon = BTreeMap::new();
        let (mut unvisited, mut orphans) = (vec![seen], Vec::new());
        self.triangles[seen].is_removed = true;
        while let Some(triangle) = unvisited.pop() {
            memory::reserve(&mut orphans, self.triangles[triangle].above.len())?;
            orphans.extend(core::mem::take(&mut self.triangles[triangle].above));
            for (side, other) in self.triangles[triangle].neighbours.into_iter().enumerate() {
                if self.height(other, eye) <= 0 {
                    let [start, end] = self.triangles[triangle].edge(side);
                    horizon.insert(start, (end, other));
                } else if !core::mem::replace(&mut self.triangles[other].is_removed, true) {
                    unvisited.push(other);
                }
            }
        }

        // The signs are exact, so the horizon is one simple loop.
        let (first, count) = (self.triangles.len(), horizon.len());
        let mut start = horizon.keys().next().copied().unwrap_or(eye);
        while let Some((end, beyond)) = horizon.remove(&start) {
            let new = self.triangles.len();
            let [next, previous] =
                [1, count - 1].map(|ahead| first + (new - first + ahead) % count);
            self.push([start, end, eye], [beyond, next, previous]);
            let Triangle { corners, neighbours, .. } = &mut self.triangles[beyond];
            for side in (0..3).filter(|&side| corners[side] == end) {
                neighbours[side] = new;
            }
            start = end;
        }
        self.share_out(orphans, first)
    }

    fn kept(&self) -> impl Iterator<Item = (usize, &Triangle)> {
        self.triangles.iter().enumerate().filter(|(_, triangle)| !triangle.is_removed)
    }

    fn is_crease(&self, triangle: &Triangle, side: usize) -> bool {
        self.height(triangle.neighbours[side], triangle.corners[(side + 2) % 3]) != 0
    }

    /// The points at which three or more faces meet, in order.
    fn corners(&self) -> Result<Vec<I64Vec3>> {
        let mut creases = memory::collect(self.points.iter().map(|_| 0_u32))?;
        for (_, triangle) in self.kept() {
            for side in (0..3).filter(|&side| self.is_crease(triangle, side)) {
                creases[triangle.corners[side]] += 1;
            }
        }
        Ok(self
            .points
            .iter()
            .zip(creases)
            .filter(|(_, count)| *count >= 3)
            .map(|it| *it.0)
            .collect())
    }

    fn finish(&self, step: f64) -> Polytope {
        // Exact, because the lattice only drops bits.
        let corners: Vec<_> =
            self.points.iter().map(|it| (it.as_dvec3() * step).as_vec3()).collect();
        let (mut triangles, mut faces, mut edges) = (Vec::new(), Vec::new(), Vec::new());
        for (index, triangle) in self.kept() {
            triangles.push(triangle.corners.map(|corner| corners[corner]));
            let (normal, mut is_new_face) = (triangle.unit_normal(), true);
            for side in (0..3).filter(|&side| triangle.neighbours[side] < index) {
                if self.is_crease(triangle, side) {
                    let other = self.triangles[triangle.neighbours[side]].unit_normal();
                    let ends = triangle.edge(side).map(|end| corners[end]);
                    edges.push(Edge { ends, normals: [normal, other] });
                } else {
                    is_new_face = false;
                }
            }
            faces.extend(is_new_face.then_some((corners[triangle.corners[0]], normal)));
        }
        Polytope { corners, triangles, faces, edges }
    }
}

/// Four points far apart, with the last below the first three.
fn first_tetrahedron(points: &[I64Vec3]) -> Result<[usize; 4]> {
    let invalid = |reason| Error::Invalid { field: "convex hull", reason };
    let origin = *points.first().ok_or(invalid("has no points"))?;
    let furthest = |distance: &dyn Fn(DVec3) -> f64, reason| {
        let distances = points.iter().map(|&point| distance((point - origin).as_dvec3()));
        let furthest = distances.enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
        furthest.filter(|it| it.1 > FLAT).map(|it| it.0).ok_or(invalid(reason))
    };
    let b = furthest(&DVec3::length, "has no volume: its points are all in one place")?;
    let along = (points[b] - origin).as_dvec3().normalize();
    let off_line = |offset: DVec3| offset.cross(along).length();
    let c = furthest(&off_line, "has no volume: its points are all on one line")?;
    let normal = normal([origin, points[b], points[c]]);
    let across = DVec3::from(normal.map(|it| it as f64)).normalize();
    let off_plane = |offset: DVec3| offset.dot(across).abs();
    let d = furthest(&off_plane, "has no volume: its points are all in one plane")?;
    Ok(if dot(normal, points[d] - origin) < 0 { [0, b, c, d] } else { [0, c, b, d] })
}

fn normal([a, b, c]: [I64Vec3; 3]) -> [i128; 3] {
    let [[x, y, z], [u, v, w]] = [b - a, c - a].map(|side| side.to_array().map(i128::from));
    [y * w - z * v, z * u - x * w, x * v - y * u]
}

fn dot([x, y, z]: [i128; 3], offset: I64Vec3) -> i128 {
    x * i128::from(offset.x) + y * i128::from(offset.y) + z * i128::from(offset.z)
}
