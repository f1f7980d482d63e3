//! The Tower of Hanoi

mod plan;
pub use plan::*;

mod board;
pub use board::*;

mod playback;
pub use playback::*;

mod game;
pub use game::*;
