//! How the camera trails its target: dead zone, look-ahead and damping.

use glam::{Quat, Vec3};

use super::mixer::Tuning;
use super::shot::Shot;
use super::smooth::{Damper, limit_length};
use crate::math::{self, quat};

/// How fast the velocity that look-ahead uses follows the real one, per second.
const VELOCITY_DAMPING: f32 = 3.0;

/// Offsets from the shot, all zero for a rigid camera.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Follow {
    /// The offset from the dead zone and look-ahead, applied to both camera and focus.
    pub(super) shift: Vec3,
    pub(super) lag: Vec3,
    pub(super) focus_lag: Vec3,
    slack: Vec3,
    velocity: Vec3,
}

impl Follow {
    /// Advances by one frame, in which the shot changed from `before` to `shot` and the target
    /// `moved`.
    pub(super) fn advance(
        &mut self,
        before: &Shot,
        shot: &Shot,
        moved: Vec3,
        tuning: &Tuning,
        dt: f32,
    ) {
        let slack = self.slack - moved;
        self.slack = limit_length(slack.with_y(0.0), tuning.dead_zone).with_y(math::clamp(
            slack.y,
            -tuning.dead_zone_height,
            tuning.dead_zone_height,
        ));

        let damper = Damper::at_rate(VELOCITY_DAMPING, dt);
        self.velocity = damper.lag(self.velocity, moved.with_y(0.0) * -VELOCITY_DAMPING);

        let shift = self.slack + self.velocity * tuning.look_ahead;
        let moved = moved + (shift - core::mem::replace(&mut self.shift, shift));
        self.lag =
            Damper::new(tuning.lag_time, dt).lag(self.lag, moved + (shot.trailed - before.trailed));
        self.focus_lag = Damper::new(tuning.look_lag_time, dt)
            .lag(self.focus_lag, moved + (shot.pivot - before.pivot));
    }

    /// Absorbs a jump of the goal from `before` to `shot` into the lag, so that the camera stays
    /// put.
    pub(super) fn rebase(&mut self, before: &Shot, shot: &Shot) {
        self.lag += before.position() - shot.position();
        self.focus_lag += before.pivot - shot.pivot;
    }

    pub(super) fn turn(&mut self, turn: Quat) {
        for offset in [
            &mut self.shift,
            &mut self.lag,
            &mut self.focus_lag,
            &mut self.slack,
            &mut self.velocity,
        ] {
            *offset = quat::rotate(turn, *offset);
        }
    }
}
