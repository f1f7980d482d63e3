//! Being carried and pushed by colliders that have moved since the last step.

use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};

use super::planes::keep_lowest;
use super::scene::{MAX_MOVERS, Surface};
use super::{Step, level};
use crate::character::{CharacterEvent, MovementMode, PlatformVelocity};
use crate::collision::{Cast, Entry, Upright};
use crate::error::Error;
use crate::math::{self, Pose, quat};

/// In radii a second. A host's platform that goes faster has been teleported, or is nonsense.
const FASTEST: f32 = 1e5;

impl<'a> Step<'a> {
    #[inline]
    pub(super) fn follow_moving_colliders(&mut self, dt: f32) {
        let start = self.core();
        let carry = self.platform_motion(dt);
        let has_moved =
            self.scene.world.is_some_and(|world| Some(world.move_count()) != self.state.moves_seen);
        if has_moved || carry != Vec3::ZERO {
            self.ride_and_yield(&start, carry, dt);
        }
    }

    fn ride_and_yield(&mut self, start: &Upright, carry: Vec3, dt: f32) {
        let movers = self.movers(start, carry);
        if carry != Vec3::ZERO {
            // Movers are already at the end of their motion, so they are met afterwards, as pushers.
            let platform = self.state.support.map(|support| support.collider);
            self.scene.ignore(movers.iter().map(|mover| mover.id).chain(platform));
            let before = self.feet;
            // So are fellow riders, and they keep their places.
            self.scene.meets_characters = false;
            self.slide(carry);
            self.scene.meets_characters = true;
            // A lift that meets a ceiling crushes its rider, and does not pass through it.
            let lost = carry.y - (self.feet.y - before.y);
            if carry.y > 0.0 && lost > 0.0 {
                self.feet.y += lost;
            }
            self.shift_support(self.feet - before);
        }
        for mover in movers {
            self.yield_to(mover, start, dt);
        }
        self.scene.ignore([]);
    }

    /// How far the platform underfoot has taken the capsule. Notes its velocity and its turn.
    #[inline]
    fn platform_motion(&mut self, dt: f32) -> Vec3 {
        let Some(mut support) = self.state.support else { return Vec3::ZERO };
        let mut carry = Vec3::ZERO;
        let now = self.scene.source.collider_pose(support.collider);
        if let Some(before) = support.pose.filter(|&before| Some(before) != now) {
            let moves_seen = self.state.moves_seen;
            let is_new = |number: u64| Some(number) > moves_seen;
            let moved_smoothly = |Entry { last_move, .. }: &Entry| {
                is_new(last_move.number)
                    && (last_move.from == before || !is_new(last_move.teleport))
            };
            let Some(now) = now.and_then(|now| self.checked_pose(now)) else {
                self.state.leave_ground(self.config.platform_velocity);
                return Vec3::ZERO;
            };
            let is_teleported = match self.scene.world {
                Some(world) => !world.entry(support.collider).is_ok_and(moved_smoothly),
                None => now.position.distance(before.position) > FASTEST * self.config.radius * dt,
            };
            if !is_teleported {
                carry = self.carried(self.core().base, before, now);
                let turn = quat::mul(now.rotation, quat::inverse(before.rotation));
                let about_up = self.scene.space.turn.undo(turn.xyz()).y;
                self.report.platform_turn = math::wrap_angle(2.0 * math::atan2(about_up, turn.w));
            }
            support.pose = Some(now);
        }
        support.velocity = (carry / dt)
            .clamp(Vec3::splat(-math::MAX_COORDINATE), Vec3::splat(math::MAX_COORDINATE));
        self.state.support = Some(support);
        self.absorb_drift(support.velocity);
        carry
    }

    /// After a landing, what the new ground does not match of the old one's velocity coasts away.
    #[inline]
    fn absorb_drift(&mut self, ground_velocity: Vec3) {
        if self.state.drift != Vec2::ZERO
            && self.config.platform_velocity != PlatformVelocity::Discard
        {
            let (drift, relative) = (self.drift(), self.drift() - level(ground_velocity));
            self.state.velocity +=
                if relative.length_squared() < drift.length_squared() { relative } else { drift };
        }
        self.state.drift = Vec2::ZERO;
    }

    /// How far `point` moves if it is fixed to a collider that goes from one pose to another.
    fn carried(&self, point: Vec3, from: Pose, to: Pose) -> Vec3 {
        let space = &self.scene.space;
        let mut motion = to.position - from.position;
        if to.rotation != from.rotation {
            let arm = (space.origin - from.position) + space.turn.apply(point);
            let turn = quat::normalize(quat::mul(to.rotation, quat::inverse(from.rotation)));
            motion += quat::rotate(turn, arm) - arm;
        }
        space.turn.undo(motion)
    }

    /// The nearby colliders of the built-in world that have moved, lowest id first.
    fn movers(&self, start: &Upright, carry: Vec3) -> ArrayVec<&'a Entry, MAX_MOVERS> {
        let mut movers = ArrayVec::<&Entry, MAX_MOVERS>::new();
        let Some(world) = self.scene.world else { return movers };
        let region = start
            .bounds()
            .union(start.moved(carry).bounds())
            .grown(Vec3::splat(self.config.radius));
        let region = self.scene.space.bounds_to_world(region);
        world.near(region, &self.scene.filter().with_characters(false), |entry| {
            if Some(entry.last_move.number) > self.state.moves_seen {
                keep_lowest(&mut movers, entry, |it| it.id);
            }
        });
        movers
    }

    /// Sweeps the capsule along its motion relative to `mover`, so that no speed passes through it.
    fn yield_to(&mut self, mover: &Entry, start: &Upright, dt: f32) {
        let now = self.core();
        let from = start.moved(self.carried(start.base, mover.last_move.from, mover.collider.pose));
        let relative = now.base - from.base;
        let reach = relative.length();
        if reach < 0.1 * self.skin {
            return;
        }
        let cast = Cast { body: from, direction: relative / reach, reach };
        let Some(touch) = mover.sweep_in(&self.scene.space, &cast, reach) else { return };
        let depth = (reach - touch.distance) * -touch.normal.dot(cast.direction) + self.skin;
        self.note_surface(&Surface { touch, collider: mover.id });

        let before = self.feet;
        self.scene.ignore([mover.id]);
        self.slide(touch.normal * depth);
        self.shift_support(level(self.feet - before));
        if depth - (self.feet - before).dot(touch.normal) > self.config.radius {
            self.report.event_once(CharacterEvent::Crushed);
        }
        if self.state.support.is_none() && self.state.mode == MovementMode::Walk {
            let own = (self.state.velocity + self.drift()).dot(touch.normal) * dt;
            self.head_start += touch.normal
                * math::clamp(own, 0.0, math::max((self.feet - before).dot(touch.normal), 0.0));
        }
        if self.is_walkable(touch.normal) {
            if self.state.velocity.y * dt < from.base.y - start.base.y {
                // It has caught up with a jump from below, and now takes the weight.
                self.state.velocity.y = math::min(self.state.velocity.y, 0.0);
            }
            self.shift_support(Vec3::Y * (self.feet.y - before.y));
        }
    }

    pub(super) fn checked_pose(&mut self, pose: Pose) -> Option<Pose> {
        self.scene
            .checked(pose.checked().map_err(|_| Error::BadCollision { what: "an impossible pose" }))
    }
}
