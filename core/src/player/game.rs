//! What a game does around its players' ticks.

use crate::character::{Character, Movement};
use crate::collision::{Collision, World};
use crate::error::Result;
use crate::input::Intent;

/// The level that players move in, and the game's part in each tick. A [`World`] is one in which
/// nothing else moves. `player` is an index into those that share the frame.
#[expect(unused_variables, reason = "the names document the hooks")]
pub trait Game {
    /// What the players and their cameras collide with.
    fn collision(&self) -> &dyn Collision;

    /// Once a tick, before any player steps: move platforms and other characters here.
    fn before_tick(&mut self, dt: f32) -> Result<()> {
        Ok(())
    }

    /// Just before a player steps: change the intent, such as for a stun, record it, or start a move.
    fn before_step(
        &mut self,
        player: usize,
        character: &mut Character,
        intent: &mut Intent,
    ) -> Result<()> {
        Ok(())
    }

    /// The game's own mode for a player, in place of the built-in one.
    fn movement(&self, player: usize) -> Option<&dyn Movement> {
        None
    }

    /// For each player, once all have stepped: call [`Character::update_body`] here if it has one.
    fn after_step(&mut self, player: usize, character: &mut Character) -> Result<()> {
        Ok(())
    }
}

impl Game for World {
    fn collision(&self) -> &dyn Collision {
        self
    }

    fn after_step(&mut self, _: usize, character: &mut Character) -> Result<()> {
        character.update_body(self)
    }
}
