//! Forward and inverse kinematics.

mod aim;
mod bad_input;
mod common;
mod drag;
mod feet;
#[path = "../common/hosted.rs"]
mod hosted;
mod inertia;
mod limb;
mod limits;
mod locking;
mod locomotion;
mod orientation;
mod reach;
#[path = "../common/robots.rs"]
mod robots;
#[path = "../common/seeded.rs"]
mod seeded;
mod skeleton;
mod two_bone;
#[path = "../common/walker.rs"]
mod walker;
mod walking;
