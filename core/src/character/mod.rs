//! A kinematic capsule that walks, climbs stairs, jumps and rides platforms.
//!
//! A [`Character`] is a [`CharacterConfig`] and a [`CharacterState`]. Each tick,
//! [`step`](Character::step) takes a world, an [`Intent`] and the time that has passed. Velocity
//! is integrated in closed form, so the path hardly depends on the tick rate.
//!
//! A game adds moves of its own as data, with [`RootMotion`] and [`TimedMove`], or as code, with a
//! [`Movement`] that drives the [`Mover`].
//!
//! ```
//! use footwork::character::{Character, CharacterConfig};
//! use footwork::collision::{Collider, Shape, World};
//! use footwork::input::Intent;
//! use footwork::{Vec2, Vec3};
//!
//! let mut world = World::new();
//! world.add(Collider::new(Shape::plane()))?;
//!
//! let mut player = Character::new(CharacterConfig::default(), Vec3::ZERO)?;
//! let forward = Intent::default().with_movement(Vec2::Y);
//! for _ in 0..60 {
//!     player.step(&world, &forward, 1.0 / 60.0)?;
//! }
//! assert!(player.is_grounded() && (player.feet().z + 4.5).abs() < 0.001);
//! # Ok::<(), footwork::Error>(())
//! ```

mod avoidance;
mod body;
mod config;
mod crowd;
mod dynamic;
mod facing;
mod mode;
mod modes;
mod mover;
mod moves;
mod origin;
mod readout;
mod remote;
mod report;
mod rest;
mod snapshot;
mod state;
mod steering;
mod tick;

use alloc::borrow::ToOwned;
use alloc::vec::Vec;

use config::Tuning;
pub use config::{CharacterConfig, Jump, PlatformVelocity};
pub use dynamic::DynamicBody;
use glam::Vec3;
pub use mode::MovementMode;
pub use modes::Movement;
pub use mover::{Ledge, Moved, Mover, VolumeHit, Water};
pub use moves::{RootMotion, TimedMove};
pub use remote::Remote;
use report::Report;
pub use report::{
    Anchor, CharacterContact, CharacterEvent, Ground, MAX_CONTACTS, MAX_EVENTS, MAX_TRIGGERS,
};
use rest::{Rest, Tracked};
pub use state::{CharacterState, MAX_IGNORED, MODE_DATA_BYTES};
pub use steering::Goal;

use crate::collision::{ColliderId, Collision, Frontier};
use crate::error::{Result, check};
use crate::input::Intent;
use crate::math::{self, quat};

/// Up directions that differ by no more than this are the same.
const SAME_UP: f32 = 1e-6;
/// A facing with this much along the new up has no level direction to keep.
const FACES_UP: f32 = 0.999;
/// The cosine of the largest turn of the up direction, about 18°, that keeps it on its ground.
const GENTLE_TURN: f32 = 0.95;

/// A character controller.
#[derive(Clone, Debug)]
pub struct Character {
    tuning: Tracked<Tuning>,
    state: Tracked<CharacterState>,
    body: Tracked<Option<ColliderId>>,
    ignored: Tracked<Vec<ColliderId>>,
    report: Tracked<Report>,
    /// Two caches, which change no result.
    frontier: Frontier,
    rest: Rest,
}

impl Character {
    /// The longest `dt` that a step accepts, in seconds.
    pub const MAX_DT: f32 = 10.0;

    /// A character at rest, with the lowest point of its capsule at `feet`.
    pub fn new(config: CharacterConfig, feet: Vec3) -> Result<Self> {
        Ok(Self {
            tuning: Tracked::new(Tuning::new(config)?),
            state: Tracked::new(CharacterState::at(check::point("feet", feet)?)),
            body: Tracked::new(None),
            ignored: Tracked::new(Vec::new()),
            report: Tracked::new(Report::default()),
            rest: Rest::default(),
            frontier: Frontier::default(),
        })
    }

    /// The same character with another up direction, and its feet where they were.
    pub fn with_up(mut self, up: Vec3) -> Result<Self> {
        let feet = self.feet();
        self.set_up(up)?;
        self.teleport(feet).map(|()| self)
    }

