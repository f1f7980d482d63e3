//! The Tower of Hanoi, to plan, to watch and to play.
//!
//! | Type | Job |
//! |---|---|
//! | [`Position`] | Which peg each disc is on, and which moves are legal |
//! | [`Puzzle`] | A position with a goal, undo, redo and hints |
//! | [`Plan`] | The moves from one position to another, none of them stored |
//! | [`Board`] | Where the parts are, and their meshes and colours |
//! | [`Playback`] | A plan acted out on a board: disc poses and events |
//! | [`Game`] | A puzzle on a board, which a player and the solver take turns at |
//!
//! Discs and pegs count from 0, and disc 0 is the smallest.
//!
//! ```
//! use footwork::hanoi::Plan;
//!
//! let plan = Plan::classic(64)?;
//! assert_eq!(plan.len(), u64::MAX);
//! assert_eq!(plan.get(u64::MAX / 2).map(|step| step.disc), Some(63));
//! # Ok::<(), footwork::Error>(())
//! ```

mod board;
mod game;
mod mesh;
mod pick;
mod plan;
mod playback;
mod position;
mod puzzle;
mod timeline;

pub use board::{Board, BoardConfig, Part};
pub use game::{Game, Picked};
pub use mesh::MeshData;
pub use plan::{Moves, Plan};
pub use playback::{Playback, PlaybackEvent, PlaybackEvents};
pub use position::{IllegalMove, Move, Position};
pub use puzzle::Puzzle;
pub use timeline::{Phase, PlaybackConfig};

/// The most discs in a position.
pub const MAX_DISCS: usize = 64;
/// The fewest pegs in a position.
pub const MIN_PEGS: usize = 3;
/// The most pegs in a position.
pub const MAX_PEGS: usize = 8;
