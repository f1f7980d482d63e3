//! The phases of a player's frame.

use arrayvec::ArrayVec;
use glam::{Quat, Vec3};

use super::drawn::turned;
use super::facing::upright;
use super::{Correction, Drawn, Facing, PlatformTurn};
use crate::camera::{Camera, View};
use crate::character::{Character, CharacterEvent};
use crate::clock::Clock;
use crate::collision::Collision;
use crate::error::{Result, check};
use crate::input::{Controls, Intent};
use crate::math::{self, Shift};

/// How a player is ticked and drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayerConfig {
    /// Ticks a second, from 1 to 10,000. Default 60.
    pub tick_rate: f32,
    /// The game's seconds in a real one, from 0 to 100. It does not slow the look. Default 1.
    pub time_scale: f32,
    /// Which way the model is turned. Default [`Facing::Yaw`].
    pub facing: Facing,
    /// Whether a turning platform, ladder or ledge turns the view. Default true.
    pub turn_with_platforms: bool,
}

impl Default for PlayerConfig {
    fn default() -> Self {
        Self { tick_rate: 60.0, time_scale: 1.0, facing: Facing::Yaw, turn_with_platforms: true }
    }
}

impl PlayerConfig {
    setters! {
        with_tick_rate => tick_rate: f32,
        with_time_scale => time_scale: f32,
        with_facing => facing: Facing,
        with_turn_with_platforms => turn_with_platforms: bool,
    }

    /// Names the first field that is out of range.
    pub fn validate(&self) -> Result<()> {
        let Self { tick_rate: rate, time_scale: scale, .. } = *self;
        check::that("tick_rate", rate, (1.0..=1e4).contains(&rate), "between 1 and 10000")?;
        check::that("time_scale", scale, (0.0..=100.0).contains(&scale), "between 0 and 100")?;
        self.facing.validate()
    }
}

/// What to draw a player with.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// The capsule's lowest point, between the last two ticks.
    pub feet: Vec3,
    /// How the model is turned. It faces its own -Z.
    pub rotation: Quat,
    /// The camera.
    pub view: View,
    /// How many ticks the frame had.
    pub ticks: u32,
    /// How far to draw platforms from the last tick but one to the last.
    pub alpha: f32,
}

/// A character as a tick left it.
#[derive(Clone, Copy, Debug)]
struct Sample {
    drawn: Drawn,
    rotation: Quat,
}

/// The state between a player's frames, for a host that keeps the controls, the character and the
/// camera itself. [`Player::frame_together`](super::Player::frame_together) shows the order of calls.
#[derive(Clone, Debug, Default)]
pub struct Driver {
    config: PlayerConfig,
    clock: Clock,
    turn: PlatformTurn,
    /// The last two ticks.
    samples: Option<[Sample; 2]>,
    has_teleported: bool,
    correction: Correction,
    game_dt: f32,
    frame: Frame,
    events: ArrayVec<CharacterEvent, { Self::MAX_EVENTS }>,
}

impl Driver {
    /// The most events that a frame reports.
    pub const MAX_EVENTS: usize = 128;

    /// How the player is ticked and drawn.
    pub fn config(&self) -> &PlayerConfig {
        &self.config
    }

    /// Changes that. A new tick rate starts the clock again.
    pub fn set_config(&mut self, config: PlayerConfig) -> Result<()> {
        config.validate()?;
        if config.tick_rate != self.config.tick_rate {
            self.clock = Clock::new(config.tick_rate)?;
        }
        self.config = config;
        Ok(())
    }

    /// The clock that counts the ticks.
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    /// What the last frame ended with.
    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// What happened to the character in all of the last frame's ticks, in order.
    pub fn events(&self) -> &[CharacterEvent] {
        &self.events
    }

    /// Starts a frame of `dt` real seconds, and returns how many ticks are due: none while the
    /// controls are paused. With a `leader` that has begun its frame, its time counts instead.
    pub fn begin_frame(
        &mut self,
        controls: &mut Controls,
        leader: Option<&Self>,
        dt: f32,
    ) -> Result<u32> {
        controls.update(dt)?;
        self.events.clear();
        if let Some(leader) = leader {
            (self.clock, self.game_dt) = (leader.clock, leader.game_dt);
            self.frame.ticks = leader.frame.ticks;
        } else {
            let scale = if controls.is_paused() { 0.0 } else { self.config.time_scale };
            self.game_dt = math::min(dt * scale, math::MAX_COORDINATE);
            self.frame.ticks = self.clock.advance(self.game_dt)?;
        }
        Ok(self.frame.ticks)
    }

