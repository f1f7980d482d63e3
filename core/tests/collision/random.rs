//! Seeded shapes, poses and queries. Many are on a grid of quarters, so that parallel edges and
//! exact touches are common.

use footwork::collision::{Capsule, Shape};
use footwork::glam::DVec3;
use footwork::math::quat;
use footwork::{Pose, Quat, Vec2, Vec3};

use crate::hull::hull_faces;
use crate::model::Piece;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    Cuboid,
    Sphere,
    Capsule,
    Plane,
    Mesh,
    DirtyMesh,
    HeightField,
    HoledField,
    Hull,
}

pub(crate) struct Random {
    pub(crate) source: fastrand::Rng,
    on_grid: bool,
}

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self { source: fastrand::Rng::with_seed(seed), on_grid: seed.is_multiple_of(3) }
    }

    pub(crate) fn between(&mut self, low: f32, high: f32) -> f32 {
        let value = low + (high - low) * self.source.f32();
        if self.on_grid { (value * 4.0).ceil() / 4.0 } else { value }
    }

    pub(crate) fn point(&mut self, size: f32) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.between(-size, size)))
    }

    pub(crate) fn direction(&mut self) -> Vec3 {
        let axis = Vec3::AXES[self.source.usize(..3)] * if self.source.bool() { 1.0 } else { -1.0 };
        self.point(1.0).try_normalize().filter(|_| self.source.u8(..4) > 0).unwrap_or(axis)
    }

    pub(crate) fn pose(&mut self, size: f32) -> Pose {
        let turn = quat::from_axis_angle(self.direction(), self.between(-3.0, 3.0));
        Pose::new(self.point(size), if self.on_grid { Quat::IDENTITY } else { turn })
    }

    /// A sphere, an upright capsule or one at any angle.
    pub(crate) fn capsule(&mut self, center: Vec3) -> Capsule {
        let axis =
            [Vec3::ZERO, Vec3::Y, self.direction(), self.direction()][self.source.usize(..4)];
        let half = axis * self.between(0.01, 1.0);
        Capsule::new(center - half, center + half, self.between(0.05, 0.7)).unwrap()
    }

    pub(crate) fn shape(&mut self, kind: Kind) -> (Shape, Vec<Piece>) {
        let (radius, half_length) = (self.between(0.1, 1.5), self.between(0.0, 1.5));
        let rod = |half_length: f32| {
            let end = DVec3::Y * f64::from(half_length);
            let piece = Piece::Rod([-end, end], radius.into());
            (Shape::capsule(radius, half_length).unwrap(), vec![piece])
        };
        match kind {
            Kind::Sphere => rod(0.0),
            Kind::Capsule => rod(half_length),
            Kind::Plane => (Shape::plane(), vec![Piece::Plane]),
            Kind::Cuboid => {
                let (half, scale) = (self.point(1.5).abs(), self.scale());
                let shape = Shape::cuboid(half).unwrap().scaled(scale).unwrap();
                (shape, vec![Piece::Cuboid((half * scale).abs().as_dvec3())])
            }
            Kind::Mesh | Kind::DirtyMesh => {
                let count = self.source.usize(1..12);
                let mut triangles: Vec<_> = (0..count).map(|_| self.triangle()).collect();
                if matches!(kind, Kind::DirtyMesh) {
                    triangles = triangles.into_iter().flat_map(|it| self.spoil(it)).collect();
                }
                self.scaled(&unwelded(&triangles), &triangles)
            }
            Kind::Hull => {
                let size = self.point(1.5).abs() + 0.25;
                let count = self.source.usize(4..12);
                let points: Vec<_> = (0..count).map(|_| self.point(1.0) * size).collect();
                let Ok(shape) = Shape::convex_hull(&points) else { return self.shape(kind) };
                let scale = self.scale();
                let scaled: Vec<_> = points.iter().map(|&it| (it * scale).as_dvec3()).collect();
                (shape.scaled(scale).unwrap(), vec![Piece::Hull(hull_faces(&scaled))])
            }
            Kind::HeightField | Kind::HoledField => {
                let (columns, rows) = (self.source.usize(2..7), self.source.usize(2..7));
                let cell = Vec2::new(self.between(0.3, 1.0), self.between(0.3, 1.0));
                let heights: Vec<_> =
                    (0..columns * rows).map(|_| self.between(-0.5, 0.5)).collect();
                let mut triangles = grid_triangles(&heights, columns, cell);
                if matches!(kind, Kind::HeightField) {
                    let shape = Shape::height_field(&heights, columns, cell).unwrap();
                    return self.scaled(&shape, &triangles);
                }
                let mut holes: Vec<_> =
                    (0..triangles.len() / 2).map(|_| self.source.bool()).collect();
                holes[self.source.usize(..triangles.len() / 2)] = false;
                let mut is_hole = holes.iter().flat_map(|&it| [it; 2]);
                triangles.retain(|_| is_hole.next() == Some(false));
                let shape =
                    Shape::height_field_with_holes(&heights, columns, cell, &holes).unwrap();
                self.scaled(&shape, &triangles)
            }
        }
    }

    fn triangle(&mut self) -> [Vec3; 3] {
        let center = self.point(1.5);
        [(); 3].map(|()| center + self.point(1.2))
    }

    /// Doubled, flipped, a point, a line, a sliver or a needle.
    fn spoil(&mut self, [a, b, c]: [Vec3; 3]) -> [[Vec3; 3]; 2] {
        let hair = self.direction() * [1e-3, 1e-5, 1e-7][self.source.usize(..3)];
        let middle = a.lerp(b, self.between(-0.5, 1.5));
        match self.source.u8(..6) {
            0 => [[a, b, c], [a, b, c]],
            1 => [[a, b, c], [c, b, a]],
            2 => [[a, a, a], [b, b, c]],
            3 => [[a, b, middle], [c, a, c]],
            4 => [[a, b, middle + hair], [middle + hair, b, a]],
            _ => [[a, a + hair, b], [c, a, a + hair]],
        }
    }

    fn scale(&mut self) -> Vec3 {
        let sign = self.point(1.0).signum();
        let scale = sign * (self.point(1.0).abs() + 0.5);
        if self.source.bool() { scale } else { Vec3::ONE }
    }

    fn scaled(&mut self, shape: &Shape, triangles: &[[Vec3; 3]]) -> (Shape, Vec<Piece>) {
        let scale = self.scale();
        let piece =
            |corners: &[Vec3; 3]| Piece::Triangle(corners.map(|it| (it * scale).as_dvec3()));
        (shape.scaled(scale).unwrap(), triangles.iter().map(piece).collect())
    }
}

pub(crate) fn unwelded(triangles: &[[Vec3; 3]]) -> Shape {
    let indices: Vec<_> =
        (0..triangles.len() as u32).map(|it| [0, 1, 2].map(|k| 3 * it + k)).collect();
    Shape::mesh(triangles.as_flattened(), &indices).unwrap()
}

pub(crate) fn grid_triangles(heights: &[f32], columns: usize, cell: Vec2) -> Vec<[Vec3; 3]> {
    let at = |x: usize, z: usize| {
        Vec3::new(x as f32 * cell.x, heights[z * columns + x], z as f32 * cell.y)
    };
    let cells = (1..heights.len() / columns).flat_map(|z| (1..columns).map(move |x| (x, z)));
    cells
        .flat_map(|(x, z)| {
            [at(x - 1, z), at(x, z - 1)].map(|side| [at(x - 1, z - 1), side, at(x, z)])
        })
        .collect()
}
