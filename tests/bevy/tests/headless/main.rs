//! The Bevy plugin, with no window. One binary, because linking Bevy is slow.

mod common;

mod plugins;
