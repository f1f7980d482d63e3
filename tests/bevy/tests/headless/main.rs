//! The Bevy plugin, with no window. One binary, because linking Bevy is slow.

mod animation;

mod camera;

mod common;

mod hanoi;

mod kinematics;
mod plugins;

mod settings;
