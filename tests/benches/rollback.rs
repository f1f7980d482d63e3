//! Rollback and origin shifts, with 10 movers among 100,000 still colliders.

use divan::Bencher;
use footwork::Vec3;
use footwork::collision::{Collider, ColliderId, Shape, World, WorldState};

fn main() {
    divan::main();
}

const MOVERS: usize = 10;

fn city() -> (World, Vec<(ColliderId, Vec3)>) {
    let (mut world, mut random) = (World::new(), fastrand::Rng::with_seed(1));
    let block = Shape::cuboid(Vec3::ONE).unwrap();
    let add = |_| {
        let place = Vec3::new(random.f32(), 0.0, random.f32()) * 2000.0;
        (world.add(Collider::new(block.clone()).with_pose(place)).unwrap(), place)
    };
    let colliders = (0..100_000 + MOVERS).map(add).collect();
    (world, colliders)
}

fn tick(world: &mut World, colliders: &[(ColliderId, Vec3)]) {
    for &(id, place) in &colliders[..MOVERS] {
        world.move_to(id, place + Vec3::X * 0.1).unwrap();
    }
}

#[divan::bench(sample_count = 20)]
fn save_tick_and_restore(bencher: Bencher) {
    let ((mut world, colliders), mut state) = (city(), WorldState::default());
    bencher.bench_local(|| {
        world.save(&mut state);
        tick(&mut world, &colliders);
        world.restore(&state).unwrap();
    });
}

#[divan::bench]
fn checkpoint_tick_and_rewind(bencher: Bencher) {
    let (mut world, colliders) = city();
    bencher.bench_local(|| {
        let checkpoint = world.checkpoint();
        tick(&mut world, &colliders);
        world.rewind(checkpoint).unwrap();
    });
}

/// To and fro, so that the coordinates stay small.
fn origins() -> impl Iterator<Item = Vec3> {
    [Vec3::X * 1024.0, Vec3::NEG_X * 1024.0].into_iter().cycle()
}

#[divan::bench(sample_count = 20)]
fn teleport_all(bencher: Bencher) {
    let ((mut world, mut colliders), mut origins) = (city(), origins());
    bencher.bench_local(|| {
        let origin = origins.next().unwrap();
        for (id, place) in &mut colliders {
            *place -= origin;
            world.teleport(*id, *place).unwrap();
        }
    });
}

#[divan::bench(sample_count = 20)]
fn shift_origin(bencher: Bencher) {
    let ((mut world, _), mut origins) = (city(), origins());
    bencher.bench_local(|| world.shift_origin(origins.next().unwrap()).unwrap());
}
