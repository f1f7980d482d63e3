//! The sections of the header that are about a player's input.

use footwork::input::Controls;

use crate::FwkStatus;
use crate::boundary::{Result, call, pool};

mod config;
pub use config::*;

mod controls;
pub use controls::*;

mod lock;
pub use lock::*;

mod keys;
pub use keys::*;

mod actions;
pub use actions::*;

mod devices;
pub use devices::*;

mod joining;
pub use joining::*;

mod key_codes;
pub use key_codes::*;

pool!(CONTROLS, "controls", FwkControlsId => Controls);

/// The body of a call that changes a player's controls.
fn edit(controls: FwkControlsId, edit: impl FnOnce(&mut Controls) -> Result) -> FwkStatus {
    call(|| edit(&mut *CONTROLS.write(controls)?))
}

/// The body of a call that reads a player's controls.
fn inspect(controls: FwkControlsId, inspect: impl FnOnce(&Controls) -> Result) -> FwkStatus {
    call(|| inspect(&*CONTROLS.read(controls)?))
}
