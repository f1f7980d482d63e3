//! A scenario's collider, as something to measure distances to.

use footwork::collision::Material;
use footwork::glam::{DVec3, dvec3};

use super::hull::{above_hull, hull_faces};
use super::{Segment, Triangle, TriangleGrid, segment_to_segment, segment_to_triangle};
use crate::replay::world::{ColliderSpec, Geometry, Motion};

/// The surface of one collider, with its motion.
#[derive(Clone, Debug)]
pub struct Solid {
    surface: Surface,
    motion: Motion,
    /// What it is like. A one-way deck and a volume may be passed through.
    pub material: Material,
}

#[derive(Clone, Debug)]
enum Surface {
    Sphere(f64),
    Triangles(TriangleGrid),
    /// The same faces twice: to find the near ones, and to tell the inside.
    Hull(TriangleGrid, Vec<Triangle>),
}

impl Solid {
    /// # Panics
    ///
    /// If a mesh has an index with no vertex.
    pub fn new(ColliderSpec { geometry, motion, material }: &ColliderSpec) -> Self {
        let triangles = |list: Vec<Triangle>| Surface::Triangles(TriangleGrid::new(list));
        let surface = match geometry {
            Geometry::Sphere(radius) => Surface::Sphere(f64::from(*radius)),
            Geometry::Cuboid(half_extents) => triangles(cuboid(half_extents.as_dvec3())),
            Geometry::Mesh(mesh) => {
                let corner = |index: u32| mesh.vertices[index as usize].as_dvec3();
                triangles(mesh.triangles.iter().map(|triangle| triangle.map(corner)).collect())
            }
            Geometry::Hull(points) => {
                let faces = hull_faces(&points.iter().map(|it| it.as_dvec3()).collect::<Vec<_>>());
                Surface::Hull(TriangleGrid::new(faces.clone()), faces)
            }
            Geometry::HeightField { cell, columns, heights } => {
                triangles(height_field(f64::from(*cell), *columns, heights))
            }
        };
        Self { surface, motion: *motion, material: *material }
    }

    /// Makes the point `origin` the new origin.
    pub fn shift_origin(&mut self, origin: DVec3) {
        self.motion.at -= origin;
    }

    /// Whether a character must stay out of it.
    pub fn blocks(&self) -> bool {
        !self.material.one_way && self.material.volume.is_none()
    }

    /// A point of the world, in the collider's own space as it is after `seconds`.
    pub fn to_local(&self, point: DVec3, seconds: f64) -> DVec3 {
        let (position, rotation) = self.motion.exact_pose(seconds);
        rotation.normalize().inverse() * (point - position)
    }

    /// The distance from a segment in the collider's own space to its surface, or `limit` if that
    /// is less. It is 0 inside a sphere or a hull.
    pub fn local_distance(&self, segment: Segment, limit: f64) -> f64 {
        match &self.surface {
            Surface::Hull(_, faces) if above_hull(faces, segment[0]) <= 0.0 => 0.0,
            Surface::Triangles(grid) | Surface::Hull(grid, _) => grid.distance(segment, limit),
            Surface::Sphere(radius) => {
                (segment_to_segment(segment, [DVec3::ZERO; 2]) - radius).max(0.0).min(limit)
            }
        }
    }

    /// The triangles, in the world after `seconds`, that are within `reach` of a segment of the
    /// world. `None` if a sphere is.
    pub fn triangles_near(
        &self,
        segment: Segment,
        seconds: f64,
        reach: f64,
    ) -> Option<Vec<Triangle>> {
        let local = segment.map(|end| self.to_local(end, seconds));
        let (Surface::Triangles(grid) | Surface::Hull(grid, _)) = &self.surface else {
            return (self.local_distance(local, reach) >= reach).then(Vec::new);
        };
        let ((position, rotation), mut near) = (self.motion.exact_pose(seconds), Vec::new());
        grid.each_near(local, reach, |triangle| {
            if segment_to_triangle(local, triangle) < reach {
                near.push(triangle.map(|corner| position + rotation.normalize() * corner));
            }
        });
        Some(near)
    }

    /// As [`Self::local_distance`], for a segment of the world after `seconds`.
    pub fn distance(&self, segment: Segment, seconds: f64, limit: f64) -> f64 {
        self.local_distance(segment.map(|end| self.to_local(end, seconds)), limit)
    }
}

/// Two triangles that share the diagonal from the first corner to the third.
fn quad([a, b, c, d]: [DVec3; 4]) -> [Triangle; 2] {
    [[a, b, c], [a, c, d]]
}

fn cuboid(half_extents: DVec3) -> Vec<Triangle> {
    let face = |axis: usize, side: f64| {
        let [out, u, v] = [0, 1, 2].map(|turn| DVec3::AXES[(axis + turn) % 3] * half_extents);
        quad([u + v, u - v, -u - v, v - u].map(|corner| out * side + corner))
    };
    (0..3).flat_map(|axis| [face(axis, -1.0), face(axis, 1.0)]).flatten().collect()
}

fn height_field(cell: f64, columns: usize, heights: &[f32]) -> Vec<Triangle> {
    let at = |(x, z): (usize, usize)| {
        dvec3(x as f64 * cell, f64::from(heights[z * columns + x]), z as f64 * cell)
    };
    let squares = (1..heights.len() / columns).flat_map(|z| (1..columns).map(move |x| (x, z)));
    squares
        .flat_map(|(x, z)| quad([(x - 1, z - 1), (x, z - 1), (x, z), (x - 1, z)].map(at)))
        .collect()
}