    /// Starts a tick, before platforms move, and returns the player's intent for it. Pass that
    /// through [`Camera::orient`].
    pub fn begin_tick(
        &mut self,
        world: &dyn Collision,
        controls: &mut Controls,
        character: &mut Character,
    ) -> Result<Intent> {
        if !character.is_settled() {
            character.settle(world)?;
            self.note_events(character);
        }
        self.turn.apply(1.0, controls)?;
        self.catch_up(character, controls.look().yaw);
        Ok(controls.take_intent())
    }

    /// Takes in the step that the character has just made with `intent`.
    pub fn end_tick(&mut self, character: &Character, intent: &Intent) -> Result<()> {
        let [_, last] = self.samples.unwrap_or_else(|| self.catch_up(character, intent.yaw));
        let dt = self.clock.tick_length();
        let rotation = self.config.facing.turn(character, last.rotation, intent, dt)?;
        self.samples = Some([last, Sample { drawn: character.into(), rotation }]);
        let turns = self.config.turn_with_platforms;
        self.turn = if turns { character.into() } else { PlatformTurn::default() };
        self.note_events(character);
        Ok(())
    }

    /// Notices that the game has moved the character since the last tick. A move of over its radius
    /// is a teleport: it is not interpolated, and the camera goes along at once. Call it between
    /// the game's part of a tick and the step; the other phases do so by themselves.
    pub fn notice_teleport(&mut self, character: &Character) {
        let Some([_, last]) = self.samples else { return };
        if character.feet().distance(last.drawn.feet) > character.config().radius {
            self.samples = Some([Sample { drawn: character.into(), ..last }; 2]);
            self.has_teleported = true;
            self.correction.clear();
        }
    }

    /// Says that a rollback has changed where the character is since the last tick. It is still
    /// drawn where it was, and glides to its new place. Call it between frames, after the replay.
    pub fn notice_correction(&mut self, character: &Character) {
        let Some([before, last]) = &mut self.samples else { return };
        let (was, is) = (last.drawn.feet, character.feet());
        if self.correction.add(was, is) == Ok(true) {
            (before.drawn, last.drawn) = (before.drawn.moved(is - was), character.into());
        }
    }

    /// How corrections are smoothed, and what is left of them.
    pub fn correction_mut(&mut self) -> &mut Correction {
        &mut self.correction
    }

    /// Makes the point `origin` the new origin, as [a world does](crate::collision::World::shift_origin).
    /// The character and the camera need a call of their own.
    pub fn shift_origin(&mut self, origin: Vec3) -> Result<()> {
        let (shift, mut samples, mut frame) = (Shift::new(origin)?, self.samples, self.frame);
        for Sample { drawn, .. } in samples.iter_mut().flatten() {
            (drawn.feet, drawn.eye) = (shift.of(drawn.feet)?, shift.of(drawn.eye)?);
        }
        shift.apply(&mut frame.feet)?;
        frame.view.shift_origin(shift)?;
        (self.samples, self.frame) = (samples, frame);
        Ok(())
    }

    /// Ends the frame: interpolates the character, and moves the camera.
    pub fn end_frame(
        &mut self,
        world: &dyn Collision,
        controls: &mut Controls,
        character: &Character,
        camera: &mut Camera,
    ) -> Result<Frame> {
        let alpha = self.clock.alpha();
        self.turn.apply(alpha, controls)?;
        let [from, to] = self.catch_up(character, controls.look().yaw);
        if core::mem::take(&mut self.has_teleported) {
            camera.notify_teleport();
        }
        let mut drawn = from.drawn.lerp(&to.drawn, alpha);
        if self.correction.offset() != Vec3::ZERO {
            drawn = drawn.moved(self.correction.advance(self.game_dt)?);
        }
        let mut target = drawn.target(character.config());
        // The ticks lag the look, so a model that faces it takes the look itself.
        let faces_look = self.config.facing == Facing::Yaw;
        target.rotation = (!faces_look).then(|| turned(from.rotation, to.rotation, alpha));
        let own = character.ignored().iter().copied().chain(character.body());
        let view = camera.ignoring(own, |it| it.follow(world, &target, controls, self.game_dt))?;
        let rotation = target.rotation.unwrap_or_else(|| upright(drawn.frame, controls.look().yaw));
        self.frame = Frame { feet: drawn.feet, rotation, view, alpha, ticks: self.frame.ticks };
        Ok(self.frame)
    }

    /// The last two ticks, allowing for what the game has done since. A new player faces `yaw`.
    fn catch_up(&mut self, character: &Character, yaw: f32) -> [Sample; 2] {
        self.notice_teleport(character);
        *self.samples.get_or_insert_with(|| {
            [Sample { drawn: character.into(), rotation: upright(character.frame(), yaw) }; 2]
        })
    }

    fn note_events(&mut self, character: &Character) {
        let room = self.events.remaining_capacity();
        self.events.extend(character.events().iter().copied().take(room));
    }
}
