//! Checkpoints, and the log of changes that leads back to them.
//!
//! The first change to a slot after a checkpoint logs what the slot held. So the cost follows what
//! changes, and the log never holds a slot twice for one checkpoint.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::aabb::Aabb;
use super::bodies::Body;
use super::entry::{Entry, Lease};

/// A moment that a [`World`](super::World) can [rewind](super::World::rewind) to. It means something only to the world
/// that made it, and to later clones of that world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Checkpoint(pub(super) u64);

impl Checkpoint {
    /// The checkpoint with these bits.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// This checkpoint as a number, which is never 0.
    pub const fn to_bits(self) -> u64 {
        self.0
    }
}

#[derive(Clone, Debug)]
pub(super) struct History {
    /// Oldest first, as are the two logs.
    pub(super) marks: VecDeque<Mark>,
    pub(super) changes: VecDeque<Change>,
    /// Those taken from below a mark's `free_floor`.
    pub(super) leases: VecDeque<Lease>,
    /// The `epoch` in which each slot was last logged.
    pub(super) logged: Vec<u64>,
    /// Counts checkpoints and rewinds.
    pub(super) epoch: u64,
    pub(super) limit: usize,
}

/// A checkpoint, and how much has been logged between it and the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub(super) checkpoint: Checkpoint,
    pub(super) summary: Summary,
    pub(super) slot_count: usize,
    /// The part of the free list that has been left alone.
    pub(super) free_floor: usize,
    pub(super) changes: usize,
    pub(super) leases: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Change {
    pub(super) slot: u32,
    pub(super) entry: Option<Entry>,
    pub(super) body: Option<Body>,
}

/// What has ever happened in a world, so that a step can skip the work for what has not.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Summary {
    /// How many moves there have been.
    pub(super) moves: u64,
    /// The AABB around every move that there has been, which rules out most searches for one.
    pub(super) moved_region: Option<Aabb>,
    /// Whether any collider has had a material other than the plain one.
    pub(super) has_materials: bool,
    /// Whether any character has pushed.
    pub(super) has_pushers: bool,
}

impl Default for History {
    fn default() -> Self {
        let (marks, changes, leases, logged) = Default::default();
        Self { marks, changes, leases, logged, epoch: 0, limit: 128 }
    }
}

impl History {
    #[inline]
    pub(super) fn is_recording(&self) -> bool {
        !self.marks.is_empty()
    }

    pub(super) fn keep_latest(&mut self, count: usize) {
        for mark in self.marks.drain(..self.marks.len().saturating_sub(count)) {
            self.changes.drain(..mark.changes);
            self.leases.drain(..mark.leases);
        }
    }

    pub(super) fn index_of(&self, checkpoint: Checkpoint) -> Option<usize> {
        self.marks.binary_search_by_key(&checkpoint, |mark| mark.checkpoint).ok()
    }
}
