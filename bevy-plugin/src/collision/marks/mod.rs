//! What a glTF level's names and extras say of its colliders.

mod parse;

use bevy::camera::primitives::Aabb;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::gltf::{GltfExtras, GltfMaterialExtras, GltfMeshExtras, GltfSceneName};
use bevy::prelude::*;
use footwork::collision::Volume;
use parse::Mark;

use super::follow::Hierarchy;
use super::scene::{Recipe, ScenePart};
use crate::ErrorCause;
use crate::compat::OnRemove;
use crate::error::Errors;

/// Each entity's marks, so that they are parsed, and their faults reported, only once.
#[derive(Resource, Default)]
pub(super) struct ReadMarks(EntityHashMap<Vec<Mark>>);

/// On an entity that is in [`ReadMarks`].
#[derive(Component)]
pub(super) struct Read;

pub(super) fn forget(removed: OnRemove<Read>, mut read: ResMut<ReadMarks>) {
    read.0.remove(&removed.entity);
}

type Extras = (
    Option<&'static GltfMaterialExtras>,
    Option<&'static GltfMeshExtras>,
    Option<&'static GltfExtras>,
);

#[derive(SystemParam)]
pub(super) struct Marks<'w, 's> {
    /// Bevy names a primitive after its mesh and its material, which say nothing of the node.
    nodes: Query<'w, 's, &'static Name, (Without<Mesh3d>, Without<GltfSceneName>)>,
    extras: Query<'w, 's, Extras>,
    parents: Query<'w, 's, &'static ChildOf>,
    read: ResMut<'w, ReadMarks>,
    errors: Errors<'w, 's>,
    commands: Commands<'w, 's>,
}

impl Marks<'_, '_> {
    pub(super) fn apply(&mut self, entity: Entity, recipe: &mut Recipe) {
        if !self.read.0.contains_key(&entity) {
            let marks = self.parse(entity);
            self.read.0.insert(entity, marks);
            self.commands.entity(entity).try_insert(Read);
        }
        self.read.0[&entity].iter().for_each(|mark| mark.apply(recipe));
    }

    /// Later marks override earlier ones. One that is at fault is reported and left out.
    fn parse(&mut self, entity: Entity) -> Vec<Mark> {
        let mut marks = self.nodes.get(entity).map(|name| parse::name(name)).unwrap_or_default();
        let (material, mesh, own) = self.extras.get(entity).unwrap_or_default();
        let texts =
            [material.map(|it| &it.value), mesh.map(|it| &it.value), own.map(|it| &it.value)];
        for parsed in texts.into_iter().flatten().flat_map(|text| parse::extras(text)) {
            match parsed {
                Ok(mark) => marks.push(mark),
                Err(cause) => {
                    let mut lineage =
                        [entity].into_iter().chain(self.parents.iter_ancestors(entity));
                    let node =
                        lineage.find_map(|it| self.nodes.get(it).ok()).map_or("", Name::as_str);
                    self.errors
                        .report(entity, ErrorCause::Asset(format!("node `{node}`: {cause}")));
                }
            }
        }
        marks
    }
}

/// Applying a ladder's rotation in Blender leaves it looking the same, with the level's axes.
pub(super) fn warn_of_sideways_ladders(
    parts: Query<(Entity, &ScenePart, &Aabb, &ChildOf), Added<ScenePart>>,
    names: Query<NameOrEntity>,
    hierarchy: Hierarchy,
) {
    /// A volume that is this much deeper than it is wide or tall was not meant to be.
    const TOO_DEEP: f32 = 1.5;
    for (entity, part, bounds, node) in &parts {
        if part.material.volume == Some(Volume::Ladder)
            && let (Some(placement), Ok(node)) =
                (hierarchy.placement(entity), names.get(node.parent()))
            && let size = placement.stretch.abs() * Vec3::from(bounds.half_extents)
            && size.z > TOO_DEEP * size.x.min(size.y)
        {
            warn!(
                "ladder {node} is not thinnest along its own Z, but is climbed along its own Y and \
                 facing its own -Z: turn the object, not its mesh, and do not apply the rotation"
            );
        }
    }
}
