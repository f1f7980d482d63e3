//! The cells of a `GridMap`.

use std::collections::BTreeMap;

use footwork::Vec3;
use footwork::collision::World;
use godot::classes::{GridMap, Shape3D};
use godot::prelude::*;

use super::piece::Piece;
use super::shapes::Shapes;
use crate::convert::FromCore;
use crate::watch::Watch;

/// How many cells, along each axis, are looked at around a character in a tick.
const MOST_CELLS_ACROSS: usize = 16;

pub struct Grid {
    pub is_stale: bool,
    node: Gd<GridMap>,
    cells: BTreeMap<[i32; 3], Cell>,
    /// Two cells' centres and the items' scale, which show any change of the map's layout.
    layout: (Vector3, Vector3, f32),
    library: Watch,
}

struct Cell {
    /// Its item and orientation.
    content: [i32; 2],
    pieces: Vec<Piece>,
}

impl Grid {
    pub fn new(node: Gd<GridMap>) -> Self {
        let library = Watch::new(&node, "changed");
        Self { is_stale: true, node, cells: BTreeMap::new(), layout: Default::default(), library }
    }

    pub fn layers(&self) -> u32 {
        self.node.get_collision_layer()
    }

    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.cells.values().flat_map(|cell| &cell.pieces)
    }

    pub fn pieces_mut(&mut self) -> impl Iterator<Item = &mut Piece> {
        self.cells.values_mut().flat_map(|cell| &mut cell.pieces)
    }

    /// Returns whether a piece has changed. A map has no signal for a change of cell, so those
    /// around characters are looked at.
    pub fn read(
        &mut self,
        world: &mut World,
        shapes: &mut Shapes,
        transform: Transform3D,
        surroundings: &[[Vec3; 2]],
    ) -> bool {
        let centre = |cell| self.node.map_to_local(cell);
        let layout = (centre(Vector3i::ZERO), centre(Vector3i::ONE), self.node.get_cell_scale());
        let is_new = std::mem::replace(&mut self.layout, layout) != layout;
        if is_new | self.library.take() | std::mem::take(&mut self.is_stale) {
            self.pieces_mut().for_each(|piece| piece.remove(world));
            self.cells.clear();
            for cell in self.node.get_used_cells().iter_shared() {
                self.read_cell(cell, world, shapes);
            }
            return true;
        }
        if transform.basis.determinant() == 0.0 {
            return false;
        }
        let (inverse, mut has_changed) = (transform.affine_inverse(), false);
        for &[low, high] in surroundings {
            let local = inverse * Aabb::new(low.godot(), (high - low).godot());
            let [low, high] = [local.position, local.end()].map(|it| self.node.local_to_map(it));
            // One more on each side, for what the character reaches in this tick.
            let across = |low: i32, high: i32| {
                (low.saturating_sub(1)..=high.saturating_add(1)).take(MOST_CELLS_ACROSS)
            };
            for x in across(low.x, high.x) {
                for y in across(low.y, high.y) {
                    for z in across(low.z, high.z) {
                        has_changed |= self.read_cell(Vector3i::new(x, y, z), world, shapes);
                    }
                }
            }
        }
        has_changed
    }

    fn read_cell(&mut self, cell: Vector3i, world: &mut World, shapes: &mut Shapes) -> bool {
        // The map refuses to be asked about a cell beyond 16 bits.
        if cell.to_array().iter().any(|&it| i16::try_from(it).is_err()) {
            return false;
        }
        let item =
            Some(self.node.get_cell_item(cell)).filter(|&it| it != GridMap::INVALID_CELL_ITEM);
        let content = item.map(|item| [item, self.node.get_cell_item_orientation(cell)]);
        if content == self.cells.get(&cell.to_array()).map(|it| it.content) {
            return false;
        }
        let old = self.cells.remove(&cell.to_array());
        old.into_iter().flat_map(|it| it.pieces).for_each(|mut piece| piece.remove(world));
        if let Some(content) = content {
            let pieces = self.item_pieces(cell, content[0], shapes);
            self.cells.insert(cell.to_array(), Cell { content, pieces });
        }
        true
    }

    fn item_pieces(&self, cell: Vector3i, item: i32, shapes: &mut Shapes) -> Vec<Piece> {
        let library = self.node.get_mesh_library().filter(|it| it.get_item_list().contains(item));
        let listed: Vec<Variant> = library
            .iter()
            .flat_map(|it| it.get_item_shapes(item).iter_shared().collect::<Vec<_>>())
            .collect();
        let basis = self.node.get_cell_item_basis(cell).scaled(Vector3::splat(self.layout.2));
        let place = Transform3D::new(basis, self.node.map_to_local(cell));
        let piece = |pair: &[Variant]| {
            let (shape, local) =
                (pair[0].try_to::<Gd<Shape3D>>().ok()?, pair[1].try_to::<Transform3D>().ok()?);
            let mut piece = Piece::default();
            piece.set(Some(shapes.get(shape)), place * local);
            Some(piece)
        };
        listed.chunks_exact(2).filter_map(piece).collect()
    }
}
