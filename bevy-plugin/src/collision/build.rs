//! Makes, remakes and removes colliders.

use bevy::asset::UntypedAssetId;
use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::Allow;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use footwork::collision::{Collider, ColliderId, ColliderKind, Shape};

use super::follow::Hierarchy;
use super::key::Keys;
use super::material::{kind_of, material_of};
use super::scene::{Parts, ScenePart};
use super::shapes::{self, MeshShapes};
use super::world::Built;
use super::{CollisionWorld, FootworkCollider, FootworkMaterial};
use crate::ErrorCause;
use crate::compat::{OnAdd, OnRemove};
use crate::error::Errors;
use crate::loading::Loading;
use crate::placement::Placement;
use crate::scenes::Scenes;

pub(super) fn on_add(added: OnAdd<FootworkCollider>, mut world: ResMut<CollisionWorld>) {
    world.pending.insert(added.entity);
}

pub(super) fn on_enable(
    enabled: OnRemove<Disabled>,
    mut colliders: Query<&mut FootworkCollider, Allow<Disabled>>,
    mut world: ResMut<CollisionWorld>,
) {
    if let Ok(mut collider) = colliders.get_mut(enabled.entity) {
        world.pending.insert(enabled.entity);
        // A scene then takes its meshes on again, with any that came in the meantime.
        collider.set_changed();
    }
}

pub(super) fn on_remove(removed: OnRemove<FootworkCollider>, mut world: ResMut<CollisionWorld>) {
    world.unbuild(removed.entity);
}

pub(super) fn on_disable(
    disabled: OnAdd<Disabled>,
    parts: Parts,
    mut world: ResMut<CollisionWorld>,
) {
    world.unbuild(disabled.entity);
    parts.of(disabled.entity).for_each(|part| world.unbuild(part));
}

pub(super) fn notice_changes(
    mut world: ResMut<CollisionWorld>,
    mut shapes: ResMut<MeshShapes>,
    mesh_events: Option<MessageReader<AssetEvent<Mesh>>>,
    colliders: Query<(Entity, Ref<FootworkCollider>, Option<Ref<Mesh3d>>)>,
    keys: Keys,
    mut modified: Local<Vec<AssetId<Mesh>>>,
    mut added: Local<Vec<AssetId<Mesh>>>,
) {
    modified.clear();
    added.clear();
    if let Some(mut events) = mesh_events {
        for event in events.read() {
            if let AssetEvent::Added { id } = *event {
                added.push(id);
            }
            if let AssetEvent::Modified { id } | AssetEvent::Unused { id } = *event {
                shapes.remove(&id);
                modified.extend(event.is_modified(id).then_some(id));
            }
        }
    }
    for (entity, collider, own) in &colliders {
        let remeshed = collider.mesh(own.as_deref()).is_some_and(|mesh| {
            let came_late = world.given_up.contains(&entity) && added.contains(&mesh);
            came_late
                || modified.contains(&mesh)
                || own.is_some_and(|own| own.is_changed() && own.id() == mesh)
        });
        if remeshed || collider.is_changed() || keys.is_changed(entity) {
            world.pending.insert(entity);
        }
    }
}

pub(super) fn build(
    mut world: ResMut<CollisionWorld>,
    mut sources: Sources,
    mut hierarchy: Hierarchy,
    mut filler: TriggerFiller,
    keys: Keys,
    mut errors: Errors,
) {
    if world.pending.is_empty() {
        return;
    }
    filler.forget_despawned();
    let mut pending = std::mem::take(&mut world.pending);
    pending.retain(|&entity| {
        world.given_up.remove(&entity);
        let Some(placement) = hierarchy.placement(entity) else { return false };
        let outcome = match sources.collider(entity, placement) {
            Ok(Outcome::Waiting(asset)) => {
                let Some(cause) = sources.loading.hopeless(asset, world.asset_timeout()) else {
                    return true;
                };
                world.given_up.insert(entity);
                Err(cause)
            }
            Ok(Outcome::Nothing) => {
                world.unbuild(entity);
                Ok(())
            }
            Ok(Outcome::Made(collider)) => {
                let collider = filler.fill(entity, collider);
                install(&mut world, (entity, keys.of(entity)), collider, placement.stretch)
            }
            Err(cause) => Err(cause),
        };
        // Watch it even after a failure, so that a corrected transform is tried again.
        hierarchy.watch(entity);
        errors.check(entity, outcome);
        false
    });
    world.pending = pending;
}

