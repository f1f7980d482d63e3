//! Joins the vertices that an exporter split at seams and sharp edges.

use alloc::vec::Vec;

use glam::{DVec3, Vec3};
use hashbrown::HashTable;

use super::super::aabb::Aabb;
use crate::error::{Error, Result};
use crate::{bytes, memory};

/// Vertices within this fraction of the mesh's size are one. The two sides of a seam are often
/// computed apart, as the sines of 0 and of a whole turn are.
const SAME_PLACE: f32 = 1e-5;

/// The side of a cell of the search grid, in tolerances. Most vertices then search few cells.
const CELL: f64 = 8.0;

pub(super) struct Welder {
    pub(super) vertices: Vec<Vec3>,
    tolerance: f32,
    /// Each vertex's index, under the hash of its cell.
    cells: HashTable<(u64, u32)>,
}

impl Welder {
    pub(super) fn new(bounds: Aabb) -> Self {
        // Far from the origin, the last place of a coordinate is coarser than the size suggests.
        let rounding = f32::EPSILON * bounds.low().abs().max(bounds.high().abs()).max_element();
        let size = (bounds.high() - bounds.low()).max_element();
        let tolerance = SAME_PLACE * size + rounding + f32::MIN_POSITIVE;
        Self { vertices: Vec::new(), tolerance, cells: HashTable::new() }
    }

    /// The index of the first vertex that was seen at about this place.
    pub(super) fn index(&mut self, vertex: Vec3) -> Result<u32> {
        let place = vertex.as_dvec3() / f64::from(self.tolerance);
        let cell = |offset: f64| ((place + DVec3::splat(offset)) / CELL).floor().as_i64vec3();
        let hash = |cell: [i64; 3]| bytes::long_hash(cell.into_iter().map(|it| it as u32));
        let (low, high) = (cell(-1.0), cell(1.0));
        let cells = (low.x..=high.x).flat_map(|x| {
            (low.y..=high.y).flat_map(move |y| (low.z..=high.z).map(move |z| [x, y, z]))
        });
        let near = cells.flat_map(|cell| self.cells.iter_hash(hash(cell))).map(|it| it.1);
        let same =
            near.filter(|&it| self.vertices[it as usize].abs_diff_eq(vertex, self.tolerance));
        if let Some(first) = same.min() {
            return Ok(first);
        }
        let (own, index) = (hash(cell(0.0).to_array()), self.vertices.len() as u32);
        memory::push(&mut self.vertices, vertex)?;
        let no_room = |_| Error::out_of_memory::<(u64, u32)>(2 * index as usize);
        self.cells.try_reserve(1, |it| it.0).map_err(no_room)?;
        self.cells.insert_unique(own, (own, index), |it| it.0);
        Ok(index)
    }
}
