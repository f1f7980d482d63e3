//! Triangle meshes and height fields: many triangles under one tree.

mod build;
mod bvh;
mod frontier;
mod grid;
mod slivers;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use bvh::{Bvh, Leaf, Link};
pub(crate) use frontier::Frontier;
use glam::Vec3;
pub(super) use grid::Grid;
use slivers::Slivers;
use wide::f32x4;

use super::aabb::{Aabb, Aabb4};
use super::culling::{MovingBox, RoundedBox};
use super::narrow::Triangles;
use super::serial::Serial;
use super::simd::{self, Lanes};
use crate::error::Result;

#[derive(Debug)]
pub(super) struct Surface {
    serial: Serial,
    bvh: Bvh,
    leaves: Leaves,
    slivers: Option<Box<Slivers>>,
}

#[derive(Debug)]
enum Leaves {
    /// Triangles stored whole, four to a leaf. Only the last leaf can have fewer.
    Packed { packets: Vec<Triangles>, count: usize },
    /// Triangles made from the heights when they are needed.
    Grid(Grid),
}

impl Surface {
    /// A mesh of `count` triangles, at least one.
    pub(super) fn mesh(count: usize, triangle: &dyn Fn(usize) -> [Vec3; 3]) -> Result<Self> {
        let Some((slivers, others)) = Slivers::split_from(count, triangle)? else {
            return Self::plain_mesh(count, triangle);
        };
        let mut mesh = Self::plain_mesh(others.len(), &|index| triangle(others[index] as usize))?;
        let corners = (0..slivers.count).flat_map(|index| slivers.triangle(index));
        mesh.bvh.bounds = corners.map(Aabb::point).fold(mesh.bvh.bounds, Aabb::union);
        Ok(Self { slivers: Some(Box::new(slivers)), ..mesh })
    }

    fn plain_mesh(count: usize, triangle: &dyn Fn(usize) -> [Vec3; 3]) -> Result<Self> {
        let (bvh, packets) = build::build(count, triangle)?;
        Ok(Self::new(bvh, Leaves::Packed { packets, count }))
    }

    pub(super) fn height_field(grid: Grid) -> Result<Self> {
        Ok(Self::new(grid.bvh()?, Leaves::Grid(grid)))
    }

    fn new(bvh: Bvh, leaves: Leaves) -> Self {
        Self { serial: Serial::default(), bvh, leaves, slivers: None }
    }

    #[inline]
    pub(super) fn node_count(&self) -> usize {
        self.bvh.node_count()
    }

    pub(super) fn scaled(&self, scale: Vec3) -> Result<Self> {
        match &self.leaves {
            &Leaves::Packed { ref packets, count } => {
                let triangle = |index: usize| match (&self.slivers, index.checked_sub(count)) {
                    (Some(slivers), Some(sliver)) => slivers.triangle(sliver),
                    _ => packets[index / 4].lane(index % 4),
                };
                let all = count + self.slivers.as_ref().map_or(0, |slivers| slivers.count);
                Self::mesh(all, &|index| triangle(index).map(|corner| corner * scale))
            }
            Leaves::Grid(grid) => Self::height_field(grid.scaled(scale)?),
        }
    }

    pub(super) fn bounds(&self) -> Aabb {
        self.bvh.bounds
    }

    /// Visits the triangles whose boxes overlap `region`, but for slivers that pass beside it.
    #[inline]
    pub(super) fn overlapping(&self, region: Aabb, mut visit: impl FnMut(&Triangles, Lanes)) {
        _ = self.try_overlapping(region, None, |triangles, lanes| {
            visit(triangles, lanes);
            ControlFlow::Continue(())
        });
    }

    /// The same, until `visit` breaks. A `frontier` only makes it faster.
    #[inline(always)]
    pub(super) fn try_overlapping(
        &self,
        region: Aabb,
        frontier: Option<&mut Frontier>,
        visit: impl FnMut(&Triangles, Lanes) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let wide = Aabb4::splat(region);
        let mut root = frontier.is_none().then_some(self.bvh.root);
        let mut near = frontier.map(|it| it.overlapping(self.serial.number(), &self.bvh, region));
        let tops = core::iter::from_fn(|| near.as_mut().map_or(root.take(), Iterator::next));
        self.passing(tops, region, |boxes| boxes.overlap(&wide), visit)
    }

    /// Visits the triangles whose boxes `rounded` overlaps.
    #[inline]
    pub(super) fn touching(&self, rounded: &RoundedBox, mut visit: impl FnMut(&Triangles, Lanes)) {
        let visit = |triangles: &Triangles, lanes| {
            visit(triangles, lanes);
            ControlFlow::Continue(())
        };
        _ = self.passing(
            [self.bvh.root].into_iter(),
            rounded.bounds,
            |boxes| rounded.overlap(boxes),
            visit,
        );
    }

    /// Visits the triangles whose boxes pass `test`, which nothing outside `region` does.
    #[inline(always)]
    fn passing(
        &self,
        tops: impl Iterator<Item = Link>,
        region: Aabb,
        test: impl Fn(&Aabb4) -> Lanes,
        mut visit: impl FnMut(&Triangles, Lanes) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.bvh.overlapping(tops, &test, |leaf| {
            let mut flow = ControlFlow::Continue(());
            self.open(leaf, |triangles, lanes| {
                let lanes = lanes & test(&triangles.bounds());
                if lanes != 0 && flow.is_continue() {
                    flow = visit(triangles, lanes);
                }
            });
            flow
        })?;
        match &self.slivers {
            Some(slivers) => slivers.overlapping(region, &mut visit),
            None => ControlFlow::Continue(()),
        }
    }

    /// Visits the leaves that a cast inside `moving` may meet, nearest first. `meet` is that cast's
    /// test against boxes. `visit` may shorten the limit.
    #[inline]
    pub(super) fn along(
        &self,
        moving: &MovingBox,
        meet: impl Fn(&Aabb4, f32) -> (f32x4, Lanes),
        mut limit: f32,
        mut visit: impl FnMut(&Triangles, Lanes, &mut f32),
    ) {
        self.bvh.along(meet, &mut limit, |leaf, limit| {
            self.open(leaf, |triangles, lanes| visit(triangles, lanes, limit));
        });
        if let Some(slivers) = &self.slivers {
            slivers.along(moving, &mut limit, &mut visit);
        }
    }

    pub(super) fn each_triangle(&self, mut visit: impl FnMut([Vec3; 3])) {
        self.overlapping(self.bounds(), |triangles, lanes| {
            simd::each_lane(lanes).for_each(|lane| visit(triangles.lane(lane)));
        });
    }

    #[inline(always)]
    fn open(&self, Leaf(leaf): Leaf, mut visit: impl FnMut(&Triangles, Lanes)) {
        match &self.leaves {
            Leaves::Packed { packets, count } => {
                let filled = (count - 4 * leaf as usize).min(4);
                visit(&packets[leaf as usize], (1 << filled) - 1);
            }
            Leaves::Grid(grid) => {
                for (triangles, lanes) in &grid.open(leaf) {
                    visit(triangles, *lanes);
                }
            }
        }
    }
}
