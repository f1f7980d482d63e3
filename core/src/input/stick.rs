//! Analogue sticks.

use glam::Vec2;

use super::InputConfig;
use crate::math;

/// `position` with a round dead zone cut out, stretched back to fill 0 to 1, and raised to `curve`.
pub(super) fn shape(position: Vec2, dead_zone: f32, curve: f32) -> Vec2 {
    let length = position.length();
    if length <= dead_zone {
        return Vec2::ZERO;
    }
    let travel = math::min((length - dead_zone) / (1.0 - dead_zone), 1.0);
    position / length * libm::powf(travel, curve)
}

/// A stick that sets a rate of turn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct LookStick {
    pub(super) position: Vec2,
    rate: Vec2,
}

impl LookStick {
    /// Ends the turn that it has built up, which would otherwise run on.
    pub(super) fn stop(&mut self) {
        self.rate = Vec2::ZERO;
    }

    /// The turn right and up over `dt`: the exact integral of the damped rate.
    pub(super) fn advance(&mut self, config: &InputConfig, dt: f32) -> Vec2 {
        let goal = shape(self.position, config.stick_dead_zone, config.stick_curve)
            * config.stick_sensitivity;
        let lag = self.rate - goal;
        // Snap to the goal when near it, or the view would never come to rest.
        if config.stick_damping == 0.0 || lag.length_squared() < 1e-8 {
            self.rate = goal;
            return goal * dt;
        }
        let fraction = math::damped_fraction(config.stick_damping, dt);
        self.rate -= lag * fraction;
        goal * dt + lag * (fraction / config.stick_damping)
    }
}
