//! Numbers by which a cache knows what it was made from.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicUsize, Ordering};

/// No two values that are made have the same number, and 0 is nobody's. No result depends on it.
#[derive(Debug)]
pub(super) struct Serial(usize);

impl Serial {
    #[inline]
    pub(super) fn number(&self) -> usize {
        self.0
    }
}

impl Default for Serial {
    fn default() -> Self {
        static NEXT: AtomicUsize = AtomicUsize::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// A copy goes its own way, so it gets another number.
impl Clone for Serial {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// When each of a world's slots last changed, by a clock that no rollback turns back.
#[derive(Clone, Debug, Default)]
pub(super) struct Stamps {
    pub(super) world: Serial,
    pub(super) clock: u64,
    pub(super) slots: Vec<u64>,
}

impl Stamps {
    #[inline]
    pub(super) fn note_change(&mut self, slot: u32) {
        self.clock += 1;
        self.slots.resize(self.slots.len().max(slot as usize + 1), 0);
        self.slots[slot as usize] = self.clock;
    }

    pub(super) fn note_change_to_all(&mut self) {
        self.world = Serial::default();
    }
}
