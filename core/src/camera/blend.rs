//! How much each mode counts.

use super::{Mode, SLOTS};
use crate::math;

pub(super) type Weights = [f32; SLOTS];

/// Weights on their way to a goal, along a cubic that starts with their current rate of change.
/// So a new goal, even one every frame, breaks neither the camera's position nor its speed.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Blend {
    start: Weights,
    start_rate: Weights,
    pub(super) goal: Weights,
    elapsed: f32,
    duration: f32,
}

/// All the weight on one mode.
pub(super) fn only(index: usize) -> Weights {
    core::array::from_fn(|i| if i == index { 1.0 } else { 0.0 })
}

/// The first index with the most weight.
pub(super) fn heaviest(weights: &Weights) -> usize {
    let search = || (1..SLOTS).fold(0, |best, i| if weights[i] > weights[best] { i } else { best });
    // They sum to 1, and nearly always one mode has it all.
    weights.iter().position(|&weight| weight == 1.0).unwrap_or_else(search)
}

/// Each mode that counts, with its index and its weight.
pub(super) fn in_use<'a>(
    modes: &'a [Mode],
    weights: &'a Weights,
) -> impl Iterator<Item = (usize, &'a Mode, f32)> {
    let all = modes.iter().zip(weights).enumerate();
    all.filter(|(_, (_, weight))| **weight > 0.0)
        .map(|(index, (mode, &weight))| (index, mode, weight))
}

/// A change in the order of the modes, to make in each array that has an entry for every one.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reslot {
    Move { from: usize, to: usize },
    Remove(usize),
}

impl Reslot {
    pub(super) fn apply<T: Default>(self, slots: &mut [T; SLOTS]) {
        match self {
            Self::Move { from, to } if from < to => slots[from..=to].rotate_left(1),
            Self::Move { from, to } => slots[to..=from].rotate_right(1),
            Self::Remove(index) => {
                slots[index] = T::default();
                slots[index..].rotate_left(1);
            }
        }
    }
}

impl Blend {
    pub(super) fn reslot(&mut self, change: Reslot) {
        for weights in [&mut self.start, &mut self.start_rate, &mut self.goal] {
            change.apply(weights);
        }
    }

    pub(super) fn at(goal: Weights) -> Self {
        Self { goal, ..Self::default() }
    }

    pub(super) fn head_for(&mut self, goal: Weights, duration: f32) {
        let (start, mut start_rate) = (self.weights(), [0.0; SLOTS]);
        if let Some(t) = self.progress() {
            for i in (0..SLOTS).filter(|&i| start[i] > 0.0) {
                let rate = (self.goal[i] - self.start[i]) * 6.0 * t * (1.0 - t) / self.duration
                    + self.start_rate[i] * (1.0 - t) * (1.0 - 3.0 * t);
                // Clamp the starting rate, or a long blend that interrupts a short one would
                // overshoot.
                start_rate[i] = math::clamp(rate, -3.0 / duration, 3.0 / duration);
            }
        }
        *self = Self { start, start_rate, goal, elapsed: 0.0, duration };
    }

    pub(super) fn advance(&mut self, dt: f32) {
        self.elapsed = math::min(self.elapsed + dt, self.duration);
    }

    /// `None` once the goal is reached.
    pub(super) fn progress(&self) -> Option<f32> {
        (self.elapsed < self.duration).then(|| self.elapsed / self.duration)
    }

    /// None is negative, and they sum to 1.
    pub(super) fn weights(&self) -> Weights {
        let Some(t) = self.progress() else { return self.goal };
        let (eased, drift) = (math::smoothstep(t), self.elapsed * (1.0 - t) * (1.0 - t));
        let weights: Weights = core::array::from_fn(|i| {
            let between = self.start[i] + (self.goal[i] - self.start[i]) * eased;
            math::max(between + self.start_rate[i] * drift, 0.0)
        });
        let total: f32 = weights.iter().sum();
        if total > 0.0 { weights.map(|weight| weight / total) } else { self.goal }
    }
}
