//! The character controllers under test, behind one interface.

#[cfg(feature = "bevy")]
mod avian;
#[cfg(feature = "bevy")]
mod bevy;
mod c;
mod footwork;
mod jolt;
mod rapier;

use std::time::Duration;

use ::footwork::Vec3;
use ::footwork::input::Intent;
pub use jolt::Jolt;
pub use rapier::Rapier;

#[cfg(feature = "bevy")]
pub use self::avian::{Ahoy, OverAvian};
#[cfg(feature = "bevy")]
pub use self::bevy::ThroughBevy;
pub use self::c::ThroughC;
pub use self::footwork::Footwork;

pub const TICK: f32 = 1.0 / 60.0;

const RADIUS: f32 = 0.3;
const HEIGHT: f32 = 1.8;
const STEP_HEIGHT: f32 = 0.35;
const MAX_SLOPE: f32 = 46_f32.to_radians();

/// Some characters in a world.
pub trait Engine {
    /// Steps every character by one tick.
    fn step(&mut self, intents: &[Intent]);
    fn feet(&self, character: usize) -> Vec3;
    fn place(&mut self, character: usize, feet: Vec3);
    /// What the last step took, if a step also does work that is not the controller's.
    fn own_time(&self) -> Option<Duration> {
        None
    }
}

/// The velocity that Jolt and Rapier leave to their caller, by the rules that Footwork is given.
#[derive(Clone, Copy)]
struct Motor {
    speed: f32,
    velocity: Vec3,
}

impl Motor {
    fn new(speed: f32) -> Self {
        Self { speed, velocity: Vec3::ZERO }
    }

    fn drive(&mut self, intent: &Intent, grounded: bool) -> Vec3 {
        let (sin, cos) = intent.yaw.sin_cos();
        let rise = match (grounded && self.velocity.y <= 0.0, intent.jump) {
            (true, true) => 7.0,
            (true, false) => 0.0,
            (false, _) => self.velocity.y,
        };
        let wanted = Vec3::new(-sin, 0.0, -cos) * (self.speed * intent.movement.y);
        self.velocity =
            self.velocity.lerp(wanted, 1.0 - (-10.0 * TICK).exp()).with_y(rise - 20.0 * TICK);
        self.velocity
    }
}
