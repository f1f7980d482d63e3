//! The broad phase: a dynamic AABB tree over the colliders.
//!
//! It is binary. A leaf goes where it adds the least surface area, and rotations on the way back up
//! lower the area further. A node holds its two children's boxes in one cache line. Moving a leaf
//! reuses the node that it frees, so only growth allocates.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use arrayvec::ArrayVec;
use glam::Vec3;
use wide::f32x4;

use super::aabb::{Aabb, PackedAabb, widen};
use super::simd;
use crate::math;

/// A link is a node's index, or a leaf's owner with this bit set.
const LEAF: u32 = 1 << 31;

const NO_NODE: u32 = u32::MAX;

/// The most by which two siblings' heights differ. It is generous, so that one huge collider, such
/// as the level's mesh, can stay near the root and not inflate the AABBs above small ones.
const MAX_IMBALANCE: u16 = 16;

/// The size of a traversal's stack. Past that, it recurses.
const STACK_SIZE: usize = 48;

/// A leaf or a node, as stored in its parent.
#[derive(Clone, Copy, Debug)]
struct Branch {
    bounds: Aabb,
    link: u32,
    /// 0 for a leaf.
    height: u16,
}

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Node {
    boxes: [PackedAabb; 2],
    links: [u32; 2],
    heights: [u16; 2],
    /// For a free node, the next free one.
    parent: u32,
}

impl Node {
    #[inline]
    fn child(&self, side: usize) -> Branch {
        Branch {
            bounds: self.boxes[side].unpacked(),
            link: self.links[side],
            height: self.heights[side],
        }
    }

    #[inline]
    fn side_of(&self, link: u32) -> usize {
        usize::from(self.links[1] == link)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    /// The node that holds each owner's leaf.
    leaf_parents: Vec<u32>,
    root: Option<Branch>,
    free: Option<u32>,
    refits: u32,
}

impl Tree {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.root.is_none()
    }

    /// Adds a leaf for an owner that has none.
    pub(super) fn insert(&mut self, owner: u32, bounds: Aabb) {
        self.leaf_parents.resize(self.leaf_parents.len().max(owner as usize + 1), NO_NODE);
        let leaf = Branch { bounds, link: owner | LEAF, height: 0 };
        let Some(mut sibling) = self.root else { return self.attach(NO_NODE, 0, leaf) };
        // Pairing only with a leaf changes no height by more than one, which one rotation
        // rebalances.
        let (mut parent, mut side) = (NO_NODE, 0);
        while sibling.height > 0 {
            let node = self.node(sibling.link);
            (parent, side) =
                (sibling.link, usize::from(cost(node.child(1), leaf) < cost(node.child(0), leaf)));
            sibling = node.child(side);
        }
        let pair = self.allocate();
        self.attach(pair, 0, sibling);
        self.attach(pair, 1, leaf);
        self.attach(parent, side, self.branch(pair));
        self.refit_from(parent);
    }

    pub(super) fn remove(&mut self, owner: u32) {
        let pair = self.leaf_parents[owner as usize];
        if pair == NO_NODE {
            self.root = None;
            return;
        }
        let node = *self.node(pair);
        let side = if node.parent == NO_NODE { 0 } else { self.node(node.parent).side_of(pair) };
        self.attach(node.parent, side, node.child(1 - node.side_of(owner | LEAF)));
        self.nodes[pair as usize].parent = self.free.replace(pair).unwrap_or(NO_NODE);
        self.refit_from(node.parent);
    }

    /// Whether an owner's fat AABB contains `bounds` without being far too large for it.
    pub(super) fn fits(&self, owner: u32, bounds: Aabb) -> bool {
        let parent = self.nodes.get(self.leaf_parents[owner as usize] as usize);
        let leaf = parent.map(|node| node.child(node.side_of(owner | LEAF))).or(self.root);
        leaf.is_some_and(|leaf| {
            leaf.bounds.contains(&bounds) && leaf.bounds.area() <= 8.0 * bounds.area()
        })
    }

    /// Replaces every AABB with its [`shifted`](Aabb::shifted) one, which is a little too large.
    pub(super) fn shift_origin(&mut self, origin: Vec3) {
        for node in &mut self.nodes {
            node.boxes = node.boxes.map(|it| PackedAabb::new(it.unpacked().shifted(origin)));
        }
        if let Some(root) = &mut self.root {
            root.bounds = root.bounds.shifted(origin);
        }
    }

    /// Gives leaves their owners' AABBs, and keeps the tree's shape. Each call does the next of
    /// 2^`splits` parts of the tree.
    pub(super) fn refit(&mut self, splits: u32, of_owner: &impl Fn(u32) -> Aabb) {
        self.refits = self.refits.wrapping_add(1);
        if let Some(root) = self.root {
            let bounds = self.refit_under(root.link, splits, of_owner);
            self.root = Some(Branch { bounds, ..root });
        }
    }

