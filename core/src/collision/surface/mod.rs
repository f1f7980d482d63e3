//! Triangle meshes and height fields: many triangles under one tree.

mod build;
mod bvh;
mod grid;

use alloc::vec::Vec;

use bvh::{Bvh, Leaf};
use glam::Vec3;
pub(super) use grid::Grid;

use super::aabb::{Aabb, Aabb4, MovingBox};
use super::narrow::Triangles;
use super::simd::{self, Lanes};

#[derive(Debug)]
pub(super) struct Surface {
    bvh: Bvh,
    leaves: Leaves,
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
    pub(super) fn mesh(count: usize, triangle: impl Fn(usize) -> [Vec3; 3]) -> Self {
        let (bvh, packets) = build::build(count, triangle);
        Self { bvh, leaves: Leaves::Packed { packets, count } }
    }

    pub(super) fn height_field(grid: Grid) -> Self {
        Self { bvh: grid.bvh(), leaves: Leaves::Grid(grid) }
    }

    pub(super) fn scaled(&self, scale: Vec3) -> Self {
        match &self.leaves {
            Leaves::Packed { packets, count } => Self::mesh(*count, |index| {
                packets[index / 4].lane(index % 4).map(|corner| corner * scale)
            }),
            Leaves::Grid(grid) => Self::height_field(grid.scaled(scale)),
        }
    }

    pub(super) fn bounds(&self) -> Aabb {
        self.bvh.bounds
    }

    /// Visits the triangles whose boxes overlap `region`.
    #[inline]
    pub(super) fn overlapping(&self, region: Aabb, mut visit: impl FnMut(&Triangles, Lanes)) {
        let region = Aabb4::splat(region);
        self.bvh.overlapping(&region, |leaf| {
            self.open(leaf, |triangles, lanes| {
                let lanes = lanes & triangles.bounds().overlap(&region);
                if lanes != 0 {
                    visit(triangles, lanes);
                }
            });
        });
    }

    /// Visits the leaves that `moving` meets, nearest first. `visit` may shorten the limit.
    #[inline]
    pub(super) fn along(
        &self,
        moving: &MovingBox,
        limit: f32,
        mut visit: impl FnMut(&Triangles, Lanes, &mut f32),
    ) {
        self.bvh.along(moving, limit, |leaf, limit| {
            self.open(leaf, |triangles, lanes| visit(triangles, lanes, limit));
        });
    }

    pub(super) fn each_triangle(&self, mut visit: impl FnMut([Vec3; 3])) {
        self.overlapping(self.bounds(), |triangles, lanes| {
            simd::each_lane(lanes).for_each(|lane| visit(triangles.lane(lane)));
        });
    }

    #[inline]
    fn open(&self, Leaf(leaf): Leaf, mut visit: impl FnMut(&Triangles, Lanes)) {
        match &self.leaves {
            Leaves::Packed { packets, count } => {
                let filled = (count - 4 * leaf as usize).min(4);
                visit(&packets[leaf as usize], (1 << filled) - 1);
            }
            Leaves::Grid(grid) => grid.open(leaf, &mut visit),
        }
    }
}
