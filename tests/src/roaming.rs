//! Levels to roam in and seeded walks through them, for the soak and the benchmarks.

use std::f32::consts::TAU;

use fastrand::Rng;
use footwork::character::{CharacterConfig, Jump};
use footwork::collision::{Capsule, Collision, Filter, World};
use footwork::input::Intent;
use footwork::{Vec2, Vec3};

use crate::obj::TriangleMesh;

/// A number from `low` to `high`.
pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

/// A unit vector, equally likely to point any way.
pub fn any_direction(rng: &mut Rng) -> Vec3 {
    let (y, around) = (between(rng, -1.0, 1.0), Vec2::from_angle(TAU * rng.f32()));
    Vec3::new(around.x, 0.0, around.y) * (1.0 - y * y).sqrt() + Vec3::Y * y
}

/// The person of the scenarios, at a given top speed.
pub fn person(speed: f32) -> CharacterConfig {
    CharacterConfig::default()
        .with_speed(speed)
        .with_air_damping(10.0)
        .with_jump(Jump::Speed(7.0))
        .with_max_fall_speed(None)
        .with_coyote_time(0.0)
        .with_jump_buffer(0.0)
}

/// Rolling hills of about `triangles` triangles, two to each square metre.
pub fn terrain(triangles: usize) -> TriangleMesh {
    grid((triangles as f64 / 2.0).sqrt().ceil() as u32, |x, z| {
        let hills = 4.0 * (x / 17.0).sin() * (z / 13.0).cos() + (x / 3.1 + z / 4.3).sin();
        Vec3::new(x, hills + 0.15 * (1.3 * x).sin() * (1.7 * z).sin(), z)
    })
}

/// A floor 12 m square, of cells that are `cell` wide, which swells by `swell` up and down.
pub fn fine_floor(cell: f32, swell: f32) -> TriangleMesh {
    grid((12.0 / cell) as u32, |x, z| {
        let (x, z) = (x * cell, z * cell);
        Vec3::new(x, swell * (3.0 * x).sin() * (2.3 * z).cos(), z)
    })
}

/// A floor 40 m square under `count` ropes, each one triangle 2 cm wide. They rise from all along
/// one edge to all along the other, so most of their AABBs cover most of the floor.
pub fn under_ropes(count: u32) -> TriangleMesh {
    let (mut mesh, mut rng) = (grid(4, |x, z| Vec3::new(x, 0.0, z) * 10.0), Rng::with_seed(1));
    for _ in 0..count {
        let [from, to] =
            [(0.0, -5.0), (30.0, 45.0)].map(|(y, z)| Vec3::new(40.0 * rng.f32(), y, z));
        let first = mesh.vertices.len() as u32;
        mesh.vertices.extend([from, to, to + Vec3::Y * 0.02]);
        mesh.triangles.push([first, first + 1, first + 2]);
    }
    mesh
}

/// `side` by `side` cells, with the `vertex` of each column and row.
fn grid(side: u32, vertex: impl Fn(f32, f32) -> Vec3 + Copy) -> TriangleMesh {
    let square = |corner: u32| {
        [[corner, corner + side + 1, corner + side + 2], [corner, corner + side + 2, corner + 1]]
    };
    TriangleMesh {
        vertices: (0..=side)
            .flat_map(|z| (0..=side).map(move |x| vertex(x as f32, z as f32)))
            .collect(),
        triangles: (0..side)
            .flat_map(|z| (0..side).flat_map(move |x| square(z * (side + 1) + x)))
            .collect(),
    }
}

/// Up to `count` places with room for a person, just above gentle ground and spread by its area.
pub fn standing_spots(
    mesh: &TriangleMesh,
    world: &World,
    count: usize,
    rng: &mut Rng,
) -> Vec<Vec3> {
    let corners = |triangle: &[u32; 3]| triangle.map(|index| mesh.vertices[index as usize]);
    let mut total = 0.0;
    let floors: Vec<_> = (mesh.triangles.iter().map(corners))
        .filter_map(|[a, b, c]| {
            let twice_area = (b - a).cross(c - a);
            (twice_area.y > 0.8 * twice_area.length()).then(|| {
                total += f64::from(twice_area.y);
                (total, [a, b, c])
            })
        })
        .collect();
    let try_one = |_| {
        let wanted = rng.f64() * total;
        let &(_, [a, b, c]) = floors.get(floors.partition_point(|floor| floor.0 < wanted))?;
        let (toward_edge, along_edge) = (rng.f32().sqrt(), rng.f32());
        let feet = a + (b.lerp(c, along_edge) - a) * toward_edge + Vec3::Y * 0.15;
        let capsule = Capsule::new(feet + Vec3::Y * 0.3, feet + Vec3::Y * 1.5, 0.35).ok()?;
        (!world.overlaps(&capsule, &Filter::default())).then_some(feet)
    };
    (0..100 * count).filter_map(try_one).take(count).collect()
}

/// An endless walk: a new heading about every second, and a jump at a quarter of the turns.
#[derive(Clone, Debug)]
pub struct Wanderer {
    rng: Rng,
    intent: Intent,
    until_turn: f32,
}

impl Wanderer {
    /// The walk that `seed` picks.
    pub fn new(seed: u64) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            intent: Intent::default().with_movement(Vec2::Y),
            until_turn: 0.0,
        }
    }

    /// The intent for the next `dt` seconds.
    pub fn next(&mut self, dt: f32) -> Intent {
        self.intent.jump = false;
        if self.until_turn <= 0.0 {
            self.until_turn = between(&mut self.rng, 0.4, 1.6);
            self.intent.yaw = TAU * self.rng.f32();
            self.intent.jump = self.rng.f32() < 0.25;
        }
        self.until_turn -= dt;
        self.intent
    }
}
