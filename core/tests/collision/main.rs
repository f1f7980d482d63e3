//! The built-in world's queries, against geometry in double precision.

// The oracle need not give the same bits on every target.
#![allow(clippy::disallowed_methods)]

mod crowd;
mod debug_lines;
#[path = "../common/distance.rs"]
pub mod distance;
mod filled;
#[path = "../common/hull.rs"]
mod hull;
mod hulls;
mod limits;
mod memory;
mod meshes;
mod model;
mod queries;
mod random;
mod rewinding;
mod slivers;
mod world;

use footwork::Vec3;
use footwork::collision::{
    Capsule, Collider, Collision, Contact, Filter, Hit, Ray, Shape, Sweep, World,
};

fn world_of(shape: Shape) -> World {
    let mut world = World::new();
    world.add(Collider::new(shape)).unwrap();
    world
}

fn cast(world: &World, origin: Vec3, direction: Vec3) -> Option<Hit> {
    world.cast_ray(&Ray::new(origin, direction, f32::INFINITY).unwrap(), &Filter::default())
}

fn sweep(world: &World, capsule: Capsule, direction: Vec3) -> Option<Hit> {
    world.sweep(&Sweep::new(capsule, direction, f32::INFINITY).unwrap(), &Filter::default())
}

fn contacts(world: &World, capsule: &Capsule, filter: &Filter) -> Vec<Contact> {
    let mut found = Vec::new();
    world.contacts(capsule, filter, &mut |contact| found.push(contact));
    found
}
