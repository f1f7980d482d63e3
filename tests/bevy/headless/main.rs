//! The Bevy plugin, with no window. One binary, because linking Bevy is slow.

#![cfg_attr(bevy_0_20, allow(deprecated, reason = "games still use `Interaction`"))]

mod animation;

mod camera;

mod allocation;
mod avian;
mod body;
mod characters;
mod clips;
mod colliders;
mod common;
mod crowds;
mod directing;
mod dynamic_bodies;
// It has no release for Bevy 0.20.
#[cfg(not(bevy_0_20))]
mod ggrs;
mod gltf;
mod hosts;
mod ignoring;
mod input;
mod levels;
mod moves;
mod network;
mod origin;
mod platforms;
mod players;
mod rewinding;
mod scenarios;

mod hanoi;

mod kinematics;
mod plugins;

mod settings;
mod stored;
mod traversal;
mod volumes;
mod waiting;
