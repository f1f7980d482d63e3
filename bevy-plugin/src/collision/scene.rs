//! Gives a collider to each mesh of a scene.

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::Allow;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use footwork::collision::Material;

use super::collider::Source;
#[cfg(feature = "gltf")]
use super::marks::Marks;
use super::{FootworkCollider, FootworkMaterial};
use crate::compat::OnRemove;

/// On a mesh whose collider came from an ancestor.
#[derive(Component)]
pub(crate) struct ScenePart {
    pub(super) root: Entity,
    is_marked: bool,
    pub(super) material: Material,
}

/// What a scene says of a mesh's collider.
#[derive(Clone, Copy, Default)]
pub(super) struct Recipe {
    pub(super) material: Material,
    pub(super) hull: bool,
    pub(super) no_collider: bool,
}

impl Recipe {
    fn collider(&self, scene: &FootworkCollider) -> Option<FootworkCollider> {
        let collider = if self.hull {
            FootworkCollider::convex_hull_from_mesh()
        } else {
            FootworkCollider::from_mesh()
        };
        (!self.no_collider).then(|| collider.with_layers(scene.layers).with_trigger(scene.trigger))
    }
}

#[derive(SystemParam)]
pub(super) struct Recipes<'w, 's> {
    nodes: Query<'w, 's, (Option<&'static ChildOf>, Option<&'static FootworkMaterial>)>,
    #[cfg(feature = "gltf")]
    marks: Marks<'w, 's>,
}

impl Recipes<'_, '_> {
    /// Each entity from `root` down to `entity` overrides those above it.
    #[cfg_attr(not(feature = "gltf"), allow(clippy::only_used_in_recursion))]
    fn of(&mut self, entity: Entity, root: Entity, is_marked: bool) -> Recipe {
        let (parent, own) = self.nodes.get(entity).unwrap_or_default();
        let (parent, own) = (parent.map(ChildOf::parent), own.copied());
        let mut recipe = Recipe::default();
        if let Some(parent) = parent.filter(|_| entity != root) {
            recipe = self.of(parent, root, is_marked);
            #[cfg(feature = "gltf")]
            if is_marked {
                self.marks.apply(entity, &mut recipe);
            }
        }
        recipe.material = own.map_or(recipe.material, |own| own.0);
        recipe
    }
}

type Adoptable = (With<Mesh3d>, Or<(Without<FootworkCollider>, With<ScenePart>)>);

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its signature")]
pub(super) fn adopt_meshes(
    changed: Query<Entity, (Changed<FootworkCollider>, Without<ScenePart>)>,
    arrived: Query<Entity, (With<ChildOf>, Or<(Added<Mesh3d>, Changed<ChildOf>)>)>,
    colliders: Query<&FootworkCollider>,
    meshes: Query<Has<ScenePart>, Adoptable>,
    children: Query<&Children>,
    parents: Query<&ChildOf>,
    mut recipes: Recipes,
    mut commands: Commands,
) {
    let scene_at = |entity| Some((entity, colliders.get(entity).ok().filter(|it| it.is_scene())?));
    let scene_above = |entity| parents.iter_ancestors(entity).find_map(scene_at);
    let mut adopt = |entity| {
        let Ok(is_part) = meshes.get(entity) else { return };
        let part = scene_above(entity).and_then(|(root, scene)| {
            let is_marked = matches!(scene.source, Source::MarkedScene);
            let recipe = recipes.of(entity, root, is_marked);
            let part = ScenePart { root, is_marked, material: recipe.material };
            recipe.collider(scene).map(|collider| (collider, part))
        });
        if let Some(part) = part {
            commands.entity(entity).try_insert(part);
        } else if is_part {
            commands.entity(entity).try_remove::<(FootworkCollider, ScenePart)>();
        }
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

/// Hands each change of a material down to the scene's meshes, whose shapes stay as they are.
pub(super) fn inherit_materials(
    changed: Query<Entity, Changed<FootworkMaterial>>,
    mut removed: RemovedComponents<FootworkMaterial>,
    mut parts: Query<&mut ScenePart>,
    children: Query<&Children>,
    mut recipes: Recipes,
    mut unvisited: Local<Vec<Entity>>,
) {
    unvisited.extend(changed.iter().chain(removed.read()));
    while let Some(entity) = unvisited.pop() {
        unvisited.extend(children.get(entity).into_iter().flatten());
        if let Ok(mut part) = parts.get_mut(entity) {
            part.material = recipes.of(entity, part.root, part.is_marked).material;
        }
    }
}

/// Finds the meshes that have their colliders from a scene.
#[derive(SystemParam)]
pub(super) struct Parts<'w, 's> {
    children: Query<'w, 's, &'static Children, Allow<Disabled>>,
    parts: Query<'w, 's, &'static ScenePart, Allow<Disabled>>,
}

impl Parts<'_, '_> {
    pub(super) fn of(&self, root: Entity) -> impl Iterator<Item = Entity> {
        let is_part =
            move |&entity: &Entity| self.parts.get(entity).is_ok_and(|it| it.root == root);
        self.children.iter_descendants(root).filter(is_part)
    }
}

pub(super) fn on_remove(removed: OnRemove<FootworkCollider>, parts: Parts, mut commands: Commands) {
    for entity in parts.of(removed.entity) {
        commands.entity(entity).try_remove::<(FootworkCollider, ScenePart)>();
    }
}
