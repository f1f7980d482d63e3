//! Random inputs that no dependency's update can change.

use footwork::math::quat;
use footwork::{Quat, Vec2, Vec3};

/// A linear congruential generator, and its seed.
pub(super) struct Dice(pub(super) u64);

impl Dice {
    pub(super) fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        ((self.0 >> 33) % count as u64) as usize
    }

    pub(super) fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub(super) fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.below(1 << 24) as f32 / 16_777_216.0)
    }

    pub(super) fn within(&mut self, size: f32) -> f32 {
        self.between(-size, size)
    }

    pub(super) fn vec2(&mut self, size: f32) -> Vec2 {
        Vec2::new(self.within(size), self.within(size))
    }

    pub(super) fn vec3(&mut self, size: f32) -> Vec3 {
        self.vec2(size).extend(self.within(size))
    }

    pub(super) fn direction(&mut self) -> Vec3 {
        self.vec3(1.0).normalize_or(Vec3::Y)
    }

    pub(super) fn rotation(&mut self, max_angle: f32) -> Quat {
        quat::from_axis_angle(self.direction(), self.within(max_angle))
    }

    /// The length of a frame, at 30 to 240 Hz.
    pub(super) fn frame_time(&mut self) -> f32 {
        1.0 / self.between(30.0, 240.0)
    }
}
