//! What a world remembers of a collider's latest move.

use super::{ColliderId, ColliderKind};
use crate::error::{Error, Result};
use crate::math::Pose;

/// A collider's latest move, however long ago it was made.
///
/// A character remembers the moves that it has seen, so it knows which were made since its last
/// step. Those push it, and give the surfaces that it touches their velocity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColliderMove {
    /// What moved.
    pub collider: ColliderId,
    /// What that collider is for.
    pub kind: ColliderKind,
    /// Where it was. After a teleport, and if it has never moved, this equals `to`.
    pub from: Pose,
    /// Where it is.
    pub to: Pose,
    /// A number that changes with each of its teleports, so that a later move cannot hide one.
    pub teleports: u64,
}

impl ColliderMove {
    /// A solid's move, for implementations of [`Collision`](super::Collision).
    pub const fn new(collider: ColliderId, from: Pose, to: Pose) -> Self {
        Self { collider, kind: ColliderKind::Solid, from, to, teleports: 0 }
    }

    setters! {
        with_kind => kind: ColliderKind,
        with_teleports => teleports: u64,
    }

    /// This move with its rotations normalised, if its poses are possible ones.
    pub(crate) fn checked(self) -> Result<Self> {
        Ok(Self { from: checked_pose(self.from)?, to: checked_pose(self.to)?, ..self })
    }
}

/// A host's pose with its rotation normalised, if it is a possible one.
pub(crate) fn checked_pose(pose: Pose) -> Result<Pose> {
    pose.checked().map_err(|_| Error::BadCollision { what: "an impossible pose" })
}
