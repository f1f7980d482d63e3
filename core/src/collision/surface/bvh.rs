//! A static bounding volume hierarchy (BVH) with four children to a node.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use arrayvec::ArrayVec;
use wide::f32x4;

use super::super::aabb::{Aabb, Aabb4};
use super::super::simd::{self, Lanes};
use crate::error::Result;
use crate::memory;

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

/// `B` is the bounds of all four children. An unused child's are empty.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node<B = Aabb4> {
    pub(super) bounds: B,
    pub(super) children: [Link; 4],
}

impl<B> Node<B> {
    pub(super) fn append_to(self, nodes: &mut Vec<Self>) -> Result<Link> {
        memory::push(nodes, self).map(|()| Link(nodes.len() as u32 - 1))
    }
}

impl Node {
    /// Appends a node over at most four subtrees.
    pub(super) fn push(nodes: &mut Vec<Self>, children: &[(Link, Aabb)]) -> Result<(Link, Aabb)> {
        let mut node = Self { bounds: Aabb4::splat(Aabb::EMPTY), children: [children[0].0; 4] };
        let mut whole = Aabb::EMPTY;
        for (lane, &(child, bounds)) in children.iter().enumerate() {
            node.children[lane] = child;
            node.bounds.set_lane(lane, bounds);
            whole = whole.union(bounds);
        }
        Ok((node.append_to(nodes)?, whole))
    }
}

#[derive(Debug)]
pub(super) struct Bvh<B = Aabb4> {
    nodes: Vec<Node<B>>,
    pub(super) root: Link,
    pub(super) bounds: Aabb,
}

impl<B> Bvh<B> {
    pub(super) fn new(mut nodes: Vec<Node<B>>, (root, bounds): (Link, Aabb)) -> Self {
        nodes.shrink_to_fit();
        Self { nodes, root, bounds }
    }

    #[inline]
    pub(super) fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// None for a leaf.
    #[inline]
    pub(super) fn node(&self, link: Link) -> Option<&Node<B>> {
        self.nodes.get(link.0 as usize)
    }

    /// Visits the leaves under `tops` whose bounds pass `test`, in the order in which they are stored.
    #[inline(always)]
    pub(super) fn overlapping(
        &self,
        mut tops: impl Iterator<Item = Link>,
        test: impl Fn(&B) -> Lanes,
        mut visit: impl FnMut(Leaf) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut stack = ArrayVec::<Link, STACK_SIZE>::new();
        let mut next = None;
        while let Some(link) = next.take().or_else(|| stack.pop()).or_else(|| tops.next()) {
            let Some(node) = self.node(link) else {
                visit(Leaf(link.0 & !LEAF_BIT))?;
                continue;
            };
            let mut lanes = test(&node.bounds);
            while lanes != 0 {
                let last = lanes.ilog2();
                if let Some(later) = next.replace(node.children[last as usize & 3]) {
                    stack.push(later);
                }
                lanes ^= 1 << last;
            }
        }
        ControlFlow::Continue(())
    }

    /// Visits the leaves that a cast meets, nearer ones first. `meet` gives the distance to each of
    /// four bounds, and those that are within a limit, which `visit` may shorten.
    #[inline]
    pub(super) fn along(
        &self,
        meet: impl Fn(&B, f32) -> (f32x4, Lanes),
        limit: &mut f32,
        mut visit: impl FnMut(Leaf, &mut f32),
    ) {
        let mut stack = ArrayVec::<(Link, f32), STACK_SIZE>::new();
        let mut link = self.root;
        loop {
            if let Some(leaf) = link.leaf() {
                visit(leaf, limit);
            } else {
                let node = &self.nodes[link.0 as usize];
                let (enter, lanes) = meet(&node.bounds, *limit);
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
                    Some((next, enter)) if enter <= *limit => break next,
                    Some(_) => {}
                    None => return,
                }
            };
        }
    }
}
