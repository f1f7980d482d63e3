//! A player's whole frame in one call: controls, fixed ticks, interpolation and the camera.
//!
//! ```
//! use footwork::collision::{Collider, Shape, World};
//! use footwork::input::Key;
//! use footwork::player::Player;
//!
//! let mut world = World::new();
//! world.add(Collider::new(Shape::plane()))?;
//! let mut player = Player::default();
//!
//! // As events arrive: a click, the system's answer, a key.
//! player.controls.request_lock();
//! player.controls.lock_granted();
//! player.controls.key(Key::KeyW, true);
//!
//! for _ in 0..144 {
//!     let frame = player.frame(&mut world, 1.0 / 144.0)?;
//!     let _draw = (frame.feet, frame.rotation, frame.view);
//! }
//! assert!(player.character.feet().z < -4.0);
//! # Ok::<(), footwork::Error>(())
//! ```
//!
//! A [`Player`] owns its parts. A host that keeps them elsewhere uses a [`Driver`], and one with a
//! fixed loop and interpolation of its own needs only [`Drawn`], [`Facing`] and [`PlatformTurn`],
//! and for a networked game [`Correction`].

mod correction;
mod drawn;
mod driver;
mod facing;
mod game;
mod owner;
mod platform_turn;

pub use correction::Correction;
pub use drawn::Drawn;
pub use driver::{Driver, Frame, PlayerConfig};
pub use facing::Facing;
pub use game::Game;
pub use owner::Player;
pub use platform_turn::PlatformTurn;
