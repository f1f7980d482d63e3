//! Meshes as plain arrays, for any engine.

use alloc::vec::Vec;
use core::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};

use crate::collision::Shape;
use crate::error::{Result, check};
use crate::math;

const MAX_SIDES: usize = 4096;

/// A closed triangle mesh. Seen from outside, each triangle runs anticlockwise.
///
/// Vertices are repeated, at exactly the same position, along sharp edges and the texture's seam.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MeshData {
    /// A position for each vertex.
    pub positions: Vec<[f32; 3]>,
    /// A unit normal for each vertex.
    pub normals: Vec<[f32; 3]>,
    /// Texture coordinates from 0 to 1 for each vertex.
    pub uvs: Vec<[f32; 2]>,
    /// Three vertices for each triangle.
    pub indices: Vec<u32>,
}

impl MeshData {
    /// A rectangle lathed about Y in 3 to 4,096 `sides`, with its underside at y = 0. An
    /// `inner_radius` of 0 makes a cylinder. U runs round the axis, and V round the rectangle.
    pub fn ring(inner_radius: f32, outer_radius: f32, height: f32, sides: usize) -> Result<Self> {
        let inner = check::non_negative("inner_radius", inner_radius)?;
        let outer = check::positive("outer_radius", outer_radius)?;
        check::that("inner_radius", inner, inner < outer, "below outer_radius")?;
        check::positive("height", height)?;
        check::that("sides", sides as f32, sides >= 3, "at least 3")?;
        check::count("sides", sides, MAX_SIDES)?;

        let corners =
            [vec2(inner, 0.0), vec2(outer, 0.0), vec2(outer, height), vec2(inner, height)];
        let normals = [Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X];
        let turn = 0.5 * (outer - inner) / (outer - inner + height);
        let vs = [0.0, turn, 0.5, 0.5 + turn, 1.0];
        let mut mesh = Self::default();
        for edge in 0..if inner > 0.0 { 4 } else { 3 } {
            let ends = [(corners[edge], vs[edge]), (corners[(edge + 1) % 4], vs[edge + 1])];
            mesh.lathe(ends, normals[edge], sides);
        }
        Ok(mesh)
    }

    /// The same triangles, to collide with.
    pub fn shape(&self) -> Result<Shape> {
        let vertices: Vec<Vec3> = self.positions.iter().map(|&position| position.into()).collect();
        Shape::mesh(&vertices, self.indices.as_chunks().0)
    }

    /// A box of `size`, with the middle of its underside at the origin.
    pub(super) fn slab(size: Vec3) -> Self {
        let mut mesh = Self::default();
        for face in 0..6 {
            let sign = if face < 3 { 1.0 } else { -1.0 };
            let [out, across, up] = [0, 1, 2].map(|turn| Vec3::AXES[(face + turn) % 3]);
            let first = mesh.positions.len() as u32;
            for uv in [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y] {
                let corner = (out * 0.5 + across * (uv.x - 0.5)) * sign + up * (uv.y - 0.5);
                mesh.push((corner + Vec3::Y * 0.5) * size, out * sign, uv);
            }
            mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        }
        mesh
    }

    /// Sweeps an edge round the axis. Each end is its radius and height, and its V.
    fn lathe(&mut self, ends: [(Vec2, f32); 2], normal: Vec2, sides: usize) {
        let first = self.positions.len() as u32;
        for side in 0..=sides {
            let (sin, cos) = math::sin_cos(TAU * (side % sides) as f32 / sides as f32);
            let turned = |flat: Vec2| vec3(flat.x * sin, flat.y, flat.x * cos);
            for (point, v) in ends {
                self.push(turned(point), turned(normal), vec2(side as f32 / sides as f32, v));
            }
        }
        for quad in (first..).step_by(2).take(sides) {
            // An end on the axis would give a triangle with no area.
            for (end, corners) in ends.iter().zip([[0, 2, 1], [1, 2, 3]]) {
                if end.0.x > 0.0 {
                    self.indices.extend(corners.map(|corner| quad + corner));
                }
            }
        }
    }

    fn push(&mut self, position: Vec3, normal: Vec3, uv: Vec2) {
        self.positions.push(position.to_array());
        self.normals.push(normal.to_array());
        self.uvs.push(uv.to_array());
    }
}
