//! Foot locking: a planted foot stays on its spot, and lets go smoothly.

use glam::Vec3;

use super::animated::Animated;
use super::body::Body;
use super::terrain::Terrain;
use super::words::words;
use crate::collision::ColliderId;
use crate::error::Result;
use crate::kinematics::geometry::{across, angle_about, perpendicular};
use crate::kinematics::inertia::settle;
use crate::kinematics::quat;
use crate::math::{self, Pose};

/// A foot steps when it is this many leg lengths from its animation, or turned this many radians.
const FURTHEST_LEGS: f32 = 0.35;
const WIDEST_TWIST: f32 = 0.6;
/// While another foot steps, it bears this much more.
const PATIENCE: f32 = 1.5;
/// A step is over when the strain is down to this fraction.
const ARRIVED: f32 = 0.1;
/// A standing body steps at this fraction of the damping.
const STEP_PACE: f32 = 0.6;
/// A step lifts the foot by this fraction of the lift height.
const HOP: f32 = 0.4;
/// On a slope of 1 in 1, strides are moved this many leg lengths uphill. The pelvis need then be
/// lowered less for the foot that is downhill.
const UPHILL_LEGS: f32 = 0.25;

words! {
    /// How a foot is held away from its animation.
    Lock {
        pub(super) is_held: bool,
        /// Whether it is going back to its animation though that has it down.
        pub(super) is_stepping: bool,
        /// The strain with which that step began.
        first_strain: f32,
        collider: ColliderId,
        /// The ankle's spot and the way to the toes, in the collider's space.
        spot: Vec3,
        toe: Vec3,
        /// One horizontal direction, in the collider's space and in the foot's.
        heading: Vec3,
        own_heading: Vec3,
        /// From the animated ankle, and how fast that changes.
        pub(super) offset: Vec3,
        velocity: Vec3,
        /// The foot's turn from its animation, about the up direction.
        pub(super) twist: f32,
        twist_speed: f32,
        /// The offset at which it was locked.
        first_offset: Vec3,
        /// The offset to land at. If each stance drifts like the last, this centres them.
        lead: Vec3,
    }
}

impl Lock {
    /// Keeps a foot that rests `rest` high on its spot, or eases it back to its animation.
    /// Returns the horizontal way to its toes.
    pub(super) fn advance(
        &mut self,
        terrain: &Terrain,
        body: &Body,
        foot: &Animated,
        rest: Option<f32>,
        must_wait: bool,
    ) -> Result<Vec3> {
        let up = body.config.up;
        match rest.filter(|_| self.is_held) {
            Some(rest) => {
                let pose = terrain.pose(self.collider)?;
                self.spot += terrain.material(self.collider)?.belt * body.dt;
                let aside = across(pose.transform_point(self.spot) - foot.ankle, up);
                let own_heading = foot.space.transform_vector(self.own_heading);
                let twist = angle_about(up, own_heading, quat::rotate(pose.rotation, self.heading));
                // A foot that was put far from its animation, to suit a stair, is not strained by that.
                let drift = across(aside - self.first_offset, up);
                let strain = math::min(strain(aside, twist, foot), strain(drift, twist, foot));
                if strain <= if must_wait { PATIENCE } else { 1.0 } {
                    (self.offset, self.twist) = (aside + up * (rest - foot.lift), twist);
                    return Ok(across(quat::rotate(pose.rotation, self.toe), up));
                }
                self.start_step(foot);
            }
            None if self.is_held => {
                self.is_held = false;
                self.lead = across(self.first_offset - self.offset, up) * 0.5;
            }
            None => {}
        }
        // A foot that is still brushing the ground keeps its offset, or it would be seen to slide.
        let is_free = self.is_stepping || !body.config.locking || body.config.weight < 1.0;
        let pace = if is_free { 1.0 } else { 1.0 - foot.contact };
        let time = body.dt * if self.is_stepping && !body.is_moving() { STEP_PACE } else { pace };
        let rate = if body.config.damping > 0.0 { body.config.damping } else { 1e9 };
        if is_free || !body.is_moving() {
            self.lead = Vec3::ZERO;
        }
        let uphill =
            if is_free { Vec3::ZERO } else { body.grade() * (UPHILL_LEGS * foot.length()) };
        let (gap, velocity) = settle(self.offset - self.lead - uphill, self.velocity, rate, time);
        (self.offset, self.velocity) = (self.lead + uphill + gap, velocity);
        (self.twist, self.twist_speed) = settle(self.twist, self.twist_speed, rate, time);
        self.is_stepping &= strain(self.offset, self.twist, foot) > ARRIVED;
        if let Some(rest) = rest.filter(|_| !self.is_stepping) {
            self.offset = across(self.offset, up) + up * (rest - foot.lift);
        }
        Ok(quat::rotate(quat::from_axis_angle(up, self.twist), foot.toe))
    }

    /// Holds the foot where it is, on a collider at `pose`.
    pub(super) fn hold(&mut self, (collider, pose): (ColliderId, Pose), foot: &Animated, up: Vec3) {
        let heading = math::direction(foot.toe)
            .or_else(|| math::direction(across(foot.knee_side, up)))
            .unwrap_or_else(|| perpendicular(up));
        let twisted = quat::from_axis_angle(up, self.twist);
        let on_ground = |it| quat::rotate(quat::inverse(pose.rotation), quat::rotate(twisted, it));
        *self = Self {
            is_held: true,
            collider,
            spot: pose.inverse_transform_point(foot.ankle + self.offset),
            toe: on_ground(foot.toe),
            heading: on_ground(heading),
            own_heading: foot.space.inverse_transform_vector(heading),
            offset: self.offset,
            first_offset: self.offset,
            twist: self.twist,
            ..Self::default()
        };
    }

    pub(super) fn shift_origin(&mut self, origin: Vec3, has_pose: impl Fn(ColliderId) -> bool) {
        if !has_pose(self.collider) {
            self.spot -= origin;
        }
    }

    pub(super) fn start_step(&mut self, foot: &Animated) {
        (self.is_held, self.is_stepping) = (false, true);
        self.first_strain = strain(self.offset, self.twist, foot);
    }

    /// How high a step lifts the foot: an arc, which is lower for a shorter step.
    pub(super) fn hop(&self, foot: &Animated, lift_height: f32) -> f32 {
        let whole = self.first_strain - ARRIVED;
        if !self.is_stepping || whole <= 0.0 {
            return 0.0;
        }
        let left = math::clamp((strain(self.offset, self.twist, foot) - ARRIVED) / whole, 0.0, 1.0);
        4.0 * left * (1.0 - left) * math::min(whole, 1.0) * HOP * lift_height
    }
}

/// 1 at the most that a foot bears.
fn strain(offset: Vec3, twist: f32, foot: &Animated) -> f32 {
    math::max(offset.length() / (FURTHEST_LEGS * foot.length()), twist.abs() / WIDEST_TWIST)
}
