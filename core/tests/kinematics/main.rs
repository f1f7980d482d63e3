//! Forward and inverse kinematics.

mod aim;
mod bad_input;
mod common;
mod drag;
mod feet;
mod limits;
mod reach;
#[path = "../common/seeded.rs"]
mod seeded;
mod skeleton;
mod two_bone;
