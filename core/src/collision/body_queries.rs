//! What a character asks the world about the bodies around it.

use core::ops::ControlFlow;

use glam::Vec3;

use super::aabb::Aabb;
use super::bodies::Body;
use super::entry::Entry;
use super::{ColliderId, ColliderKind, Filter, World};

/// With this many other bodies' AABBs around its very middle, a character is in a pile. Bodies
/// that only touch it give four at most.
const PILE_BODIES: usize = 6;

/// A body with its place and size.
pub(crate) struct Neighbour<'a> {
    pub(crate) id: ColliderId,
    pub(crate) center: Vec3,
    pub(crate) radius: f32,
    pub(crate) half_height: f32,
    pub(crate) body: Option<&'a Body>,
}

impl World {
    pub(crate) fn body(&self, collider: ColliderId) -> Option<&Body> {
        self.body_of(self.entry(collider).ok()?)
    }

    pub(super) fn body_of(&self, entry: &Entry) -> Option<&Body> {
        self.bodies.of(entry.slot())
    }

    /// How far a platform has carried a body since its character last updated it.
    pub(crate) fn carry_of(&self, body: ColliderId) -> Option<Vec3> {
        let entry = self.entry(body).ok()?;
        Some(entry.collider.pose.position - entry.last_move.from.position)
    }

    /// False if no character has ever pushed.
    #[inline]
    pub(crate) fn has_pushers(&self) -> bool {
        self.summary.has_pushers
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
            let (center, body) = (entry.collider.pose.position, self.body_of(entry));
            visit(Neighbour { id: entry.id, center, radius: size.x, half_height: size.y, body });
        });
    }

    /// Whether the character with this `body` and middle is in a pile. The search stops as soon
    /// as it knows, however many there are. An immovable one counts only its like.
    pub(crate) fn is_piled(&self, body: ColliderId, center: Vec3, filter: &Filter) -> bool {
        let (point, mut count) = (Aabb::point(center), 0);
        let is_immovable = |body: Option<&Body>| body.is_some_and(|it| it.is_immovable);
        let counts = |entry: &Entry| {
            entry.is_body() && (!is_immovable(self.body(body)) || is_immovable(self.body_of(entry)))
        };
        let mut tally = |slot: u32| {
            let is_around = self.bounds[slot as usize].overlaps(&point)
                && self.seen(slot, filter).is_some_and(counts);
            count += usize::from(is_around);
            if count < PILE_BODIES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        match self.slots.slot_of(body).and_then(|own| self.neighbours.around(own, &point)) {
            Some(others) => others.iter().copied().try_for_each(tally),
            None => self.tree(ColliderKind::Character).try_overlapping(point, &mut tally),
        }
        .is_break()
    }
}
