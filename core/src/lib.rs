//! The motion layer for games, with no engine attached.
//!
//! Axes are right-handed with Y up. Yaw 0 faces -Z and positive yaw turns left. Angles are in
//! radians and times in seconds; defaults are in metres and sized for a person. A call that refuses
//! its input returns an [`Error`] that names the cause, and changes nothing.
//!
//! # Modules
//!
//! | Module | Job | Start with |
//! |---|---|---|
//! | [`player`] | Controls, a character and a camera, in one call a frame | [`Player`](player::Player) |
//! | [`character`] | A capsule that walks, jumps and rides platforms | [`Character`](character::Character) |
//! | [`camera`] | Rigs that follow a target and keep out of walls | [`Camera`](camera::Camera) |
//! | [`kinematics`] | Chains, limbs, aims and feet | [`reach`](kinematics::reach) |
//! | [`locomotion`] | What an animated model needs from its character | [`Locomotion`](locomotion::Locomotion) |
//! | [`hanoi`] | The Tower of Hanoi, to plan, watch and play | [`Game`](hanoi::Game) |
//! | [`collision`] | Shapes and queries, or the trait for a host's own | [`World`](collision::World) |
//! | [`input`] | From devices to a look and an intent | [`Controls`](input::Controls) |
//! | [`animation`] | Easing, paths and tweens | [`Tween`](animation::Tween) |
//! | `settings` | The player's preferences, as a TOML file | `Settings` |
//! | [`math`] | Poses and rotations that give the same bits everywhere | [`Pose`] |
//!
//! A [`Clock`] turns frames into fixed ticks. Vectors are those of [`glam`].
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `std` | yes | Loading and saving the settings file. Without it the crate is `no_std`, with `alloc` |
//! | `settings` | yes | The `settings` module |
//! | `serde` | no | `Serialize` and `Deserialize` for configs and saved state |

#![cfg_attr(not(any(feature = "std", test)), no_std)]
#![forbid(unsafe_code)]

extern crate alloc;

#[macro_use]
mod setters;

mod bits;
mod bytes;
mod clock;
mod error;
mod memory;

pub mod animation;
pub mod camera;
pub mod character;
pub mod collision;
pub mod hanoi;
pub mod input;
pub mod kinematics;
pub mod locomotion;
pub mod math;
pub mod player;
#[cfg(feature = "settings")]
pub mod settings;

pub use clock::Clock;
pub use error::{Error, Result};
pub use glam;
pub use glam::{Quat, Vec2, Vec3};
pub use math::Pose;
// For the fronts, which copy a mesh before the core sees it.
#[doc(hidden)]
pub use memory::collect as try_collect;
