//! The server steps every player with the inputs that have arrived, and says what came of it.

use std::collections::BTreeMap;

use footwork::input::PackedIntent;

use crate::glue::Game;
use crate::level;
use crate::packets::{self, Outcome, Record};

#[derive(Default)]
pub(crate) struct Server {
    pub(crate) game: Game,
    pub(crate) record: Record,
    seats: Vec<Seat>,
}

#[derive(Default)]
struct Seat {
    heard: u32,
    inputs: BTreeMap<u32, PackedIntent>,
}

impl Server {
    pub(crate) fn admit(&mut self) -> Outcome {
        self.seats.push(Seat::default());
        let Game { world, tick, players, .. } = &mut self.game;
        Ok(level::catch_up(world, *tick, players, self.seats.len())?)
    }

    pub(crate) fn receive(&mut self, seat: usize, packet: &[u8]) -> Outcome {
        let ((heard, inputs), seat) = (packets::read_inputs(packet)?, &mut self.seats[seat]);
        seat.heard = seat.heard.max(heard);
        seat.inputs.extend(inputs);
        Ok(())
    }

    /// A player whose input is late goes on as they were.
    pub(crate) fn step(&mut self) -> Outcome {
        for ((_, input), seat) in self.game.players.iter_mut().zip(&mut self.seats) {
            let held = PackedIntent::new(&input.intent().without_presses())?;
            *input = seat.inputs.remove(&(self.game.tick + 1)).unwrap_or(held);
        }
        self.game.step()?;
        let truth = self.game.players.iter().map(|(player, input)| (*player.state(), *input));
        self.record.insert(self.game.tick, truth.collect());
        Ok(())
    }

    pub(crate) fn packet_for(&self, seat: usize) -> Outcome<Vec<u8>> {
        packets::write_truth(&self.record, self.game.tick, self.seats[seat].heard)
    }
}
