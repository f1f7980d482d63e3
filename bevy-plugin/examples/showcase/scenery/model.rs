//! Flat-shaded shapes gathered into one mesh, so that a whole building is a few draw calls.

use std::f32::consts::TAU;

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

/// A mesh under construction, coloured by vertex and textured by the metre.
#[derive(Default)]
pub(crate) struct Model {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    uvs: Vec<Vec2>,
    colors: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

impl Model {
    /// A convex polygon, wound to face the side that `outward` points to.
    pub(crate) fn face(&mut self, corners: &[Vec3], outward: Vec3, color: Color) -> &mut Self {
        let wound = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or(outward);
        let flip = wound.dot(outward) < 0.0;
        let normal = if flip { -wound } else { wound };
        // Ambient light is the same on every side, so corners in shadow need this to show.
        let shade = 1.0 - 0.16 * normal.x.abs() + 0.2 * normal.y.min(0.0);
        let color = (color.to_linear() * shade).with_alpha(1.0).to_f32_array();

        let first = self.positions.len() as u32;
        for &corner in corners {
            self.positions.push(corner);
            self.normals.push(normal);
            self.colors.push(color);
            self.uvs.push(match normal.abs().max_position() {
                0 => corner.zy(),
                1 => corner.xz(),
                _ => corner.xy(),
            });
        }
        for i in first + 1..self.positions.len() as u32 - 1 {
            self.indices.extend(if flip { [first, i + 1, i] } else { [first, i, i + 1] });
        }
        self
    }

    /// A convex polygon swept along a line.
    pub(crate) fn prism(&mut self, profile: &[Vec3], sweep: Vec3, color: Color) -> &mut Self {
        let far: Vec<Vec3> = profile.iter().map(|&corner| corner + sweep).collect();
        for (a, b, outward) in edges(profile) {
            self.face(&[a, b, b + sweep, a + sweep], outward.reject_from(sweep), color);
        }
        self.face(profile, -sweep, color).face(&far, sweep, color)
    }

    /// A box between two opposite corners.
    pub(crate) fn block(&mut self, from: [f32; 3], to: [f32; 3], color: Color) -> &mut Self {
        let ([x, y, z], [far_x, far_y, far_z]) = (from, to);
        let base = [vec3(x, y, z), vec3(far_x, y, z), vec3(far_x, y, far_z), vec3(x, y, far_z)];
        self.prism(&base, Vec3::Y * (far_y - y), color)
    }

    /// A square bar between two points.
    pub(crate) fn beam(&mut self, from: Vec3, to: Vec3, width: f32, color: Color) -> &mut Self {
        let along = (to - from).normalize();
        let side = along.cross(Vec3::Y).normalize_or(Vec3::X) * width / 2.0;
        let up = side.cross(along);
        let profile = [side + up, side - up, -side - up, up - side].map(|corner| from + corner);
        self.prism(&profile, to - from, color)
    }

    /// A pyramid over a convex polygon.
    pub(crate) fn spire(&mut self, base: &[Vec3], height: f32, color: Color) -> &mut Self {
        let tip = center(base) + Vec3::Y * height;
        for (a, b, outward) in edges(base) {
            self.face(&[a, b, tip], outward, color);
        }
        self.face(base, Vec3::NEG_Y, color)
    }

    /// A skin over horizontal ellipses, from the lowest. Each is its centre, and its radii along X and Z.
    pub(crate) fn loft(&mut self, rings: &[(Vec3, Vec2)], color: Color) -> &mut Self {
        let unit = circle(Vec3::ZERO, 1.0, 12);
        let ring = |&(at, radii): &(Vec3, Vec2)| {
            unit.iter().map(|it| at + it * radii.extend(0.0).xzy()).collect()
        };
        let rings: Vec<Vec<Vec3>> = rings.iter().map(ring).collect();
        for pair in rings.windows(2) {
            for ((a, b, outward), (c, d, _)) in edges(&pair[0]).zip(edges(&pair[1])) {
                self.face(&[a, b, d, c], outward, color);
            }
        }
        self.face(&rings[0], Vec3::NEG_Y, color).face(&rings[rings.len() - 1], Vec3::Y, color)
    }

    /// An ellipsoid.
    pub(crate) fn ball(&mut self, center: Vec3, radii: Vec3, color: Color) -> &mut Self {
        let latitudes = [-1.3, -0.85, -0.3, 0.3, 0.85, 1.3].map(Vec2::from_angle);
        self.loft(
            &latitudes.map(|it| (center + Vec3::Y * radii.y * it.y, radii.xz() * it.x)),
            color,
        )
    }

    /// Paint on a horizontal floor, between two opposite corners given as X and Z.
    pub(crate) fn paint(&mut self, from: Vec2, to: Vec2, floor: f32, color: Color) -> &mut Self {
        let corners = [from, vec2(to.x, from.y), to, vec2(from.x, to.y)];
        self.face(&corners.map(|at| vec3(at.x, floor + 0.004, at.y)), Vec3::Y, color)
    }

    pub(crate) fn mesh(&self) -> Mesh {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions.clone())
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.normals.clone())
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.uvs.clone())
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colors.clone())
            .with_inserted_indices(Indices::U32(self.indices.clone()))
    }
}

/// The corners of a horizontal regular polygon.
pub(crate) fn circle(center: Vec3, radius: f32, sides: usize) -> Vec<Vec3> {
    let corner = |i| Vec2::from_angle(TAU * i as f32 / sides as f32) * radius;
    (0..sides).map(corner).map(|at| center + vec3(at.x, 0.0, at.y)).collect()
}

fn center(polygon: &[Vec3]) -> Vec3 {
    polygon.iter().sum::<Vec3>() / polygon.len() as f32
}

/// Each edge's ends, and a direction that leads out of the polygon through it.
fn edges(polygon: &[Vec3]) -> impl Iterator<Item = (Vec3, Vec3, Vec3)> {
    let center = center(polygon);
    let next = polygon.iter().cycle().skip(1);
    polygon.iter().zip(next).map(move |(&a, &b)| (a, b, a.midpoint(b) - center))
}
