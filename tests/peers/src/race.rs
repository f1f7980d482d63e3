//! Runs engines through the same seeded walks, by turns, and times them.

use std::fmt;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use footwork::Vec3;
use footwork_tests::roaming::Wanderer;

use crate::engines::{Engine, TICK};

/// Ticks in a turn: few enough that all engines meet the same state of the machine, and enough
/// that each runs with its own data in the caches.
const TURN: usize = 20;

/// How the time of a piece of work is taken.
pub type Stopwatch = fn(&mut dyn FnMut()) -> Duration;

/// This thread's processor time, which other programs on the machine disturb least.
pub fn thread_time(work: &mut dyn FnMut()) -> Duration {
    let start = ThreadTime::now();
    work();
    start.elapsed()
}

pub fn wall_time(work: &mut dyn FnMut()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

pub struct Runner<'a> {
    pub engine: &'a mut dyn Engine,
    /// Where each character starts, and starts again if it falls below `bottom`.
    pub spots: &'a [Vec3],
    pub bottom: f32,
}

#[derive(Clone, Copy, Default)]
pub struct Lap {
    /// The mean for one step of one character.
    pub micros: f64,
    /// The mean level distance that a character covered.
    pub metres: f64,
}

impl fmt::Display for Lap {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&format!("{:.2} ({:.0})", self.micros, self.metres))
    }
}

pub fn race<const N: usize>(
    mut runners: [Runner; N],
    ticks: usize,
    stopwatch: Stopwatch,
) -> [Lap; N] {
    let mut walks: [Vec<_>; N] = std::array::from_fn(|index| {
        (0..runners[index].spots.len() as u64).map(Wanderer::new).collect()
    });
    let mut laps = [Lap::default(); N];
    let turns = ticks.div_ceil(TURN);
    for _ in 0..turns {
        for ((runner, walks), lap) in runners.iter_mut().zip(&mut walks).zip(&mut laps) {
            let count = runner.spots.len();
            for _ in 0..TURN {
                let intents: Vec<_> = walks.iter_mut().map(|walk| walk.next(TICK)).collect();
                let before: Vec<_> = (0..count).map(|index| runner.engine.feet(index)).collect();
                let time = stopwatch(&mut || runner.engine.step(&intents));
                let time = runner.engine.own_time().unwrap_or(time);
                lap.micros += time.as_secs_f64() * 1e6 / (turns * TURN * count) as f64;
                for (index, before) in before.into_iter().enumerate() {
                    let feet = runner.engine.feet(index);
                    lap.metres += f64::from((feet - before).with_y(0.0).length()) / count as f64;
                    if feet.y < runner.bottom {
                        runner.engine.place(index, runner.spots[index]);
                    }
                }
            }
        }
    }
    laps
}

pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}
