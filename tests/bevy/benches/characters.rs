//! One tick of 1,000 characters through the core, and one frame of them through Bevy.
//!
//! The app has no `TransformPlugin`: a game pays for that whatever moves its characters.

use std::time::Duration;

use bevy::prelude::*;
use bevy_footwork::prelude::*;
use divan::Bencher;
use footwork::character::Character;
use footwork::collision::{self, Collider, Shape};
use footwork::input::Intent;
use footwork_tests::headless;

const TICK: Duration = Duration::from_micros(15_625);

/// With none, a frame shows what Bevy's scheduler costs by itself.
const COUNTS: [u16; 2] = [0, 1000];

fn main() {
    divan::main();
}

/// Rolling ground, 128 m square.
fn terrain() -> Shape {
    let height =
        |index: u16| (f32::from(index % 129) * 0.4).sin() * (f32::from(index / 129) * 0.3).cos();
    Shape::height_field(&(0..129 * 129).map(height).collect::<Vec<_>>(), 129, Vec2::ONE).unwrap()
}

fn starts(count: u16) -> impl Iterator<Item = (Vec3, Intent)> {
    (0..count).map(|index| {
        let feet = Vec3::new(f32::from(index % 32) * 3.0, 1.0, f32::from(index / 32) * 3.0);
        let intent = Intent::default().with_movement(Vec2::Y).with_yaw(index.into());
        (feet + Vec3::new(16.0, 0.0, 16.0), intent)
    })
}

/// Walks in a circle of radius 4 m.
fn steer(intent: &mut Intent) {
    intent.yaw = (intent.yaw + 0.02) % std::f32::consts::TAU;
}

#[divan::bench(args = COUNTS, sample_count = 1000)]
fn through_the_core(bencher: Bencher, count: u16) {
    let mut world = collision::World::new();
    world.add(Collider::new(terrain())).unwrap();
    let new = |(feet, intent)| (Character::new(default(), feet).unwrap(), intent);
    let mut characters: Vec<_> = starts(count).map(new).collect();
    bencher.bench_local(|| {
        for (character, intent) in &mut characters {
            steer(intent);
            character.step(&world, intent, TICK.as_secs_f32()).unwrap();
        }
    });
}

#[divan::bench(args = COUNTS, sample_count = 1000)]
fn through_bevy(bencher: Bencher, count: u16) {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, FootworkPlugins::default()));
    app.add_systems(FixedUpdate, |mut intents: Query<&mut CharacterIntent>| {
        intents.iter_mut().for_each(|mut intent| steer(&mut intent));
    });
    headless::start(&mut app, TICK);
    app.world_mut().spawn(FootworkCollider::new(terrain()));
    for (feet, intent) in starts(count) {
        let place = Transform::from_translation(feet);
        app.world_mut().spawn((CharacterController::default(), CharacterIntent(intent), place));
    }
    bencher.bench_local(|| app.update());
}
