//! What the C interface and the Bevy plugin add to the core's step.

use anyhow::Result;
use footwork::Vec3;

use crate::engines::{Engine, Footwork, ThroughC};
use crate::level::Level;
use crate::race::{Runner, geometric_mean, race, thread_time};

const CHARACTERS: usize = 1000;
const SPEED: f32 = 5.0;

pub fn report(levels: &[Level], ticks: usize) -> Result<()> {
    println!("\n{CHARACTERS} characters through a front: times the core's time");
    compare("C", levels, ticks, ThroughC::new)?;
    #[cfg(feature = "bevy")]
    compare("Bevy", levels, ticks, crate::engines::ThroughBevy::new)?;
    #[cfg(not(feature = "bevy"))]
    println!("Bevy  needs `--features bevy`");
    Ok(())
}

#[cfg(feature = "bevy")]
pub fn compare_over_avian(levels: &[Level], ticks: usize) -> Result<()> {
    use crate::engines::{Ahoy, OverAvian};

    println!("\nA character step over Avian's colliders: µs (metres covered)");
    println!("{:12}{:>16}{:>16}{:>11}", "level", "footwork", "bevy_ahoy", "over ahoy");
    for level in levels {
        let spots = level.spots(100)?;
        let engines: [&mut dyn Engine; 2] =
            [&mut OverAvian::new(level, &spots, SPEED)?, &mut Ahoy::new(level, &spots, SPEED)];
        let runners = engines.map(|engine| Runner { engine, spots: &spots, bottom: level.bottom });
        let [own, ahoy] = race(runners, ticks, thread_time);
        println!("{:12}{own:>16}{ahoy:>16}{:11.1}", level.name, ahoy.micros / own.micros);
    }
    Ok(())
}

#[cfg(not(feature = "bevy"))]
pub fn compare_over_avian(_: &[Level], _: usize) -> Result<()> {
    println!("\nAvian needs `--features bevy`");
    Ok(())
}

fn compare<E: Engine>(
    name: &str,
    levels: &[Level],
    ticks: usize,
    front: impl Fn(&Level, &[Vec3], f32) -> Result<E>,
) -> Result<()> {
    print!("{name:6}");
    let mut ratios = Vec::new();
    for level in levels {
        let spots = level.spots(CHARACTERS)?;
        let engines: [&mut dyn Engine; 2] =
            [&mut Footwork::new(&level.world, &spots, SPEED)?, &mut front(level, &spots, SPEED)?];
        let [core, front] = race(
            engines.map(|engine| Runner { engine, spots: &spots, bottom: level.bottom }),
            ticks,
            thread_time,
        );
        print!("{} {:.2}, ", level.name, front.micros / core.micros);
        ratios.push(front.micros / core.micros);
    }
    println!("geometric mean {:.2}", geometric_mean(&ratios));
    Ok(())
}
