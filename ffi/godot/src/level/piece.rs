//! One shape of a node, as one collider.

use std::rc::Rc;

use footwork::Vec3;
use footwork::collision::{Collider, ColliderId, ColliderKind, Material, World};
use godot::prelude::*;

use super::shapes::SharedShape;
use crate::convert::decompose;
use crate::report::Outcome;

/// A smaller change of scale, as a fraction, is the rounding of a rotation.
const SAME_SCALE: f32 = 1e-5;

/// What a node's pieces share.
#[derive(Clone, Copy, PartialEq)]
pub struct Setting {
    pub transform: Transform3D,
    pub layers: u32,
    pub material: Material,
    pub is_volume: bool,
}

#[derive(Default)]
pub struct Piece {
    /// None while it is turned off.
    shape: Option<Rc<SharedShape>>,
    local: Transform3D,
    /// The edit of the shape that was last seen.
    version: u32,
    has_moved: bool,
    /// The scale that the collider's shape was made for, if that is still the piece's shape.
    scale: Option<Vec3>,
    collider: Option<ColliderId>,
}

impl Piece {
    pub fn collider(&self) -> Option<ColliderId> {
        self.collider
    }

    pub fn shape(&self) -> Option<&Rc<SharedShape>> {
        self.shape.as_ref()
    }

    pub fn set(&mut self, shape: Option<Rc<SharedShape>>, local: Transform3D) {
        if shape.as_ref().map(Rc::as_ptr) != self.shape.as_ref().map(Rc::as_ptr) {
            (self.shape, self.scale, self.has_moved) = (shape, None, true);
        }
        self.has_moved |= std::mem::replace(&mut self.local, local) != local;
    }

    pub fn has_changed(&self) -> bool {
        self.has_moved || self.shape.as_ref().is_some_and(|it| it.version() != self.version)
    }

    pub fn remove(&mut self, world: &mut World) {
        _ = self.collider.take().map(|collider| world.remove(collider));
        self.scale = None;
    }

    /// A piece that is refused has no collider, until it changes again.
    pub fn update(
        &mut self,
        world: &mut World,
        node: InstanceId,
        setting: &Setting,
        teleports: bool,
    ) -> Outcome {
        self.has_moved = false;
        let placed = self.place(world, node, setting, teleports);
        if placed != Ok(true) {
            self.remove(world);
        }
        placed.map(drop)
    }

    /// Returns whether it should have a collider.
    fn place(
        &mut self,
        world: &mut World,
        node: InstanceId,
        setting: &Setting,
        teleports: bool,
    ) -> Outcome<bool> {
        let Some(shared) = &self.shape else { return Ok(false) };
        if std::mem::replace(&mut self.version, shared.version()) != shared.version() {
            self.scale = None;
        }
        let Some((shape, offset)) = shared.built()? else { return Ok(false) };
        let transform = setting.transform * self.local * offset;
        // Games scale a thing to nothing to hide it.
        if transform.basis.determinant() == 0.0 {
            return Ok(false);
        }
        let (pose, scale) = decompose(transform);
        let is_same = |other: Vec3| ((scale - other) / other).abs().max_element() <= SAME_SCALE;
        let scale = if is_same(Vec3::ONE) { Vec3::ONE } else { scale };
        let rebuilt = (!self.scale.is_some_and(is_same)).then(|| {
            let scaled = shape.scaled(scale)?;
            if setting.is_volume { scaled.filled() } else { Ok(scaled) }
        });
        let rebuilt = rebuilt.transpose()?;
        self.scale = if rebuilt.is_some() { Some(scale) } else { self.scale };

        let Some(id) = self.collider else {
            let kind = if setting.is_volume { ColliderKind::Trigger } else { ColliderKind::Solid };
            let collider = Collider::new(rebuilt.unwrap_or(shape)).with_pose(pose).with_kind(kind);
            let collider = collider.with_layers(setting.layers).with_material(setting.material);
            self.collider = Some(world.add(collider.with_user_data(node.to_i64() as u64))?);
            return Ok(true);
        };
        rebuilt.map_or(Ok(()), |shape| world.set_shape(id, shape))?;
        let &Collider { layers, material, pose: old, .. } = world.collider(id)?;
        if layers != setting.layers {
            world.set_layers(id, setting.layers)?;
        }
        if material != setting.material {
            world.set_material(id, setting.material)?;
        }
        match teleports {
            true if old != pose => world.teleport(id, pose)?,
            _ => world.move_to(id, pose)?,
        }
        Ok(true)
    }
}
