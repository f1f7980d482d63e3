//! The motion layer for games, with no engine attached.
//!
//! Axes are right-handed with Y up. Yaw 0 faces -Z and positive yaw turns left. Angles are in
//! radians and times in seconds; defaults are in metres and sized for a person.

#![cfg_attr(not(any(feature = "std", test)), no_std)]
#![forbid(unsafe_code)]

extern crate alloc;

#[macro_use]
mod setters;

mod clock;

pub mod animation;
mod bytes;

pub mod camera;

pub mod character;

pub mod collision;

mod error;

pub mod hanoi;

pub mod input;

pub mod kinematics;

pub mod math;

#[cfg(feature = "settings")]
pub mod settings;

pub use clock::Clock;
pub use error::{Error, Result};
pub use glam;
pub use glam::{Quat, Vec2, Vec3};
pub use math::Pose;
