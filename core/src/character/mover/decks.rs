//! One-way decks, which hold a character that comes down onto them and block nothing else.
//!
//! Only the sphere at the foot of the capsule is tested against a deck. So the body can be in
//! another deck meanwhile, even one of the same mesh, and no state says which it is passing.

use glam::Vec3;

use super::Mover;
use super::scene::{Scene, Surface};
use super::tolerances::*;
use crate::collision::{Cast, ColliderId, ColliderKind, Filter, Touch, Upright};
use crate::math;

impl Mover<'_> {
    /// Starts to fall through the one-way deck that it stands on. Returns false if it is on none.
    pub fn drop_through(&mut self) -> bool {
        if !self.state.support.is_some_and(|support| support.material.one_way) {
            return false;
        }
        let start = self.feet;
        self.scene.meets_decks = false;
        let has_dropped =
            self.advance(Vec3::NEG_Y * (DECK_DROP_RADII * self.config.radius)).is_ok();
        self.scene.meets_decks = true;
        if has_dropped {
            self.leave_ground();
            self.state.jump.coyote_left = 0.0;
        } else {
            self.feet = start;
        }
        has_dropped
    }
}

impl Scene<'_> {
    #[inline]
    pub(super) fn is_deck(&mut self, collider: ColliderId) -> bool {
        self.material(collider).one_way
    }

    /// Given the first collider that `cast` meets, the first that stops it. A cast with no radius
    /// is a ray.
    #[inline]
    pub(super) fn past_decks(
        &mut self,
        found: Option<Surface>,
        cast: &Cast,
        wanted: Filter,
    ) -> Option<Surface> {
        match found {
            Some(surface) if self.may_have_materials() && self.is_deck(surface.collider) => {
                self.search_past_decks(surface, cast, wanted)
            }
            _ => found,
        }
    }

    fn search_past_decks(
        &mut self,
        first: Surface,
        cast: &Cast,
        wanted: Filter,
    ) -> Option<Surface> {
        let (kept, is_ray) = (self.ignored.len(), cast.body.radius == 0.0);
        // To the fast path a box is hollow, and a ray that starts in a deck would find its bottom.
        let mut found = if is_ray { self.cast_kinds(cast, wanted) } else { Some(first) };
        let mut nearest = None::<Surface>;
        while let Some(Surface { touch, collider }) = found {
            let is_deck = self.is_deck(collider);
            let stop = match (is_deck, is_ray) {
                (false, _) => Some(touch),
                (true, true) => {
                    Some(touch).filter(|_| cast.direction.y < 0.0 && touch.normal.y > 0.0)
                }
                (true, false) => self.deck_top(collider, cast),
            };
            if let Some(touch) = stop
                && nearest.is_none_or(|it| touch.distance < it.touch.distance)
            {
                nearest = Some(Surface { touch, collider });
            }
            let goes_on = is_deck && self.ignored.try_push(collider).is_ok();
            found = goes_on.then(|| self.cast_kinds(cast, wanted)).flatten();
        }
        self.ignored.truncate(kept);
        nearest
    }

    /// Where the foot of a moving capsule comes onto a deck's walkable top from outside it.
    pub(super) fn deck_top(&mut self, deck: ColliderId, cast: &Cast) -> Option<Touch> {
        let back = DECK_HOLD_RADII * cast.body.radius;
        let foot = Upright { length: 0.0, ..cast.body.moved(cast.direction * -back) };
        let cast = Cast { body: foot, direction: cast.direction, reach: cast.reach + back };
        let touch = self.sweep_one(deck, ColliderKind::Solid, &cast)?;
        let holds = self.meets_decks && touch.distance > 0.0 && touch.normal.y >= self.min_normal_y;
        holds.then(|| Touch { distance: math::max(touch.distance - back, 0.0), ..touch })
    }
}
