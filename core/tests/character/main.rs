//! The character, through the public API.
//!
//! Expected values are worked out from the default config: radius 0.3, height 1.8, speed 5,
//! damping 10 (3 in the air), gravity 20 and a jump of 1.2.

mod caches;
mod crowd_rig;
mod crowds;
mod crushing;
mod decks;
mod dynamic_bodies;
mod facing;
mod flying;
mod hanging;
mod host;
#[path = "../common/hosted.rs"]
mod hosted;
mod hostile;
mod jumping;
mod ladders;
mod mantling;
mod materials;
mod moves;
mod moving_surfaces;
mod network;
mod origin;
mod own_modes;
mod platforms;
mod remote;
mod reports;
mod rig;
mod rollback;
#[path = "../common/seeded.rs"]
mod seeded;
mod shoving;
mod snapshots;
mod steering;
mod swimming;
mod traversal;
mod up;
mod walking;
mod walls;
