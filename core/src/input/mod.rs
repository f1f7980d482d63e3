//! From devices to what the player wants.
//!
//! A host reports keys, mouse, sticks, touches and the pointer lock to [`Controls`], and reads back
//! a [`Look`] each frame and an [`Intent`] each tick.

mod action;
mod bindings;
mod buttons;
mod config;
mod controls;
mod devices;
mod intent;
mod key;
mod key_codes;
mod lock;
mod look;
mod mouse;
mod packed;
mod positions;
mod rebind;
mod stick;
mod touch;

pub use action::Action;
pub use bindings::Bindings;
pub use config::InputConfig;
pub use controls::Controls;
pub use devices::Devices;
pub use intent::Intent;
pub use key::Key;
pub use key_codes::KeyCodes;
pub use lock::LockState;
pub use look::Look;
pub use packed::PackedIntent;
pub use rebind::Rebind;
pub use touch::TouchPhase;
