//! The Tower of Hanoi, through the public API.

mod board;
mod game;
mod plan;
mod playback;
mod puzzle;
#[path = "../common/seeded.rs"]
mod seeded;

use footwork::hanoi::{Board, BoardConfig, Position};
use proptest::collection::vec;
use proptest::prelude::*;

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, ..crate::seeded::with_seed(6) }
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
