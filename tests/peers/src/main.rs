//! Times Footwork beside Jolt, Rapier and parry. `docs/performance.md` gives the method.

mod chart;
mod corners;
mod engines;
mod fronts;
mod level;
mod queries;
mod race;
mod scaling;
mod steps;

use std::alloc::System;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use footwork_tests::{obj, roaming};
use level::Level;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Times Footwork beside Jolt, Rapier and parry, on some levels and a terrain of a million triangles.
#[derive(Parser)]
struct Arguments {
    /// Wavefront files, in metres with Y up
    levels: Vec<PathBuf>,
    /// Ticks in each walk, at 60 a second
    #[arg(long, default_value_t = 1200, value_parser = clap::value_parser!(u16).range(100..))]
    ticks: u16,
    /// Run only these parts
    #[arg(long, value_delimiter = ',')]
    only: Vec<Part>,
    /// Draw the speed-ups over Jolt to this SVG file
    #[arg(long)]
    chart: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Walk,
    Run,
    Still,
    Slowest,
    Slivers,
    Casts,
    Build,
    Scaling,
    Fronts,
    Avian,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let wants = |part| arguments.only.is_empty() || arguments.only.contains(&part);
    let ticks = usize::from(arguments.ticks);
    let load = |path: &PathBuf| {
        Level::new(&path.file_stem().unwrap_or_default().to_string_lossy(), obj::load(path)?)
    };
    let mut levels = arguments.levels.iter().map(load).collect::<Result<Vec<_>>>()?;
    levels.push(Level::new("terrain", roaming::terrain(1_000_000))?);
    let terrain = &levels[levels.len() - 1];

    let over_jolt = wants(Part::Walk).then(|| steps::compare(&levels, 5.0, ticks)).transpose()?;
    if wants(Part::Run) {
        steps::compare(&levels, 50.0, ticks / 2)?;
    }
    if wants(Part::Still) {
        corners::compare_standing(&levels, ticks / 2)?;
    }
    if wants(Part::Slowest) {
        corners::report_slowest(&levels, ticks)?;
    }
    if wants(Part::Slivers) {
        corners::report_slivers(ticks / 2)?;
    }
    if wants(Part::Casts) {
        queries::compare_sphere_casts(&levels)?;
        queries::compare_rays(&levels)?;
    }
    if wants(Part::Build) {
        queries::compare_building(terrain)?;
    }
    if wants(Part::Scaling) {
        scaling::report(terrain, ticks)?;
    }
    if wants(Part::Fronts) {
        fronts::report(&levels, ticks / 2)?;
    }
    if wants(Part::Avian) {
        fronts::compare_over_avian(&levels, ticks / 4)?;
    }
    if let Some(over_jolt) = over_jolt {
        if let Some(path) = &arguments.chart {
            chart::draw(path, &levels, &over_jolt)?;
        }
        // The headline is for the levels that were named, and the terrain only if there are none.
        let named = &over_jolt[..arguments.levels.len().max(1)];
        println!("\ngeomean speed-up over jolt: {:.2}", race::geometric_mean(named));
    }
    Ok(())
}
