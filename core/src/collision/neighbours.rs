//! A neighbour list for each character's body, so that its step need not search the crowd's tree.
//!
//! The lists change only when a body leaves its fat AABB, which is its leaf in the tree.

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::aabb::Aabb;
use super::tree::Tree;

/// Chosen so that a `List` fills two cache lines.
const MAX_LISTED: usize = 24;

#[derive(Clone, Debug)]
struct List {
    fat_aabb: Aabb,
    /// Every other body whose fat AABB overlaps this one, and possibly some stale slots.
    others: ArrayVec<u32, MAX_LISTED>,
    /// Whether a neighbour did not fit, so that the list cannot be used.
    overflowed: bool,
}

impl List {
    const fn new(fat_aabb: Aabb) -> Self {
        Self { fat_aabb, others: ArrayVec::new_const(), overflowed: false }
    }
}

/// A list for each slot of the world.
#[derive(Clone, Debug, Default)]
pub(super) struct Neighbours(Vec<List>);

impl Neighbours {
    /// Rebuilds the list of the body in `slot`, whose leaf in `tree` is now `fat_aabb`. Only a new
    /// slot allocates.
    pub(super) fn insert(&mut self, slot: u32, fat_aabb: Aabb, tree: &Tree) {
        self.0.resize(self.0.len().max(slot as usize + 1), List::new(Aabb::EMPTY));
        self.0[slot as usize] = List::new(fat_aabb);
        tree.overlapping(fat_aabb, |other| {
            if other != slot {
                self.link(slot, other);
                self.link(other, slot);
            }
        });
    }

    pub(super) fn remove(&mut self, slot: u32) {
        if let Some(list) = self.0.get_mut(slot as usize) {
            list.fat_aabb = Aabb::EMPTY;
        }
    }

    /// A superset of the other bodies in `region`, or `None` if the list of `slot` does not cover
    /// it.
    #[inline]
    pub(super) fn around(&self, slot: u32, region: &Aabb) -> Option<&[u32]> {
        let list = self.0.get(slot as usize)?;
        (!list.overflowed && list.fat_aabb.contains(region)).then_some(&list.others)
    }

    fn link(&mut self, slot: u32, neighbour: u32) {
        let list = &self.0[slot as usize];
        if list.overflowed || list.others.contains(&neighbour) {
            return;
        }
        if list.others.is_full() {
            let is_near = |other: &u32| self.0[*other as usize].fat_aabb.overlaps(&list.fat_aabb);
            self.0[slot as usize].others = list.others.iter().copied().filter(is_near).collect();
        }
        let list = &mut self.0[slot as usize];
        list.overflowed = list.others.try_push(neighbour).is_err();
    }
}
