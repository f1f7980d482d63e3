//! A static bounding volume hierarchy (BVH) with four children to a node.

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::super::aabb::{Aabb, Aabb4, MovingBox};
use super::super::simd;

/// The builders keep every leaf within this many nodes of the root.
pub(super) const MAX_DEPTH: usize = 32;

/// Each step down the tree pushes at most three siblings.
const STACK_SIZE: usize = 3 * MAX_DEPTH + 1;

const LEAF_BIT: u32 = 1 << 31;

/// What a leaf holds is up to the tree's owner.
#[derive(Clone, Copy)]
pub(super) struct Leaf(pub(super) u32);

/// A node's index, or a leaf.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link(u32);

impl From<Leaf> for Link {
    fn from(Leaf(leaf): Leaf) -> Self {
        Self(leaf | LEAF_BIT)
    }
}

impl Link {
    #[inline]
    fn leaf(self) -> Option<Leaf> {
        (self.0 & LEAF_BIT != 0).then_some(Leaf(self.0 & !LEAF_BIT))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    /// An unused child has an empty box.
    boxes: Aabb4,
    children: [Link; 4],
}

impl Node {
    /// Appends a node over at most four subtrees.
    pub(super) fn push(nodes: &mut Vec<Self>, children: &[(Link, Aabb)]) -> (Link, Aabb) {
        let mut node = Self { boxes: Aabb4::splat(Aabb::EMPTY), children: [children[0].0; 4] };
        let mut whole = Aabb::EMPTY;
        for (lane, &(child, bounds)) in children.iter().enumerate() {
            node.children[lane] = child;
            node.boxes.set_lane(lane, bounds);
            whole = whole.union(bounds);
        }
        nodes.push(node);
        (Link(nodes.len() as u32 - 1), whole)
    }
}

#[derive(Debug)]
pub(super) struct Bvh {
    nodes: Vec<Node>,
    root: Link,
    pub(super) bounds: Aabb,
}

impl Bvh {
    pub(super) fn new(mut nodes: Vec<Node>, (root, bounds): (Link, Aabb)) -> Self {
        nodes.shrink_to_fit();
        Self { nodes, root, bounds }
    }

    #[inline]
    pub(super) fn overlapping(&self, region: &Aabb4, mut visit: impl FnMut(Leaf)) {
        let mut stack = ArrayVec::<Link, STACK_SIZE>::new();
        let mut link = self.root;
        loop {
            if let Some(leaf) = link.leaf() {
                visit(leaf);
            } else {
                let node = &self.nodes[link.0 as usize];
                let mut met = simd::each_lane(node.boxes.overlap(region));
                if let Some(first) = met.next() {
                    link = node.children[first];
                    met.for_each(|lane| stack.push(node.children[lane]));
                    continue;
                }
            }
            let Some(next) = stack.pop() else { return };
            link = next;
        }
    }

    #[inline]
    pub(super) fn along(
        &self,
        moving: &MovingBox,
        mut limit: f32,
        mut visit: impl FnMut(Leaf, &mut f32),
    ) {
        let mut stack = ArrayVec::<(Link, f32), STACK_SIZE>::new();
        let mut link = self.root;
        loop {
            if let Some(leaf) = link.leaf() {
                visit(leaf, &mut limit);
            } else {
                let node = &self.nodes[link.0 as usize];
                let (enter, lanes) = moving.meet(&node.boxes, limit);
                let mut met = simd::each_lane(lanes)
                    .map(|lane| (node.children[lane], enter.as_array()[lane]));
                if let Some(mut nearest) = met.next() {
                    for child in met {
                        let farther = if child.1 < nearest.1 {
                            core::mem::replace(&mut nearest, child)
                        } else {
                            child
                        };
                        stack.push(farther);
                    }
                    link = nearest.0;
                    continue;
                }
            }
            link = loop {
                match stack.pop() {
                    Some((next, enter)) if enter <= limit => break next,
                    Some(_) => {}
                    None => return,
                }
            };
        }
    }
}
