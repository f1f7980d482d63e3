//! Colliders
//!
//! A collider is a shape with a place in a world. Adding, moving and removing change the world, so
//! do them between the steps of its characters.

use footwork::collision::{Collider, ColliderId, Material, Shape, World};
use safer_ffi::{derive_ReprC, ffi_export};

use super::{SHAPES, WORLDS, edit_world};
use crate::boundary::{In, Out, OutArray, Raw, Result, call, growable, size_of_struct};
use crate::{FwkColliderId, FwkColliderKind, FwkPose, FwkShapeId, FwkStatus, FwkWorldId};

/// A collider's properties, apart from its shape.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkColliderConfig {
    /// The size of this struct.
    pub struct_size: u32,
    /// What it is for.
    pub kind: Raw<FwkColliderKind>,
    /// Anything that you want to find again, such as an entity's id.
    pub user_data: u64,
    /// Where it is.
    pub pose: FwkPose,
    /// The layers that it is on, one bit each.
    pub layers: u32,
}

/// A solid at the origin, on the first layer.
#[ffi_export]
pub fn fwk_collider_config_init(config: Out<'_, FwkColliderConfig>, size: u32) -> FwkStatus {
    call(|| config.init("config", size))
}

/// Adds a collider. `config` may be NULL for the default one, and `collider` if you need no id.
#[ffi_export]
pub fn fwk_world_add(
    world: FwkWorldId,
    shape: FwkShapeId,
    config: In<'_, FwkColliderConfig>,
    collider: Out<'_, FwkColliderId>,
) -> FwkStatus {
    edit_world(world, |world| add(world, None, shape, config, Material::PLAIN, collider))
}

/// As `fwk_world_add`, but the id follows from `key` alone, whatever else the world has held. A
/// character's state names colliders, so give keys to those that several worlds have in common. A key
/// that is in use is an error, and its highest bit does not count.
#[ffi_export]
pub fn fwk_world_add_keyed(
    world: FwkWorldId,
    key: u64,
    shape: FwkShapeId,
    config: In<'_, FwkColliderConfig>,
    collider: Out<'_, FwkColliderId>,
) -> FwkStatus {
    edit_world(world, |world| add(world, Some(key), shape, config, Material::PLAIN, collider))
}

/// The id of the collider with this key, in any world.
#[ffi_export]
pub fn fwk_collider_id_from_key(key: u64, collider: Out<'_, FwkColliderId>) -> FwkStatus {
    call(|| {
        collider.required("collider")?.write(ColliderId::from_key(key).into());
        Ok(())
    })
}

/// Removes a collider. A character that stood on it starts to fall.
#[ffi_export]
pub fn fwk_world_remove(world: FwkWorldId, collider: FwkColliderId) -> FwkStatus {
    edit_world(world, |world| Ok(world.remove(collider.into()).map(drop)?))
}

/// Moves a collider as a lift or a door moves: in the characters' next step it carries those who
/// stand on it, and pushes those in its way. Call it once a tick, before they step.
#[ffi_export]
pub fn fwk_world_move_to(world: FwkWorldId, collider: FwkColliderId, pose: FwkPose) -> FwkStatus {
    edit_world(world, |world| Ok(world.move_to(collider.into(), pose)?))
}

/// Puts a collider somewhere else without passing through what lies between. It leaves its
/// riders behind.
#[ffi_export]
pub fn fwk_world_teleport(world: FwkWorldId, collider: FwkColliderId, pose: FwkPose) -> FwkStatus {
    edit_world(world, |world| Ok(world.teleport(collider.into(), pose)?))
}

/// Gives a collider another shape.
#[ffi_export]
pub fn fwk_world_set_shape(
    world: FwkWorldId,
    collider: FwkColliderId,
    shape: FwkShapeId,
) -> FwkStatus {
    edit_world(world, |world| Ok(world.set_shape(collider.into(), SHAPES.read(shape)?.clone())?))
}

/// Puts a collider on other layers.
#[ffi_export]
pub fn fwk_world_set_layers(world: FwkWorldId, collider: FwkColliderId, layers: u32) -> FwkStatus {
    edit_world(world, |world| Ok(world.set_layers(collider.into(), layers)?))
}

/// Changes a collider's `user_data`.
#[ffi_export]
pub fn fwk_world_set_user_data(
    world: FwkWorldId,
    collider: FwkColliderId,
    user_data: u64,
) -> FwkStatus {
    edit_world(world, |world| Ok(world.set_user_data(collider.into(), user_data)?))
}

/// A collider's kind, user data, present pose and layers.
#[ffi_export]
pub fn fwk_world_get_collider(
    world: FwkWorldId,
    collider: FwkColliderId,
    config: Out<'_, FwkColliderConfig>,
    size: u32,
) -> FwkStatus {
    call(|| {
        let place = config.growable("config", size)?;
        place.write(FwkColliderConfig::of(
            WORLDS.read(world)?.built_in()?.0.collider(collider.into())?,
        ));
        Ok(())
    })
}

/// Lists every collider.
#[ffi_export]
pub fn fwk_world_get_colliders(
    world: FwkWorldId,
    colliders: OutArray<'_, FwkColliderId>,
    capacity: usize,
    count: Out<'_, usize>,
) -> FwkStatus {
    call(|| {
        let list = colliders.list("colliders", capacity, count)?;
        list.fill(WORLDS.read(world)?.built_in()?.0.colliders().map(|(id, _)| id.into()))
    })
}

growable!(FwkColliderConfig);

pub(super) fn add(
    world: &mut World,
    key: Option<u64>,
    shape: FwkShapeId,
    config: In<'_, FwkColliderConfig>,
    material: Material,
    collider: Out<'_, FwkColliderId>,
) -> Result {
    let config = config.read_or_default("config")?;
    let added = Collider::new(SHAPES.read(shape)?.clone())
        .with_kind(config.kind.get("kind")?.into())
        .with_user_data(config.user_data)
        .with_pose(config.pose)
        .with_layers(config.layers)
        .with_material(material);
    let id = match key {
        Some(key) => world.add_keyed(key, added)?,
        None => world.add(added)?,
    };
    collider.optional().write(id.into());
    Ok(())
}

impl Default for FwkColliderConfig {
    fn default() -> Self {
        Self::of(&Collider::new(Shape::plane()))
    }
}

impl FwkColliderConfig {
    fn of(collider: &Collider) -> Self {
        Self {
            struct_size: size_of_struct::<Self>(),
            kind: FwkColliderKind::from(collider.kind).into(),
            user_data: collider.user_data,
            pose: collider.pose.into(),
            layers: collider.layers,
        }
    }
}
