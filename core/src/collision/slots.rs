//! Where a world keeps each collider, and how an id finds it.

use alloc::vec::Vec;

use hashbrown::HashTable;

use super::ColliderId;
use super::entry::{Entry, Lease};

#[derive(Clone, Debug, Default)]
pub(super) struct Slots {
    pub(super) entries: Vec<Option<Entry>>,
    /// The leases that the empty slots give out next.
    pub(super) free: Vec<Lease>,
    /// The slot of each id that the game chose.
    keyed: HashTable<(ColliderId, u32)>,
}

impl Slots {
    #[inline]
    pub(super) fn at(&self, slot: u32) -> Option<&Entry> {
        self.entries.get(slot as usize)?.as_ref()
    }

    #[inline]
    pub(super) fn at_mut(&mut self, slot: u32) -> Option<&mut Entry> {
        self.entries.get_mut(slot as usize)?.as_mut()
    }

    #[inline]
    pub(super) fn find(&self, id: ColliderId) -> Option<&Entry> {
        self.at(self.slot_of(id)?).filter(|entry| entry.id == id)
    }

    /// Where the collider is, if it exists. A stale id may get another's slot.
    #[inline]
    pub(super) fn slot_of(&self, id: ColliderId) -> Option<u32> {
        if id.is_keyed() { self.slot_of_key(id) } else { Some(Lease::of(id).slot()) }
    }

    #[inline(never)]
    fn slot_of_key(&self, id: ColliderId) -> Option<u32> {
        self.keyed.find(hash(id), |it| it.0 == id).map(|it| it.1)
    }

    /// Makes another slot.
    pub(super) fn grow(&mut self) -> Lease {
        self.entries.push(None);
        Lease::first(self.entries.len() as u32 - 1)
    }

    /// Puts `entry` in its slot, which is empty.
    pub(super) fn put(&mut self, entry: Entry) {
        let (id, slot) = (entry.id, entry.slot());
        if id.is_keyed() {
            self.keyed.insert_unique(hash(id), (id, slot), |it| hash(it.0));
        }
        self.entries[slot as usize] = Some(entry);
    }

    pub(super) fn take(&mut self, slot: u32) -> Option<Entry> {
        let entry = self.entries.get_mut(slot as usize)?.take()?;
        if let Ok(key) = self.keyed.find_entry(hash(entry.id), |it| it.0 == entry.id) {
            key.remove();
        }
        Some(entry)
    }
}

fn hash(id: ColliderId) -> u64 {
    let bits = id.to_bits();
    crate::bytes::long_hash([bits as u32, (bits >> 32) as u32].into_iter())
}