    /// Advances by `dt` seconds. On an error the state is as it was, and nothing is reported.
    pub fn step(&mut self, world: &dyn Collision, intent: &Intent, dt: f32) -> Result<()> {
        if self.is_idle(intent)
            && let Some(own) = world.as_world()
        {
            return self.step_idly(own, (*intent, dt), |it| it.take_step(world, None, intent, dt));
        }
        self.take_step(world, None, intent, dt)
    }

    /// Like [`step`](Self::step), with a game's own `movement` in place of the built-in mode.
    pub fn step_with(
        &mut self,
        world: &dyn Collision,
        movement: &dyn Movement,
        intent: &Intent,
        dt: f32,
    ) -> Result<()> {
        self.take_step(world, Some(movement), intent, dt)
    }

    #[inline]
    fn check_input(intent: &Intent, dt: f32) -> Result<()> {
        check::that("dt", dt, (0.0..=Self::MAX_DT).contains(&dt), "between 0 and 10 seconds")?;
        intent.validate()
    }

    fn take_step(
        &mut self,
        world: &dyn Collision,
        movement: Option<&dyn Movement>,
        intent: &Intent,
        dt: f32,
    ) -> Result<()> {
        self.report.clear();
        Self::check_input(intent, dt)?;
        if dt == 0.0 {
            return Ok(());
        }
        tick::with_mover(self, world, |mover| tick::advance(mover, movement, intent, dt))
    }

    /// Frees a character that was just placed from any overlap, and stands it on ground within a
    /// fifteenth of its radius. Its first step does this anyway; call it to do so before
    /// platforms move.
    pub fn settle(&mut self, world: &dyn Collision) -> Result<()> {
        self.report.clear();
        let is_due = !self.state.is_settled;
        tick::with_mover(self, world, |mover| {
            if !is_due {
                mover.settle();
            }
        })
    }

    /// Puts it somewhere else, at rest and with no move under way.
    pub fn teleport(&mut self, feet: Vec3) -> Result<()> {
        let CharacterState { frame, mode, crouched, triggers, mode_data, .. } = *self.state;
        let flies = matches!(mode, MovementMode::Fly | MovementMode::Ghost);
        let mode = if flies { mode } else { MovementMode::Walk };
        *self.state = CharacterState {
            frame,
            mode,
            crouched,
            triggers,
            mode_data,
            ..CharacterState::at(check::point("feet", feet)?)
        };
        Ok(())
    }

    /// Adds to its velocity at once, for a knock-back or a jump pad. An upward part lifts it off
    /// the ground, and any part knocks it off a ledge or a ladder. Despite the name it takes a
    /// velocity, not a momentum, so its mass does not matter.
    #[doc(alias("add_velocity", "launch"))]
    pub fn add_impulse(&mut self, velocity: Vec3) -> Result<()> {
        let change = self.to_local(check::point("impulse", velocity)?);
        let mut state = *self.state;
        state.velocity += change;
        if change != Vec3::ZERO && state.hold.is_some() {
            state.let_go(self.config().platform_velocity);
            state.mode_state.regrab_delay = modes::REGRAB_DELAY;
        }
        if mover::points_up(change) {
            state.leave_ground(self.config().platform_velocity);
            (state.jump.coyote_left, state.jump.can_cut) = (0.0, false);
        } else if state.support.is_some() {
            state.velocity.y = 0.0;
        }
        self.restore(&state)
    }

    /// Replaces its velocity through the world, and in the air what it kept of a platform's too.
    pub fn set_velocity(&mut self, velocity: Vec3) -> Result<()> {
        let own = self.to_world(self.state.velocity + self.state.carrier_velocity());
        self.add_impulse(check::point("velocity", velocity)? - own)?;
        self.state.crowd.jostle = Vec3::ZERO;
        if self.is_grounded() {
            return Ok(());
        }
        let largest = Vec3::splat(math::MAX_COORDINATE);
        self.state.velocity = self.to_local(velocity).clamp(-largest, largest);
        self.state.drift = Vec3::ZERO;
        Ok(())
    }

    /// Turns it about its middle, the short way, until `up` is up. Gravity and yaw turn with it,
    /// and its velocity does not.
    pub fn set_up(&mut self, up: Vec3) -> Result<()> {
        self.turn_up(up, None)
    }

    /// As [`set_up`](Self::set_up), but `yaw` goes on facing as nearly the same way in the world as
    /// it can. So when gravity flips, the player rolls over and still looks where they did.
    pub fn set_up_facing(&mut self, up: Vec3, yaw: f32) -> Result<()> {
        let ahead = quat::rotate(quat::from_yaw(check::finite("yaw", yaw)?), Vec3::NEG_Z);
        self.turn_up(up, Some(self.to_world(ahead)))
    }

