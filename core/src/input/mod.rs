//! From devices to what the player wants.

mod intent;

pub use intent::Intent;
