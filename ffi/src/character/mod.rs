//! The sections of the header that are about characters.

use footwork::character::Character;

use crate::FwkStatus;
use crate::boundary::{Result, call, pool};

mod config;
pub use config::*;

mod movement;
pub use movement::*;

mod report;
pub use report::*;

mod events;
pub use events::*;

mod moves;
pub use moves::*;

mod modes;
pub use modes::*;

mod mover;
pub use mover::*;

mod traversal;
pub use traversal::*;

mod crowds;
pub use crowds::*;

mod steering;
pub use steering::*;

mod dynamic;
pub use dynamic::*;

pool!(CHARACTERS, "character", FwkCharacterId => Character);

/// The body of a call that changes a character.
#[inline]
fn edit(character: FwkCharacterId, edit: impl FnOnce(&mut Character) -> Result) -> FwkStatus {
    call(|| edit(&mut *CHARACTERS.write(character)?))
}

/// The body of a call that reads a character.
#[inline]
fn inspect(character: FwkCharacterId, inspect: impl FnOnce(&Character) -> Result) -> FwkStatus {
    call(|| inspect(&*CHARACTERS.read(character)?))
}
