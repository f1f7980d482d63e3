//! Waiting for scenes, whose meshes and bones arrive some frames after their root.

use bevy::asset::UntypedAssetId;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
#[cfg(feature = "scene")]
use bevy::scene::{SceneListPatch, ScenePatch, ScenePatchInstance};
#[cfg(feature = "scene")]
use bevy::world_serialization::{WorldInstance, WorldInstanceSpawner};

/// Which scenes are still to be spawned.
#[derive(SystemParam)]
pub(crate) struct Scenes<'w, 's> {
    #[cfg(feature = "scene")]
    roots: Query<
        'w,
        's,
        (
            AnyOf<(&'static WorldAssetRoot, &'static DynamicWorldRoot)>,
            Option<&'static WorldInstance>,
        ),
    >,
    #[cfg(feature = "scene")]
    spawner: Option<Res<'w, WorldInstanceSpawner>>,
    #[cfg(feature = "scene")]
    bsn: Bsn<'w, 's>,
    children: Query<'w, 's, &'static Children>,
}

/// Scenes in Bevy's scene notation.
#[cfg(feature = "scene")]
#[derive(SystemParam)]
struct Bsn<'w, 's> {
    instances: Query<'w, 's, &'static ScenePatchInstance>,
    patches: Option<Res<'w, Assets<ScenePatch>>>,
    lists: Option<Res<'w, Assets<SceneListPatch>>>,
    server: Option<Res<'w, AssetServer>>,
}

#[cfg(feature = "scene")]
impl Bsn<'_, '_> {
    fn unspawned(&self, entity: Entity) -> Option<UntypedAssetId> {
        let patch = self.instances.get(entity).ok()?.id();
        let is_resolved = self.patches.as_ref()?.get(patch).is_some_and(|it| it.resolved.is_some());
        (!is_resolved).then(|| patch.untyped())
    }

    fn has_queued(&self) -> bool {
        let Some(server) = &self.server else { return false };
        let patches = self.patches.iter().flat_map(|it| it.iter());
        let patches = patches.filter(|(_, it)| it.scene.is_some()).map(|(id, _)| id.untyped());
        let lists = self.lists.iter().flat_map(|it| it.iter());
        let lists = lists.filter(|(_, it)| it.scene_list.is_some()).map(|(id, _)| id.untyped());
        patches.chain(lists).any(|id| {
            server.get_recursive_dependency_load_state(id).is_some_and(|state| !state.is_failed())
        })
    }
}

impl Scenes<'_, '_> {
    /// Whether a BSN scene is waiting for its assets. Until it is spawned nothing tells which entity
    /// it is for, or whether it is a level.
    pub(crate) fn has_queued(&self) -> bool {
        #[cfg(feature = "scene")]
        return self.bsn.has_queued();
        #[cfg(not(feature = "scene"))]
        false
    }

    /// The asset of a scene at or below `entity` that has not been spawned yet.
    pub(crate) fn awaited(&self, entity: Entity) -> Option<UntypedAssetId> {
        let children = self.children.get(entity).into_iter().flatten();
        self.awaited_at(entity).or_else(|| children.copied().find_map(|child| self.awaited(child)))
    }

    /// Whether `entity` is the root of a scene that has not been spawned yet.
    pub(crate) fn is_loading(&self, entity: Entity) -> bool {
        self.unspawned(entity).is_some()
    }

    /// With no spawner a scene never comes, and characters must not wait for it.
    fn awaited_at(&self, entity: Entity) -> Option<UntypedAssetId> {
        #[cfg(feature = "scene")]
        if self.spawner.is_none() {
            return self.bsn.unspawned(entity);
        }
        self.unspawned(entity)
    }

    #[cfg(feature = "scene")]
    fn unspawned(&self, entity: Entity) -> Option<UntypedAssetId> {
        let Ok(((asset, dynamic), instance)) = self.roots.get(entity) else {
            return self.bsn.unspawned(entity);
        };
        let spawned = instance.zip(self.spawner.as_ref());
        let ready =
            spawned.is_some_and(|(instance, spawner)| spawner.instance_is_ready(**instance));
        asset.map(|it| it.id().untyped()).or(dynamic.map(|it| it.id().untyped())).filter(|_| !ready)
    }

    #[cfg(not(feature = "scene"))]
    fn unspawned(&self, _: Entity) -> Option<UntypedAssetId> {
        None
    }
}
