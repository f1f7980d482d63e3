//! Being carried by a platform, on it or in the air above it.

use glam::Vec3;

use super::Mover;
use super::moving::Moving;
use super::tolerances::*;
use crate::character::mode::MovementMode;
use crate::character::state::Platform;
use crate::collision::{ColliderId, Material, checked_pose};
use crate::math::{self, Pose, quat};

impl Mover<'_> {
    #[inline]
    pub(super) fn follow_moving_colliders(&mut self) {
        let mut carry = self.platform_motion();
        if self.scene.may_have_moves() {
            self.find_moving(if self.platform.is_some() {
                carry
            } else {
                self.state.drift * self.dt
            });
        }
        if carry == Vec3::ZERO && self.moving.is_empty() || self.state.mode == MovementMode::Ghost {
            return;
        }
        if self.platform.is_none() {
            carry = self.vehicle_motion();
        }
        self.snap_moving_to(carry);
        self.carried_velocity = self.velocity_over_step(carry);

        let start = self.core();
        self.shift(carry);
        self.yield_to_pushers(&start, carry);
    }

    /// How far what it stands on or holds has taken the capsule. Notes that one's velocity.
    #[inline]
    fn platform_motion(&mut self) -> Vec3 {
        // Nearly always it is in the air, or on plain ground that has not moved.
        match &mut self.state.support {
            None if self.state.hold.is_none() => Vec3::ZERO,
            Some(support)
                if !self.scene.may_have_materials()
                    && support.material == Material::PLAIN
                    && self.scene.source.collider_pose(support.platform.collider)
                        == support.platform.pose =>
            {
                (support.velocity, self.platform) = (Vec3::ZERO, Some(support.platform.collider));
                Vec3::ZERO
            }
            _ => self.track_platform(),
        }
    }

    fn track_platform(&mut self) -> Vec3 {
        let held = self.state.hold.as_ref().map(|hold| hold.platform);
        let Some(mut platform) = self.state.support.as_ref().map(|it| it.platform).or(held) else {
            return Vec3::ZERO;
        };
        let now = self.scene.source.collider_pose(platform.collider);
        let mut carry = Vec3::ZERO;
        if platform.pose.is_some() && platform.pose != now {
            match self.follow(&mut platform, now) {
                Some(motion) => carry = motion,
                None if now.is_none() || held.is_some() => {
                    self.leave_ground();
                    self.let_go();
                    return Vec3::ZERO;
                }
                None => {}
            }
        }
        let velocity = if carry == Vec3::ZERO { carry } else { self.velocity_over_step(carry) };
        self.platform = Some(platform.collider);
        let (material, belt) =
            (self.scene.material(platform.collider), self.belt_of(platform.collider));
        if let Some(support) = &mut self.state.support {
            (support.platform, support.material) = (platform, material);
            support.velocity = velocity + belt.reject_from_normalized(support.reference_normal);
        } else if let Some(hold) = &mut self.state.hold {
            (hold.platform, self.state.drift) = (platform, velocity);
        }
        carry
    }

    /// Brings `platform` up to `now`. Returns how far it took the capsule and notes its turn, unless
    /// it is gone or was teleported.
    fn follow(&mut self, platform: &mut Platform, now: Option<Pose>) -> Option<Vec3> {
        let (before, now) = (platform.pose?, self.scene.checked(checked_pose(now?))?);
        let last_move = self.scene.last_move(platform.collider);
        let is_teleported = match last_move {
            Some(moved) if moved.from == before => false,
            Some(moved) => {
                moved.from == moved.to || platform.teleports.is_some_and(|it| it != moved.teleports)
            }
            None => {
                let furthest = FASTEST_PLATFORM_RADII * self.config.radius * self.dt;
                now.position.distance(before.position) > furthest
            }
        };
        (platform.pose, platform.teleports) = (Some(now), last_move.map(|it| it.teleports));
        if is_teleported {
            return None;
        }
        let turn = quat::mul(now.rotation, quat::inverse(before.rotation));
        let about_up = self.scene.space.turn.undo(turn.xyz()).y;
        self.report.platform_turn = math::wrap_angle(2.0 * math::atan2(about_up, turn.w));
        Some(self.displacement(before, now))
    }

    /// A collider as it is now, to be followed from here.
    pub(super) fn platform_of(&mut self, collider: ColliderId) -> Platform {
        let teleports = self.scene.last_move(collider).map(|it| it.teleports);
        Platform { collider, pose: self.scene.pose(collider), teleports }
    }

    /// In the air, the motion of whatever nearby moves most like its carrier, the still world
    /// included. Carried by that, it meets that collider and its like as if they stood still.
    fn vehicle_motion(&mut self) -> Vec3 {
        let own = self.state.drift * self.dt;
        let motion = self.moving.iter().fold(Vec3::ZERO, |best, &Moving { displacement, .. }| {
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
        match &self.state.support {
            Some(support) if support.material.belt == Vec3::ZERO => Vec3::ZERO,
            _ => self.state.carrier_velocity() - self.carried_velocity,
        }
    }

    /// The carrier's motion in this substep that has not been made yet.
    #[inline]
    pub(super) fn take_carrier_motion(&mut self) -> Vec3 {
        self.uncarried_velocity() * core::mem::take(&mut self.uncarried_time)
    }
}
