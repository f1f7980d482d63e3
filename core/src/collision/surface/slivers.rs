//! Long, thin, diagonal triangles, such as ropes and rails, under a tree of their own.
//!
//! Such a triangle's AABB is nearly all empty. Here a group of them is bounded by a *shaft*: all
//! that lies between a box around their starts and a box around their ends.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use glam::Vec3;
use wide::f32x4;

use super::super::aabb::{Aabb, Aabb4};
use super::super::culling::MovingBox;
use super::super::narrow::Triangles;
use super::super::simd::{self, Lanes, Vec3x4};
use super::bvh::{Bvh, Leaf, Link, Node};
use crate::error::Result;
use crate::memory;

/// A sliver runs this many times its width along each of two axes.
const LEAST_RUN_WIDTHS: f32 = 16.0;

/// A second tree costs every query something. It pays once the middle of one of [`SAMPLES`] slivers
/// is in the AABBs of this many.
const LEAST_PILE: usize = 24;
const SAMPLES: usize = 32;

/// More than the rounding error of a fraction of the way along a shaft.
const ROUNDING: f32 = 1e-6;

/// The boxes at its start and at its end.
#[derive(Clone, Copy)]
struct Shaft([Aabb; 2]);

impl Shaft {
    const EMPTY: Self = Self([Aabb::EMPTY; 2]);

    /// Around a triangle, if that is a sliver.
    #[inline]
    fn of_sliver([a, b, c]: [Vec3; 3]) -> Option<Self> {
        let longer = |one: [Vec3; 3], other: [Vec3; 3]| {
            if one[0].distance_squared(one[1]) < other[0].distance_squared(other[1]) {
                other
            } else {
                one
            }
        };
        let [start, end, apex] = longer(longer([a, b, c], [b, c, a]), [c, a, b]);
        let (span, run) = (end - start, (end - start).abs());
        let width = (apex - start).reject_from(span);
        let middle_run = run.element_sum() - run.max_element() - run.min_element();
        let is_sliver = middle_run * middle_run
            > LEAST_RUN_WIDTHS * LEAST_RUN_WIDTHS * width.length_squared()
            && run.min_element() + middle_run > 0.0;
        is_sliver.then(|| {
            // Those that run side by side must agree on which end is the start.
            let ends = if span[run.max_position()] < 0.0 { [end, start] } else { [start, end] };
            let rounding = Vec3::splat(ROUNDING * run.max_element());
            Self(ends.map(|end| Aabb::between(end, end + width).grown(rounding).padded()))
        })
    }

    fn union(self, other: Self) -> Self {
        Self([0, 1].map(|end| self.0[end].union(other.0[end])))
    }

    fn bounds(&self) -> Aabb {
        self.0[0].union(self.0[1])
    }
}

/// Four shafts.
#[derive(Clone, Copy, Debug)]
struct Shafts([Aabb4; 2]);

impl Shafts {
    fn new(shafts: impl Iterator<Item = Shaft>) -> Self {
        let mut ends = [Aabb4::splat(Aabb::EMPTY); 2];
        for (lane, Shaft([start, end])) in shafts.enumerate() {
            ends[0].set_lane(lane, start);
            ends[1].set_lane(lane, end);
        }
        Self(ends)
    }

    /// Each face of `region` rules out a stretch of the shaft. It overlaps if some is left.
    fn overlap(&self, region: &Aabb4) -> Lanes {
        let (mut from, mut to, mut misses) = (f32x4::ZERO, f32x4::ONE, f32x4::ZERO);
        let above = self.0.map(|end| end.low - region.high);
        let below = self.0.map(|end| region.low - end.high);
        for [start, end] in [above, below] {
            for (first, last) in start.0.into_iter().zip(end.0) {
                let (starts_out, ends_out) =
                    (first.simd_gt(f32x4::ZERO), last.simd_gt(f32x4::ZERO));
                let crossing = first / (first - last);
                misses |= starts_out & ends_out;
                from = simd::max(from, crossing & starts_out);
                to = simd::min(to, ends_out.select(crossing, f32x4::ONE));
            }
        }
        from.simd_le(to + f32x4::splat(ROUNDING)).to_bitmask() & !misses.to_bitmask()
    }

    /// As [`MovingBox::meet`].
    fn meet(&self, moving: &MovingBox, limit: f32) -> (f32x4, Lanes) {
        let [start, end] = self.0;
        let whole = Aabb4 { low: start.low.min(end.low), high: start.high.max(end.high) };
        let (enter, lanes) = moving.meet(&whole, limit);
        let swept = Aabb4::splat(moving.start.swept(moving.direction * limit).padded());
        (enter, lanes & self.overlap(&swept) & !self.passed_by(moving))
    }

    /// The lanes that the cast's line passes beside, seen along both that line and the shaft.
    fn passed_by(&self, moving: &MovingBox) -> Lanes {
        let ([start, end], own) = (self.0, Aabb4::splat(moving.start));
        let along = (end.low + end.high) - (start.low + start.high);
        let across = along.cross(Vec3x4::splat(moving.direction));
        // The least and the most that a box lies beyond the cast's.
        let beyond = |end: Aabb4| {
            let products = |it: Vec3x4| Vec3x4([0, 1, 2].map(|axis| it.0[axis] * across.0[axis]));
            let (a, b) = (products(end.low - own.high), products(end.high - own.low));
            let sum = |Vec3x4([x, y, z]): Vec3x4| x + y + z;
            let rounding = sum(a.max(b).max(Vec3x4::default() - a.min(b))) * f32x4::splat(ROUNDING);
            (sum(a.min(b)) - rounding, sum(a.max(b)) + rounding)
        };
        let (first, last) = (beyond(start), beyond(end));
        let is_beside = simd::min(first.0, last.0).simd_gt(f32x4::ZERO)
            | simd::max(first.1, last.1).simd_lt(f32x4::ZERO);
        is_beside.to_bitmask()
    }
}

