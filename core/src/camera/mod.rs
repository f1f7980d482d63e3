//! Camera rigs that do not clip, pop or depend on the frame rate.
//!
//! A [`Camera`] has named [`Mode`]s, each with a [`Rig`]. Every frame it turns a [`Target`] into a
//! [`View`], in this order:
//!
//! 1. **Steer**: limits, re-centring, zoom and pan act on the player's look.
//! 2. **Blend**: each mode in use proposes a shot, and the shots are mixed by weight.
//! 3. **Follow**: dead zone, look-ahead and damping, solved exactly over the frame.
//! 4. **Shake**.
//! 5. **Safety**, the spring arm: a sphere is swept from the target out to the camera, and kept
//!    above the ground.
//!
//! Safety is last, and never feeds back, so no earlier stage can put the camera in a wall.

mod blend;
mod config;
mod director;
mod follow;
mod ground;
mod mode;
mod pipeline;
mod probe;
mod rail;
mod rig;
mod safety;
mod shake;
mod shot;
mod smooth;
mod steering;
mod target;

pub use config::CameraConfig;
pub use director::Camera;
pub use mode::Mode;
pub use rail::Rail;
pub use rig::{Chase, Cockpit, Orbit, Rig, Shoulder, Turret};
pub use shake::Shake;
pub use target::{Target, View};
#[cfg(feature = "settings")]
pub(crate) use {config::check_field_of_view, mode::check_mode_name};

const MAX_MODES: usize = 16;
