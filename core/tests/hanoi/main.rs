//! The Tower of Hanoi, through the public API.

mod board;
mod game;
mod plan;
mod playback;
mod puzzle;

use footwork::hanoi::{Board, BoardConfig, Position};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() }
}

fn classic_board(pegs: usize, discs: usize) -> Board {
    Board::new(BoardConfig::classic().with_pegs(pegs).with_discs(discs)).unwrap()
}

/// A start and a goal of one of `sizes`, each a number of pegs and of discs.
fn two_positions(
    sizes: impl Strategy<Value = (usize, usize)>,
) -> impl Strategy<Value = [Position; 2]> {
    sizes.prop_flat_map(|(pegs, discs)| {
        let position = vec(0..pegs, discs).prop_map(move |at| Position::new(pegs, &at).unwrap());
        proptest::array::uniform2(position)
    })
}
