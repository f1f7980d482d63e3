//! What characters, cameras and feet know of a world, and a world that provides it.

mod filter;
mod query;

pub use filter::{ColliderId, ColliderKind, Filter};
pub use query::{Capsule, Collision, Contact, Hit, Ray, Sweep};
