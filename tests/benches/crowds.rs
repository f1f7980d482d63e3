//! What steering and piles cost, beside a plain crowd in the same run.

use anyhow::Result;
use cpu_time::ThreadTime;
use fastrand::Rng;
use footwork::Vec3;
use footwork::character::{Character, CharacterConfig, Goal};
use footwork::collision::{Collider, Shape, World};
use footwork::input::Intent;
use footwork_tests::roaming::{Wanderer, between};

const TICK: f32 = 1.0 / 60.0;
/// The crowds take turns of this many ticks, so that a busy machine slows them alike.
const TURN: usize = 10;
const TURNS: usize = 30;

#[derive(Clone, Copy, PartialEq)]
enum Habit {
    Stands,
    Wanders,
    Steers,
}

struct Crowd {
    world: World,
    members: Vec<(Character, Wanderer)>,
    habit: Habit,
    /// The processor time of each tick.
    ticks: Vec<f64>,
}

impl Crowd {
    /// On a grid with this much floor for each, and shaken by up to `shake`.
    fn new(count: u16, area: f32, shake: f32, habit: Habit) -> Result<Self> {
        let (mut world, mut rng, columns) = (World::new(), Rng::with_seed(1), count.isqrt());
        world.add(
            Collider::new(Shape::cuboid(Vec3::new(900.0, 1.0, 900.0))?).with_pose(Vec3::NEG_Y),
        )?;
        let member = |index: u16| {
            let place = Vec3::new(f32::from(index % columns), 0.0, f32::from(index / columns));
            let shake = Vec3::from([shake, 0.0, shake].map(|most| between(&mut rng, 0.0, most)));
            let mut character =
                Character::new(CharacterConfig::default(), place * area.sqrt() + shake)?;
            character.add_body(&mut world, 1)?;
            Ok((character, Wanderer::new(index.into())))
        };
        let members = (0..count).map(member).collect::<Result<_>>()?;
        Ok(Self { world, members, habit, ticks: Vec::new() })
    }

    fn tick(&mut self) -> Result<()> {
        let start = ThreadTime::now();
        for (character, walk) in &mut self.members {
            let mut intent = walk.next(TICK);
            if self.habit == Habit::Stands {
                intent = Intent::default();
            } else if self.habit == Habit::Steers {
                let goal = Goal::Velocity(intent.heading() * character.config().speed);
                intent = character.steer(&self.world, goal, &intent, TICK)?;
            }
            character.step(&self.world, &intent, TICK)?;
        }
        self.members.iter().try_for_each(|(it, _)| it.update_body(&mut self.world))?;
        self.ticks.push(start.elapsed().as_secs_f64());
        Ok(())
    }
}

/// Each crowd's mean and slowest tick, in seconds.
fn race<const N: usize>(mut crowds: [Crowd; N]) -> Result<[(f64, f64); N]> {
    for _ in 0..TURNS {
        for crowd in &mut crowds {
            (0..TURN).try_for_each(|_| crowd.tick())?;
        }
    }
    Ok(crowds.map(|Crowd { ticks, .. }| {
        (ticks.iter().sum::<f64>() / ticks.len() as f64, ticks.into_iter().fold(0.0, f64::max))
    }))
}

fn main() -> Result<()> {
    // `cargo test --all-targets` runs this too, unoptimised and without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    for area in [10.0, 2.0] {
        let crowd = |count, habit| Crowd::new(count, area, 0.5, habit);
        let crowds = [
            crowd(1000, Habit::Wanders)?,
            crowd(1000, Habit::Steers)?,
            crowd(10_000, Habit::Steers)?,
        ];
        let [(plain, _), (steered, _), (tenfold, _)] = race(crowds)?;
        println!(
            "{area} m² each: 1,000 take {:.2} ms; steering, {:.2} times that; 10,000 steering, {:.1} times that",
            1e3 * plain,
            steered / plain,
            tenfold / steered
        );
    }
    for shake in [0.0, 1.0] {
        let crowds = [
            // Not standing, or they would sleep.
            Crowd::new(1000, 4.0, 0.0, Habit::Wanders)?,
            Crowd::new(1000, 0.0, shake, Habit::Stands)?,
        ];
        let [(apart, _), (mean, slowest)] = race(crowds)?;
        println!(
            "1,000 piled within {shake} m: the mean tick is {:.1} times that of 1,000 who walk, and the slowest {:.1}",
            mean / apart,
            slowest / apart
        );
    }
    Ok(())
}
