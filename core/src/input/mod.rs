//! From devices to what the player wants.
//!
//! A host reports keys, mouse, sticks, touches and the pointer lock to [`Controls`], and reads back
//! a [`Look`] each frame and an [`Intent`] each tick.

mod bindings;
mod config;
mod controls;
mod intent;
mod key;
mod lock;
mod look;
mod mouse;
mod stick;
mod touch;

pub use bindings::{Action, Bindings};
pub use config::InputConfig;
pub use controls::Controls;
pub use intent::Intent;
pub use key::Key;
pub use lock::LockState;
pub use look::Look;
pub use touch::TouchPhase;
