//! Gives a collider to each mesh of a scene.

use bevy::prelude::*;

use super::FootworkCollider;

/// On a mesh whose collider came from this ancestor.
#[derive(Component)]
pub(super) struct ScenePart(Entity);

type Adoptable = (With<Mesh3d>, Or<(Without<FootworkCollider>, With<ScenePart>)>);

pub(super) fn adopt_meshes(
    changed: Query<Entity, (Changed<FootworkCollider>, Without<ScenePart>)>,
    arrived: Query<Entity, (With<ChildOf>, Or<(Added<Mesh3d>, Changed<ChildOf>)>)>,
    colliders: Query<&FootworkCollider>,
    meshes: Query<Option<&ScenePart>, Adoptable>,
    children: Query<&Children>,
    parents: Query<&ChildOf>,
    mut commands: Commands,
) {
    let scene_at = |entity| Some((entity, colliders.get(entity).ok().filter(|it| it.is_scene())?));
    let scene_above = |entity| parents.iter_ancestors(entity).find_map(scene_at);
    let mut adopt = |entity| match (meshes.get(entity), scene_above(entity)) {
        (Ok(_), Some((root, scene))) => {
            let collider = FootworkCollider::from_mesh().with_layers(scene.layers);
            let part = (collider.with_trigger(scene.trigger), ScenePart(root));
            commands.entity(entity).try_insert(part);
        }
        (Ok(Some(_)), None) => {
            commands.entity(entity).try_remove::<(FootworkCollider, ScenePart)>();
        }
        _ => {}
    };
    let changed_scenes = changed.iter().filter(|&entity| children.contains(entity));
    let is_top = |&entity: &Entity| !parents.iter_ancestors(entity).any(|it| arrived.contains(it));
    for top in changed_scenes.chain(arrived.iter().filter(is_top)) {
        adopt(top);
        if children.contains(top) {
            children.iter_descendants(top).for_each(&mut adopt);
        }
    }
}

pub(super) fn on_remove(
    removed: On<Remove, FootworkCollider>,
    children: Query<&Children>,
    parts: Query<&ScenePart>,
    mut commands: Commands,
) {
    for entity in children.iter_descendants(removed.entity) {
        if parts.get(entity).is_ok_and(|part| part.0 == removed.entity) {
            commands.entity(entity).try_remove::<(FootworkCollider, ScenePart)>();
        }
    }
}