/// A collider that is remade keeps its id and its pose, so that its riders stay on it.
fn install(
    world: &mut CollisionWorld,
    (entity, key): (Entity, Option<u64>),
    collider: Collider,
    stretch: Mat3,
) -> Result<(), ErrorCause> {
    let same_kind = |&id: &_| world.collider(id).is_ok_and(|old| old.kind == collider.kind);
    let old = world
        .collider_id(entity)
        .filter(|&id| key.is_none_or(|key| id == ColliderId::from_key(key)));
    let id = match old.filter(same_kind) {
        Some(id) => {
            world.set_material(id, collider.material)?;
            world.set_layers(id, collider.layers)?;
            world.set_shape(id, collider.shape)?;
            id
        }
        None => {
            if old.is_some() && key.is_some() {
                // The old one has the key.
                world.unbuild(entity);
            }
            let id = world.add_for(entity, key, collider)?;
            world.unbuild(entity);
            id
        }
    };
    world.built.insert(entity, Built { id, stretch });
    Ok(())
}

/// Gives each trigger an inside, or warns once that it can have none.
#[derive(SystemParam)]
pub(super) struct TriggerFiller<'w, 's> {
    warned: Local<'s, EntityHashSet>,
    names: Query<'w, 's, NameOrEntity, Allow<Disabled>>,
    nodes: Query<'w, 's, &'static ChildOf, With<ScenePart>>,
}

impl TriggerFiller<'_, '_> {
    fn forget_despawned(&mut self) {
        self.warned.retain(|&entity| self.names.contains(entity));
    }

    fn fill(&mut self, entity: Entity, mut collider: Collider) -> Collider {
        if collider.kind == ColliderKind::Trigger {
            match (collider.shape.filled(), self.names.get(entity)) {
                (Ok(filled), _) => collider.shape = filled,
                (Err(cause), Ok(name)) if self.warned.insert(entity) => {
                    // A glTF primitive is named after its mesh; an artist knows it by its node.
                    let node = self.nodes.get(entity).ok().and_then(|it| self.names.get(it.0).ok());
                    let node = node.map(|node| format!(" of {node}")).unwrap_or_default();
                    warn!(
                        "trigger {name}{node} has no inside, so only its surface triggers: {cause}"
                    );
                }
                (Err(_), _) => {}
            }
        }
        collider
    }
}

enum Outcome {
    Made(Collider),
    Waiting(UntypedAssetId),
    Nothing,
}

/// What shapes are made from.
#[derive(SystemParam)]
pub(super) struct Sources<'w, 's> {
    colliders: Query<
        'w,
        's,
        (&'static FootworkCollider, Option<&'static Mesh3d>, Option<&'static ScenePart>),
    >,
    materials: Query<'w, 's, &'static FootworkMaterial>,
    scenes: Scenes<'w, 's>,
    shapes: ResMut<'w, MeshShapes>,
    meshes: Option<Res<'w, Assets<Mesh>>>,
    loading: Loading<'w, 's>,
}

impl Sources<'_, '_> {
    fn collider(&mut self, entity: Entity, placement: Placement) -> Result<Outcome, ErrorCause> {
        let Ok((collider, own_mesh, part)) = self.colliders.get(entity) else {
            return Ok(Outcome::Nothing);
        };
        // Bevy's `Disabled` does not reach an entity's children.
        if part.is_some_and(|part| !self.colliders.contains(part.root)) {
            return Ok(Outcome::Nothing);
        }
        if let Some(scene) = self.scenes.awaited(entity).filter(|_| collider.is_scene()) {
            return Ok(Outcome::Waiting(scene));
        }
        #[cfg(not(feature = "gltf"))]
        if matches!(collider.source, super::collider::Source::MarkedScene) {
            return Err(ErrorCause::Setup("a marked scene needs bevy_footwork's `gltf` feature"));
        }
        let material = material_of(self.materials.get(entity).ok(), part);
        let kind = kind_of(collider.trigger, &material);
        let made = |shape: Shape| {
            let made = Collider::new(shape).with_pose(placement.pose).with_kind(kind);
            Outcome::Made(made.with_layers(collider.layers).with_material(material))
        };
        // Scaling to nothing is a common way to hide a thing.
        if placement.stretch == Mat3::ZERO {
            return Ok(Outcome::Nothing);
        }
        let Some(id) = collider.mesh(own_mesh) else {
            if collider.is_scene() {
                return Ok(Outcome::Nothing);
            }
            return shapes::from_primitive(&collider.source, placement.stretch).map(made);
        };
        let no_assets = ErrorCause::Setup("a mesh collider needs Bevy's MeshPlugin");
        match self.meshes.as_ref().ok_or(no_assets)?.get(id) {
            Some(mesh) if part.is_some() && !shapes::has_faces(mesh) => Ok(Outcome::Nothing),
            Some(mesh) => {
                self.shapes.stretched(id, mesh, collider, kind, placement.stretch).map(made)
            }
            None => Ok(Outcome::Waiting(id.untyped())),
        }
    }
}
