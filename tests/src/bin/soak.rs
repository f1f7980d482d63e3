//! Runs the soak on levels, or in generated clutter.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use footwork::Vec3;
use footwork::character::{Character, CharacterConfig};
use footwork_tests::obj;
use footwork_tests::roaming;
use footwork_tests::soak::{Arena, Episode, Outcome, clutter, long_walk, tick_rate_gap};

/// Takes seeded walks and checks every step with an independent oracle.
#[derive(Parser)]
struct Arguments {
    /// Wavefront files to walk in by turns; without any, generated clutter with moving colliders
    levels: Vec<PathBuf>,
    /// How many steps to take
    #[arg(long, default_value_t = 10_000_000)]
    steps: u64,
    /// The first episode's seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How far to move each world along X and along Z
    #[arg(long, default_value_t = 0.0)]
    shift: f32,
    /// Walk only the first episode, and print each tick
    #[arg(long)]
    trace: bool,
    /// Walk each episode with a crowd of twelve
    #[arg(long, conflicts_with = "trace")]
    crowds: bool,
    /// Instead, take this many one-second walks in each level at 30 and at 144 Hz, and compare
    #[arg(long, value_name = "WALKS", requires = "levels")]
    tick_rates: Option<u64>,
    /// Instead, walk this far along a cluttered road, and shift the origin on the way
    #[arg(long, value_name = "KM", conflicts_with = "levels")]
    long_walk: Option<f64>,
}

fn main() -> Result<ExitCode> {
    let arguments = Arguments::parse();
    if let Some(kilometres) = arguments.long_walk {
        let walk = long_walk(arguments.seed, 1000.0 * kilometres, 500.0)?;
        println!("{walk:#?}");
        return Ok(if walk.is_sound() { ExitCode::SUCCESS } else { ExitCode::FAILURE });
    }
    let origin = Vec3::new(arguments.shift, 0.0, arguments.shift);
    let levels = arguments.levels.iter().map(|path| Arena::level(obj::load(path)?, origin));
    let mut levels = levels.collect::<Result<Vec<_>>>()?;
    if let Some(walks) = arguments.tick_rates {
        for (path, level) in arguments.levels.iter().zip(&mut levels) {
            println!("{}: {}", path.display(), compare_tick_rates(level, arguments.seed, walks)?);
        }
        return Ok(ExitCode::SUCCESS);
    }
    let show = |tick: u32, character: &Character| {
        if arguments.trace {
            let (feet, velocity, events) =
                (character.feet(), character.velocity(), character.events());
            let touched: Vec<_> = character
                .contacts()
                .iter()
                .map(|it| format!("{} {:.3}", it.collider.to_bits() as u32, it.normal))
                .collect();
            println!(
                "{tick} feet {feet:.4} velocity {velocity:.2} {:?} grounded {} {events:?} {}",
                character.mode(),
                character.is_grounded(),
                touched.join(" ")
            );
        }
    };

    let (mut total, mut faults) = (Outcome::default(), BTreeMap::new());
    for seed in (arguments.seed..).take(if arguments.trace { 1 } else { arguments.steps as usize })
    {
        let episode = Episode::new(seed);
        let run = |arena: &mut Arena| {
            if arguments.crowds { episode.run_crowd(arena) } else { episode.run(arena, show) }
        };
        let outcome = match (seed as usize).checked_rem(levels.len()) {
            Some(index) => run(&mut levels[index])?,
            None => run(&mut clutter(seed, origin)?)?,
        };
        if let Some(fault) = outcome.fault {
            println!("{episode}: {:?} in tick {} at {}", fault.kind, fault.tick, fault.feet);
            *faults.entry(fault.kind).or_insert(0_u32) += 1;
        }
        total.steps += outcome.steps;
        total.grounded += outcome.grounded;
        total.crushed += outcome.crushed;
        if total.steps >= arguments.steps {
            break;
        }
    }
    println!(
        "{} steps, {} on the ground, {} crushed; faults: {faults:?}",
        total.steps, total.grounded, total.crushed
    );
    Ok(if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// How many walks end within 10 cm, for the default character and for that of the scenarios.
fn compare_tick_rates(level: &mut Arena, first_seed: u64, walks: u64) -> Result<String> {
    let mut measure = |config: CharacterConfig| {
        let gaps =
            (first_seed..).take(walks as usize).map(|seed| tick_rate_gap(level, config, seed));
        let gaps: Vec<f32> = gaps.filter_map(Result::transpose).collect::<Result<_>>()?;
        let near = gaps.iter().filter(|&&gap| gap <= 0.1).count();
        anyhow::Ok(100.0 * near as f64 / gaps.len().max(1) as f64)
    };
    let (default, person) = (measure(CharacterConfig::default())?, measure(roaming::person(5.0))?);
    Ok(format!("{default:.2}% end within 10 cm; {person:.2}% with full air control"))
}
