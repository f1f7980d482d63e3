//! Builds a mesh's tree from the top down, by the surface-area heuristic.
//!
//! Every split falls on a multiple of four triangles, so every leaf but the last is full. What
//! goes to each side depends on the triangles alone, never on how the standard library orders
//! them, so every toolchain builds the same tree.

use alloc::vec::Vec;

use arrayvec::ArrayVec;
use glam::Vec3;

use super::super::aabb::{Aabb, widen};
use super::super::narrow::Triangles;
use super::bvh::{Bvh, Leaf, Link, MAX_DEPTH, Node};
use crate::error::Result;
use crate::memory;

const BINS: usize = 16;

/// Meshes up to this size try all three axes for each split; larger ones only the longest.
const THOROUGH_LIMIT: usize = 100_000;

/// Deeper than this, splits are at the median. Sixteen of those reach the leaves of the largest
/// mesh.
const UNEVEN_DEPTH: usize = MAX_DEPTH - 16;

/// A triangle's box. The spare lane of its low corner holds the triangle's number.
#[derive(Clone, Copy)]
struct Item(Aabb);

/// Added to a triangle's number, so that its bits are a normal float and not a slow denormal.
const DENORMAL_GUARD: u32 = 0x3000_0000;

impl Item {
    fn new([a, b, c]: [Vec3; 3], triangle: usize) -> Self {
        let number = f32::from_bits(triangle as u32 + DENORMAL_GUARD);
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        Self(Aabb { wide_low: widen(low, number), wide_high: widen(high, 0.0) })
    }

    #[inline]
    fn triangle(&self) -> u32 {
        self.0.wide_low.as_array()[3].to_bits() - DENORMAL_GUARD
    }

    /// Twice the centre of its box on one axis.
    #[inline]
    fn centroid(&self, axis: usize) -> f32 {
        self.0.wide_low.as_array()[axis & 3] + self.0.wide_high.as_array()[axis & 3]
    }

    /// Sorts by centroid and then by triangle. `start` is the lowest centroid, so no key is
    /// negative.
    #[inline]
    fn key(&self, axis: usize, start: f32) -> u64 {
        u64::from((self.centroid(axis) - start).abs().to_bits()) << 32
            | u64::from(self.0.wide_low.as_array()[3].to_bits())
    }
}

struct Builder<'a> {
    triangle: &'a dyn Fn(usize) -> [Vec3; 3],
    thorough: bool,
    nodes: Vec<Node>,
    packets: Vec<Triangles>,
}

pub(super) fn build(
    count: usize,
    triangle: &dyn Fn(usize) -> [Vec3; 3],
) -> Result<(Bvh, Vec<Triangles>)> {
    let mut items = memory::collect((0..count).map(|index| Item::new(triangle(index), index)))?;
    let mut builder = Builder {
        triangle,
        thorough: count <= THOROUGH_LIMIT,
        nodes: memory::with_capacity(count / 8)?,
        packets: memory::with_capacity(count.div_ceil(4))?,
    };
    let root = builder.subtree(&mut items, 0)?;
    Ok((Bvh::new(builder.nodes, root), builder.packets))
}

impl Builder<'_> {
    fn subtree(&mut self, items: &mut [Item], depth: usize) -> Result<(Link, Aabb)> {
        if items.len() <= 4 {
            return Ok(self.leaf(items));
        }
        let mut parts = ArrayVec::<&mut [Item], 4>::new();
        parts.push(items);
        while !parts.is_full() {
            let largest = (0..parts.len()).max_by_key(|&index| parts[index].len()).unwrap_or(0);
            if parts[largest].len() <= 4 {
                break;
            }
            let (left, right) = self.split(core::mem::take(&mut parts[largest]), depth);
            parts[largest] = left;
            parts.insert(largest + 1, right);
        }
        let children: ArrayVec<_, 4> =
            parts.into_iter().map(|part| self.subtree(part, depth + 1)).collect::<Result<_>>()?;
        Node::push(&mut self.nodes, &children)
    }

    fn leaf(&mut self, items: &mut [Item]) -> (Link, Aabb) {
        items.sort_unstable_by_key(Item::triangle);
        let item = |lane: usize| &items[lane.min(items.len() - 1)];
        let corners = [0, 1, 2, 3].map(|lane| (self.triangle)(item(lane).triangle() as usize));
        self.packets.push(Triangles::from_lanes(corners));
        let bounds = items.iter().fold(items[0].0, |all, item| all.union(item.0));
        (Leaf(self.packets.len() as u32 - 1).into(), bounds)
    }

    fn split<'a>(&self, items: &'a mut [Item], depth: usize) -> (&'a mut [Item], &'a mut [Item]) {
        let centroids = items.iter().map(|item| item.0.wide_low + item.0.wide_high);
        let centroids = centroids.fold(Aabb::EMPTY, |all, centroid| {
            all.union(Aabb { wide_low: centroid, wide_high: centroid })
        });
        let (mut axis, mut left) = (centroids.half_extents().max_position(), items.len() / 2);
        if depth < UNEVEN_DEPTH && (self.thorough || items.len() > 64) {
            let mut least_cost = f32::INFINITY;
            for candidate in if self.thorough { 0..3 } else { axis..axis + 1 } {
                if let Some((cost, count)) = cheapest_split(items, &centroids, candidate)
                    && cost < least_cost
                {
                    (least_cost, axis, left) = (cost, candidate, count);
                }
            }
        }
        let left = ((left + 2) / 4).clamp(1, (items.len() - 1) / 4) * 4;
        let start = centroids.low()[axis];
        items.select_nth_unstable_by_key(left, |item| item.key(axis, start));
        items.split_at_mut(left)
    }
}

/// The cost of the best split along `axis`, and how many items go to its left.
fn cheapest_split(items: &[Item], centroids: &Aabb, axis: usize) -> Option<(f32, usize)> {
    let (start, scale) =
        (centroids.low()[axis], BINS as f32 / (centroids.high()[axis] - centroids.low()[axis]));
    let mut bins = [(Aabb::EMPTY, 0_usize); BINS];
    for item in items {
        let bin = &mut bins[(((item.centroid(axis) - start) * scale) as u8 as usize).min(BINS - 1)];
        *bin = (bin.0.union(item.0), bin.1 + 1);
    }
    let cost = |(bounds, count): (Aabb, usize)| bounds.area() * count.div_ceil(4) as f32;
    let join = |a: (Aabb, usize), b: (Aabb, usize)| (a.0.union(b.0), a.1 + b.1);
    let mut from_bin = bins;
    for bin in (0..BINS - 1).rev() {
        from_bin[bin] = join(bins[bin], from_bin[bin + 1]);
    }
    let mut left = (Aabb::EMPTY, 0);
    (1..BINS)
        .filter_map(|bin| {
            left = join(left, bins[bin - 1]);
            (left.1 > 0 && from_bin[bin].1 > 0).then(|| (cost(left) + cost(from_bin[bin]), left.1))
        })
        .reduce(|best, split| if split.0 < best.0 { split } else { best })
}
