//! A walk along a road with no end, which is built ahead and shifted back to the origin.

use std::collections::VecDeque;

use anyhow::{Result, ensure};
use fastrand::Rng;
use footwork::camera::{Camera, CameraConfig, Mode, View};
use footwork::character::Character;
use footwork::collision::ColliderId;
use footwork::glam::DVec3;
use footwork::input::Intent;
use footwork::player::Drawn;
use footwork::{Vec2, Vec3};

use super::arena::Obstacle;
use super::clutter::{STRETCH, stretch_of_road};
use super::dynamics::Dynamics;
use super::rules::{self, Stride, Watch};
use super::way_back::Trail;
use super::{Arena, Fault, SECONDS};
use crate::replay::world::CoreWorld;
use crate::roaming::{between, person};

const DT: f32 = 1.0 / 60.0;
/// How many stretches are kept ahead, and behind.
const STRETCHES: usize = 2;
/// It is stuck if it averages less than this, in metres a second.
const LEAST_PACE: f64 = 0.5;
const MILLIMETRE: f32 = 1e-3;

/// How a [`long_walk`] went.
#[derive(Clone, Debug, Default)]
pub struct LongWalk {
    /// Steps taken.
    pub steps: u32,
    /// How often the origin was shifted.
    pub shifts: u32,
    /// How many of those were in a jump or a fall.
    pub shifts_in_the_air: u32,
    /// The most by which the view, a tick after a shift, differed from that of a twin with none.
    pub largest_view_error: f32,
    /// How often that tick's events differed.
    pub changed_events: u32,
    /// The rules that it broke.
    pub faults: Vec<Fault>,
}

impl LongWalk {
    /// Whether it kept every rule, and no shift showed.
    pub fn is_sound(&self) -> bool {
        self.faults.is_empty() && self.changed_events == 0 && self.largest_view_error < MILLIMETRE
    }
}

#[derive(Clone)]
struct Walker {
    character: Character,
    camera: Camera,
}

impl Walker {
    fn tick(&mut self, core: &mut CoreWorld, intent: &Intent, seconds: f64) -> Result<View> {
        core.advance_to(seconds)?;
        self.character.step(&core.world, intent, DT)?;
        let target = Drawn::from(&self.character).target(self.character.config());
        Ok(self.camera.update(&core.world, &target, DT)?)
    }
}

/// The stretches near the walker. The arena's obstacles are in the same order.
struct Road {
    arena: Arena,
    stretches: VecDeque<Vec<ColliderId>>,
    built: u32,
    /// Where the origin is, from the start.
    origin: DVec3,
}

impl Road {
    fn build_ahead(&mut self, covered: f64, seconds: f64, rng: &mut Rng) -> Result<()> {
        while f64::from(self.built) < covered / STRETCH + STRETCHES as f64 {
            let mut ids = Vec::new();
            for mut collider in stretch_of_road(rng) {
                // A mover is mid-road about when the walker gets there.
                let head_start = collider.motion.velocity * (seconds - f64::from(SECONDS) / 4.0);
                collider.motion.at +=
                    DVec3::NEG_Z * STRETCH * f64::from(self.built) - self.origin - head_start;
                ids.push(self.arena.core.add(ids.len(), &collider, seconds)?);
                self.arena.obstacles.push(Obstacle::new(&collider));
            }
            self.stretches.push_back(ids);
            self.built += 1;
        }
        while self.stretches.len() > 2 * STRETCHES + 1 {
            let ids = self.stretches.pop_front().unwrap_or_default();
            self.arena.obstacles.drain(..ids.len());
            ids.into_iter().try_for_each(|id| self.arena.core.remove(id))?;
        }
        Ok(())
    }

    fn shift_origin(&mut self, origin: Vec3) -> Result<()> {
        self.origin += origin.as_dvec3();
        for obstacle in &mut self.arena.obstacles {
            obstacle.motion.at -= origin.as_dvec3();
            obstacle.solid.shift_origin(origin.as_dvec3());
        }
        self.arena.core.shift_origin(origin)
    }
}

/// Walks `distance` metres, and makes its feet the origin whenever they are `reach` from it.
pub fn long_walk(seed: u64, distance: f64, reach: f32) -> Result<LongWalk> {
    let arena = Arena::new(&[], Vec::new(), f32::MIN)?;
    let mut road = Road { arena, stretches: VecDeque::new(), built: 0, origin: DVec3::ZERO };
    let mut walker = Walker {
        character: Character::new(person(8.0), Vec3::Y * 4.0)?,
        camera: Camera::new(CameraConfig::default(), [Mode::chase()])?,
    };
    let (mut rng, mut walk) = (Rng::with_seed(seed), LongWalk::default());
    let (mut watch, mut dynamics, mut trail) = <(Watch, Dynamics, Trail)>::default();
    let (mut intent, mut fastest_carrier) = (Intent::default().with_movement(Vec2::Y), 0.0);
    loop {
        let (seconds, feet) = (f64::from(walk.steps) * f64::from(DT), walker.character.feet());
        let place = road.origin + feet.as_dvec3();
        if -place.z >= distance {
            return Ok(walk);
        }
        ensure!(-place.z > LEAST_PACE * seconds - STRETCH && place.y > -5.0, "stuck at {place}");
        road.build_ahead(-place.z, seconds, &mut rng)?;
        intent.jump = rng.u8(..100) == 0;
        if walk.steps.is_multiple_of(40) {
            let to_middle = (place.x as f32 / 20.0).clamp(-0.6, 0.6);
            let spread = if walker.character.velocity().length() < 1.0 { 3.0 } else { 0.6 };
            intent.yaw = to_middle + between(&mut rng, -spread, spread);
        }

        let twin = (feet.length() > reach).then(|| (walker.clone(), road.arena.core.clone()));
        if twin.is_some() {
            road.shift_origin(feet)?;
            walker.character.shift_origin(feet)?;
            walker.camera.shift_origin(feet)?;
            (dynamics, trail) = Default::default();
            walk.shifts += 1;
            walk.shifts_in_the_air += u32::from(!walker.character.is_grounded());
        }
        walk.steps += 1;
        let (before, seconds) = (walker.character.clone(), f64::from(walk.steps) * f64::from(DT));
        let view = walker.tick(&mut road.arena.core, &intent, seconds)?;
        if let Some((mut twin, mut core)) = twin {
            let error = (twin.tick(&mut core, &intent, seconds)?.position - feet) - view.position;
            walk.largest_view_error = walk.largest_view_error.max(error.length());
            let kinds = |it: &Walker| -> Vec<_> {
                it.character.events().iter().map(std::mem::discriminant).collect()
            };
            walk.changed_events += u32::from(kinds(&twin) != kinds(&walker));
        }

        let (arena, after) = (&road.arena, &walker.character);
        fastest_carrier = rules::fastest_carrier(after, fastest_carrier);
        let stride =
            Stride { arena, before: &before, after, intent, dt: DT, seconds, fastest_carrier };
        let fault = watch.check(&stride).or(dynamics.check(&stride)).or(trail.check(&stride)?);
        walk.faults.extend(fault.map(|kind| Fault { kind, tick: walk.steps, feet: after.feet() }));
    }
}