    fn refit_under(&mut self, link: u32, splits: u32, of_owner: &impl Fn(u32) -> Aabb) -> Aabb {
        if link & LEAF != 0 {
            return of_owner(link & !LEAF);
        }
        let Node { links, boxes, .. } = *self.node(link);
        let mut boxes = boxes.map(PackedAabb::unpacked);
        if let Some(splits) = splits.checked_sub(1) {
            let side = (self.refits >> splits & 1) as usize;
            boxes[side] = self.refit_under(links[side], splits, of_owner);
        } else {
            boxes = links.map(|child| self.refit_under(child, 0, of_owner));
        }
        self.nodes[link as usize].boxes = boxes.map(PackedAabb::new);
        boxes[0].union(boxes[1])
    }

    /// Visits the owners of the leaves that overlap `region`.
    #[inline]
    pub(super) fn overlapping(&self, region: Aabb, mut visit: impl FnMut(u32)) {
        _ = self.try_overlapping(region, &mut |owner| {
            visit(owner);
            ControlFlow::Continue(())
        });
    }

    /// The same, until `visit` breaks.
    #[inline]
    pub(super) fn try_overlapping(
        &self,
        region: Aabb,
        visit: &mut impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match self.root.as_ref().filter(|root| root.bounds.overlaps(&region)) {
            Some(root) if root.height == 0 => visit(root.link & !LEAF),
            Some(root) => self.overlapping_under(root.link, &region, visit),
            None => ControlFlow::Continue(()),
        }
    }

