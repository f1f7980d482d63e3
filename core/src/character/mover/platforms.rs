//! Being carried and pushed by colliders that have moved since the last step.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::Mover;
use super::moving::Moving;
use super::planes::{Plane, PlaneSet, nearest_allowed};
use super::scene::Surface;
use super::tolerances::*;
use crate::character::state::MovementMode;
use crate::collision::{Cast, ColliderId, ColliderKind, Upright, checked_pose};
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
        self.ride(carry);
        if let Some(platform) = self.platform {
            self.yield_to(platform, carry, &start);
        }
        for index in 0..self.moving.len() {
            if let Moving { collider, kind: ColliderKind::Solid, displacement } = self.moving[index]
            {
                self.yield_to(collider, displacement, &start);
            }
        }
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

    /// Slides by `carry` along what stands still. What moves is met afterwards, as a pusher.
    fn ride(&mut self, carry: Vec3) {
        if carry == Vec3::ZERO {
            return;
        }
        self.scene.ignore(self.moving.iter().map(|it| it.collider).chain(self.platform));
        // Fellow riders have been carried too, and keep their places.
        self.scene.meets_characters = false;
        let before = self.feet;
        let (_, last) = self.slide(carry);
        self.scene.meets_characters = true;
        self.scene.ignore([]);
        // A lift that meets a ceiling crushes its rider, and does not pass through it.
        if self.is_grounded() && carry.y > 0.0 {
            self.feet.y = math::max(self.feet.y, before.y + carry.y);
        }
        self.shift_support(self.feet - before);
        if let Some(surface) = last {
            self.take_push(&surface, self.feet - before - carry);
        }
    }

    /// Sweeps the capsule along its motion relative to a collider, so that no speed passes through.
    fn yield_to(&mut self, collider: ColliderId, displacement: Vec3, start: &Upright) {
        let from = start.moved(displacement);
        let relative = self.core().base - from.base;
        let reach = relative.length();
        if reach < SLIGHT_SKINS * self.skin || Some(collider) == self.state.crusher {
            return;
        }
        let cast = Cast { body: from, direction: relative / reach, reach };
        let Some(touch) = self.scene.sweep_one(collider, ColliderKind::Solid, &cast) else {
            return;
        };
        let depth = (reach - touch.distance) * -touch.normal.dot(cast.direction) + self.skin;

        let before = self.feet;
        self.scene.ignore([collider]);
        let mut left = self.push(touch.normal, depth);
        self.scene.ignore([]);
        let is_floor = self.is_walkable(touch.normal);
        if is_floor && relative.y < 0.0 {
            // A floor that rises takes it through a ceiling, as a lift does its rider.
            let lift = math::min(left / touch.normal.y, -relative.y);
            (self.feet.y, left) = (self.feet.y + lift, left - lift * touch.normal.y);
        }
        let pushed = self.feet - before;
        self.shift_support(if is_floor { pushed } else { pushed.with_y(0.0) });
        // Any deeper, and depenetration would find its nearest way out on the far side.
        if left > self.config.radius {
            self.crush(collider);
        }
        let mut surface = Surface { touch, collider };
        surface.touch.point = self.core().nearest_on_surface(touch.normal, self.skin);
        self.take_push(&surface, pushed);
    }

    /// Moves `depth` along `normal`, by the shortest way that the surfaces around it allow.
    /// Returns the depth that is left.
    fn push(&mut self, normal: Vec3, mut depth: f32) -> f32 {
        let mut planes = ArrayVec::<Plane, { MAX_TURNS + 1 }>::new();
        planes.push(Plane { normal, least: depth });
        for _ in 0..MAX_TURNS {
            let longest = math::min(LONGEST_PUSH_DEPTHS * depth, 2.0 * depth + self.config.radius);
            let motion = nearest_allowed(Vec3::ZERO, &planes);
            let Some(motion) = motion.filter(|it| it.length() <= longest) else { break };
            let Err(blocked) = self.advance(motion) else { return 0.0 };
            self.note_contact(&blocked.by);
            depth *= 1.0 - blocked.fraction;
            planes[0].least = depth;
            if blocked.moved_on {
                planes.truncate(1);
            }
            planes.push(Plane { normal: blocked.by.touch.normal, least: 0.0 });
        }
        depth
    }

    /// In the air, a surface that has pushed it by `pushed` also changes its velocity.
    fn take_push(&mut self, surface: &Surface, pushed: Vec3) {
        let (normal, velocity) = (surface.touch.normal, self.note_contact(surface));
        if self.is_grounded() {
            return;
        }
        self.head_start += pushed;
        let mut planes = PlaneSet::default();
        planes.add(normal, velocity);
        if self.state.mode != MovementMode::Walk {
            self.deflect_velocity(&planes);
        } else if self.is_walkable(normal) {
            if self.is_coming_down(velocity, Vec3::ZERO) {
                let support = self.stand_on(surface, None);
                self.land(support, 0.0);
            }
        } else if !self.is_walkable(-normal) {
            self.turn_velocity(&planes);
        } else if self.state.velocity.y + self.state.drift.y > velocity.y {
            self.bump_head(velocity.y);
        }
    }
}
