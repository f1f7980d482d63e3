//! A player that owns its parts.

use super::{Driver, Frame, Game, PlayerConfig};
use crate::camera::Camera;
use crate::character::{Character, CharacterConfig};
use crate::error::Result;
use crate::input::{Controls, Intent};

/// One local player. Report events to its `controls`, and call [`frame`](Self::frame) once a frame.
/// Between frames its parts are yours to change.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Player {
    /// Takes the devices' events. [Pausing](Controls::set_paused) it stops the ticks too.
    pub controls: Controls,
    /// Moves in the ticks.
    pub character: Character,
    /// Follows the character, and ignores what that ignores.
    pub camera: Camera,
    /// Has the config, the clock, and the last frame with its events.
    pub driver: Driver,
    intent: Intent,
}

impl Default for Player {
    /// A person at the origin, with the default controls and camera.
    fn default() -> Self {
        let person = Character::new(CharacterConfig::default(), glam::Vec3::ZERO);
        Self::from(person.expect("the default config is valid"))
    }
}

impl From<Character> for Player {
    fn from(character: Character) -> Self {
        let (controls, camera, driver, intent) = Default::default();
        Self { controls, character, camera, driver, intent }
    }
}

impl Player {
    /// A player of `character`, with the default controls and camera.
    pub fn new(config: PlayerConfig, character: Character) -> Result<Self> {
        let mut player = Self::from(character);
        player.driver.set_config(config).map(|()| player)
    }

    /// Plays a frame of `dt` seconds, and returns what to draw. A bad `dt` changes nothing. Any
    /// other error ends the frame, and the ticks before it stand.
    pub fn frame(&mut self, game: &mut dyn Game, dt: f32) -> Result<Frame> {
        Self::frame_together(core::slice::from_mut(self), game, dt)?;
        Ok(self.driver.frame())
    }

    /// Plays one frame of several players, as in split screen. They tick together, by the first
    /// one's clock and pause, so platforms move once a tick. Each [`Driver::frame`] has the result.
    pub fn frame_together(players: &mut [Self], game: &mut dyn Game, dt: f32) -> Result<()> {
        let Some((first, others)) = players.split_first_mut() else { return Ok(()) };
        let ticks = first.driver.begin_frame(&mut first.controls, None, dt)?;
        for Self { controls, driver, .. } in others {
            controls.set_paused(first.controls.is_paused());
            driver.begin_frame(controls, Some(&first.driver), dt)?;
        }
        let tick_length = first.driver.clock().tick_length();
        for _ in 0..ticks {
            Self::tick(players, game, tick_length)?;
        }
        for Self { controls, character, camera, driver, .. } in players {
            driver.end_frame(game.collision(), controls, character, camera)?;
        }
        Ok(())
    }

    /// Makes the point `origin` the new origin for its character, camera and driver, as
    /// [a world does](crate::collision::World::shift_origin). Call it between frames.
    pub fn shift_origin(&mut self, origin: glam::Vec3) -> Result<()> {
        let (mut character, mut driver) = (self.character.clone(), self.driver.clone());
        character.shift_origin(origin)?;
        driver.shift_origin(origin)?;
        self.camera.shift_origin(origin)?;
        (self.character, self.driver) = (character, driver);
        Ok(())
    }

    fn tick(players: &mut [Self], game: &mut dyn Game, dt: f32) -> Result<()> {
        for Self { controls, character, camera, driver, intent } in &mut *players {
            *intent = camera.orient(driver.begin_tick(game.collision(), controls, character)?);
        }
        game.before_tick(dt)?;
        for (index, Self { character, driver, intent, .. }) in players.iter_mut().enumerate() {
            game.before_step(index, character, intent)?;
            driver.notice_teleport(character);
            match game.movement(index) {
                Some(movement) => character.step_with(game.collision(), movement, intent, dt)?,
                None => character.step(game.collision(), intent, dt)?,
            }
            driver.end_tick(character, intent)?;
        }
        let mut stepped = players.iter_mut().enumerate();
        stepped.try_for_each(|(index, player)| game.after_step(index, &mut player.character))
    }
}
