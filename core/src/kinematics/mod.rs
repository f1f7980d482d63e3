//! Forward and inverse kinematics for ropes, limbs, heads and feet.
//!
//! A chain is a slice of [`Joint`]s, root first, each the child of the one before; the last is the
//! tip, or end effector. A solver starts from the joints' local rotations, changes them in place,
//! and leaves each joint's [`position`](Joint::position) in the world. None of them allocates. A
//! target out of reach is a [`Solution`] that says so, not an error.
//!
//! ```
//! use footwork::Vec3;
//! use footwork::kinematics::{self, ChainConfig, Joint, Space};
//!
//! let mut arm = Joint::chain(&[Vec3::ZERO, Vec3::X, Vec3::X * 2.0, Vec3::X * 3.0])?;
//! let target = Vec3::new(1.0, 1.5, 0.5);
//! let solution = kinematics::reach(&mut arm, &Space::WORLD, target, &ChainConfig::default())?;
//! assert!(solution.reached && arm[3].position().distance(target) < 1e-3);
//! # Ok::<(), footwork::Error>(())
//! ```

mod aim;
mod angle;
mod bound;
mod config;
mod descent;
mod drag;
mod feet;
mod forward;
mod freedom;
mod geometry;
mod inertia;
mod joint;
mod limb;
mod limit;
mod orientation;
mod quat;
mod reach;
mod rig;
mod roll;
mod scaling;
mod shape;
mod space;
mod swivel;
mod two_bone;

pub use aim::{AimConfig, MAX_AIM_JOINTS, aim};
pub use config::{Bend, ChainConfig, Solution};
pub use drag::drag;
pub use feet::{FeetConfig, Footstep, Leg, Stance};
#[doc(hidden)]
pub use feet::{LegMemory, StanceMemory};
pub use forward::{follow_points, forward, lay_out};
pub use inertia::Inertializer;
pub use joint::{Joint, MAX_JOINTS};
pub use limb::Limb;
pub use limit::Limit;
pub use reach::reach;
pub use space::Space;
pub use two_bone::two_bone;
