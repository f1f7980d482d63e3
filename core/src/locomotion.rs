//! From a character controller to an animated model.
//!
//! A [`Locomotion`] watches a [`Character`]. It measures what an animation graph asks for, places
//! the model's root so that stairs are a ramp to it, and tells foot placement when to let go.
//!
//! ```
//! use footwork::character::{Character, CharacterConfig};
//! use footwork::collision::{Collider, Shape, World};
//! use footwork::input::Intent;
//! use footwork::locomotion::Locomotion;
//! use footwork::{Quat, Vec2, Vec3};
//!
//! let mut world = World::new();
//! world.add(Collider::new(Shape::plane()))?;
//! let mut player = Character::new(CharacterConfig::default(), Vec3::ZERO)?;
//! let mut locomotion = Locomotion::default();
//! for _ in 0..120 {
//!     player.step(&world, &Intent::default().with_movement(Vec2::Y), 1.0 / 60.0)?;
//!     locomotion.update(&player, &world, Quat::IDENTITY, 1.0 / 60.0)?;
//! }
//! assert!((locomotion.velocity.length() - player.config().speed).abs() < 0.01);
//! let _model_root = player.feet() + locomotion.root_offset(1.0);
//! # Ok::<(), footwork::Error>(())
//! ```

use glam::{Quat, Vec3};

use crate::character::{Character, MovementMode};
use crate::collision::{ColliderId, Collision, Filter, Ray, checked_pose};
use crate::error::{Result, check};
use crate::kinematics::Stance;
use crate::math::{self, MAX_COORDINATE, Pose, quat};

/// How fast the model's root closes on the capsule's feet, per second.
const ROOT_DAMPING: f32 = 8.0;
/// It is never further from them than this many step heights.
const LONGEST_LAG_STEPS: f32 = 1.5;
/// A character that is this many radii from where its motion would take it was teleported.
const TELEPORT_RADII: f32 = 4.0;

