//! Measures how well locked feet keep to flat ground, slopes and stairs.

mod glb;
#[path = "../../../../core/tests/common/walker.rs"]
mod walker;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use footwork::Vec3;
use walker::{Clip, Course, Faults, Gait, Walker};

/// Walks each course at 1 to 6 m/s, with the clip at that pace and 20% off, and prints the worst.
#[derive(Parser)]
struct Args {
    /// A .glb whose clips walk on the spot toward +Z. Without one, a made-up gait walks
    model: Option<PathBuf>,
    /// The clips for below 2.5 m/s and for above
    #[arg(long, num_args = 2, default_values = ["Walking_A", "Running_A"])]
    clips: Vec<String>,
    /// The bones at the ends of the feet
    #[arg(long, num_args = 2, default_values = ["toes.l", "toes.r"])]
    toes: Vec<String>,
    /// How high a standing ankle is
    #[arg(long, default_value_t = 0.145)]
    ankle_height: f32,
    /// The weight of foot placement: 0 shows the clip alone
    #[arg(long, default_value_t = 1.0)]
    weight: f32,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let mut models = Vec::new();
    for (path, clip) in args.model.iter().cycle().zip(&args.clips) {
        let model = glb::Model::load(path, clip, &args.toes, args.ankle_height);
        models.push(model.with_context(|| path.display().to_string())?);
    }
    println!("course           m/s  slide mm  sink mm  knee °  jolt mm  not planted %  deep %");
    for course in Course::ALL {
        for speed in [1.0, 2.0, 3.0, 4.0, 5.0, 6.0] {
            let Faults { slide, sink, knee, jolt, loose, deep } =
                match models.get(usize::from(speed > 2.5)) {
                    Some(model) => worst(model, course, speed, args.weight),
                    None => worst(&Gait::at(speed), course, speed, args.weight),
                };
            let ([slide, sink, jolt], name) =
                ([slide, sink, jolt].map(|it| it * 1e3), format!("{course:?}"));
            let [loose, deep] = [loose, deep].map(|it| it * 100.0);
            println!(
                "{name:15}{speed:5}{slide:10.1}{sink:9.1}{knee:8.1}{jolt:9.0}{loose:15.0}{deep:8.0}"
            );
        }
    }
    Ok(())
}

fn worst(clip: &impl Clip, course: Course, speed: f32, weight: f32) -> Faults {
    let faults = [0.8, 1.0, 1.2].map(|ratio| {
        let mut walker = Walker::new(clip, speed, Vec3::Y * 0.05);
        (walker.pace, walker.config.weight) = (speed / ratio, weight);
        Faults::of(walker, clip, course, 8)
    });
    faults.into_iter().fold(Faults::default(), Faults::worst)
}
