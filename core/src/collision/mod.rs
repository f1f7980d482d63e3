//! The collision queries that characters, cameras and feet make, and a world that answers them.
//!
//! [`Collision`] is the whole interface. [`World`] implements it with a broad phase (a dynamic AABB tree over its colliders, and a BVH over each mesh) and a narrow phase of closed-form sweeps. A host can implement it too.
//!
//! ```
//! use footwork::Vec3;
//! use footwork::collision::{Collider, Collision, Filter, Ray, Shape, World};
//!
//! let mut world = World::new();
//! let ball = world.add(Collider::new(Shape::sphere(1.0)?).with_pose(Vec3::new(0.0, 0.0, -5.0)))?;
//!
//! let ray = Ray::new(Vec3::ZERO, Vec3::NEG_Z, 100.0)?;
//! let hit = world.cast_ray(&ray, &Filter::default()).unwrap();
//! assert_eq!((hit.collider, hit.distance), (ball, 4.0));
//! # Ok::<(), footwork::Error>(())
//! ```

mod aabb;
mod bodies;
mod body_queries;
mod collider;
mod culling;
mod debug;
mod entry;
mod filter;
mod history;
mod material;
mod moves;
mod narrow;
mod nearby;
mod neighbours;
mod origin;
mod query;
mod rewind;
mod riders;
mod serial;
mod shape;
mod shape_queries;
mod shortlist;
mod simd;
mod slots;
mod snapshot;
mod solids;
mod space;
mod surface;
mod tree;
mod union;
mod volume;
mod watch;
mod world;
mod world_queries;

pub(crate) use aabb::Aabb;
pub(crate) use bodies::{Body, Course, Press};
pub(crate) use body_queries::Neighbour;
pub use collider::Collider;
pub(crate) use debug::Pen;
pub use debug::{DebugLine, DebugLineKind};
pub use filter::{ColliderId, ColliderKind, Filter};
pub use history::Checkpoint;
pub use material::{Material, Volume};
pub use moves::ColliderMove;
pub(crate) use moves::checked_pose;
pub(crate) use narrow::{Cast, Touch, Upright};
pub(crate) use nearby::Nearby;
pub use query::{Capsule, Collision, Contact, Hit, Ray, Sweep};
pub use shape::Shape;
pub(crate) use shortlist::Shortlist;
pub use snapshot::WorldState;
pub(crate) use solids::plane_sweep;
pub(crate) use space::Space;
pub(crate) use surface::Frontier;
pub use union::Union;
pub(crate) use watch::Watch;
pub use world::World;
pub(crate) use world_queries::Candidates;
