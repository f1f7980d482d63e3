//! The cases that a mean over ordinary walks hides: standing still, the slowest steps, and slivers.

use std::time::Instant;

use anyhow::Result;
use footwork::Vec3;
use footwork::input::Intent;
use footwork_tests::roaming::{self, Wanderer};

use crate::engines::{Engine, Footwork, Jolt, TICK};
use crate::level::Level;
use crate::race::{Runner, race, thread_time};

const CHARACTERS: usize = 100;
const SPEED: f32 = 5.0;

/// Long enough for the characters to land and come to rest.
const SETTLING_TICKS: usize = 60;

/// Each step is the same every time, so the least of its times leaves out the machine's interrupts.
const REPEATS: usize = 5;

/// An engine whose characters are asked for nothing.
struct Standing<E>(E);

impl<E: Engine> Engine for Standing<E> {
    fn step(&mut self, _: &[Intent]) {
        self.0.step(&[Intent::default(); CHARACTERS]);
    }

    fn feet(&self, character: usize) -> Vec3 {
        self.0.feet(character)
    }

    fn place(&mut self, character: usize, feet: Vec3) {
        self.0.place(character, feet);
    }
}

pub fn compare_standing(levels: &[Level], ticks: usize) -> Result<()> {
    println!("\nA character that stands still: µs");
    println!("{:12}{:>10}{:>10}{:>11}", "level", "footwork", "jolt", "over jolt");
    for level in levels {
        let spots = level.spots(CHARACTERS)?;
        let engines: [&mut dyn Engine; 2] = [
            &mut Standing(Footwork::new(&level.world, &spots, SPEED)?),
            &mut Standing(Jolt::new(level, &spots, SPEED)),
        ];
        let runners = engines.map(|engine| {
            (0..SETTLING_TICKS).for_each(|_| engine.step(&[]));
            Runner { engine, spots: &spots, bottom: level.bottom }
        });
        let [own, jolt] = race(runners, ticks, thread_time).map(|lap| lap.micros);
        println!("{:12}{own:10.3}{jolt:10.2}{:11.0}", level.name, jolt / own);
    }
    Ok(())
}

pub fn report_slowest(levels: &[Level], ticks: usize) -> Result<()> {
    println!("\nSingle steps at {SPEED} m/s: µs (times the mean)");
    println!("{:12}{:>8}{:>16}{:>16}", "level", "mean", "one in 1,000", "slowest");
    for level in levels {
        let mut times = time_each_step(level, ticks)?;
        for _ in 1..REPEATS {
            let again = time_each_step(level, ticks)?;
            times.iter_mut().zip(again).for_each(|(least, time)| *least = least.min(time));
        }
        times.sort_by(f64::total_cmp);
        let mean = times.iter().sum::<f64>() / times.len() as f64;
        let cells = [times[times.len() * 999 / 1000], times[times.len() - 1]]
            .map(|time| format!("{:>16}", format!("{time:.1} ({:.1})", time / mean)));
        println!("{:12}{mean:8.2}{}", level.name, cells.concat());
    }
    Ok(())
}

fn time_each_step(level: &Level, ticks: usize) -> Result<Vec<f64>> {
    let spots = level.spots(CHARACTERS)?;
    let Footwork { world, mut characters } = Footwork::new(&level.world, &spots, SPEED)?;
    let mut walks: Vec<_> = (0..CHARACTERS as u64).map(Wanderer::new).collect();
    let mut times = Vec::with_capacity(ticks * CHARACTERS);
    for _ in 0..ticks {
        for ((character, walk), &spot) in characters.iter_mut().zip(&mut walks).zip(&spots) {
            let (intent, start) = (walk.next(TICK), Instant::now());
            character.step(&world, &intent, TICK)?;
            times.push(start.elapsed().as_secs_f64() * 1e6);
            if character.feet().y < level.bottom {
                character.teleport(spot)?;
            }
        }
    }
    Ok(times)
}

pub fn report_slivers(ticks: usize) -> Result<()> {
    println!("\nA character step under diagonal slivers: µs");
    for count in [200, 2_000, 20_000] {
        let level = Level::new("ropes", roaming::under_ropes(count))?;
        let spots = level.spots(CHARACTERS)?;
        let engine = &mut Footwork::new(&level.world, &spots, SPEED)?;
        let [lap] =
            race([Runner { engine, spots: &spots, bottom: level.bottom }], ticks, thread_time);
        println!("{count:<12}{:8.2}", lap.micros);
    }
    Ok(())
}
