//! How far apart the same walk ends at two tick rates.

use std::f32::consts::TAU;

use anyhow::Result;
use fastrand::Rng;
use footwork::Vec2;
use footwork::character::{Character, CharacterConfig};
use footwork::input::Intent;

use super::Arena;

/// Both are even, so that half a second is a whole number of ticks.
const RATES: [u16; 2] = [30, 144];

/// The distance between the ends of a one-second walk at 30 Hz and at 144 Hz, unless there is no
/// place to start. `seed` picks the place and a heading for each half second, a quarter of which
/// start with a jump.
pub fn tick_rate_gap(arena: &mut Arena, config: CharacterConfig, seed: u64) -> Result<Option<f32>> {
    let mut rng = Rng::with_seed(seed);
    let Some(feet) = arena.start(&config, &mut rng)? else { return Ok(None) };
    let mut start = Character::new(config, feet)?;
    let world = &arena.core.world;
    for _ in 0..30 {
        start.step(world, &Intent::default(), 1.0 / 60.0)?;
    }
    let forward = Intent::default().with_movement(Vec2::Y).with_jump_held(true);
    let halves = [(); 2].map(|()| forward.with_yaw(TAU * rng.f32()).with_jump(rng.f32() < 0.25));
    let [slow, fast] = RATES.map(|hz| {
        let mut character = start.clone();
        for (intent, tick) in halves.iter().flat_map(|it| (0..hz / 2).map(move |tick| (it, tick))) {
            character.step(
                world,
                &intent.with_jump(intent.jump && tick == 0),
                1.0 / f32::from(hz),
            )?;
        }
        anyhow::Ok(character.feet())
    });
    Ok(Some(slow?.distance(fast?)))
}