    fn overlapping_under(
        &self,
        top: u32,
        region: &Aabb,
        visit: &mut impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut stack = ArrayVec::<u32, STACK_SIZE>::new();
        let mut next = Some(top);
        while let Some(link) = next.take().or_else(|| stack.pop()) {
            if link & LEAF != 0 {
                visit(link & !LEAF)?;
                continue;
            }
            let node = self.node(link);
            for child in [node.child(1), node.child(0)] {
                if child.bounds.overlaps(region)
                    && let Some(other) = next.replace(child.link)
                    && stack.try_push(other).is_err()
                {
                    self.overlapping_under(other, region, visit)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Visits the owners of the leaves that a moving box meets, nearer ones first. `visit` may
    /// shorten the limit.
    #[inline]
    pub(super) fn along(
        &self,
        start: Aabb,
        direction: Vec3,
        limit: &mut f32,
        mut visit: impl FnMut(u32, &mut f32),
    ) {
        let Some(root) = &self.root else { return };
        if root.height == 0 {
            return visit(root.link & !LEAF, limit);
        }
        let (start, tiny) = (start.padded(), Vec3::splat(1e-18));
        let inverse =
            f32x4::ONE / widen(Vec3::select(direction.abs().cmpgt(tiny), direction, tiny), 1.0);
        let meet = |Branch { bounds, link, .. }| {
            let (a, b) = (
                (bounds.wide_low - start.wide_high) * inverse,
                (bounds.wide_high - start.wide_low) * inverse,
            );
            let ([near_x, near_y, near_z, _], [far_x, far_y, far_z, _]) =
                (simd::min(a, b).to_array(), simd::max(a, b).to_array());
            let enter = math::max(math::max(near_x, near_y), math::max(near_z, 0.0)) * (1.0 - 1e-6);
            (
                link,
                if enter <= math::min(math::min(far_x, far_y), far_z) {
                    enter
                } else {
                    f32::INFINITY
                },
            )
        };
        self.along_under((root.link, 0.0), &meet, limit, &mut visit);
    }

    fn along_under(
        &self,
        top: (u32, f32),
        meet: &impl Fn(Branch) -> (u32, f32),
        limit: &mut f32,
        visit: &mut impl FnMut(u32, &mut f32),
    ) {
        let mut stack = ArrayVec::<(u32, f32), STACK_SIZE>::new();
        let mut next = Some(top);
        while let Some((link, enter)) = next.take().or_else(|| stack.pop()) {
            if enter > *limit {
                continue;
            } else if link & LEAF != 0 {
                visit(link & !LEAF, limit);
            } else {
                let (first, second) =
                    (meet(self.node(link).child(0)), meet(self.node(link).child(1)));
                let (near, far) =
                    if first.1 < second.1 { (first, second) } else { (second, first) };
                if far.1 <= *limit && stack.try_push(far).is_err() {
                    self.along_under(far, meet, limit, visit);
                }
                next = Some(near);
            }
        }
    }

    /// Improves and refits the path from `index` toward the root, for as long as anything changes.
    fn refit_from(&mut self, mut index: u32) {
        while index != NO_NODE {
            if let Some((side, inner_side)) = self.best_rotation(index) {
                let (lowered, inner) =
                    (self.node(index).child(side), self.node(index).links[1 - side]);
                self.attach(index, side, self.node(inner).child(inner_side));
                self.attach(inner, inner_side, lowered);
                self.attach(index, 1 - side, self.branch(inner));
            }
            let (branch, parent) = (self.branch(index), self.node(index).parent);
            let Some(above) = self.nodes.get(parent as usize) else {
                return self.attach(parent, 0, branch);
            };
            let side = above.side_of(index);
            if above.boxes[side] == PackedAabb::new(branch.bounds)
                && above.heights[side] == branch.height
            {
                return;
            }
            self.attach(parent, side, branch);
            index = parent;
        }
    }

    /// The best tree rotation at `index`: which child to swap with which of its sibling's children.
    fn best_rotation(&self, index: u32) -> Option<(usize, usize)> {
        let node = self.node(index);
        let is_balanced = |a: u16, b: u16| a.abs_diff(b) <= MAX_IMBALANCE;
        let must_rotate = !is_balanced(node.heights[0], node.heights[1]);
        let (mut best, mut best_gain) = (None, if must_rotate { f32::NEG_INFINITY } else { 0.0 });
        for side in [0, 1].into_iter().filter(|side| node.heights[1 - side] > 0) {
            let (lowered, sibling) = (node.child(side), node.child(1 - side));
            let inner = self.node(sibling.link);
            for inner_side in [0, 1] {
                let kept = inner.child(1 - inner_side);
                let gain = sibling.bounds.area() - lowered.bounds.union(kept.bounds).area();
                if gain > best_gain
                    && is_balanced(lowered.height, kept.height)
                    && is_balanced(1 + lowered.height.max(kept.height), inner.heights[inner_side])
                {
                    (best, best_gain) = (Some((side, inner_side)), gain);
                }
            }
        }
        best
    }

    /// A node's up-to-date AABB and height, for its parent to store.
    fn branch(&self, index: u32) -> Branch {
        let (first, second) = (self.node(index).child(0), self.node(index).child(1));
        Branch {
            bounds: first.bounds.union(second.bounds),
            link: index,
            height: 1 + first.height.max(second.height),
        }
    }

    /// Makes `branch` one child of `parent`, or with no parent makes it the root.
    fn attach(&mut self, parent: u32, side: usize, branch: Branch) {
        match self.nodes.get_mut(parent as usize) {
            Some(node) => {
                (node.boxes[side], node.links[side], node.heights[side]) =
                    (PackedAabb::new(branch.bounds), branch.link, branch.height)
            }
            None => self.root = Some(branch),
        }
        match branch.height {
            0 => self.leaf_parents[(branch.link & !LEAF) as usize] = parent,
            _ => self.nodes[branch.link as usize].parent = parent,
        }
    }

    fn allocate(&mut self) -> u32 {
        if let Some(index) = self.free {
            self.free = Some(self.node(index).parent).filter(|&next| next != NO_NODE);
            return index;
        }
        self.nodes.push(Node {
            boxes: [PackedAabb::new(Aabb::EMPTY); 2],
            links: [LEAF; 2],
            heights: [0; 2],
            parent: NO_NODE,
        });
        self.nodes.len() as u32 - 1
    }

    #[inline]
    fn node(&self, index: u32) -> &Node {
        &self.nodes[index as usize]
    }
}

/// Adds a margin, and extends the box along `motion`, so that most later moves leave the tree
/// alone.
pub(super) fn fatten(bounds: Aabb, motion: Vec3) -> Aabb {
    padded(bounds, bounds.half_extents().element_sum() / 4.0, motion)
}

/// The same, with a given margin.
pub(super) fn padded(bounds: Aabb, margin: f32, motion: Vec3) -> Aabb {
    let ahead = (24.0 * motion).clamp_length_max(3.0 * margin);
    bounds.inflated(margin).swept(ahead)
}

/// What it costs to put `leaf` under `branch`: the area added, then the distance, then the depth.
#[inline]
fn cost(branch: Branch, leaf: Branch) -> (f32, f32, u16) {
    let (own, new) = (branch.bounds, leaf.bounds);
    let growth = own.union(new).area() - if branch.height > 0 { own.area() } else { 0.0 };
    let apart = (own.wide_low + own.wide_high) - (new.wide_low + new.wide_high);
    let [x, y, z, _] = (apart * apart).to_array();
    (growth, x + y + z, branch.height)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stays_shallow_when_leaves_come_and_go_in_order() {
        let mut tree = Tree::default();
        let place = |index: u32| Aabb::around(Vec3::X * index as f32, Vec3::ONE);
        (0..4096).for_each(|index| tree.insert(index, place(index)));
        assert!(tree.root.unwrap().height <= 24);
        (0..4000).for_each(|index| tree.remove(index));
        assert!(tree.root.unwrap().height <= 12);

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
            tree.insert(index, Aabb::around(Vec3::ZERO, Vec3::splat(size)));
        }
        let (middle, mut counts) = (Aabb::around(Vec3::ZERO, Vec3::ZERO), [0, 0]);
        tree.overlapping(middle, |_| counts[0] += 1);
        tree.along(middle, Vec3::X, &mut 1.0, |_, _| counts[1] += 1);
        assert_eq!(counts, [4000, 4000]);
        assert!(tree.root.unwrap().height <= 100);
    }
}
