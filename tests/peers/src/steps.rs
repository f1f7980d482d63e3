//! A whole character step, beside Jolt and Rapier.

use anyhow::Result;

use crate::engines::{Engine, Footwork, Jolt, Rapier};
use crate::level::Level;
use crate::race::{Runner, geometric_mean, race, thread_time};

const CHARACTERS: usize = 100;

/// Prints a table, and returns each level's speed-up over Jolt.
pub fn compare(levels: &[Level], speed: f32, ticks: usize) -> Result<Vec<f64>> {
    println!("\nA character step at {speed} m/s: µs (metres covered)");
    println!(
        "{:12}{:>16}{:>16}{:>16}{:>11}{:>13}",
        "level", "footwork", "jolt", "rapier", "over jolt", "over rapier"
    );
    let mut ratios = Vec::new();
    for level in levels {
        let spots = level.spots(CHARACTERS)?;
        let engines: [&mut dyn Engine; 3] = [
            &mut Footwork::new(&level.world, &spots, speed)?,
            &mut Jolt::new(level, &spots, speed),
            &mut Rapier::new(level, &spots, speed)?,
        ];
        let laps = race(
            engines.map(|engine| Runner { engine, spots: &spots, bottom: level.bottom }),
            ticks,
            thread_time,
        );
        let cells = laps.map(|lap| format!("{lap:>16}")).concat();
        let [_, over_jolt, over_rapier] = laps.map(|lap| lap.micros / laps[0].micros);
        println!("{:12}{cells}{over_jolt:11.1}{over_rapier:13.1}", level.name);
        ratios.push(over_jolt);
    }
    println!("{:60}{:11.1}", "geometric mean", geometric_mean(&ratios));
    Ok(ratios)
}
