//! Keeping clear of other characters, who move at the same time.
//!
//! Each sees the others where they were, and takes only its share of the gap between them: half,
//! unless one is pushing the other. So two cannot step into the same place, and the order in
//! which they step does not matter.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::planes::{MAX_NEAREST, Nearest, Plane, nearest_allowed};
use super::scene::Surface;
use super::tolerances::*;
use super::{Mover, horizontal};
use crate::collision::{Body, ColliderId, ColliderKind, Filter, Press};
use crate::math::{self, Pose};

/// How far it may go toward each neighbour in a step.
pub(super) type Shares = ArrayVec<Plane, MAX_NEAREST>;

impl Mover<'_> {
    /// Whether it has a body, and there may be others.
    #[inline]
    pub(super) fn is_in_crowd(&self) -> bool {
        self.scene.body.is_some()
            && self.scene.world.is_none_or(|world| world.has(ColliderKind::Character))
    }

    /// The nearest motion to `motion` that gives way to a push, and leaves every other character
    /// its share.
    #[inline]
    pub(super) fn share_gaps(&mut self, motion: Vec3) -> Vec3 {
        if self.is_in_crowd() {
            self.keep_to_own_share(motion.x, motion.y, motion.z)
        } else {
            motion
        }
    }

    #[inline(never)]
    fn keep_to_own_share(&mut self, x: f32, y: f32, z: f32) -> Vec3 {
        let moved = horizontal(self.feet - self.own_start);
        let motion = self.with_shoves(Vec3::new(x, y, z), moved);
        // Gaps are measured from where the step began, however many moves it has.
        let feet = self.feet;
        self.feet = self.own_start.with_y(feet.y);
        let near = self.neighbours(2.0 * (motion.length() + moved.length()) + self.skin);
        self.feet = feet;
        if near.0.is_empty() {
            return motion;
        }

        self.shares.clear();
        let mut touching = ArrayVec::<Plane, MAX_NEAREST>::new();
        let mut coincident = ArrayVec::<ColliderId, MAX_NEAREST>::new();
        for other in &near.0 {
            if self.is_coincident(other) {
                coincident.push(other.collider);
                continue;
            }
            let (gap, contest) = (other.touch.distance, self.contest(other));
            let share = contest.map_or(0.5 * gap, |it| it.own_share(gap, self.skin));
            let plane = Plane::scaled(horizontal(other.touch.normal), -math::max(share, 0.0));
            self.shares.push(plane);
            if gap < self.skin || contest.is_some() {
                self.note_contact(other);
            }
            // A pusher keeps its velocity, which is what it pushes with.
            if gap < self.skin && !self.may_push(other) {
                touching.push(Plane { least: 0.0, ..plane });
            }
            self.shoves.is_jostled |= contest.is_some_and(|it| it.is_own_push);
        }
        if !coincident.is_empty() {
            // Their normals are arbitrary, and would block half of all ways out.
            self.scene.ignore(coincident);
        }
        let velocity = nearest_allowed(horizontal(self.state.velocity), &touching);
        self.state.velocity = velocity.unwrap_or(Vec3::ZERO).with_y(self.state.velocity.y);
        let allowed = nearest_allowed(moved + motion, self.shares);
        allowed.map_or(Vec3::Y * motion.y, |allowed| allowed - moved)
    }

    /// A wall can turn a move into a neighbour's share of their gap. This takes that much back.
    #[inline(never)]
    pub(super) fn give_back_excess(&mut self) {
        let moved = horizontal(self.feet - self.own_start);
        let kept = self.shares.iter().fold(1.0, |kept, plane| {
            let taken = plane.normal.dot(moved);
            if taken < plane.least - self.skin {
                math::min(kept, plane.least / taken)
            } else {
                kept
            }
        });
        if kept < 1.0 {
            self.nudge(moved * (kept - 1.0));
        }
    }

    /// A move that is not the mode's, and so leaves the velocity as it is.
    pub(super) fn nudge(&mut self, motion: Vec3) {
        let velocity = self.state.velocity;
        if self.is_grounded() {
            self.take_strides(motion);
        } else {
            self.slide(motion);
        }
        self.state.velocity = velocity;
    }

    /// The characters beside it with a gap of at most `margin`. One that is above or below is a
    /// ceiling or the ground instead.
    pub(super) fn neighbours(&mut self, margin: f32) -> Nearest {
        let (mut near, wanted) = (Nearest::default(), Filter::default().with_solids(false));
        self.scene.contacts(&self.grown(margin), wanted, &mut |mut other, _| {
            other.touch.distance += margin;
            if other.touch.normal.y.abs() < STACKED_NORMAL {
                near.add(other);
            }
        });
        near
    }

    /// What a neighbour has published, with its press in this character's axes. A body that a host
    /// keeps is taken for an equal that does not push.
    pub(super) fn rival(&self, other: &Surface) -> Rival {
        let Some(&Body { mass, is_immovable, press, .. }) =
            self.scene.source.bodies().and_then(|world| world.body(other.collider))
        else {
            return Rival { mass: self.config.mass, is_immovable: false, press: Press::default() };
        };
        Rival { mass, is_immovable, press: press.turned(|it| self.scene.space.turn.undo(it)) }
    }

    /// Whether another stands in the very same place, so that no way out is nearer than the rest.
    pub(super) fn is_coincident(&self, other: &Surface) -> bool {
        let is_on_axis = |pose: Pose| {
            horizontal(self.scene.space.point_from_world(pose.position) - self.feet).length()
                < SLIGHT_SKINS * self.skin
        };
        other.touch.distance < -self.config.radius
            && self.scene.source.collider_pose(other.collider).is_some_and(is_on_axis)
    }
}

/// One side of a meeting between two characters.
pub(super) struct Rival {
    pub(super) mass: f32,
    pub(super) is_immovable: bool,
    pub(super) press: Press,
}
