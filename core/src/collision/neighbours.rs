//! For each character's body, the bodies around it, so that its step need not search the crowd.
//!
//! A body's room is its leaf in the tree. The lists change only when a body leaves its room.

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::bounds::Bounds;
use super::tree::Tree;

/// With the rest of a list, two cache lines.
const MAX_LISTED: usize = 24;

#[derive(Clone, Debug)]
struct List {
    room: Bounds,
    /// Every other body whose room overlaps this one, and some slots for which that once held.
    others: ArrayVec<u32, MAX_LISTED>,
    /// Whether there was no space for one of them.
    overflowed: bool,
}

impl List {
    const fn new(room: Bounds) -> Self {
        Self { room, others: ArrayVec::new_const(), overflowed: false }
    }
}

/// A list for each slot of the world.
#[derive(Clone, Debug, Default)]
pub(super) struct Neighbours(Vec<List>);

impl Neighbours {
    /// Notes that the body in `slot` now has `room` in `tree`. Only a new slot allocates.
    pub(super) fn move_in(&mut self, slot: u32, room: Bounds, tree: &Tree) {
        self.0.resize(self.0.len().max(slot as usize + 1), List::new(Bounds::EMPTY));
        self.0[slot as usize] = List::new(room);
        tree.overlapping(room, |other| {
            if other != slot {
                self.introduce(slot, other);
                self.introduce(other, slot);
            }
        });
    }

    pub(super) fn move_out(&mut self, slot: u32) {
        if let Some(list) = self.0.get_mut(slot as usize) {
            list.room = Bounds::EMPTY;
        }
    }

    /// The slots of all the other bodies in `region`, and more, if the list of `slot` covers it.
    #[inline]
    pub(super) fn around(&self, slot: u32, region: &Bounds) -> Option<&[u32]> {
        let list = self.0.get(slot as usize)?;
        (!list.overflowed && list.room.contains(region)).then_some(&list.others)
    }

    fn introduce(&mut self, slot: u32, newcomer: u32) {
        let list = &self.0[slot as usize];
        if list.overflowed || list.others.contains(&newcomer) {
            return;
        }
        if list.others.is_full() {
            let is_near = |other: &u32| self.0[*other as usize].room.overlaps(&list.room);
            self.0[slot as usize].others = list.others.iter().copied().filter(is_near).collect();
        }
        let list = &mut self.0[slot as usize];
        list.overflowed = list.others.try_push(newcomer).is_err();
    }
}
