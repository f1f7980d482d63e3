//! Long seeded walks, with every step checked by the double-precision oracle.

mod arena;
mod clutter;
mod crowd;
mod dynamics;
mod long_walk;
mod open_floor;
mod rules;
mod ship;
mod tick_rates;
mod way_back;

use std::fmt;

use anyhow::Result;
pub use arena::Arena;
pub use clutter::clutter;
use dynamics::Dynamics;
use fastrand::Rng;
use footwork::character::{Character, CharacterConfig, Mover};
use footwork::collision::World;
use footwork::input::Intent;
use footwork::{Vec2, Vec3};
pub use long_walk::{LongWalk, long_walk};
use rules::{Stride, Watch};
use ship::Voyage;
pub use tick_rates::tick_rate_gap;
use way_back::Trail;

use crate::hosted::with_collision;
use crate::roaming::{self, Wanderer, between};

/// How long one episode lasts, unless the character leaves the level.
const SECONDS: f32 = 12.0;

/// How long each comparison with a ship lasts, and how long it is from one to the next.
const VOYAGE_SECONDS: f32 = 1.0;
const VOYAGE_INTERVAL: f32 = 4.0;

/// What can go wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FaultKind {
    /// It went through a surface.
    Crossing,
    /// It was over a thirtieth of its radius inside something, and not reported as crushed.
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
    /// It rose by more than a step, or went further than its speed allows, with no cause.
    Leap,
    /// In the air, it gained more energy than steering gives.
    Energy,
    /// It stayed in the air at one height.
    Hang,
    /// It landed again and again on one spot, with no jump.
    Flicker,
    /// Its path changed when the whole world moved at a steady velocity.
    Ship,
    /// It stayed inside another character, and neither was reported as crushed.
    Merge,
    /// Its step changed with the order in which a crowd stepped.
    Order,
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

/// One walk. Its seed picks its start, its character, its tick rate and its turns.
#[derive(Clone, Copy, Debug)]
pub struct Episode {
    seed: u64,
    hz: f32,
    config: CharacterConfig,
    /// Whether the world is hidden behind the `Collision` trait.
    is_hosted: bool,
    mode: Option<Mode>,
}

/// A mode in place of the built-in ones.
pub type Mode = fn(&mut Mover, &Intent, f32);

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
        let (Self { seed, hz, .. }, CharacterConfig { speed, radius, .. }) = (self, self.config);
        let host = if self.is_hosted { ", hosted" } else { "" };
        write!(formatter, "seed {seed} ({hz} Hz, {speed:.1} m/s, radius {radius:.2}{host})")
    }
}

