//! Easing, paths and tweens, through the public API.

mod easing;
mod path;
mod rolling;
#[path = "../common/seeded.rs"]
mod seeded;
mod tween;
