//! The heights of a height field, in blocks of two by two cells.

use alloc::vec::Vec;
use core::ops::Range;

use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};

use super::super::aabb::Aabb;
use super::super::narrow::Triangles;
use super::super::simd::Lanes;
use super::bvh::{Bvh, Leaf, Link, Node};
use crate::error::Result;
use crate::memory;

#[derive(Debug)]
pub(crate) struct Grid {
    /// Row after row, each of `columns` heights. There are at least two of each.
    pub(crate) heights: Vec<f32>,
    pub(crate) columns: usize,
    /// The spacing along X and Z; negative once mirrored.
    pub(crate) cell: Vec2,
    /// Whether each cell is left out, row after row; empty if none is.
    pub(crate) holes: Vec<bool>,
}

impl Grid {
    pub(crate) fn scaled(&self, scale: Vec3) -> Result<Self> {
        Ok(Self {
            heights: memory::collect(self.heights.iter().map(|height| height * scale.y))?,
            columns: self.columns,
            cell: self.cell * Vec2::new(scale.x, scale.z),
            holes: memory::collect(self.holes.iter().copied())?,
        })
    }

    /// With X and Z exchanged, which keeps each cell's diagonal.
    pub(crate) fn transposed(&self) -> Result<Self> {
        fn transpose<T: Copy>(items: &[T], columns: usize) -> Result<Vec<T>> {
            let rows = items.len() / columns;
            memory::collect((0..items.len()).map(|at| items[at % rows * columns + at / rows]))
        }
        Ok(Self {
            heights: transpose(&self.heights, self.columns)?,
            columns: self.rows(),
            cell: Vec2::new(self.cell.y, self.cell.x),
            holes: transpose(&self.holes, self.columns - 1)?,
        })
    }

    pub(super) fn bvh(&self) -> Result<Bvh> {
        let mut nodes = Vec::new();
        let root = self.subtree(&mut nodes, 0..self.columns / 2, 0..self.rows() / 2)?;
        Ok(Bvh::new(nodes, root))
    }

    /// A block's triangles, one row of cells at a time.
    pub(super) fn open(&self, block: u32) -> ArrayVec<(Triangles, Lanes), 2> {
        let mut rows = ArrayVec::new();
        let ([x0, x1, x2], [z0, z1, z2]) = self.lines(block as usize);
        let lanes = if x1 == x2 { 0b0011 } else { 0b1111 };
        for (near, far) in [(z0, z1), (z1, z2)].into_iter().filter(|(near, far)| near != far) {
            let [a, b, c] = [x0, x1, x2].map(|x| self.vertex(x, near));
            let [d, e, f] = [x0, x1, x2].map(|x| self.vertex(x, far));
            let lanes =
                if self.holes.is_empty() { lanes } else { self.without_holes(lanes, x0, near) };
            rows.push((Triangles::from_lanes([[a, d, e], [a, e, b], [b, e, f], [b, f, c]]), lanes));
        }
        rows
    }

    /// Those of `lanes` that are left, for the cell at (`x`, `z`) and the next along X.
    fn without_holes(&self, lanes: Lanes, x: usize, z: usize) -> Lanes {
        let cells = self.holes[z * (self.columns - 1) + x..].iter().zip([0b0011, 0b1100]);
        cells.fold(lanes, |lanes, (&is_hole, own)| if is_hole { lanes & !own } else { lanes })
    }

    fn subtree(
        &self,
        nodes: &mut Vec<Node>,
        across: Range<usize>,
        down: Range<usize>,
    ) -> Result<(Link, Aabb)> {
        if across.len() == 1 && down.len() == 1 {
            let block = down.start * (self.columns / 2) + across.start;
            let (xs, zs) = self.lines(block);
            let vertices = zs.into_iter().flat_map(|z| xs.map(|x| self.vertex(x, z)));
            let bounds = vertices.fold(Aabb::EMPTY, |all, at| all.union(Aabb::point(at)));
            return Ok((Leaf(block as u32).into(), bounds));
        }
        let halves = |range: &Range<usize>| {
            let middle = range.start + range.len() / 2;
            [range.start..middle, middle..range.end].into_iter().filter(|half| !half.is_empty())
        };
        let mut children = ArrayVec::<_, 4>::new();
        for down in halves(&down) {
            for across in halves(&across) {
                children.push(self.subtree(nodes, across, down.clone())?);
            }
        }
        Node::push(nodes, &children)
    }

    /// The columns and rows of a block's vertices. At a far edge the last may repeat.
    fn lines(&self, block: usize) -> ([usize; 3], [usize; 3]) {
        let three = |first: usize, count: usize| [first, first + 1, (first + 2).min(count - 1)];
        let blocks_across = self.columns / 2;
        (
            three(block % blocks_across * 2, self.columns),
            three(block / blocks_across * 2, self.rows()),
        )
    }

    fn rows(&self) -> usize {
        self.heights.len() / self.columns
    }

    fn vertex(&self, x: usize, z: usize) -> Vec3 {
        Vec3::new(
            x as f32 * self.cell.x,
            self.heights[z * self.columns + x],
            z as f32 * self.cell.y,
        )
    }
}
