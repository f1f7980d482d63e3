//! Camera rigs that do not clip, pop or depend on the frame rate.
//!
//! A [`Camera`] has named [`Mode`]s, each with a [`Rig`]. Every frame it turns a [`Target`] into a
//! [`View`], in this order:
//!
//! 1. **Steer**: limits, re-centring, zoom, pan and a lock act on the player's look.
//! 2. **Blend**: each mode in use proposes a shot, and the shots are mixed by weight.
//! 3. **Follow**: dead zone, look-ahead and damping, solved exactly over the frame.
//! 4. **Frame**: it widens to keep its members in view, shakes, and keeps to its bounds.
//! 5. **Safety**, the spring arm: a sphere is swept from the target out to the camera, and kept
//!    above the ground.
//! 6. **Aim**: it turns to keep the target at its place on screen, at a limited speed.
//!
//! Nothing moves the camera after safety, so no other stage can put it in a wall.

mod aim;
mod angles;
mod bearing;
mod blend;
mod config;
mod cues;
mod directed;
mod director;
mod follow;
mod framing;
mod ground;
mod handover;
mod lineup;
mod lock;
mod members;
mod mixer;
mod mode;
mod occluders;
mod origin;
mod pipeline;
mod probe;
mod rail;
mod rig;
mod safety;
#[cfg(feature = "serde")]
mod saved;
mod setting;
mod shake;
mod shot;
mod smooth;
mod steering;
mod switching;
mod target;

pub use config::CameraConfig;
pub use directed::{Bounds, Fit, LockOn, Placed, Tracking};
pub use director::Camera;
pub use members::Member;
pub use mode::Mode;
pub use rail::Rail;
pub use rig::{Chase, Cockpit, Orbit, Rig, Shoulder, Turret};
pub use shake::Shake;
pub use target::{Target, View};
#[cfg(feature = "settings")]
pub(crate) use {config::check_field_of_view, mode::check_mode_name};

const MAX_MODES: usize = 16;
const MAX_OVERRIDES: usize = 8;
const SLOTS: usize = MAX_MODES + MAX_OVERRIDES;
