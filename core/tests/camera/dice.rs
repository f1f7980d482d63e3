//! Seeded random numbers.

use footwork::Vec3;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

pub(crate) struct Dice(TestRng);

impl Dice {
    pub(crate) fn new(seed: u8) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]))
    }

    pub(crate) fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    pub(crate) fn one_in(&mut self, count: u32) -> bool {
        self.0.next_u32().is_multiple_of(count)
    }

    pub(crate) fn point(&mut self, low: [f32; 3], high: [f32; 3]) -> Vec3 {
        Vec3::from_array([0, 1, 2].map(|axis| self.between(low[axis], high[axis])))
    }
}
