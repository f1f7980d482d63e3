//! A thousand characters through the core and through the C interface, on the same random walks.

use std::iter::repeat_with;

use divan::Bencher;
use footwork::character::{Character, CharacterConfig};
use footwork::input::Intent;
use footwork::{Vec2, Vec3};
use footwork_ffi::*;
use footwork_tests::c::{get, ok};
use footwork_tests::replay::world::{CWorld, ColliderSpec, CoreWorld, Geometry, Motion};

const COUNT: usize = 1000;
const DT: f32 = 1.0 / 60.0;
/// Each sample starts afresh and runs this many ticks, so every front does the same work.
const TICKS: usize = 20;

fn main() {
    divan::main();
}

fn terrain() -> [ColliderSpec; 1] {
    let mut random = fastrand::Rng::with_seed(1);
    let heights = repeat_with(|| 0.3 * random.f32()).take(128 * 128).collect();
    let geometry = Geometry::HeightField { cell: 1.0, columns: 128, heights };
    [ColliderSpec { geometry, motion: Motion::default() }]
}

fn walkers() -> impl Iterator<Item = (Vec3, Intent)> {
    let mut random = fastrand::Rng::with_seed(2);
    let walker = move || {
        let feet = Vec3::new(10.0 + 100.0 * random.f32(), 0.3, 10.0 + 100.0 * random.f32());
        (feet, Intent::default().with_movement(Vec2::Y).with_yaw(6.0 * random.f32()))
    };
    repeat_with(walker).take(COUNT)
}

#[divan::bench]
fn core(bencher: Bencher) {
    let world = CoreWorld::new(&terrain()).unwrap().world;
    let (starts, intents): (Vec<_>, Vec<_>) = walkers().unzip();
    let new = |&feet| Character::new(CharacterConfig::default(), feet).unwrap();
    let mut crowd: Vec<_> = starts.iter().map(new).collect();
    bencher.counter(COUNT * TICKS).bench_local(|| {
        crowd.iter_mut().zip(&starts).for_each(|(it, &feet)| it.teleport(feet).unwrap());
        for _ in 0..TICKS {
            for (character, intent) in crowd.iter_mut().zip(&intents) {
                character.step(&world, intent, DT).unwrap();
            }
        }
    });
}

fn through_c(bencher: Bencher, tick: impl Fn(&[FwkCharacterId], FwkWorldId, &[FwkIntent])) {
    let scene = CWorld::new(&terrain()).unwrap();
    let (starts, intents): (Vec<FwkVec3>, Vec<FwkIntent>) =
        walkers().map(|(feet, intent)| (FwkVec3::from(feet), FwkIntent::from(intent))).unzip();
    let config = FwkCharacterConfig::default();
    let new = |&feet| get(|id| fwk_character_create((&config).into(), feet, id)).unwrap();
    let crowd: Vec<_> = starts.iter().map(new).collect();
    bencher.counter(COUNT * TICKS).bench_local(|| {
        crowd
            .iter()
            .zip(&starts)
            .for_each(|(&id, &at)| ok(fwk_character_teleport(id, at)).unwrap());
        (0..TICKS).for_each(|_| tick(&crowd, scene.world.id, &intents));
    });
}

#[divan::bench]
fn step_many(bencher: Bencher) {
    through_c(bencher, |crowd, world, intents| {
        // SAFETY: both arrays have `COUNT` items.
        let (crowd, intents) = unsafe { (InArray::new(crowd), InArray::new(intents)) };
        let (feet, statuses) = (OutArray::NULL, OutArray::NULL);
        ok(fwk_character_step_many(crowd, COUNT, world, intents, DT, feet, statuses)).unwrap();
    });
}

#[divan::bench]
fn step_one_by_one(bencher: Bencher) {
    through_c(bencher, |crowd, world, intents| {
        for (&character, intent) in crowd.iter().zip(intents) {
            ok(fwk_character_step(character, world, intent.into(), DT)).unwrap();
        }
    });
}
