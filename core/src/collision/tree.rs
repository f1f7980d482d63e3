//! A tree of boxes over colliders that come, go and move.
//!
//! It is binary. A leaf goes where it adds the least surface area, and rotations on the way back up
//! lower the area further. Moving a leaf reuses the nodes that it frees, so only growth allocates.

use alloc::vec::Vec;

use arrayvec::ArrayVec;
use glam::Vec3;
use wide::f32x4;

use super::bounds::{Bounds, WideBounds, widen};
use super::simd;
use crate::math;

const NONE: u32 = u32::MAX;

/// The most by which two siblings' heights differ. It is generous, so that a whole level can hang
/// beside the many small things in it and not inflate their boxes.
const MAX_IMBALANCE: u32 = 16;

/// A search keeps this many nodes waiting, and past that calls itself.
const MAX_WAITING: usize = 48;

#[derive(Clone, Copy, Debug)]
struct Node {
    bounds: WideBounds,
    /// For a free node, the next free one.
    parent: u32,
    /// A leaf keeps its owner's number in the first.
    children: [u32; 2],
    /// 0 for a leaf.
    height: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    root: u32,
    free: u32,
}

impl Default for Tree {
    fn default() -> Self {
        Self { nodes: Vec::new(), root: NONE, free: NONE }
    }
}

