//! Damping in closed form, so that the frame rate does not matter.

use core::ops::{Mul, Sub};

use glam::Vec3;

use crate::math;

/// The time constant of damping at `rate`, where a rate of 0 means none.
pub(super) fn time_constant(rate: f32) -> f32 {
    if rate > 0.0 { 1.0 / rate } else { 0.0 }
}

/// One frame of exponential damping toward a goal that moves in a straight line.
#[derive(Clone, Copy)]
pub(super) struct Damper {
    /// The fraction of the old lag that is left.
    pub(super) kept: f32,
    /// The fraction of the goal's motion that becomes lag.
    pub(super) missed: f32,
}

impl Damper {
    pub(super) fn new(time_constant: f32, dt: f32) -> Self {
        if time_constant <= 0.0 {
            return Self { kept: 0.0, missed: 0.0 };
        }
        let (covered, missed) = math::decay(1.0, dt / time_constant);
        Self { kept: 1.0 - covered, missed }
    }

    pub(super) fn at_rate(rate: f32, dt: f32) -> Self {
        Self::new(time_constant(rate), dt)
    }

    /// The follower's offset from a goal that `moved` in this frame.
    pub(super) fn lag<T: Mul<f32, Output = T> + Sub<Output = T>>(self, lag: T, moved: T) -> T {
        lag * self.kept - moved * self.missed
    }

    pub(super) fn toward(self, value: f32, goal: f32) -> f32 {
        goal + (value - goal) * self.kept
    }
}

/// A value that drops at once and recovers on a critically damped spring, which starts gently.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Recovery {
    pub(super) value: f32,
    speed: f32,
}

impl Recovery {
    pub(super) fn at(value: f32) -> Self {
        Self { value, speed: 0.0 }
    }

    /// Moves toward `ceiling`, and never past it.
    pub(super) fn advance(&mut self, ceiling: f32, rate: f32, dt: f32) -> f32 {
        let gap = self.value - ceiling;
        if gap >= 0.0 {
            *self = Self::at(ceiling);
            return ceiling;
        }
        let kept = Damper::at_rate(rate, dt).kept;
        let push = (self.speed + rate * gap) * (dt * kept);
        let left = gap * kept + push;
        *self = if left < -1e-6 {
            Self { value: ceiling + left, speed: self.speed * kept - rate * push }
        } else {
            Self::at(ceiling)
        };
        self.value
    }
}

/// The angle equal to `angle`, by whole turns, that is nearest to `near`.
pub(super) fn unwrap_angle(angle: f32, near: f32) -> f32 {
    let turns = libm::roundf((near - angle) / core::f32::consts::TAU);
    angle + turns * core::f32::consts::TAU
}

/// `vector`, shortened to `limit` if it is longer.
pub(super) fn limit_length(vector: Vec3, limit: f32) -> Vec3 {
    let length = vector.length();
    if length > limit { vector * (limit / length) } else { vector }
}