impl Episode {
    /// From 20 to 240 Hz and from 1 to 50 m/s, each spread evenly in its logarithm. Half have the
    /// default size, and a quarter walk on a host's collision. Odd seeds turn every mode on.
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed ^ 0x5eed);
        let hz = (20.0 * 12_f32.powf(rng.f32())).round();
        let mut config = roaming::person(50_f32.powf(rng.f32()));
        if rng.bool() {
            let radius = between(&mut rng, 0.15, 0.6);
            let height = between(&mut rng, 2.0 * radius + 0.3, 2.3);
            config = (config.with_radius(radius).with_height(height))
                .with_crouch_height((0.55 * height).max(2.0 * radius))
                .with_eye_height(0.9 * height)
                .with_step_height(between(&mut rng, 0.1, 0.45))
                .with_air_damping(between(&mut rng, 0.0, 10.0));
        }
        if seed % 2 == 1 {
            config = (config.with_mantle_height(between(&mut rng, 0.5, 2.0)))
                .with_hang_height(if rng.bool() { 1.05 * config.height } else { 0.0 })
                .with_climb_speed(between(&mut rng, 1.0, 4.0))
                .with_swim_speed(between(&mut rng, 1.0, 4.0))
                .with_wall_slide_speed(between(&mut rng, 0.0, 3.0))
                .with_wall_jump_speed(between(&mut rng, 0.0, 5.0))
                .with_jump_adds_climb(config.speed < 10.0);
        }
        Self { seed, hz, config, is_hosted: rng.u8(..4) == 0, mode: None }
    }

    /// The same walk in another mode, such as a faulty one that a rule should catch.
    pub fn with_mode(self, mode: Mode) -> Self {
        Self { mode: Some(mode), ..self }
    }

    fn step(
        &self,
        character: &mut Character,
        world: &World,
        intent: &Intent,
    ) -> footwork::Result<()> {
        let dt = 1.0 / self.hz;
        with_collision(world, self.is_hosted, |world| match &self.mode {
            Some(mode) => character.step_with(world, mode, intent, dt),
            None => character.step(world, intent, dt),
        })
    }

    /// Walks it, and shows `observe` the character after each tick.
    pub fn run(
        &self,
        arena: &mut Arena,
        mut observe: impl FnMut(u32, &Character),
    ) -> Result<Outcome> {
        let mut rng = Rng::with_seed(self.seed);
        let (dt, mut outcome) = (1.0 / self.hz, Outcome::default());
        let Some(start) = arena.start(&self.config, &mut rng)? else { return Ok(outcome) };
        let mut character = Character::new(self.config, start)?;
        with_collision(&arena.core.world, self.is_hosted, |world| character.settle(world))?;
        let (mut dynamics, mut fastest_carrier) = (Dynamics::default(), 0.0_f32);
        let (mut wanderer, mut watch, mut trail) =
            (Wanderer::new(rng.u64(..)), Watch::default(), Trail::default());
        let (rest_at, crouch_at) =
            (between(&mut rng, 1.0, SECONDS - 2.0), between(&mut rng, 0.0, 3.0 * SECONDS));

        for tick in 1..=(SECONDS * self.hz) as u32 {
            let seconds = f64::from(tick) / f64::from(self.hz);
            let is_during = |start: f32| (start..start + 2.0).contains(&(seconds as f32));
            let mut intent = next_intent(&mut wanderer, dt).with_crouch(is_during(crouch_at));
            if is_during(rest_at) {
                (intent.movement, intent.jump) = (Vec2::ZERO, false);
            }
            let before = character.clone();
            arena.core.advance_to(seconds)?;
            self.step(&mut character, &arena.core.world, &intent)?;
            observe(tick, &character);

            outcome.steps += 1;
            outcome.grounded += u64::from(character.is_grounded());
            outcome.crushed += u64::from(rules::is_crushed(&character));
            fastest_carrier = rules::fastest_carrier(&character, fastest_carrier);
            let stride = Stride {
                arena,
                before: &before,
                after: &character,
                intent,
                dt,
                seconds,
                fastest_carrier,
            };
            let mut fault =
                watch.check(&stride).or(dynamics.check(&stride)).or(trail.check(&stride)?);
            let is_voyage_due = tick % (VOYAGE_INTERVAL * self.hz) as u32 == 1;
            if is_voyage_due && self.differs_aboard(&stride, wanderer.clone())? {
                fault = fault.or(Some(FaultKind::Ship));
            }
            if let Some(kind) = fault {
                outcome.fault = Some(Fault { kind, tick, feet: character.feet() });
            }
            if outcome.fault.is_some() || character.feet().y < arena.bottom {
                break;
            }
        }
        Ok(outcome)
    }

    fn differs_aboard(&self, stride: &Stride, mut wanderer: Wanderer) -> Result<bool> {
        let Stride { arena, seconds, dt, .. } = *stride;
        let intents: Vec<_> = (0..(VOYAGE_SECONDS * self.hz) as u32)
            .map(|_| next_intent(&mut wanderer, dt))
            .collect();
        Voyage { arena, episode: self, feet: stride.after.feet(), intents: &intents, seconds }
            .differs()
    }
}

/// A wanderer's intent, with jump held on half of its headings, and a drop in place of some jumps.
fn next_intent(wanderer: &mut Wanderer, dt: f32) -> Intent {
    let intent = wanderer.next(dt);
    let dice = intent.yaw.to_bits();
    let drops = intent.jump && dice % 8 == 1;
    intent.with_jump_held(dice.is_multiple_of(2)).with_jump(intent.jump && !drops).with_drop(drops)
}
