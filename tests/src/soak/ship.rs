//! A walk aboard a ship at a steady velocity takes the path that it takes ashore.

use anyhow::Result;
use footwork::character::{Character, CharacterContact};
use footwork::input::Intent;
use footwork::{Pose, Vec3};

use super::rules::is_crushed;
use super::{Arena, Episode};
use crate::hosted::with_collision;

const SHIPS: [Vec3; 3] =
    [Vec3::new(6.0, -4.0, -8.0), Vec3::new(-5.0, 5.0, 3.0), Vec3::new(23.0, 1.0, 17.0)];

/// How far apart the paths may get, in radii.
const TOLERANCE: f32 = 0.1;

/// Some ticks from a standing start.
pub(super) struct Voyage<'a> {
    pub(super) arena: &'a Arena,
    pub(super) episode: &'a Episode,
    pub(super) feet: Vec3,
    pub(super) intents: &'a [Intent],
    /// The time at its start.
    pub(super) seconds: f64,
}

impl Voyage<'_> {
    /// Whether the path aboard differs. Rounding decides some paths, such as on which side of a
    /// point it falls, so every ship must differ, and a start or a config a hair away must not.
    pub(super) fn differs(&self) -> Result<bool> {
        let Some(ashore) = self.path(Vec3::ZERO, Vec3::ZERO)? else { return Ok(false) };
        let strays = |ship: Vec3, nudge: Vec3, limit: f32| {
            let is_off =
                |(a, b): (&Vec3, &Vec3)| a.distance(*b) > limit * self.episode.config.radius;
            anyhow::Ok(self.path(ship, nudge)?.is_some_and(|it| it.iter().zip(&ashore).any(is_off)))
        };
        for ship in SHIPS {
            if !strays(ship, Vec3::ZERO, TOLERANCE)? {
                return Ok(false);
            }
        }
        let hair = 1e-4 + 4.0 * f32::EPSILON * self.feet.abs().max_element();
        for nudge in Vec3::AXES.into_iter().flat_map(|it| [-4.0, -1.0, 1.0, 4.0].map(|n| it * n)) {
            if strays(Vec3::ZERO, nudge * hair, 0.5 * TOLERANCE)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The feet after each tick until any squeeze, as seen aboard. `None` if it does not start
    /// on the ground. `nudge` moves the start by its X and Z, and changes the config by its Y.
    fn path(&self, ship: Vec3, nudge: Vec3) -> Result<Option<Vec<Vec3>>> {
        let mut world = self.arena.core.world.clone();
        let ids: Vec<_> = world.colliders().map(|(id, _)| id).collect();
        let config = self.episode.config.with_radius(self.episode.config.radius - nudge.y.abs());
        let config = config
            .with_step_height(config.step_height + nudge.y)
            .with_max_slope(config.max_slope + nudge.y);
        let mut character = Character::new(config, self.feet + nudge.with_y(0.0))?;
        with_collision(&world, self.episode.is_hosted, |world| character.settle(world))?;
        if !character.is_grounded() {
            return Ok(None);
        }
        let mut path = Vec::new();
        for (tick, intent) in (1..).zip(self.intents) {
            let elapsed = f64::from(tick) / f64::from(self.episode.hz);
            let sailed = ship.as_dvec3() * elapsed;
            for (&id, obstacle) in ids.iter().zip(&self.arena.obstacles) {
                let (position, rotation) = obstacle.motion.exact_pose(self.seconds + elapsed);
                world.move_to(id, Pose::new((position + sailed).as_vec3(), rotation.as_quat()))?;
            }
            self.episode.step(&mut character, &world, intent)?;
            if is_squeezed(&character) {
                break;
            }
            path.push((character.feet().as_dvec3() - sailed).as_vec3());
        }
        Ok(Some(path))
    }
}

/// Whether facing surfaces close on it. What stands still in the world then holds, and aboard
/// nothing stands still.
fn is_squeezed(character: &Character) -> bool {
    let close = |a: &CharacterContact, b: &CharacterContact| {
        a.normal.dot(b.normal) < -0.5 && (a.velocity - b.velocity).dot(a.normal - b.normal) > 0.05
    };
    let contacts = character.contacts();
    is_crushed(character) || contacts.iter().any(|a| contacts.iter().any(|b| close(a, b)))
}
