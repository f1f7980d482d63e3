//! A generated yard full of awkward things, some of them moving.

use std::f64::consts::TAU;

use anyhow::Result;
use fastrand::Rng;
use footwork::Vec3;
use footwork::collision::{Material, Volume};
use footwork::glam::{DQuat, DVec3};

use super::Arena;
use crate::obj::TriangleMesh;
use crate::replay::world::{ColliderSpec, Geometry, Motion};
use crate::roaming::{any_direction, between};

const HALF_WIDTH: f32 = 12.0;
pub(super) const STRETCH: f64 = 2.0 * HALF_WIDTH as f64;

/// The yard that `seed` picks, around `origin`. Odd seeds have materials, hulls, water and ladders.
pub fn clutter(seed: u64, origin: Vec3) -> Result<Arena> {
    let mut rng = Rng::with_seed(!seed);
    let mut colliders = vec![still(
        Geometry::Cuboid(Vec3::new(HALF_WIDTH + 1.0, 1.0, HALF_WIDTH + 1.0)),
        Vec3::NEG_Y,
        DQuat::IDENTITY,
    )];
    for side in 0..4 {
        let turn = DQuat::from_rotation_y(f64::from(side) * TAU / 4.0);
        let at = turn * DVec3::new(0.0, 4.0, f64::from(HALF_WIDTH) + 0.5);
        colliders.push(still(
            Geometry::Cuboid(Vec3::new(HALF_WIDTH, 5.0, 0.5)),
            at.as_vec3(),
            turn,
        ));
    }
    for _ in 0..50 {
        add_thing(&mut colliders, &mut rng);
    }
    for _ in 0..6 {
        colliders.push(mover(&mut rng));
    }
    if seed % 2 == 1 {
        add_course(&mut colliders, &mut rng);
    }
    let aboard = add_vehicle(&mut colliders, &mut rng);
    for collider in &mut colliders {
        collider.motion.at += origin.as_dvec3();
    }
    let anywhere = (0..24).map(|_| place(&mut rng) + Vec3::Y * between(&mut rng, 0.0, 3.0));
    let spots = anywhere.chain([aboard; 8]).map(|spot| origin + spot).collect();
    Arena::new(&colliders, spots, origin.y - 5.0)
}

/// A stretch of road that is [`STRETCH`] long, with things on it, around the origin.
pub(super) fn stretch_of_road(rng: &mut Rng) -> Vec<ColliderSpec> {
    let floor = Geometry::Cuboid(Vec3::new(100.0, 1.0, HALF_WIDTH));
    let mut colliders = vec![still(floor, Vec3::NEG_Y, DQuat::IDENTITY), mover(rng)];
    (0..12).for_each(|_| add_thing(&mut colliders, rng));
    colliders
}

fn still(geometry: Geometry, at: Vec3, rotation: DQuat) -> ColliderSpec {
    let motion = Motion { at: at.as_dvec3(), rotation, ..Motion::default() };
    ColliderSpec { geometry, motion, material: Material::PLAIN }
}

fn place(rng: &mut Rng) -> Vec3 {
    Vec3::new(between(rng, -1.0, 1.0), 0.0, between(rng, -1.0, 1.0)) * (HALF_WIDTH - 1.0)
}

fn size(rng: &mut Rng, low: Vec3, high: Vec3) -> Vec3 {
    low + (high - low) * Vec3::new(rng.f32(), rng.f32(), rng.f32())
}

fn add_thing(colliders: &mut Vec<ColliderSpec>, rng: &mut Rng) {
    let (at, yaw) = (place(rng), DQuat::from_rotation_y(TAU * rng.f64()));
    let tumbled =
        DQuat::from_axis_angle(any_direction(rng).as_dvec3().normalize(), TAU * rng.f64());
    let block = Geometry::Cuboid(size(rng, Vec3::splat(0.02), Vec3::new(1.5, 1.0, 1.5)));
    let raised = |rng: &mut Rng, low: f32, high: f32| at + Vec3::Y * between(rng, low, high);
    let thing = match rng.u8(..8) {
        0 | 1 => still(block, raised(rng, -0.5, 0.3), yaw),
        2 => still(block, raised(rng, -0.5, 2.5), tumbled),
        3 => still(Geometry::Sphere(between(rng, 0.05, 1.2)), raised(rng, -0.4, 1.0), yaw),
        4 => {
            let ramp =
                Geometry::Cuboid(size(rng, Vec3::new(0.3, 0.0, 1.0), Vec3::new(1.5, 0.1, 2.5)));
            still(ramp, raised(rng, 0.0, 0.8), yaw * DQuat::from_rotation_x(1.3 * rng.f64()))
        }
        5 => still(
            Geometry::Cuboid(size(rng, Vec3::splat(0.05), Vec3::new(2.0, 0.2, 2.0))),
            raised(rng, 1.0, 2.4),
            yaw,
        ),
        6 => {
            let vertices = (0..6).map(|_| any_direction(rng) * between(rng, 0.2, 1.6)).collect();
            let shards =
                TriangleMesh { vertices, triangles: vec![[0, 1, 2], [1, 2, 3], [3, 4, 5]] };
            still(Geometry::Mesh(shards), raised(rng, -0.3, 1.0), yaw)
        }
        _ => {
            let (rise, tread) = (between(rng, 0.08, 0.38), between(rng, 0.16, 0.5));
            let half = Vec3::new(
                between(rng, 0.3, 1.2),
                if rng.bool() { 0.02 } else { rise },
                0.6 * tread,
            );
            let top = |index: f32| {
                at + (yaw * DVec3::Z).as_vec3() * (tread * index)
                    + Vec3::Y * (rise * index - half.y)
            };
            return colliders.extend(
                (1..=6_u8).map(|index| still(Geometry::Cuboid(half), top(index.into()), yaw)),
            );
        }
    };
    colliders.push(thing);
}

