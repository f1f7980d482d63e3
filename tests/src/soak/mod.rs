//! Long seeded walks, with every step checked by the double-precision oracle.

mod arena;
mod clutter;
mod open_floor;
mod rules;
mod way_back;

use std::fmt;

use anyhow::Result;
pub use arena::Arena;
pub use clutter::clutter;
use fastrand::Rng;
use footwork::character::Character;
use footwork::{Vec2, Vec3};
use rules::{Stride, Watch};
use way_back::Trail;

use crate::roaming::{self, Wanderer, between};

/// How long one episode lasts, unless the character leaves the level.
const SECONDS: f32 = 12.0;

/// What can go wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FaultKind {
    /// It went through a surface.
    Crossing,
    /// It was over 1 cm inside something, and not reported as crushed.
    Penetration,
    /// It was reported as crushed with nothing moving near it.
    FalseCrush,
    /// On open floor, it covered less ground than the closed form says.
    Stall,
    /// On open floor, it left the ground without jumping.
    LostGround,
    /// It moved while at rest, or shook while pressing on.
    Jitter,
    /// It could not walk back the way that it came.
    Trap,
}

/// The first thing that went wrong in an episode.
#[derive(Clone, Copy, Debug)]
pub struct Fault {
    /// What.
    pub kind: FaultKind,
    /// In which tick, from 1.
    pub tick: u32,
    /// Where.
    pub feet: Vec3,
}

/// One walk. Its seed picks its start, its speed, its tick rate and its turns.
#[derive(Clone, Copy, Debug)]
pub struct Episode {
    seed: u64,
    hz: f32,
    speed: f32,
}

/// How an episode went.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outcome {
    /// Steps taken.
    pub steps: u64,
    /// Steps that ended on the ground.
    pub grounded: u64,
    /// Steps that reported a crush.
    pub crushed: u64,
    /// The fault that ended it.
    pub fault: Option<Fault>,
}

impl fmt::Display for Episode {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "seed {} ({} Hz, {:.1} m/s)", self.seed, self.hz, self.speed)
    }
}

impl Episode {
    /// From 20 to 240 Hz and from 1 to 50 m/s, each spread evenly in its logarithm.
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed ^ 0x5eed);
        Self { seed, hz: (20.0 * 12_f32.powf(rng.f32())).round(), speed: 50_f32.powf(rng.f32()) }
    }

    /// Walks it, and shows `observe` the character after each tick.
    pub fn run(
        &self,
        arena: &mut Arena,
        mut observe: impl FnMut(u32, &Character),
    ) -> Result<Outcome> {
        let mut rng = Rng::with_seed(self.seed);
        let (dt, mut outcome) = (1.0 / self.hz, Outcome::default());
        let Some(start) = arena.start(&mut rng)? else { return Ok(outcome) };
        let mut character = Character::new(roaming::person(self.speed), start)?;
        character.settle(&arena.core.world)?;
        let (mut wanderer, mut watch, mut trail) =
            (Wanderer::new(rng.u64(..)), Watch::default(), Trail::default());
        let (rest_at, crouch_at) =
            (between(&mut rng, 1.0, SECONDS - 2.0), between(&mut rng, 0.0, 3.0 * SECONDS));

        for tick in 1..=(SECONDS * self.hz) as u32 {
            let seconds = f64::from(tick) / f64::from(self.hz);
            let is_during = |start: f32| (start..start + 2.0).contains(&(seconds as f32));
            let mut intent = wanderer.next(dt).with_crouch(is_during(crouch_at));
            if is_during(rest_at) {
                (intent.movement, intent.jump) = (Vec2::ZERO, false);
            }
            let before = character.clone();
            arena.core.advance_to(seconds)?;
            character.step(&arena.core.world, &intent, dt)?;
            observe(tick, &character);

            outcome.steps += 1;
            outcome.grounded += u64::from(character.is_grounded());
            outcome.crushed += u64::from(rules::is_crushed(&character));
            let stride = Stride { arena, before: &before, after: &character, intent, dt, seconds };
            if let Some(kind) = watch.check(&stride).or(trail.check(&stride)?) {
                outcome.fault = Some(Fault { kind, tick, feet: character.feet() });
            }
            if outcome.fault.is_some() || character.feet().y < arena.bottom {
                break;
            }
        }
        Ok(outcome)
    }
}
