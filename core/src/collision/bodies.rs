//! What characters know of one another besides their capsules.
//!
//! A character publishes this when it updates its body. All of it follows from that character's
//! state and config, so a world's snapshot holds none of it.

use core::ops::ControlFlow;

use glam::Vec3;

use super::aabb::Aabb;
use super::world::{Entry, slot};
use super::{ColliderId, ColliderKind, Filter, World};
use crate::math::Pose;

/// With this many other bodies' AABBs around its very middle, a character is in a pile. Bodies
/// that only touch it give four at most.
const PILE_BODIES: usize = 6;

/// How a character presses on its neighbours. Each vector is a velocity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Press {
    /// How it tried to move, if it pushes.
    pub(crate) own: Vec3,
    /// How others pushed it, which it passes on.
    pub(crate) relayed: Vec3,
    /// The mass of all who move with `relayed`, its own included.
    pub(crate) relayed_mass: f32,
    /// How a solid pushed it, directly or through a queue. No mass resists that.
    pub(crate) forced: Vec3,
}

impl Press {
    pub(crate) fn turned(self, turn: impl Fn(Vec3) -> Vec3) -> Self {
        if self == Self::default() {
            return self;
        }
        let [own, relayed, forced] = [self.own, self.relayed, self.forced].map(turn);
        Self { own, relayed, forced, ..self }
    }

    /// Whether it can move a neighbour that it does not overlap.
    pub(crate) fn is_pushing(&self) -> bool {
        self.own != Vec3::ZERO || self.relayed != Vec3::ZERO
    }
}

/// What a character's steering decided. Both velocities are relative to its carrier.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Course {
    /// What it would take with nobody in its way.
    pub(crate) preferred: Vec3,
    pub(crate) chosen: Vec3,
}

impl Course {
    pub(crate) fn turned(self, turn: impl Fn(Vec3) -> Vec3) -> Self {
        Self { preferred: turn(self.preferred), chosen: turn(self.chosen) }
    }
}

/// A character as its neighbours see it, in the world's axes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub(crate) mass: f32,
    pub(crate) is_immovable: bool,
    pub(crate) press: Press,
    /// Its velocity through the world, and its carrier's part of that.
    pub(crate) velocity: Vec3,
    pub(crate) carrier_velocity: Vec3,
    pub(crate) course: Option<Course>,
    /// What it stands on or holds, and where that was.
    pub(crate) platform: Option<(ColliderId, Pose)>,
}

/// A body with its place and size.
pub(crate) struct Neighbour<'a> {
    pub(crate) id: ColliderId,
    pub(crate) center: Vec3,
    pub(crate) radius: f32,
    pub(crate) half_height: f32,
    pub(crate) body: Option<&'a Body>,
}

/// The body in each slot of a world.
#[derive(Clone, Debug, Default)]
pub(super) struct Bodies {
    slots: alloc::vec::Vec<Option<Body>>,
    /// Whether any has ever pushed, so that a crowd that never does pays nothing for it.
    has_pushers: bool,
}

impl Bodies {
    /// Makes an empty place for a new collider, so that publishing allocates nothing.
    pub(super) fn reset(&mut self, collider: ColliderId, kind: ColliderKind) {
        let slot = slot(collider) as usize;
        if kind == ColliderKind::Character && slot >= self.slots.len() {
            self.slots.resize(slot + 1, None);
        }
        if let Some(place) = self.slots.get_mut(slot) {
            *place = None;
        }
    }

    pub(super) fn publish(&mut self, collider: ColliderId, body: Body) {
        if let Some(place) = self.slots.get_mut(slot(collider) as usize) {
            self.has_pushers |= body.press.is_pushing();
            *place = Some(body);
        }
    }

    pub(super) fn of(&self, entry: &Entry) -> Option<&Body> {
        self.slots.get(slot(entry.id) as usize)?.as_ref()
    }
}

impl World {
    pub(crate) fn body(&self, collider: ColliderId) -> Option<&Body> {
        self.bodies.of(self.entry(collider).ok()?)
    }

    /// How far a platform has carried a body since its character last updated it.
    pub(crate) fn carry_of(&self, body: ColliderId) -> Option<Vec3> {
        let entry = self.entry(body).ok()?;
        Some(entry.collider.pose.position - entry.last_move.from.position)
    }

    /// False if no character has ever pushed.
    #[inline]
    pub(crate) fn has_pushers(&self) -> bool {
        self.bodies.has_pushers
    }

    /// Visits the bodies in `region` that `filter` sees.
    #[inline]
    pub(crate) fn bodies_in<'a>(
        &'a self,
        region: Aabb,
        filter: &Filter,
        mut visit: impl FnMut(Neighbour<'a>),
    ) {
        self.near(region, &filter.with_solids(false), |entry| {
            let size = entry.collider.shape.bounds().half_extents();
            let (center, body) = (entry.collider.pose.position, self.bodies.of(entry));
            visit(Neighbour { id: entry.id, center, radius: size.x, half_height: size.y, body });
        });
    }

    /// Whether the character with this `body` and middle is in a pile. The search stops as soon
    /// as it knows, however many there are. An immovable one counts only its like.
    pub(crate) fn is_piled(&self, body: ColliderId, center: Vec3, filter: &Filter) -> bool {
        let (point, mut count) = (Aabb { low: center, high: center }, 0);
        let is_immovable = |body: Option<&Body>| body.is_some_and(|it| it.is_immovable);
        let counts = |entry: &Entry| {
            entry.is_body()
                && (!is_immovable(self.body(body)) || is_immovable(self.bodies.of(entry)))
        };
        let mut tally = |slot: u32| {
            let is_around = self.bounds[slot as usize].overlaps(&point)
                && self.seen(slot, filter).is_some_and(counts);
            count += usize::from(is_around);
            if count < PILE_BODIES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        match self.neighbours.around(slot(body), &point) {
            Some(others) => others.iter().copied().try_for_each(tally),
            None => self.tree(ColliderKind::Character).try_overlapping(point, &mut tally),
        }
        .is_break()
    }
}
