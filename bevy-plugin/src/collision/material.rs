//! What a collider is like to a character.

use bevy::prelude::*;
use footwork::collision::{ColliderKind, Material, Volume};

use super::scene::ScenePart;
use super::{CollisionWorld, FootworkCollider};
use crate::error::Errors;

/// The [`Material`] of its entity's collider, Footwork's or Avian's. It may change at any time.
///
/// One with a volume makes the collider a trigger. The meshes of a
/// [scene](FootworkCollider::from_scene) take the nearest material on or above them, and an Avian
/// collider with none takes its rigid body's.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_footwork::prelude::*;
/// fn spawn_pond(mut commands: Commands) {
///     let ice = FootworkMaterial(SurfaceMaterial::PLAIN.with_grip(0.1));
///     commands.spawn((FootworkCollider::new(Cuboid::new(8.0, 0.2, 8.0)), ice));
///     commands.spawn((FootworkCollider::new(Cuboid::new(20.0, 4.0, 20.0)), FootworkMaterial::water()));
/// }
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Reflect)]
#[reflect(opaque, Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "serialize",
    derive(serde::Serialize, serde::Deserialize),
    reflect(Serialize, Deserialize)
)]
#[doc(alias("friction", "conveyor", "one-way"))]
pub struct FootworkMaterial(pub Material);

impl FootworkMaterial {
    /// Still water, whose surface is the collider's top.
    pub fn water() -> Self {
        Self(Material::PLAIN.with_volume(Some(Volume::Water)))
    }

    /// A ladder that runs along the entity's Y, and is climbed facing its -Z.
    pub fn ladder() -> Self {
        Self(Material::PLAIN.with_volume(Some(Volume::Ladder)))
    }
}

/// A scene's mesh has had its own material taken into account already.
pub(super) fn material_of(own: Option<&FootworkMaterial>, part: Option<&ScenePart>) -> Material {
    part.map(|part| part.material).or(own.map(|own| own.0)).unwrap_or_default()
}

pub(crate) fn kind_of(is_trigger: bool, material: &Material) -> ColliderKind {
    if is_trigger || material.volume.is_some() {
        ColliderKind::Trigger
    } else {
        ColliderKind::Solid
    }
}

/// Keeps the shape unless the kind changes, so that a belt's speed is cheap to animate.
pub(super) fn apply_changes(
    mut world: ResMut<CollisionWorld>,
    changed: Query<Entity, Or<(Changed<FootworkMaterial>, Changed<ScenePart>)>>,
    mut removed: RemovedComponents<FootworkMaterial>,
    colliders: Query<(&FootworkCollider, Option<&FootworkMaterial>, Option<&ScenePart>)>,
    mut errors: Errors,
) {
    for entity in changed.iter().chain(removed.read()) {
        let Ok((collider, own, part)) = colliders.get(entity) else { continue };
        let material = material_of(own, part);
        let kind = kind_of(collider.trigger, &material);
        let stays = |&id: &_| {
            !world.pending.contains(&entity) && world.collider(id).is_ok_and(|old| old.kind == kind)
        };
        match world.collider_id(entity).filter(stays) {
            Some(id) => _ = errors.check(entity, world.set_material(id, material)),
            None => _ = world.pending.insert(entity),
        }
    }
}
