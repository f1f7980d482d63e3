//! Getting out of things.
//!
//! Each round frees the deepest contact without going deeper into any other. Every piece is convex
//! and lies behind its contact's plane, so a push that respects the planes crosses nothing. When
//! there is no such push the character stays where it is, crushed.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::Step;
use super::planes::{Limit, MAX_NEAREST, Nearest, nearest_allowed};
use crate::character::CharacterEvent;
use crate::collision::{ColliderId, Filter};
use crate::math;

const MAX_ROUNDS: usize = 8;

/// Depths, in skins: where a push starts, where it leaves a contact, and where a squeeze crushes.
const TOO_DEEP: f32 = 0.95;
const RESTING: f32 = 0.5;
const CRUSHING: f32 = 2.0;

/// A push this many times longer than the overlap would fling the character out of a narrow wedge.
const LONGEST_PUSH: f32 = 8.0;

impl Step<'_> {
    #[inline]
    pub(super) fn leave_overlap(&mut self) {
        self.rise_to_floor();
        if self.scene.may_overlap(&self.grown(-TOO_DEEP * self.skin))
            && self.push_out() > CRUSHING * self.skin
        {
            self.report.event_once(CharacterEvent::Crushed);
        }
    }

    /// A character that was put deep in a floor of many pieces can find each one's nearest way out
    /// blocked by the next. It then takes the first free place above.
    pub(super) fn free_after_placing(&mut self) {
        self.rise_to_floor();
        let (start, half_radius) = (self.feet, 0.5 * self.config.radius);
        let tries = math::min(self.config.height / half_radius, 32.0) as u32;
        // Ground that it is moved off no longer holds it.
        let support = self.state.support.take();
        for lift in 0..=tries {
            self.feet = start + Vec3::Y * (lift as f32 * half_radius);
            if self.push_out() <= CRUSHING * self.skin {
                self.state.support = support.filter(|_| self.feet == start);
                return;
            }
        }
        (self.feet, self.state.support) = (start, support);
    }

    #[inline]
    fn rise_to_floor(&mut self) {
        if let Some(floor) =
            self.scene.floor.filter(|&floor| self.feet.y < floor - RESTING * self.skin)
        {
            self.shift(Vec3::Y * (floor - self.feet.y));
        }
    }

    /// Returns the depth of the overlap that is left.
    fn push_out(&mut self) -> f32 {
        for _ in 0..MAX_ROUNDS {
            let depth = self.deepest_overlap();
            if depth == 0.0 {
                return 0.0;
            }
            let reach = depth + math::min(3.0 * depth, self.config.radius);
            let near = self.contacts_within(reach);
            let Some(&deepest) = near.0.first() else { return depth };
            // Where the axis itself has crossed a surface, its neighbours' normals mean nothing.
            let is_crossed = |distance: f32| distance <= -self.config.radius;
            let is_neighbour = |collider: ColliderId, distance: f32| {
                is_crossed(deepest.touch.distance)
                    && collider == deepest.collider
                    && distance < -CRUSHING * self.skin
            };
            let needed = |distance: f32| -distance - RESTING * self.skin;
            let others =
                near.0[1..].iter().filter(|it| !is_neighbour(it.collider, it.touch.distance));
            let floor = self.scene.floor_under(&self.grown(0.0));
            let mut limits = ArrayVec::<Limit, { MAX_NEAREST + 1 }>::new();
            limits.push(Limit {
                normal: deepest.touch.normal,
                least: needed(deepest.touch.distance),
            });
            limits.extend(
                others.map(|it| it.touch).chain(floor).map(|it| Limit {
                    normal: it.normal,
                    least: math::min(needed(it.distance), 0.0),
                }),
            );

            self.note_surface(&deepest);
            match nearest_allowed(Vec3::ZERO, &limits) {
                Some(push) if push.length() <= LONGEST_PUSH * depth => {
                    self.shift(push.clamp_length_max(reach))
                }
                _ => return depth,
            }
        }
        self.deepest_overlap()
    }

    /// 0 unless something is too deep.
    fn deepest_overlap(&mut self) -> f32 {
        self.contacts_within(-TOO_DEEP * self.skin).0.first().map_or(0.0, |it| -it.touch.distance)
    }

    /// Contacts with a gap of at most `margin`. Characters with bodies part from each other gently
    /// instead.
    fn contacts_within(&mut self, margin: f32) -> Nearest {
        let mut near = Nearest::default();
        let wanted = Filter::default().with_characters(self.scene.body.is_none());
        self.scene.contacts(&self.grown(margin), wanted, &mut |mut surface, _| {
            surface.touch.distance += margin;
            near.add(surface);
        });
        near
    }

    /// Moves the capsule with no test, and the level that it measures ledges from.
    pub(super) fn shift(&mut self, offset: Vec3) {
        self.feet += offset;
        self.shift_support(offset);
    }

    pub(super) fn shift_support(&mut self, offset: Vec3) {
        if let Some(support) = &mut self.state.support {
            (support.point, support.level) = (support.point + offset, support.level + offset);
        }
    }
}