impl Tree {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.root == NONE
    }

    /// Adds a leaf for `owner`, and returns its node.
    pub(super) fn insert(&mut self, bounds: Bounds, owner: u32) -> u32 {
        let bounds = WideBounds::new(bounds);
        let leaf = self.allocate(Node { bounds, parent: NONE, children: [owner, NONE], height: 0 });
        if self.is_empty() {
            self.root = leaf;
            return leaf;
        }
        let sibling = self.best_sibling(bounds);
        let parent = self.node(sibling).parent;
        let pair = self.allocate(Node { bounds, parent, children: [sibling, leaf], height: 1 });
        self.replace_child(parent, sibling, pair);
        self.node_mut(sibling).parent = pair;
        self.node_mut(leaf).parent = pair;
        self.mend_from(pair);
        leaf
    }

    pub(super) fn remove(&mut self, leaf: u32) {
        let pair = self.node(leaf).parent;
        self.release(leaf);
        if pair == NONE {
            self.root = NONE;
            return;
        }
        let Node { parent, children: [first, second], .. } = *self.node(pair);
        self.replace_child(parent, pair, if first == leaf { second } else { first });
        self.release(pair);
        self.mend_from(parent);
    }

    /// Whether a leaf's box holds `bounds` without being far too large for it.
    pub(super) fn fits(&self, leaf: u32, bounds: Bounds) -> bool {
        let (held, wanted) = (self.node(leaf).bounds, WideBounds::new(bounds));
        (held.low.simd_le(wanted.low) & wanted.high.simd_le(held.high)).all()
            && held.area() <= 8.0 * wanted.area()
    }

    /// Visits the owners of the leaves that overlap `region`.
    #[inline]
    pub(super) fn overlapping(&self, region: Bounds, mut visit: impl FnMut(u32)) {
        let region = WideBounds::new(region);
        if self.is_empty() || !self.node(self.root).bounds.overlaps(&region) {
            return;
        }
        self.overlapping_under(self.root, &region, &mut visit);
    }

    fn overlapping_under(&self, top: u32, region: &WideBounds, visit: &mut impl FnMut(u32)) {
        let mut waiting = ArrayVec::<u32, MAX_WAITING>::new();
        let mut next = Some(top);
        while let Some(index) = next {
            let Node { children: [first, second], height, .. } = *self.node(index);
            next = if height == 0 {
                visit(first);
                waiting.pop()
            } else {
                match [first, second].map(|child| self.node(child).bounds.overlaps(region)) {
                    [true, true] => {
                        if waiting.try_push(second).is_err() {
                            self.overlapping_under(second, region, visit);
                        }
                        Some(first)
                    }
                    [true, false] => Some(first),
                    [false, true] => Some(second),
                    [false, false] => waiting.pop(),
                }
            };
        }
    }

    /// Visits the owners of the leaves that a moving box meets, nearer ones first. `visit` may
    /// shorten the limit.
    #[inline]
    pub(super) fn along(
        &self,
        start: Bounds,
        direction: Vec3,
        limit: &mut f32,
        mut visit: impl FnMut(u32, &mut f32),
    ) {
        if self.is_empty() {
            return;
        }
        if let Node { children: [owner, _], height: 0, .. } = *self.node(self.root) {
            return visit(owner, limit);
        }
        let start = WideBounds::new(start.padded());
        let inverse = f32x4::ONE
            / widen(
                Vec3::select(
                    direction.abs().cmpgt(Vec3::splat(1e-18)),
                    direction,
                    Vec3::splat(1e-18),
                ),
                1.0,
            );
        let meet = |index: u32| {
            let bounds = &self.node(index).bounds;
            let (a, b) = ((bounds.low - start.high) * inverse, (bounds.high - start.low) * inverse);
            let ([near_x, near_y, near_z, _], [far_x, far_y, far_z, _]) =
                (simd::min(a, b).to_array(), simd::max(a, b).to_array());
            let enter = math::max(math::max(near_x, near_y), math::max(near_z, 0.0)) * (1.0 - 1e-6);
            (
                index,
                if enter <= math::min(math::min(far_x, far_y), far_z) {
                    enter
                } else {
                    f32::INFINITY
                },
            )
        };
        self.along_under(meet(self.root), &meet, limit, &mut visit);
    }

    fn along_under(
        &self,
        top: (u32, f32),
        meet: &impl Fn(u32) -> (u32, f32),
        limit: &mut f32,
        visit: &mut impl FnMut(u32, &mut f32),
    ) {
        let mut waiting = ArrayVec::<(u32, f32), MAX_WAITING>::new();
        let mut next = Some(top);
        while let Some((index, enter)) = next.take().or_else(|| waiting.pop()) {
            let Node { children: [first, second], height, .. } = *self.node(index);
            if enter > *limit {
                continue;
            } else if height == 0 {
                visit(first, limit);
            } else {
                let (first, second) = (meet(first), meet(second));
                let (near, far) =
                    if first.1 < second.1 { (first, second) } else { (second, first) };
                if far.1 <= *limit && waiting.try_push(far).is_err() {
                    self.along_under(far, meet, limit, visit);
                }
                next = Some(near);
            }
        }
    }

    /// Pairing only with a leaf changes no height by more than one, which one rotation mends.
    fn best_sibling(&self, bounds: WideBounds) -> u32 {
        let mut index = self.root;
        while self.node(index).height > 0 {
            let cost = |child: u32| {
                let Node { bounds: own, height, .. } = *self.node(child);
                let growth = own.union(bounds).area() - if height > 0 { own.area() } else { 0.0 };
                let apart = (own.low + own.high) - (bounds.low + bounds.high);
                let [x, y, z, _] = (apart * apart).to_array();
                (growth, x + y + z, height)
            };
            let [first, second] = self.node(index).children;
            index = if cost(first) <= cost(second) { first } else { second };
        }
        index
    }

    /// Improves and refits the path from `index` to the root.
    fn mend_from(&mut self, mut index: u32) {
        while index != NONE {
            if let Some((lowered, raised)) = self.best_rotation(index) {
                let inner = self.node(raised).parent;
                self.replace_child(inner, raised, lowered);
                self.replace_child(index, lowered, raised);
                self.refit(inner);
            }
            self.refit(index);
            index = self.node(index).parent;
        }
    }

    /// The child of `index`, and the child of its sibling, that are best swapped.
    fn best_rotation(&self, index: u32) -> Option<(u32, u32)> {
        let [first, second] = self.node(index).children;
        let is_balanced = |a: u32, b: u32| a.abs_diff(b) <= MAX_IMBALANCE;
        let must_rotate = !is_balanced(self.node(first).height, self.node(second).height);
        let (mut best, mut best_gain) = (None, if must_rotate { f32::NEG_INFINITY } else { 0.0 });
        for (lowered, inner) in [(first, self.node(second)), (second, self.node(first))] {
            let [left, right] = inner.children;
            for (raised, kept) in
                [(left, right), (right, left)].into_iter().filter(|_| inner.height > 0)
            {
                let (low, kept) = (self.node(lowered), self.node(kept));
                let gain = inner.bounds.area() - low.bounds.union(kept.bounds).area();
                if gain > best_gain
                    && is_balanced(low.height, kept.height)
                    && is_balanced(1 + low.height.max(kept.height), self.node(raised).height)
                {
                    (best, best_gain) = (Some((lowered, raised)), gain);
                }
            }
        }
        best
    }

    fn refit(&mut self, index: u32) {
        let [first, second] = self.node(index).children.map(|child| *self.node(child));
        let node = self.node_mut(index);
        node.bounds = first.bounds.union(second.bounds);
        node.height = 1 + first.height.max(second.height);
    }

    fn replace_child(&mut self, parent: u32, old: u32, new: u32) {
        self.node_mut(new).parent = parent;
        if parent == NONE {
            self.root = new;
        } else {
            let children = &mut self.node_mut(parent).children;
            children[usize::from(children[1] == old)] = new;
        }
    }

    fn allocate(&mut self, node: Node) -> u32 {
        let index = self.free;
        if index == NONE {
            self.nodes.push(node);
            return self.nodes.len() as u32 - 1;
        }
        self.free = core::mem::replace(self.node_mut(index), node).parent;
        index
    }

    fn release(&mut self, index: u32) {
        self.node_mut(index).parent = self.free;
        self.free = index;
    }

    #[inline]
    fn node(&self, index: u32) -> &Node {
        &self.nodes[index as usize]
    }

    fn node_mut(&mut self, index: u32) -> &mut Node {
        &mut self.nodes[index as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stays_shallow_when_leaves_come_and_go_in_order() {
        let mut tree = Tree::default();
        let place = |index: u32| Bounds::around(Vec3::X * index as f32, Vec3::ONE);
        let leaves: Vec<u32> = (0..4096).map(|index| tree.insert(place(index), index)).collect();
        assert!(tree.node(tree.root).height <= 24);
        leaves[..4000].iter().for_each(|&leaf| tree.remove(leaf));
        assert!(tree.node(tree.root).height <= 12);

        let mut found = Vec::new();
        tree.overlapping(place(4000), |owner| found.push(owner));
        found.sort_unstable();
        assert_eq!(found, [4000, 4001, 4002]);
    }

    #[test]
    fn finds_every_leaf_of_nested_boxes() {
        let mut tree = Tree::default();
        // Each box holds the one before, which is the worst case for depth.
        let mut size = 1.0;
        for index in 0..4000 {
            size *= 1.005;
            tree.insert(Bounds::around(Vec3::ZERO, Vec3::splat(size)), index);
        }
        let (middle, mut counts) = (Bounds::around(Vec3::ZERO, Vec3::ZERO), [0, 0]);
        tree.overlapping(middle, |_| counts[0] += 1);
        tree.along(middle, Vec3::X, &mut 1.0, |_, _| counts[1] += 1);
        assert_eq!(counts, [4000, 4000]);
        assert!(tree.node(tree.root).height <= 100);
    }
}
