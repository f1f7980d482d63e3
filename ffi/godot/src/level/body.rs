//! The shapes of a physics body or an area.

use footwork::collision::World;
use godot::classes::{CollisionObject3D, PhysicsServer3D, StaticBody3D};
use godot::prelude::*;

use super::piece::Piece;
use super::shapes::Shapes;
use crate::watch::Watch;

pub struct Body {
    pub is_volume: bool,
    pub is_stale: bool,
    /// In the order of the physics server's shapes, as `slots` is.
    pub pieces: Vec<Piece>,
    slots: Vec<Slot>,
    node: Gd<CollisionObject3D>,
    as_static: Option<Gd<StaticBody3D>>,
    rid: Rid,
    children: Watch,
}

/// Which shape of which of the node's shape owners.
#[derive(Clone, Copy, Default)]
struct Slot {
    owner: u32,
    index: i32,
    shape: Option<Rid>,
}

impl Body {
    pub fn new(node: Gd<CollisionObject3D>, is_volume: bool) -> Self {
        let (rid, children) = (node.get_rid(), Watch::new(&node, "child_order_changed"));
        let as_static = node.clone().try_cast().ok();
        Self {
            is_volume,
            is_stale: true,
            pieces: Vec::new(),
            slots: Vec::new(),
            node,
            as_static,
            rid,
            children,
        }
    }

    /// None of them while the node is disabled, and so out of its space.
    pub fn layers(&self) -> u32 {
        let server = PhysicsServer3D::singleton();
        let space = if self.is_volume {
            server.area_get_space(self.rid)
        } else {
            server.body_get_space(self.rid)
        };
        if space.is_valid() { self.node.get_collision_layer() } else { 0 }
    }

    /// The velocity of a conveyor's surface, in the world's axes.
    pub fn belt(&self) -> Option<Vector3> {
        Some(self.as_static.as_ref()?.get_constant_linear_velocity())
            .filter(|it| *it != Vector3::ZERO)
    }

    /// Returns whether a piece has changed.
    pub fn read(&mut self, world: &mut World, shapes: &mut Shapes) -> bool {
        if self.children.take() | std::mem::take(&mut self.is_stale) || !self.has_same_shapes() {
            self.list_slots(world);
        }
        for (slot, piece) in self.slots.iter().zip(&mut self.pieces) {
            let known = piece.shape().filter(|it| Some(it.rid) == slot.shape).cloned();
            let mut load =
                || Some(shapes.get(self.node.shape_owner_get_shape(slot.owner, slot.index)?));
            let is_on = !self.node.is_shape_owner_disabled(slot.owner);
            let shape = if is_on { known.or_else(&mut load) } else { None };
            piece.set(shape, self.node.shape_owner_get_transform(slot.owner));
        }
        self.pieces.iter().any(Piece::has_changed)
    }

    /// The node would answer this with a new array, and the server does not.
    fn has_same_shapes(&self) -> bool {
        let (server, rid) = (PhysicsServer3D::singleton(), self.rid);
        let count = if self.is_volume {
            server.area_get_shape_count(rid)
        } else {
            server.body_get_shape_count(rid)
        };
        let shape = |at| {
            if self.is_volume {
                server.area_get_shape(rid, at)
            } else {
                server.body_get_shape(rid, at)
            }
        };
        count as usize == self.slots.len()
            && (0..count).zip(&self.slots).all(|(at, slot)| slot.shape == Some(shape(at)))
    }

    fn list_slots(&mut self, world: &mut World) {
        let mut listed = Vec::new();
        for owner in self.node.get_shape_owners().as_slice().iter().map(|&it| it as u32) {
            for index in 0..self.node.shape_owner_get_shape_count(owner) {
                let shape = self.node.shape_owner_get_shape(owner, index).map(|it| it.get_rid());
                listed.push((
                    self.node.shape_owner_get_shape_index(owner, index),
                    Slot { owner, index, shape },
                ));
            }
        }
        listed.sort_by_key(|(place, _)| *place);
        // A piece stays with its shape, or it would sweep over to where another one is.
        let mut old: Vec<_> = self.slots.drain(..).zip(self.pieces.drain(..)).map(Some).collect();
        for (_, slot) in listed {
            let is_same =
                |it: &mut (Slot, Piece)| (it.0.owner, it.0.shape) == (slot.owner, slot.shape);
            let kept = old.iter_mut().find_map(|it| it.take_if(is_same));
            self.pieces.push(kept.map(|it| it.1).unwrap_or_default());
            self.slots.push(slot);
        }
        old.into_iter().flatten().for_each(|(_, mut piece)| piece.remove(world));
    }
}