#[derive(Debug)]
pub(super) struct Slivers {
    bvh: Bvh<Shafts>,
    /// Every leaf but the last has four.
    leaves: Vec<(Triangles, Shafts)>,
    pub(super) count: usize,
}

/// A sliver, and its triangle's number.
type Item = (Shaft, u32);

impl Slivers {
    /// Those of a mesh, if they pile up, with the numbers of its other triangles. There is at least
    /// one other.
    pub(super) fn split_from(
        count: usize,
        triangle: &dyn Fn(usize) -> [Vec3; 3],
    ) -> Result<Option<(Self, Vec<u32>)>> {
        let item = |index: usize| Some((Shaft::of_sliver(triangle(index))?, index as u32));
        let mut items: Vec<Item> = memory::collect((1..count).filter_map(item))?;
        let is_piled = |(sample, _): &Item| {
            let middle = Aabb::point(sample.bounds().center());
            items.iter().filter(|it| it.0.bounds().contains(&middle)).nth(LEAST_PILE).is_some()
        };
        if !items.iter().step_by(items.len() / SAMPLES + 1).any(is_piled) {
            return Ok(None);
        }
        let is_other = |index: &u32| items.binary_search_by_key(index, |it| it.1).is_err();
        let others = memory::collect((0..count as u32).filter(is_other))?;

        let leaves = memory::with_capacity(items.len().div_ceil(4))?;
        let mut builder = Builder { triangle, nodes: Vec::new(), leaves };
        let (root, shaft) = builder.subtree(&mut items)?;
        let bvh = Bvh::new(builder.nodes, (root, shaft.bounds()));
        Ok(Some((Self { bvh, leaves: builder.leaves, count: items.len() }, others)))
    }

    pub(super) fn triangle(&self, index: usize) -> [Vec3; 3] {
        self.leaves[index / 4].0.lane(index % 4)
    }

    /// Visits those that may overlap `region`.
    pub(super) fn overlapping(
        &self,
        region: Aabb,
        visit: &mut dyn FnMut(&Triangles, Lanes) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let region = Aabb4::splat(region);
        let test = |shafts: &Shafts| shafts.overlap(&region);
        self.bvh.overlapping([self.bvh.root].into_iter(), test, |Leaf(leaf)| {
            let (triangles, shafts) = &self.leaves[leaf as usize];
            let lanes = test(shafts);
            if lanes == 0 { ControlFlow::Continue(()) } else { visit(triangles, lanes) }
        })
    }

    /// Visits those that `moving` may meet within `limit`, which `visit` may shorten.
    pub(super) fn along(
        &self,
        moving: &MovingBox,
        limit: &mut f32,
        visit: &mut dyn FnMut(&Triangles, Lanes, &mut f32),
    ) {
        let meet = |shafts: &Shafts, limit: f32| shafts.meet(moving, limit);
        self.bvh.along(meet, limit, |Leaf(leaf), limit| {
            let (triangles, shafts) = &self.leaves[leaf as usize];
            visit(triangles, meet(shafts, *limit).1, limit);
        });
    }
}

struct Builder<'a> {
    triangle: &'a dyn Fn(usize) -> [Vec3; 3],
    nodes: Vec<Node<Shafts>>,
    leaves: Vec<(Triangles, Shafts)>,
}

impl Builder<'_> {
    fn subtree(&mut self, items: &mut [Item]) -> Result<(Link, Shaft)> {
        let whole = items.iter().fold(Shaft::EMPTY, |all, item| all.union(item.0));
        if items.len() <= 4 {
            items.sort_unstable_by_key(|item| item.1);
            let corners =
                |lane: usize| (self.triangle)(items[lane.min(items.len() - 1)].1 as usize);
            let triangles = Triangles::from_lanes([0, 1, 2, 3].map(corners));
            self.leaves.push((triangles, Shafts::new(items.iter().map(|item| item.0))));
            return Ok((Leaf(self.leaves.len() as u32 - 1).into(), whole));
        }
        let mut children = [(Leaf(0).into(), Shaft::EMPTY); 4];
        let quarters = halves(items).into_iter().flat_map(halves).filter(|it| !it.is_empty());
        for (child, quarter) in children.iter_mut().zip(quarters) {
            *child = self.subtree(quarter)?;
        }
        let bounds = Shafts::new(children.iter().map(|child| child.1));
        let node = Node { bounds, children: children.map(|child| child.0) };
        Ok((node.append_to(&mut self.nodes)?, whole))
    }
}

/// Splits at the median of whichever of the ends' six coordinates differs most, on a whole leaf.
fn halves(items: &mut [Item]) -> [&mut [Item]; 2] {
    let left = items.len().div_ceil(8) * 4;
    if left < items.len() {
        let spreads = [0, 1].map(|end| {
            let centers = items.iter().map(|item| Aabb::point(item.0.0[end].center()));
            centers.fold(Aabb::EMPTY, Aabb::union).half_extents()
        });
        let end = usize::from(spreads[1].max_element() > spreads[0].max_element());
        let axis = spreads[end].max_position();
        let place = |item: &Item| item.0.0[end].center()[axis];
        items
            .select_nth_unstable_by(left, |a, b| place(a).total_cmp(&place(b)).then(a.1.cmp(&b.1)));
    }
    items.split_at_mut(left.min(items.len())).into()
}