    fn turn_up(&mut self, up: Vec3, facing: Option<Vec3>) -> Result<()> {
        let (old, new) = (self.up(), check::direction("up", up)?);
        if old.abs_diff_eq(new, SAME_UP) {
            return Ok(());
        }
        let mut state = *self.state;
        // Ground that has become a wall no longer holds it.
        if old.dot(new) < GENTLE_TURN {
            state.leave_ground(self.config().platform_velocity);
        }
        let mut turn = quat::between(old, new);
        if let Some(facing) = facing.filter(|facing| facing.dot(new).abs() < FACES_UP) {
            let turned = quat::rotate(turn, facing);
            let twist = math::atan2(turned.cross(facing).dot(new), turned.dot(facing));
            turn = quat::mul(quat::from_axis_angle(new, twist), turn);
        }
        state.frame = quat::normalize(quat::mul(turn, state.frame));
        state.feet += (old - new) * (0.5 * self.height());
        if state.support.is_none() {
            let own = state.velocity + state.drift;
            state.velocity = quat::rotate(quat::inverse(state.frame), self.to_world(own));
            (state.drift, state.steep_slope) = (Vec3::ZERO, None);
        }
        self.restore(&state)
    }

    /// Changes how it gets about.
    pub fn set_mode(&mut self, mode: MovementMode) {
        if mode != self.state.mode {
            self.state.leave_ground(PlatformVelocity::Discard);
            let state = &mut self.state;
            state.velocity.y += state.drift.y;
            let regrab_delay = if state.hold.take().is_some() { modes::REGRAB_DELAY } else { 0.0 };
            state.mode_state = state::ModeState { regrab_delay, ..Default::default() };
            (state.mode, state.drift, state.steep_slope) = (mode, Vec3::ZERO, None);
            (state.jump.coyote_left, state.jump.buffered, state.is_settled) = (0.0, None, false);
        }
    }

    /// Changes its size or feel, keeping its state.
    pub fn set_config(&mut self, config: CharacterConfig) -> Result<()> {
        *self.tuning = Tuning::new(config)?;
        Ok(())
    }

    /// Makes it pass through `colliders`, in place of those named before, and not report them as
    /// triggers. There may be [`MAX_IGNORED`]. Like the config, the list is not part of the state.
    #[doc(alias("exclude", "collision exception"))]
    pub fn set_ignored(&mut self, colliders: &[ColliderId]) -> Result<()> {
        check::count("ignored colliders", colliders.len(), MAX_IGNORED)?;
        // It has not been watching those, so it cannot tell their old moves from new ones.
        if self.ignored.iter().any(|old| !colliders.contains(old)) {
            self.state.seen.first_unwatched = Some(ColliderId::NONE);
        }
        colliders.clone_into(&mut self.ignored);
        Ok(())
    }

    /// The colliders that it passes through, besides its body.
    pub fn ignored(&self) -> &[ColliderId] {
        &self.ignored
    }

    /// The game's own state, which a [`Movement`] reaches through [`Mover::data`].
    pub fn mode_data(&self) -> &[u8; MODE_DATA_BYTES] {
        &self.state.mode_data
    }

    /// The game's own state, for changing between steps.
    pub fn mode_data_mut(&mut self) -> &mut [u8; MODE_DATA_BYTES] {
        &mut self.state.mode_data
    }

    /// Goes back to a state from [`state`](Self::state). If it has a body, call
    /// [`update_body`](Self::update_body) next: a world restores poses, but not a crouch.
    pub fn restore(&mut self, state: &CharacterState) -> Result<()> {
        state.validate()?;
        *self.state = *state;
        Ok(())
    }

    /// Everything about it that changes, to copy for a rollback.
    pub fn state(&self) -> &CharacterState {
        &self.state
    }

    /// Its size and feel.
    pub fn config(&self) -> &CharacterConfig {
        &self.tuning.config
    }

    fn to_world(&self, vector: Vec3) -> Vec3 {
        quat::rotate(self.state.frame, vector)
    }

    fn to_local(&self, vector: Vec3) -> Vec3 {
        quat::rotate(quat::inverse(self.state.frame), vector)
    }
}
