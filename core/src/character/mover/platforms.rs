//! Being carried by a platform, on it or in the air above it.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::Mover;
use super::planes::keep_lowest;
use super::tolerances::*;
use crate::character::mode::MovementMode;
use crate::character::state::Platform;
use crate::collision::{ColliderId, ColliderKind, ColliderMove, Filter, Material, checked_pose};
use crate::math::{self, Pose, quat};

impl Mover<'_> {
    #[inline]
    pub(super) fn follow_moving_colliders(&mut self) {
        let carry = self.platform_motion();
        if self.scene.may_have_moves() {
            let expected = if self.platform.is_some() { carry } else { self.state.drift * self.dt };
            if !self.is_calm(expected) {
                self.find_moving(expected);
            }
        }
        let is_still = carry == Vec3::ZERO && self.moving.is_empty();
        if !is_still && self.state.mode != MovementMode::Ghost {
            self.be_carried_and_pushed(carry);
        }
    }

    #[inline(never)]
    fn be_carried_and_pushed(&mut self, mut carry: Vec3) {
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

    #[inline(never)]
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
        if let Some(ColliderMove { kind: ColliderKind::Character, from, to, .. }) = last_move {
            // A body's move is the carry of its own platform. Its walking takes nobody along.
            platform.pose = Some(now);
            return Some(self.displacement(from, to));
        }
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
            // After a shift of the origin, a host's pose may differ by rounding alone.
            let rounding = self.skin + ROUNDING * now.position.abs().max_element();
            let is_same = now.rotation == before.rotation
                && now.position.abs_diff_eq(before.position, rounding);
            return is_same.then_some(Vec3::ZERO);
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

    /// In the air, the motion of whatever within reach moves most like its carrier, the still world
    /// included. Carried by that, it meets that collider and its like as if they stood still.
    fn vehicle_motion(&mut self) -> Vec3 {
        let (own, rounding) = (self.state.drift * self.dt, self.pose_rounding());
        let motions = || self.moving.iter().map(|it| it.displacement).chain([Vec3::ZERO]);
        let unlikeness = |motion: &Vec3| motion.distance_squared(own);
        // Chosen before like motions are merged: far from the origin, a slow one is like standing still.
        let likest = motions().min_by(|a, b| unlikeness(a).total_cmp(&unlikeness(b)));
        let likest = likest.unwrap_or_default();
        let mut candidates = ArrayVec::<Vec3, MAX_VEHICLES>::new();
        for motion in [likest].into_iter().chain(motions()) {
            if !candidates.iter().any(|it| it.abs_diff_eq(motion, rounding)) {
                keep_lowest(&mut candidates, motion, unlikeness);
            }
        }
        if likest.abs_diff_eq(own, rounding) {
            self.state.drift = self.velocity_over_step(likest);
        }
        candidates.into_iter().find(|&motion| self.is_in_reach(motion)).unwrap_or(likest)
    }

    /// Whether a solid that has moved by `motion` is near enough to be met in this step.
    fn is_in_reach(&mut self, motion: Vec3) -> bool {
        let relative = (self.state.velocity + self.state.drift) * self.dt - motion;
        let reach = self.grown(relative.length() + self.config.radius).moved(motion);
        let (moving, seen, source) = (&*self.moving, &self.state.seen, self.scene.source);
        let (rounding, mut is_found) = (self.pose_rounding(), false);
        self.scene.contacts(&reach, Filter::default().with_characters(false), &mut |surface, _| {
            let is_old = |moved: ColliderMove| moved.from == moved.to || seen.contains(&moved);
            is_found |= match moving.iter().find(|it| it.collider == surface.collider) {
                Some(moved) => moved.displacement.abs_diff_eq(motion, rounding),
                None => {
                    motion == Vec3::ZERO && source.last_move(surface.collider).is_none_or(is_old)
                }
            };
        });
        is_found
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
