//! Colliders that follow entities, and queries on them.

mod query;

pub use query::{CollisionQuery, HostCollision};
