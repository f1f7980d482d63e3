//! Animation
//!
//! Easing, paths and tweens, for lifts, doors, cameras and anything else that moves by the clock.

mod easing;
pub use easing::*;

mod path;
pub use path::*;

mod tween;
pub use tween::*;
