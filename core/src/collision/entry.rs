//! What a world keeps for each collider.

use super::aabb::Aabb;
use super::space::Space;
use super::{Collider, ColliderId, ColliderKind, ColliderMove};
use crate::math::Pose;

/// An id that the world chose has its slot in the low half, and that slot's generation, from 1, in
/// the high half.
const GENERATION: u64 = 1 << 32;

/// A collider's latest move, from which a character works out whether it was pushed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Move {
    pub(crate) from: Pose,
    /// The world's move count just after this move; 0 if the collider has not moved.
    pub(crate) number: u64,
    /// Changes with each of its teleports, so that a later move cannot hide one.
    pub(crate) teleport: u64,
}

impl Move {
    /// A move from `pose` that has no number, or with no change of pose, none at all.
    pub(super) fn none(pose: Pose) -> Self {
        Self { from: pose, number: 0, teleport: 0 }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) id: ColliderId,
    pub(super) lease: Lease,
    pub(crate) collider: Collider,
    pub(crate) last_move: Move,
    /// True for a character's body until a platform carries it, so it is carried once a tick.
    pub(super) may_ride: bool,
}

impl Entry {
    #[inline]
    pub(super) fn slot(&self) -> u32 {
        self.lease.slot()
    }

    pub(super) fn is_body(&self) -> bool {
        self.collider.kind == ColliderKind::Character
    }

    pub(super) fn collider_move(&self) -> ColliderMove {
        let moved = ColliderMove::new(self.id, self.last_move.from, self.collider.pose);
        moved.with_kind(self.collider.kind).with_teleports(self.last_move.teleport)
    }

    /// The AABB around both ends of its latest move.
    pub(super) fn bounds(&self) -> Aabb {
        let now = self.bounds_at(self.collider.pose);
        if self.has_moved() { now.union(self.bounds_at(self.last_move.from)) } else { now }
    }

    #[inline]
    pub(super) fn bounds_at(&self, pose: Pose) -> Aabb {
        Space::new(pose.position, pose.rotation).bounds_to_world(self.collider.shape.bounds())
    }

    #[inline]
    pub(super) fn has_moved(&self) -> bool {
        self.last_move.from != self.collider.pose
    }
}

/// One use of a slot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lease(ColliderId);

impl Lease {
    /// That of a collider that has no key.
    #[inline]
    pub(super) fn of(id: ColliderId) -> Self {
        Self(id)
    }

    #[inline]
    pub(super) fn slot(self) -> u32 {
        self.0.to_bits() as u32
    }

    /// The id of a collider that has no key.
    pub(super) fn id(self) -> ColliderId {
        self.0
    }

    pub(super) fn first(slot: u32) -> Self {
        Self(ColliderId::from_bits(GENERATION + u64::from(slot)))
    }

    pub(super) fn next(self) -> Self {
        let next = ColliderId::from_bits(self.0.to_bits() + GENERATION);
        if next.is_keyed() { Self::first(self.slot()) } else { Self(next) }
    }
}
