//! Making checkpoints, and going back to them.

use alloc::collections::VecDeque;

use super::World;
use super::entry::{Entry, Lease};
use super::history::{Change, Checkpoint, History, Mark};
use crate::error::{Error, Result, check};

/// Rollback across any change.
impl World {
    /// The most checkpoints that a world can be asked to keep.
    pub const MAX_CHECKPOINTS: usize = 1 << 16;

    /// Marks this moment, to [`rewind`](Self::rewind) to. It copies nothing: from now on the world
    /// keeps what each change replaces, until the checkpoint is among the oldest
    /// [too many](Self::keep_checkpoints).
    #[doc(alias("snapshot", "save point"))]
    pub fn checkpoint(&mut self) -> Checkpoint {
        self.history.epoch += 1;
        let checkpoint = Checkpoint(self.history.epoch);
        if let Some(older) = self.history.limit.checked_sub(1) {
            self.history.keep_latest(older);
            self.history.marks.push_back(self.mark(checkpoint));
        }
        checkpoint
    }

    /// Undoes everything since `checkpoint`: additions, removals, moves, and changes of shape,
    /// layers, material and origin, with characters' bodies. The same additions then get the same
    /// ids again. The checkpoint can be used again, and those made after it are forgotten.
    #[doc(alias("rollback", "undo"))]
    pub fn rewind(&mut self, checkpoint: Checkpoint) -> Result<()> {
        let reason = "is not kept: it is too old, was rewound past, or is another world's";
        let unknown = Error::Invalid { field: "checkpoint", reason };
        let index = self.history.index_of(checkpoint).ok_or(unknown)?;
        // Taken out, so that undoing is not logged.
        let mut history = core::mem::take(&mut self.history);
        for mark in history.marks.drain(index..).rev() {
            self.undo(&mut history.changes, mark.changes);
            self.slots.entries.truncate(mark.slot_count);
            self.slots.free.truncate(mark.free_floor);
            let taken = history.leases.drain(history.leases.len() - mark.leases..);
            self.slots.free.extend(taken.rev());
            self.summary = mark.summary;
        }
        history.epoch += 1;
        history.marks.push_back(self.mark(checkpoint));
        self.history = history;
        Ok(())
    }

    /// Whether `checkpoint` is still kept.
    pub fn can_rewind(&self, checkpoint: Checkpoint) -> bool {
        self.history.index_of(checkpoint).is_some()
    }

    /// Keeps only the latest `count` checkpoints, from now on. Default 128. Each costs about 400
    /// bytes for every collider that changed before the next.
    pub fn keep_checkpoints(&mut self, count: usize) -> Result<()> {
        self.history.limit = check::count("checkpoints", count, Self::MAX_CHECKPOINTS)?;
        self.history.keep_latest(count);
        Ok(())
    }

    fn mark(&self, checkpoint: Checkpoint) -> Mark {
        let (slot_count, free_floor) = (self.slots.entries.len(), self.slots.free.len());
        Mark { checkpoint, summary: self.summary, slot_count, free_floor, changes: 0, leases: 0 }
    }

    fn undo(&mut self, log: &mut VecDeque<Change>, count: usize) {
        let first = log.len() - count;
        // Empty slots first, since a key may have gone from one to another.
        for change in log.range(first..) {
            let name = |entry: &Entry| (entry.id, entry.collider.kind);
            if self.slots.at(change.slot).map(name) != change.entry.as_ref().map(name) {
                self.vacate(change.slot);
            }
        }
        for Change { slot, entry, body } in log.drain(first..) {
            let Some(entry) = entry else { continue };
            match self.slots.at(slot) {
                Some(_) => self.change_slot(slot, |present| *present = entry),
                None => self.occupy(entry),
            }
            self.bodies.set(slot, body);
        }
    }

    /// Call it before any change to what `slot` holds.
    #[inline]
    pub(super) fn log(&mut self, slot: u32) {
        if self.history.is_recording() {
            self.log_once(slot);
        }
    }

    #[inline(never)]
    fn log_once(&mut self, slot: u32) {
        let History { marks, changes, logged, epoch, .. } = &mut self.history;
        logged.resize(logged.len().max(self.slots.entries.len()), 0);
        if core::mem::replace(&mut logged[slot as usize], *epoch) != *epoch
            && let Some(mark) = marks.back_mut()
        {
            let (entry, body) = (self.slots.at(slot).cloned(), self.bodies.of(slot).copied());
            changes.push_back(Change { slot, entry, body });
            mark.changes += 1;
        }
    }

    /// The slot for a new collider.
    pub(super) fn lease(&mut self) -> Lease {
        let Some(lease) = self.slots.free.pop() else { return self.slots.grow() };
        let left = self.slots.free.len();
        if let Some(mark) = self.history.marks.back_mut().filter(|mark| left < mark.free_floor) {
            (mark.free_floor, mark.leases) = (left, mark.leases + 1);
            self.history.leases.push_back(lease);
        }
        lease
    }
}
