//! A crowd that is dropped on one spot, and then wanders, shoves and steers through itself.

use anyhow::Result;
use fastrand::Rng;
use footwork::Vec3;
use footwork::character::{Character, Goal};
use footwork::collision::World;
use footwork::input::Intent;

use super::rules::{Stride, axis, is_crushed};
use super::{Arena, Episode, Fault, FaultKind, Outcome, SECONDS, next_intent};
use crate::hosted::with_collision;
use crate::roaming::{Wanderer, between};

const MEMBERS: usize = 12;
/// Those who get further than this from where they started head back, to keep the crowd dense.
const LEASH: f32 = 2.0;
/// Two have merged if they are this deep in each other, in radii, for this many seconds.
const MERGE_RADII: f64 = 0.1;
const MERGE_SECONDS: f32 = 4.0;
/// The order of stepping is checked once in this many ticks.
const ORDER_INTERVAL: u32 = 8;

#[derive(Clone)]
struct Member {
    character: Character,
    wanderer: Wanderer,
    steers: bool,
    intent: Intent,
    /// How long it has been inside each of the others.
    merged: [f32; MEMBERS],
}

impl Episode {
    /// Walks it with a crowd of twelve, of every weight. A third push, a third steer, and one is a guard.
    pub fn run_crowd(&self, arena: &mut Arena) -> Result<Outcome> {
        let mut rng = Rng::with_seed(self.seed);
        let Some(home) = arena.start(&self.config, &mut rng)? else {
            return Ok(Outcome::default());
        };
        let mut join = |index: usize| {
            let config = self.config.with_mass(between(&mut rng, 20.0, 400.0));
            let config = config.with_pushes(index % 3 == 1).with_immovable(index == 0);
            let mut character = Character::new(config, home)?;
            character.add_body(&mut arena.core.world, 1)?;
            let (wanderer, steers) = (Wanderer::new(rng.u64(..)), index % 3 == 2);
            Ok(Member {
                character,
                wanderer,
                steers,
                intent: Intent::default(),
                merged: [0.0; MEMBERS],
            })
        };
        let mut crowd = (0..MEMBERS).map(&mut join).collect::<Result<Vec<_>>>()?;
        let outcome = self.watch_crowd(arena, &mut crowd, home);
        crowd.iter_mut().for_each(|it| it.character.remove_body(&mut arena.core.world));
        outcome
    }

    fn watch_crowd(&self, arena: &mut Arena, crowd: &mut [Member], home: Vec3) -> Result<Outcome> {
        let (dt, mut outcome) = (1.0 / self.hz, Outcome::default());
        for tick in 1..=(SECONDS * self.hz) as u32 {
            let (seconds, before) = (f64::from(tick) / f64::from(self.hz), crowd.to_vec());
            arena.core.advance_to(seconds)?;
            let world = &mut arena.core.world;
            let mut backward = tick.is_multiple_of(ORDER_INTERVAL).then(|| before.clone());
            crowd.iter_mut().try_for_each(|it| self.step_member(it, world, home))?;
            backward
                .iter_mut()
                .flatten()
                .rev()
                .try_for_each(|it| self.step_member(it, world, home))?;
            crowd.iter().try_for_each(|it| it.character.update_body(world))?;

            for index in 0..MEMBERS {
                let merges = note_merges(crowd, index, dt);
                let (after, intent) = (&crowd[index].character, crowd[index].intent);
                let before = &before[index].character;
                let stride =
                    Stride { arena, before, after, intent, dt, seconds, fastest_carrier: 0.0 };
                let differs = backward
                    .as_ref()
                    .is_some_and(|it| it[index].character.state() != after.state());
                let fault = stride
                    .breach()
                    .or(merges.then_some(FaultKind::Merge))
                    .or(differs.then_some(FaultKind::Order));
                outcome.steps += 1;
                outcome.grounded += u64::from(after.is_grounded());
                outcome.crushed += u64::from(is_crushed(after));
                outcome.fault = fault.map(|kind| Fault { kind, tick, feet: after.feet() });
                if outcome.fault.is_some() || after.feet().y < arena.bottom {
                    return Ok(outcome);
                }
            }
        }
        Ok(outcome)
    }

    fn step_member(&self, member: &mut Member, world: &World, home: Vec3) -> footwork::Result<()> {
        let (Member { character, wanderer, intent, steers, .. }, dt) = (member, 1.0 / self.hz);
        *intent = next_intent(wanderer, dt);
        let way_home = (home - character.feet()).with_y(0.0);
        if way_home.length() > LEASH {
            intent.yaw = character.yaw_toward(way_home)?;
        }
        if *steers {
            let goal = Goal::Velocity(intent.heading() * self.config.speed);
            *intent = with_collision(world, self.is_hosted, |world| {
                character.steer(world, goal, intent, dt)
            })?;
        }
        self.step(character, world, intent)
    }
}

/// Whether one has now been inside another for too long.
fn note_merges(crowd: &mut [Member], index: usize, dt: f32) -> bool {
    for other in 0..index {
        let [own, theirs] = [index, other].map(|it| &crowd[it].character);
        let ([low, high], [their_low, their_high]) = (axis(own), axis(theirs));
        let apart =
            (low - their_low).with_y((low.y - their_high.y).max(their_low.y - high.y).max(0.0));
        let is_inside = apart.length() < (2.0 - MERGE_RADII) * f64::from(own.config().radius);
        let counts = is_inside && !is_crushed(own) && !is_crushed(theirs);
        let time = &mut crowd[index].merged[other];
        *time = if counts { *time + dt } else { 0.0 };
    }
    crowd[index].merged.iter().any(|&time| time > MERGE_SECONDS)
}