/// A lift, a sliding wall, a turntable or a tumbling block, which is mid-yard halfway through.
fn mover(rng: &mut Rng) -> ColliderSpec {
    let slab = Geometry::Cuboid(size(rng, Vec3::new(0.8, 0.02, 0.8), Vec3::new(2.5, 0.2, 2.5)));
    let wall = Geometry::Cuboid(size(rng, Vec3::new(0.5, 0.3, 0.01), Vec3::new(2.5, 2.0, 0.4)));
    let (level, spin) =
        (any_direction(rng).with_y(0.0) * between(rng, 0.2, 5.0), between(rng, -120.0, 120.0));
    let (geometry, velocity, spin, tilt) = match rng.u8(..4) {
        0 => (slab, Vec3::Y * between(rng, -1.0, 1.0), 0.0, 0.0),
        1 => (wall, level, 0.0, 0.0),
        2 => (slab, 0.3 * level, spin, 0.0),
        _ => (wall, 0.3 * level, spin, rng.f64()),
    };
    let at = place(rng) + Vec3::Y * between(rng, 0.0, 0.4) - velocity * (super::SECONDS / 2.0);
    let rotation = DQuat::from_rotation_y(TAU * rng.f64()) * DQuat::from_rotation_x(tilt);
    ColliderSpec {
        geometry,
        material: Material::PLAIN,
        motion: Motion {
            at: at.as_dvec3(),
            rotation,
            velocity: velocity.as_dvec3(),
            spin: spin.into(),
        },
    }
}

/// A carriage or a lift with a floor, three walls and a roof. Returns a place to stand in it.
fn add_vehicle(colliders: &mut Vec<ColliderSpec>, rng: &mut Rng) -> Vec3 {
    const THICKNESS: f32 = 0.05;
    let half = size(rng, Vec3::new(0.8, 1.2, 1.0), Vec3::new(2.0, 1.6, 4.0));
    let velocity = any_direction(rng) * Vec3::new(12.0, 6.0, 12.0) * rng.f32();
    let (floor, turn) =
        (place(rng).with_y(between(rng, 0.1, 6.0)), DQuat::from_rotation_y(TAU * rng.f64()));
    for side in [Vec3::NEG_Y, Vec3::Y, Vec3::NEG_X, Vec3::X, Vec3::NEG_Z] {
        let half_extents = Vec3::select(side.cmpeq(Vec3::ZERO), half, Vec3::splat(THICKNESS));
        let offset = side * (half + THICKNESS) + Vec3::Y * half.y;
        let at = floor.as_dvec3() + turn * offset.as_dvec3();
        let motion = Motion { at, rotation: turn, velocity: velocity.as_dvec3(), spin: 0.0 };
        colliders.push(ColliderSpec {
            geometry: Geometry::Cuboid(half_extents),
            motion,
            material: Material::PLAIN,
        });
    }
    floor + Vec3::Y * 0.005
}

/// Gives some things a material, and adds hulls, stacked decks, pools and towers with ladders.
fn add_course(colliders: &mut Vec<ColliderSpec>, rng: &mut Rng) {
    const FLOOR_AND_WALLS: usize = 5;
    for collider in &mut colliders[FLOOR_AND_WALLS..] {
        collider.material = match rng.u8(..12) {
            0 => Material::PLAIN.with_grip(between(rng, 0.0, 0.5)),
            1 => Material::PLAIN.with_belt(any_direction(rng) * between(rng, 0.5, 4.0)),
            2 => Material::PLAIN.with_speed_factor(between(rng, 0.3, 1.0)),
            3 => Material::PLAIN.with_one_way(true),
            _ => Material::PLAIN,
        };
    }
    for _ in 0..8 {
        let stretch = size(rng, Vec3::splat(0.2), Vec3::splat(1.8));
        let points = (0..rng.u8(6..30)).map(|_| any_direction(rng) * stretch).collect();
        let at = place(rng) + Vec3::Y * between(rng, -0.5, 1.0);
        colliders.push(still(Geometry::Hull(points), at, DQuat::IDENTITY));
    }
    let mut add = |half_extents: Vec3, at: Vec3, turn: DQuat, material: Material| {
        colliders
            .push(ColliderSpec { material, ..still(Geometry::Cuboid(half_extents), at, turn) });
    };
    for _ in 0..3 {
        let (at, turn) = (place(rng), DQuat::from_rotation_y(TAU * rng.f64()));
        for storey in [0.9, 1.8, 2.7] {
            add(
                Vec3::new(1.5, 0.05, 1.5),
                at + Vec3::Y * storey,
                turn,
                Material::PLAIN.with_one_way(true),
            );
        }
        let current =
            Material::PLAIN.with_belt(any_direction(rng).with_y(0.0) * f32::from(rng.u8(..2)));
        let pool = size(rng, Vec3::new(2.0, 0.5, 2.0), Vec3::new(5.0, 3.5, 5.0));
        add(pool, place(rng), turn, current.with_volume(Some(Volume::Water)));

        let (height, at) = (between(rng, 1.5, 5.0), place(rng));
        add(Vec3::new(1.2, height, 1.2), at, turn, Material::PLAIN);
        let ladder = Vec3::new(0.8, height + between(rng, -0.2, 1.0), 0.1);
        let front = (turn * DVec3::Z).as_vec3() * 1.3;
        add(ladder, at + front, turn, Material::PLAIN.with_volume(Some(Volume::Ladder)));
    }
}
