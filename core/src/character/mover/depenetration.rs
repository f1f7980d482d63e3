//! Depenetration, and the crush that follows when there is no way out.
//!
//! Each round frees the deepest contact without going deeper into any other. Every piece is convex
//! and lies behind its contact's plane, so a push that respects the planes crosses nothing.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::Mover;
use super::planes::{MAX_NEAREST, Nearest, Plane, nearest_allowed};
use super::scene::Surface;
use super::tolerances::*;
use crate::character::report::CharacterEvent;
use crate::collision::{ColliderId, Filter};
use crate::math;

/// How far apart the places are at which a buried character is tried, and how many there are.
const LIFT_RADII: f32 = 0.5;
const MAX_LIFTS: f32 = 32.0;

/// One round pushes this many depths further than the overlap at most, and a radius at most.
const EXTRA_REACH_DEPTHS: f32 = 3.0;

impl Mover<'_> {
    #[inline(always)]
    pub(super) fn depenetrate(&mut self) {
        self.rise_to_floor();
        if self.state.crusher.is_some() && self.stay_crushed() {
            return;
        }
        if self.scene.may_overlap(&self.grown(-TOO_DEEP_SKINS * self.skin)) {
            self.leave_overlap();
        }
    }

    #[inline(never)]
    fn leave_overlap(&mut self) {
        let (start, depth) = (self.feet, self.deepest_overlap());
        if depth == 0.0 {
            return;
        }
        let is_out = self.push_out();
        let is_flung = self.feet.distance(start) > self.longest_push(depth) + self.lookahead();
        if is_flung {
            self.shift(start - self.feet);
        }
        if is_flung && depth > CRUSHING_SKINS * self.skin || !is_out {
            self.find_crusher();
        }
    }

    /// The furthest that it is moved to mend an overlap of `depth`. Walls that close like scissors
    /// would fling it any distance, so they crush it instead.
    pub(super) fn longest_push(&self, depth: f32) -> f32 {
        let gentle = math::min(LONGEST_PUSH_DEPTHS * depth, GENTLE_PUSH_RADII * self.config.radius);
        math::max(gentle, CORNER_PUSH_DEPTHS * depth)
    }

    /// A character that was put deep in a floor of many pieces can find each one's nearest way out
    /// blocked by the next. It then takes the first free place above.
    pub(super) fn depenetrate_after_placing(&mut self) {
        self.rise_to_floor();
        self.state.crusher = None;
        let (start, spacing) = (self.feet, LIFT_RADII * self.config.radius);
        let tries = math::min(self.config.height / spacing, MAX_LIFTS) as u32;
        // If it has to move, its old ground no longer holds it.
        let support = self.state.support.take();
        for lift in 0..=tries {
            self.feet = start + Vec3::Y * (lift as f32 * spacing);
            if self.push_out() {
                self.state.support = support.filter(|_| self.feet == start);
                return;
            }
        }
        (self.feet, self.state.support) = (start, support);
    }

    pub(super) fn crush(&mut self, crusher: ColliderId) {
        self.state.crusher = Some(crusher);
        self.report.event_once(CharacterEvent::Crushed);
    }

    /// Blames the deepest overlap that is not its own ground.
    fn find_crusher(&mut self) {
        let ground = self.state.support.map(|support| support.platform.collider);
        let near = self.contacts_within(-TOO_DEEP_SKINS * self.skin).0;
        let crusher = near.iter().find(|it| Some(it.collider) != ground).or(near.first());
        if let Some(crusher) = crusher {
            self.crush(crusher.collider);
        }
    }

    /// What crushes a character passes through it, so the nearest way out soon lies beyond. It is
    /// therefore eased out, and never upward. Returns whether it is still crushed.
    fn stay_crushed(&mut self) -> bool {
        let depth = self.deepest_overlap();
        if depth <= CRUSHING_SKINS * self.skin {
            self.state.crusher = None;
            return false;
        }
        if let Some(push) = self.way_out(depth).filter(|push| push.y <= SLOPE_NORMAL * depth) {
            let furthest = ESCAPE_SPEED_RADII * self.config.radius * self.dt;
            self.shift(push.with_y(math::min(push.y, 0.0)).clamp_length_max(furthest));
        }
        self.report.event_once(CharacterEvent::Crushed);
        true
    }

    #[inline]
    fn rise_to_floor(&mut self) {
        let is_above_feet = |&floor: &f32| self.feet.y < floor - RESTING_SKINS * self.skin;
        if let Some(floor) = self.scene.floor.filter(is_above_feet) {
            self.shift(Vec3::Y * (floor - self.feet.y));
        }
    }

    /// Returns whether it got out, or nearly.
    fn push_out(&mut self) -> bool {
        for _ in 0..MAX_ROUNDS {
            let depth = self.deepest_overlap();
            match (depth > 0.0).then(|| self.way_out(depth)).flatten() {
                Some(push) => self.shift(push),
                None => return depth <= CRUSHING_SKINS * self.skin,
            }
        }
        self.deepest_overlap() <= CRUSHING_SKINS * self.skin
    }

    /// The shortest push that frees an overlap of `depth` and deepens no other.
    fn way_out(&mut self, depth: f32) -> Option<Vec3> {
        let (radius, skin) = (self.config.radius, self.skin);
        let reach = depth + math::min(EXTRA_REACH_DEPTHS * depth, radius);
        let near = self.contacts_within(reach).0;
        let (&deepest, others) = near.split_first()?;
        // Where the axis itself has crossed a surface, its neighbours' normals mean nothing.
        let is_neighbour = |other: &Surface| {
            deepest.touch.distance <= -radius
                && other.collider == deepest.collider
                && other.touch.distance < -CRUSHING_SKINS * skin
        };
        let needed = |distance: f32| -distance - RESTING_SKINS * skin;
        let others = others.iter().filter(|it| !is_neighbour(it)).map(|it| it.touch);
        let mut planes = ArrayVec::<Plane, { MAX_NEAREST + 1 }>::new();
        planes.push(Plane { normal: deepest.touch.normal, least: needed(deepest.touch.distance) });
        planes.extend(
            (others.chain(self.scene.floor_under(&self.grown(0.0))))
                .map(|it| Plane { normal: it.normal, least: math::min(needed(it.distance), 0.0) }),
        );

        self.note_contact(&deepest);
        let push = nearest_allowed(Vec3::ZERO, &planes)?;
        (push.length() <= LONGEST_PUSH_DEPTHS * depth).then(|| push.clamp_length_max(reach))
    }

    /// 0 unless something is too deep.
    fn deepest_overlap(&mut self) -> f32 {
        let mut deepest = 0.0;
        self.each_contact_within(-TOO_DEEP_SKINS * self.skin, |surface| {
            deepest = math::max(-surface.touch.distance, deepest);
        });
        deepest
    }

    fn contacts_within(&mut self, margin: f32) -> Nearest {
        let mut near = Nearest::default();
        self.each_contact_within(margin, |surface| near.add(surface));
        near
    }

    /// Contacts with a gap of at most `margin`. Characters with bodies part from each other gently
    /// instead.
    fn each_contact_within(&mut self, margin: f32, mut visit: impl FnMut(Surface)) {
        let wanted = Filter::default().with_characters(self.scene.body.is_none());
        self.scene.contacts(&self.grown(margin), wanted, &mut |mut surface, _| {
            surface.touch.distance += margin;
            visit(surface);
        });
    }

    /// Moves the capsule with no test, and its ground reference with it.
    pub(super) fn shift(&mut self, offset: Vec3) {
        self.feet += offset;
        self.shift_support(offset);
    }

    pub(super) fn shift_support(&mut self, offset: Vec3) {
        if let Some(support) = &mut self.state.support {
            (support.point, support.reference) =
                (support.point + offset, support.reference + offset);
        }
    }
}
