//! Footwork's nodes for Godot 4. `docs/godot.md` is their manual, and the comments on what they
//! export are their help in the editor.

mod camera;
mod character;
mod choice;
mod convert;
mod hanoi;
mod input;
mod kinematics;
mod level;
mod report;
mod watch;

use godot::prelude::*;

struct Extension;

// SAFETY: the library starts no threads, and keeps no Godot object past its nodes.
#[gdextension]
unsafe impl ExtensionLibrary for Extension {}
