//! A neighbour list for each character's body, so that its step need not search the crowd's tree.
//!
//! The lists change only when a body leaves its fat AABB, which is its leaf in the tree.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use arrayvec::ArrayVec;
use glam::Vec3;

use super::aabb::Aabb;
use super::tree::{Tree, fatten, padded};

/// Chosen so that a `List` fills two cache lines.
const MAX_LISTED: usize = 24;

/// A few ticks of parting, so that a pile's leaves are not put back in the tree on every one.
const SNUG_MARGIN_RADII: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    /// The list is whole, and the leaf is wide enough for it to answer a step's queries.
    Listed,
    /// A newcomer did not fit. The body's next update mends that.
    Overflowed,
    /// Too many are near for a list. All there search the tree, so their leaves are kept small.
    Snug,
}

#[derive(Clone, Debug)]
struct List {
    fat_aabb: Aabb,
    /// Every other body whose fat AABB overlaps this one, and possibly some stale slots.
    others: ArrayVec<u32, MAX_LISTED>,
    state: State,
}

impl List {
    const fn new(fat_aabb: Aabb) -> Self {
        Self { fat_aabb, others: ArrayVec::new_const(), state: State::Listed }
    }
}

/// A list for each slot of the world.
#[derive(Clone, Debug, Default)]
pub(super) struct Neighbours(Vec<List>);

impl Neighbours {
    /// Gives the body in `slot` a leaf in `tree`, and a list if few enough are near. Only a new slot
    /// allocates.
    pub(super) fn insert(&mut self, slot: u32, bounds: Aabb, motion: Vec3, tree: &mut Tree) {
        let mut list = List::new(fatten(queried(bounds), motion));
        let mut add = |other| match list.others.try_push(other) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        };
        let is_listed = tree.try_overlapping(list.fat_aabb, &mut add).is_continue();
        self.0.resize(self.0.len().max(slot as usize + 1), List::new(Aabb::EMPTY));
        if is_listed {
            list.others.iter().for_each(|&other| self.link(other, slot));
        } else {
            let margin = SNUG_MARGIN_RADII * bounds.half_extents().min_element();
            (list.fat_aabb, list.state) = (padded(bounds, margin, motion), State::Snug);
            tree.overlapping(list.fat_aabb, |other| self.link(other, slot));
        }
        tree.insert(slot, list.fat_aabb);
        self.0[slot as usize] = list;
    }

    /// Keeps the leaf and the list of a body that has moved by `motion` to `bounds`.
    #[inline]
    pub(super) fn update(&mut self, slot: u32, bounds: Aabb, motion: Vec3, tree: &mut Tree) {
        let list = &self.0[slot as usize];
        let fits = match list.state {
            State::Listed => list.fat_aabb.contains(&queried(bounds)),
            State::Overflowed => false,
            State::Snug => list.fat_aabb.contains(&bounds),
        };
        if !fits {
            tree.remove(slot);
            self.insert(slot, bounds, motion, tree);
        }
    }

    pub(super) fn remove(&mut self, slot: u32) {
        if let Some(list) = self.0.get_mut(slot as usize) {
            list.fat_aabb = Aabb::EMPTY;
        }
    }

    /// Rounding may leave a body outside its leaf, so [`update`](Self::update) each afterwards.
    pub(super) fn shift_origin(&mut self, origin: Vec3, tree: &mut Tree) {
        for fat_aabb in self.0.iter_mut().map(|list| &mut list.fat_aabb) {
            *fat_aabb = fat_aabb.moved(-origin);
        }
        tree.refit(0, &|slot| self.0[slot as usize].fat_aabb);
    }

    /// A superset of the other bodies in `region`, or `None` if the list of `slot` does not cover
    /// it.
    #[inline]
    pub(super) fn around(&self, slot: u32, region: &Aabb) -> Option<&[u32]> {
        let list = self.0.get(slot as usize)?;
        (list.state == State::Listed && list.fat_aabb.contains(region)).then_some(&list.others)
    }

    fn link(&mut self, slot: u32, neighbour: u32) {
        let list = &self.0[slot as usize];
        if list.state != State::Listed || list.others.contains(&neighbour) {
            return;
        }
        if list.others.is_full() {
            let is_near = |other: &u32| self.0[*other as usize].fat_aabb.overlaps(&list.fat_aabb);
            self.0[slot as usize].others = list.others.iter().copied().filter(is_near).collect();
        }
        let list = &mut self.0[slot as usize];
        if list.others.try_push(neighbour).is_err() {
            list.state = State::Overflowed;
        }
    }
}

/// The region that an ordinary step of a body with these bounds queries.
fn queried(bounds: Aabb) -> Aabb {
    bounds.grown(0.75 * bounds.half_extents())
}
