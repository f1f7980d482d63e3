//! Easing, paths travelled by arc length, and tweens.
//!
//! A [`Tween`] turns time into progress, and progress picks a pose between two others or a point
//! of a [`Path`]. The pose depends on the time alone, never on the frames that led to it.
//!
//! ```
//! use footwork::Vec3;
//! use footwork::animation::{Easing, Path, Repeat, Tween, TweenConfig};
//!
//! let rail = Path::builder(Vec3::ZERO).line_to(Vec3::new(0.0, 4.0, 0.0)).build()?;
//! let config = TweenConfig::new(2.0).with_easing(Easing::SineInOut);
//! let mut lift = Tween::new(config.with_repeat(Repeat::PingPong))?;
//!
//! let events = lift.advance(3.0)?;
//! assert_eq!(events.laps, 1);
//! assert!((lift.along(&rail).position.y - 2.0).abs() < 1e-5);
//! # Ok::<(), footwork::Error>(())
//! ```

mod curve;
mod easing;
mod path;
mod rolling;
#[cfg(feature = "serde")]
mod saved;
pub(crate) mod time;
mod tween;

pub use easing::Easing;
pub use path::{Path, PathBuilder, PathPoint};
pub use tween::{Repeat, Tween, TweenConfig, TweenEvents};
