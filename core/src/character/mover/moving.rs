//! Which colliders have moved since the last step, and how fast their surfaces go.
//!
//! A world knows each collider's latest move, but has no ticks to tell when it was made. So a
//! character ends each step by remembering the moves around it, and next time any other is new.
//! That memory names no counter of the world's, so it means the same in any equal world.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::Mover;
use super::planes::keep_lowest;
use super::tolerances::*;
use crate::character::state::{MAX_SEEN_MOVES, SeenMoves};
use crate::collision::{Aabb, ColliderId, ColliderKind, ColliderMove, Upright};
use crate::math::{self, Pose, quat};

/// A collider that has moved since the last step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Moving {
    pub(super) collider: ColliderId,
    pub(super) kind: ColliderKind,
    /// How far it would have taken the capsule, had that been fixed to it.
    pub(super) displacement: Vec3,
}

impl Mover<'_> {
    /// Whether no collider's latest move was anywhere near the step. One quick search then does for both
    /// of its ends.
    #[inline]
    pub(super) fn is_calm(&mut self, carry: Vec3) -> bool {
        let Some(world) = self.scene.world.filter(|_| carry == Vec3::ZERO) else { return false };
        let margin = 2.0 * self.state.seen.reach + self.config.radius;
        let region = self.watched_region(margin);
        let is_calm = !world.has_moves_in(self.scene.space.bounds_to_world(region));
        self.calm = is_calm.then_some(region);
        is_calm
    }

    /// Lists the moves that are new. `carry` is how far its carrier would take it in this step.
    #[inline(never)]
    pub(super) fn find_moving(&mut self, carry: Vec3) {
        let mut found = ArrayVec::<(ColliderMove, bool), MAX_MOVING>::new();
        let (watched, seen) = (self.watched_region(self.state.seen.reach), &self.state.seen);
        self.scene.moves_near(watched, self.config.layers, &mut |moved| {
            if !seen.contains(&moved) {
                keep_lowest(&mut found, (moved, seen.covers(moved.collider)), |it| it.0.collider);
            }
        });
        // Along a long move, it also meets colliders that it has not been watching.
        let path = Aabb::between(carry.min(Vec3::ZERO), carry.max(Vec3::ZERO));
        let path = path.union(Aabb::between(carry, carry + self.state.velocity * self.dt));
        let reach = path.low().abs().max(path.high().abs()).max_element();
        if carry != Vec3::ZERO && reach > seen.reach + (WATCHED_RADII - 1.0) * self.config.radius {
            let region = watched.plus(path);
            self.scene.moves_near(region, self.config.layers, &mut |moved| {
                if !seen.contains(&moved) && found.iter().all(|it| it.0.collider != moved.collider)
                {
                    keep_lowest(&mut found, (moved, false), |it| it.0.collider);
                }
            });
        }

        for &(ColliderMove { collider, kind, from, to, .. }, is_known_new) in &found {
            let displacement = self.displacement(from, to);
            if Some(collider) != self.platform && (is_known_new || is_like(displacement, carry)) {
                self.moving.push(Moving { collider, kind, displacement });
            }
        }
    }

    /// Takes each displacement that differs from `carry` only by rounding to be the same.
    pub(super) fn snap_moving_to(&mut self, carry: Vec3) {
        let rounding = self.pose_rounding();
        for moving in self.moving.iter_mut() {
            if moving.displacement.abs_diff_eq(carry, rounding) {
                moving.displacement = carry;
            }
        }
    }

    /// The rounding error of the difference between two nearby poses.
    pub(super) fn pose_rounding(&self) -> f32 {
        // A collider's origin may be some way from the capsule that touches it.
        const ORIGIN_RADII: f32 = 100.0;
        ROUNDING * (self.state.feet.abs().max_element() + ORIGIN_RADII * self.config.radius)
    }

    /// Notes the moves around it, so that the next step knows them to be old.
    #[inline]
    pub(super) fn remember_moves(&mut self) {
        self.state.seen = SeenMoves::NONE;
        if self.scene.may_have_moves() {
            self.remember_moves_near();
        }
    }

    #[inline(never)]
    fn remember_moves_near(&mut self) {
        let speed = self.state.velocity.length() + self.state.carrier_velocity().length();
        let reach = math::min(WATCHED_STEPS * speed * self.dt, math::MAX_COORDINATE);
        self.state.seen.reach = reach;
        // Rounding and a change of layers must not bring an old move into view.
        let region = self.watched_region(reach + self.lookahead());
        if self.calm.is_some_and(|calm| calm.contains(&region)) {
            return;
        }
        let mut found = ArrayVec::<(ColliderId, u32), { MAX_SEEN_MOVES + 1 }>::new();
        self.scene.moves_near(region, u32::MAX, &mut |moved| {
            keep_lowest(&mut found, (moved.collider, SeenMoves::digest(&moved)), |it| it.0);
        });
        for (slot, &(_, digest)) in self.state.seen.digests.iter_mut().zip(&found) {
            *slot = digest;
        }
        if let Some(&(first_left_out, _)) = found.get(MAX_SEEN_MOVES) {
            self.state.seen.first_unwatched = Some(first_left_out);
        }
    }

    fn watched_region(&self, margin: f32) -> Aabb {
        let (radius, capsule) = (self.config.radius, self.grown(0.0));
        let standing = Upright { length: self.config.height - 2.0 * radius, ..capsule };
        standing.bounds().inflated(WATCHED_RADII * radius + margin)
    }

    /// The velocity through the world of a surface with this `normal`, with its belt.
    #[inline]
    pub(super) fn velocity_at(&mut self, collider: ColliderId, normal: Vec3) -> Vec3 {
        self.velocity_of(collider) + self.belt_of(collider).reject_from_normalized(normal)
    }

    /// A collider's belt, in the character's axes.
    #[inline]
    pub(super) fn belt_of(&mut self, collider: ColliderId) -> Vec3 {
        if self.scene.may_have_materials() { self.turned_belt(collider) } else { Vec3::ZERO }
    }

    fn turned_belt(&mut self, collider: ColliderId) -> Vec3 {
        let belt = self.scene.material(collider).belt;
        if belt == Vec3::ZERO {
            return belt;
        }
        let rotation = self.scene.pose(collider).unwrap_or_default().rotation;
        self.scene.space.turn.undo(quat::rotate(rotation, belt))
    }

    /// The velocity through the world of a collider, where the capsule is.
    #[inline]
    pub(super) fn velocity_of(&mut self, collider: ColliderId) -> Vec3 {
        if Some(collider) == self.platform {
            self.carried_velocity
        } else if self.dt > 0.0 && self.scene.may_have_moves() {
            self.velocity_of_other(collider)
        } else {
            Vec3::ZERO
        }
    }

    fn velocity_of_other(&mut self, collider: ColliderId) -> Vec3 {
        if let Some(moving) = self.moving.iter().find(|it| it.collider == collider) {
            return self.velocity_over_step(moving.displacement);
        }
        match self.scene.last_move(collider) {
            // Bodies are put in their places and not moved there, and their platform is its own.
            Some(moved) if moved.kind == ColliderKind::Character => self.carried_velocity,
            Some(moved) if moved.from != moved.to && !self.state.seen.contains(&moved) => {
                let velocity = self.velocity_over_step(self.displacement(moved.from, moved.to));
                if is_like(velocity, self.carrier_velocity()) { velocity } else { Vec3::ZERO }
            }
            _ => Vec3::ZERO,
        }
    }

    pub(super) fn velocity_over_step(&self, displacement: Vec3) -> Vec3 {
        let fastest = Vec3::splat(math::MAX_COORDINATE);
        (displacement / self.dt).clamp(-fastest, fastest)
    }

    /// How far the capsule moves if it is fixed to a collider that goes from one pose to another.
    pub(super) fn displacement(&self, from: Pose, to: Pose) -> Vec3 {
        let space = &self.scene.space;
        let mut motion = to.position - from.position;
        if to.rotation != from.rotation {
            let arm = (space.origin - from.position) + space.turn.apply(self.core().base);
            let turn = quat::normalize(quat::mul(to.rotation, quat::inverse(from.rotation)));
            motion += quat::rotate(turn, arm) - arm;
        }
        space.turn.undo(motion)
    }
}

/// Whether a move of unknown age is taken to be new. It is if that makes the collider more like
/// the character's carrier, and so part of the same vehicle.
fn is_like(motion: Vec3, carrier: Vec3) -> bool {
    motion.distance_squared(carrier) < carrier.length_squared()
}
