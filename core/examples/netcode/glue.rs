//! All that joins Footwork to the netcode: a tick that both sides share, and a client's prediction.

use std::collections::VecDeque;

use footwork::character::{Character, CharacterState};
use footwork::collision::{Checkpoint, World};
use footwork::input::PackedIntent;
use footwork::{Result, player::Correction};

use crate::level;

#[derive(Default)]
pub(crate) struct Game {
    pub(crate) world: World,
    pub(crate) tick: u32,
    /// Each with its latest input.
    pub(crate) players: Vec<(Character, PackedIntent)>,
    /// A client's inputs that the server has not confirmed, each with the world before it.
    unconfirmed: VecDeque<(Checkpoint, PackedIntent)>,
    pub(crate) correction: Correction,
}

impl Game {
    pub(crate) fn step(&mut self) -> Result<()> {
        self.tick += 1;
        level::advance(&mut self.world, self.tick)?;
        for (player, input) in &mut self.players {
            player.step(&self.world, &input.intent(), level::DT)?;
        }
        self.players.iter().try_for_each(|(player, _)| player.update_body(&mut self.world))
    }

    pub(crate) fn predict(&mut self, seat: usize, input: PackedIntent) -> Result<()> {
        self.unconfirmed.push_back((self.world.checkpoint(), input));
        self.players[seat].1 = input;
        self.step()
    }

    /// Goes back to `tick`, takes the server's word for it, and plays the later inputs again.
    pub(crate) fn confirm(&mut self, seat: usize, tick: u32, truth: &Truth) -> Result<()> {
        let predicted = self.players.get(seat).map(|(player, _)| player.feet());
        let mut replay = std::mem::take(&mut self.unconfirmed);
        replay.drain(..replay.len().saturating_sub(self.tick.saturating_sub(tick) as usize));
        replay.front().map_or(Ok(()), |&(before, _)| self.world.rewind(before))?;
        self.tick = tick;
        level::catch_up(&mut self.world, tick, &mut self.players, truth.len())?;
        for ((player, input), (state, latest)) in self.players.iter_mut().zip(truth) {
            *input = *latest;
            player.restore(state).and_then(|()| player.update_body(&mut self.world))?;
        }
        replay.into_iter().try_for_each(|(_, input)| self.predict(seat, input))?;
        let feet = self.players[seat].0.feet();
        self.correction.add(predicted.unwrap_or(feet), feet).map(drop)
    }
}

/// Each player's state and input, as the server had them after a tick.
pub(crate) type Truth = Vec<(CharacterState, PackedIntent)>;
