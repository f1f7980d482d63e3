//! Being carried by a platform, on it or in the air above it.

use glam::Vec3;

use super::Mover;
use super::moving::Moving;
use super::tolerances::*;
use crate::character::state::MovementMode;
use crate::collision::{ColliderKind, checked_pose};
use crate::math::{self, quat};

impl Mover<'_> {
    #[inline]
    pub(super) fn follow_moving_colliders(&mut self) {
        let mut carry = self.platform_motion();
        if self.scene.may_have_moves() {
            self.find_moving(if self.is_grounded() { carry } else { self.state.drift * self.dt });
        }
        if carry == Vec3::ZERO && self.moving.is_empty() || self.state.mode == MovementMode::Ghost {
            return;
        }
        if !self.is_grounded() {
            carry = self.vehicle_motion();
        }
        self.snap_moving_to(carry);
        self.carried_velocity = self.velocity_over_step(carry);

        let start = self.core();
        self.shift(carry);
        self.yield_to_pushers(&start, carry);
    }

    /// How far the platform underfoot has taken the capsule. Notes its velocity and its turn.
    #[inline]
    fn platform_motion(&mut self) -> Vec3 {
        let Some(mut support) = self.state.support else { return Vec3::ZERO };
        let mut carry = Vec3::ZERO;
        let now = self.scene.source.collider_pose(support.collider);
        if let Some(before) = support.pose.filter(|&before| Some(before) != now) {
            let Some(now) = now.and_then(|now| self.scene.checked(checked_pose(now))) else {
                self.leave_ground();
                return Vec3::ZERO;
            };
            let last_move = self.scene.last_move(support.collider);
            let is_teleported = match last_move {
                Some(moved) if moved.from == before => false,
                Some(moved) => {
                    moved.from == moved.to
                        || support.teleports.is_some_and(|it| it != moved.teleports)
                }
                None => {
                    let furthest = FASTEST_PLATFORM_RADII * self.config.radius * self.dt;
                    now.position.distance(before.position) > furthest
                }
            };
            if !is_teleported {
                carry = self.displacement(before, now);
                let turn = quat::mul(now.rotation, quat::inverse(before.rotation));
                let about_up = self.scene.space.turn.undo(turn.xyz()).y;
                self.report.platform_turn = math::wrap_angle(2.0 * math::atan2(about_up, turn.w));
            }
            (support.pose, support.teleports) = (Some(now), last_move.map(|it| it.teleports));
            support.velocity = self.velocity_over_step(carry);
        } else {
            support.velocity = Vec3::ZERO;
        }
        (self.state.support, self.platform) = (Some(support), Some(support.collider));
        carry
    }

    /// In the air, the motion of whatever nearby moves most like its carrier, the still world
    /// included. Carried by that, it meets that collider and its like as if they stood still.
    fn vehicle_motion(&mut self) -> Vec3 {
        let own = self.state.drift * self.dt;
        let solids = self.moving.iter().filter(|it| it.kind == ColliderKind::Solid);
        let motion = solids.fold(Vec3::ZERO, |best, &Moving { displacement, .. }| {
            let is_nearer = displacement.distance_squared(own) < best.distance_squared(own);
            if is_nearer { displacement } else { best }
        });
        if motion != Vec3::ZERO && motion.abs_diff_eq(own, self.pose_rounding()) {
            self.state.drift = self.velocity_over_step(motion);
        }
        motion
    }

    /// What the carrier's velocity has beyond that at which the step has already carried it.
    #[inline]
    pub(super) fn uncarried_velocity(&self) -> Vec3 {
        if self.is_grounded() { Vec3::ZERO } else { self.state.drift - self.carried_velocity }
    }

    /// The carrier's motion in this substep that has not been made yet.
    #[inline]
    pub(super) fn take_carrier_motion(&mut self) -> Vec3 {
        self.uncarried_velocity() * core::mem::take(&mut self.uncarried_time)
    }
}
