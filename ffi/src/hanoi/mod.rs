//! The Tower of Hanoi
//!
//! Discs and pegs count from 0, and disc 0 is the smallest. There are 3 to 8 pegs and up to 64
//! discs. A position is an array with the peg of each disc.

mod plan;
pub use plan::*;

mod board;
pub use board::*;

mod playback;
pub use playback::*;

mod game;
pub use game::*;