/// What an animation needs to know of a character. Update it after each step.
///
/// It is a plain value: copy it beside the character's state for a rollback, and replace it with
/// the default after a teleport. Vectors are in the world's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[doc(alias("animation parameters", "ground speed", "stair smoothing"))]
pub struct Locomotion {
    /// How it moved relative to what carries it, so zero while it stands on a platform or pushes
    /// at a wall. Root motion counts. On the ground it is horizontal.
    pub velocity: Vec3,
    /// How fast that changed in the last step.
    pub acceleration: Vec3,
    /// How fast the model turned to the left relative to its platform, in radians a second.
    pub turn_rate: f32,
    /// How long it has neither stood, held on to anything nor swum.
    pub air_time: f32,
    /// How it gets about.
    pub mode: MovementMode,
    /// Whether it stands on something.
    pub grounded: bool,
    /// The character and its model in the last two ticks, the earlier first.
    ticks: Option<[Tick; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Tick {
    feet: Vec3,
    rotation: Quat,
    up: Vec3,
    /// How far the model's root is above the feet.
    lag: f32,
    /// What it stands on, and that collider's pose a tick before and in this one.
    platform: Option<(ColliderId, [Pose; 2])>,
}

impl Locomotion {
    /// Takes in a step of `dt` seconds. `rotation` is the model's, in the world.
    pub fn update(
        &mut self,
        character: &Character,
        world: &dyn Collision,
        rotation: Quat,
        dt: f32,
    ) -> Result<()> {
        let rotation = check::rotation("rotation", rotation)?;
        check::that("dt", dt, (0.0..=Character::MAX_DT).contains(&dt), "between 0 and 10 seconds")?;
        check::point("velocity", self.velocity)?;
        check::non_negative("air_time", self.air_time)?;
        if dt == 0.0 && self.ticks.is_some() {
            return Ok(());
        }
        let (feet, up, grounded) = (character.feet(), character.up(), character.is_grounded());
        let last = self.ticks.map(|[_, last]| last);
        let platform = platform(character, world, last.and_then(|last| last.platform))?;
        let mut tick = Tick { feet, rotation, up, lag: 0.0, platform };
        let mut next = Self { mode: character.mode(), grounded, ..Self::default() };
        next.velocity = character.velocity() - character.carrier_velocity();

        let reach = TELEPORT_RADII * character.config().radius + speed_limit(character) * dt;
        let last = last.filter(|last| last.feet.distance(feet) <= reach);
        if let Some(last) = last {
            let moved = feet - carried(character, last.feet, platform, dt);
            let run = moved - up * moved.dot(up);
            let mut lag = last.lag;
            if grounded && self.grounded {
                lag = along_ramp(character, world, lag - moved.dot(up), run)?;
            }
            let most = LONGEST_LAG_STEPS * character.config().step_height;
            lag *= 1.0 - math::damped_fraction(ROOT_DAMPING, dt);
            tick.lag = math::clamp(lag, -most, most);

            // The tick in which it lands or takes off is partly on another carrier.
            if grounded == self.grounded {
                next.velocity = per_second(if grounded { run } else { moved }, dt);
            }
            next.acceleration = per_second(next.velocity - self.velocity, dt);
            let turn = quat::mul(rotation, quat::inverse(last.rotation));
            let turn = 2.0 * math::atan2(turn.xyz().dot(up), turn.w) - character.platform_turn();
            next.turn_rate = per_second(Vec3::X * math::wrap_angle(turn), dt).x;
        }
        next.velocity = per_second(next.velocity, 1.0);
        if !grounded && character.anchor().is_none() && next.mode != MovementMode::Swim {
            next.air_time = math::min(self.air_time + dt, MAX_COORDINATE);
        }
        *self = Self { ticks: Some([last.unwrap_or(tick), tick]), ..next };
        Ok(())
    }

    /// Makes the point `origin` the new origin, as [a world does](crate::collision::World::shift_origin).
    pub fn shift_origin(&mut self, origin: Vec3) -> Result<()> {
        check::point("origin", origin)?;
        for tick in self.ticks.iter_mut().flatten() {
            tick.feet -= origin;
            tick.platform.iter_mut().flat_map(|it| &mut it.1).for_each(|it| it.position -= origin);
        }
        Ok(())
    }

    /// From the capsule's feet to the model's root, `alpha` of the way from the last tick but one
    /// to the last. The root glides up and down stairs, where the feet jump.
    pub fn root_offset(&self, alpha: f32) -> Vec3 {
        let Some([from, to]) = self.ticks else { return Vec3::ZERO };
        to.up * (from.lag + (to.lag - from.lag) * math::clamp(alpha, 0.0, 1.0))
    }

    /// Prepares foot placement for a frame that is drawn at `alpha`: the feet fade out while they
    /// do not carry the character, and keep to a platform that is drawn between two ticks.
    pub fn guide(&self, stance: &mut Stance, alpha: f32) {
        let Some([_, tick]) = self.ticks else { return };
        stance.airborne = !self.grounded;
        stance.platform_lag = Pose::IDENTITY;
        if let Some((_, [from, to])) = tick.platform.filter(|(_, [from, to])| from != to) {
            // The character is drawn on the straight line between its ticks, so turn about it.
            let alpha = math::clamp(alpha, 0.0, 1.0);
            let before = from.transform_point(to.inverse_transform_point(tick.feet));
            let drawn = before + (tick.feet - before) * alpha;
            let shown = quat::slerp(from.rotation, to.rotation, alpha);
            let rotation = quat::normalize(quat::mul(to.rotation, quat::inverse(shown)));
            stance.platform_lag = Pose::new(tick.feet - quat::rotate(rotation, drawn), rotation);
        }
    }
}

/// What the character stands on, with its poses in the last two ticks.
fn platform(
    character: &Character,
    world: &dyn Collision,
    last: Option<(ColliderId, [Pose; 2])>,
) -> Result<Option<(ColliderId, [Pose; 2])>> {
    let Some(ground) = character.ground() else { return Ok(None) };
    let Some(pose) = world.collider_pose(ground.collider) else { return Ok(None) };
    let pose = checked_pose(pose)?;
    let before = match last {
        Some((collider, [_, before])) if collider == ground.collider => before,
        _ if ground.velocity == Vec3::ZERO => pose,
        _ => world.last_move(ground.collider).map_or(Ok(pose), |it| checked_pose(it.from))?,
    };
    // A platform that was teleported has carried nobody.
    let shift = pose.transform_point(before.inverse_transform_point(ground.point)) - ground.point;
    let has_jumped = shift.length() > character.config().radius + ground.velocity.length();
    Ok(Some((ground.collider, [if has_jumped { pose } else { before }, pose])))
}

/// Where `feet` would be after `dt`, had the character only been carried.
fn carried(
    character: &Character,
    feet: Vec3,
    platform: Option<(ColliderId, [Pose; 2])>,
    dt: f32,
) -> Vec3 {
    match (platform, character.ground()) {
        (Some((_, [from, to])), Some(ground)) if from != to => {
            to.transform_point(from.inverse_transform_point(feet) + ground.material.belt * dt)
        }
        _ => feet + character.carrier_velocity() * dt,
    }
}

/// Well over the speed that it can have had in the last step.
fn speed_limit(character: &Character) -> f32 {
    2.0 * (character.velocity().length() + character.config().speed)
}

/// Takes a root that is `lag` above the feet over `run`, as steeply as from the ground behind the
/// capsule to that before it. That adds up to each stair's height, and starts before the capsule's
/// jump.
fn along_ramp(character: &Character, world: &dyn Collision, lag: f32, run: Vec3) -> Result<f32> {
    let Some(toward) = math::direction(run) else { return Ok(lag) };
    let (config, feet, up) = (character.config(), character.feet(), character.up());
    let (aside, most) = (0.9 * config.radius, config.step_height + config.radius);
    let filter = Filter::default()
        .with_layers(config.layers)
        .with_ignore(character.ignored())
        .with_characters(false);
    let height = |way: f32| -> Result<f32> {
        let ray = Ray::new(feet + toward * (way * aside) + up * most, -up, 2.0 * most)?;
        let hit = world.cast_ray(&ray, &filter).map(|hit| hit.checked(ray.max_distance()));
        Ok(hit.transpose()?.map_or(0.0, |hit| most - hit.distance))
    };
    let (ahead, behind) = (height(1.0)?, height(-1.0)?);
    let rise = (ahead - behind) * run.length() / (2.0 * aside);
    // Damping has done part of the work, so the whole rise could overshoot the top.
    Ok(math::clamp(lag + rise, math::min(lag, ahead), math::max(lag, ahead)))
}

fn per_second(change: Vec3, dt: f32) -> Vec3 {
    let largest = Vec3::splat(MAX_COORDINATE);
    (change / math::max(dt, 1e-9)).clamp(-largest, largest)
}
