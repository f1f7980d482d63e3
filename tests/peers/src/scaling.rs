//! How Footwork's step grows with the level, the crowd and the threads.

use anyhow::Result;
use fastrand::Rng;
use footwork::collision::{Collider, Shape, World};
use footwork::input::Intent;
use footwork::math::quat;
use footwork::{Pose, Vec3};
use footwork_tests::roaming::{self, between};

use crate::engines::{Engine, Footwork};
use crate::level::Level;
use crate::race::{Runner, race, thread_time, wall_time};

/// Prints how the time of a tick changes from the first setting to the second.
fn compare(title: &str, ticks: usize, [mut small, mut large]: [(Footwork, Vec<Vec3>); 2]) {
    let counts = [small.1.len() as f64, large.1.len() as f64];
    let runners =
        [&mut small, &mut large].map(|(engine, spots)| Runner { engine, spots, bottom: -10.0 });
    let [small, large] = race(runners, ticks, thread_time).map(|lap| lap.micros);
    let ratio = (large * counts[1]) / (small * counts[0]);
    println!("{title:52}{small:6.2} to {large:.2} µs a step: {ratio:.2} times the time");
}

pub fn report(terrain: &Level, ticks: usize) -> Result<()> {
    println!();
    let smaller = Level::new("terrain", roaming::terrain(terrain.mesh.triangles.len() / 10))?;
    compare("100,000 to 1,000,000 triangles", ticks, [on(&smaller, 100)?, on(terrain, 100)?]);
    compare("1,000 to 10,000 colliders", ticks, [among_crates(1_000)?, among_crates(10_000)?]);
    compare("1,000 to 10,000 characters that collide", ticks / 5, [crowd(1_000)?, crowd(10_000)?]);

    let ((mut one, spots), (two, _)) = (on(terrain, 10_000)?, on(terrain, 10_000)?);
    let engines: [&mut dyn Engine; 2] = [&mut one, &mut TwoThreads(two)];
    let runners = engines.map(|engine| Runner { engine, spots: &spots, bottom: terrain.bottom });
    let [one, two] = race(runners, ticks / 5, wall_time).map(|lap| lap.micros);
    println!(
        "{:52}{one:6.2} to {two:.2} µs a step: {:.2} times the speed",
        "10,000 characters, from one thread to two",
        one / two
    );
    Ok(())
}

fn on(level: &Level, count: usize) -> Result<(Footwork, Vec<Vec3>)> {
    let spots = level.spots(count)?;
    Ok((Footwork::new(&level.world, &spots, 5.0)?, spots))
}

/// A floor with ten square metres for each of `count` things, and random places on it.
fn yard(count: usize) -> Result<(World, impl FnMut() -> Vec3)> {
    let (half, mut world, mut rng) =
        ((10.0 * count as f32).sqrt() / 2.0, World::new(), Rng::with_seed(3));
    world.add(Collider::new(Shape::cuboid(Vec3::new(half, 1.0, half))?).with_pose(Vec3::NEG_Y))?;
    Ok((world, move || {
        Vec3::new(between(&mut rng, -half, half), 0.0, between(&mut rng, -half, half))
    }))
}

fn among_crates(count: usize) -> Result<(Footwork, Vec<Vec3>)> {
    let (mut world, mut place) = yard(count)?;
    let mut rng = Rng::with_seed(4);
    for _ in 0..count {
        let shape = Shape::cuboid(Vec3::new(0.5, between(&mut rng, 0.1, 1.5), 0.5))?;
        world.add(
            Collider::new(shape).with_pose(Pose::new(place(), quat::from_yaw(6.0 * rng.f32()))),
        )?;
    }
    let spots: Vec<_> = (0..100).map(|_| place().with_y(1.6)).collect();
    Ok((Footwork::new(&world, &spots, 5.0)?, spots))
}

fn crowd(count: usize) -> Result<(Footwork, Vec<Vec3>)> {
    let (world, place) = yard(count)?;
    let spots: Vec<_> = std::iter::repeat_with(place).take(count).collect();
    Ok((Footwork::new(&world, &spots, 5.0)?.with_bodies()?, spots))
}

struct TwoThreads(Footwork);

impl Engine for TwoThreads {
    fn step(&mut self, intents: &[Intent]) {
        let Footwork { world, characters } = &mut self.0;
        let ((first, second), world) = (characters.split_at_mut(intents.len() / 2), &*world);
        let (first_intents, second_intents) = intents.split_at(first.len());
        std::thread::scope(|scope| {
            scope.spawn(|| Footwork::step_some(world, first, first_intents));
            Footwork::step_some(world, second, second_intents);
        });
    }

    fn feet(&self, character: usize) -> Vec3 {
        self.0.feet(character)
    }

    fn place(&mut self, character: usize, feet: Vec3) {
        self.0.place(character, feet);
    }
}
