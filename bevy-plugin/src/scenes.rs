//! Waiting for scenes, whose meshes and bones arrive some frames after their root.

use bevy::asset::UntypedAssetId;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
#[cfg(feature = "scene")]
use bevy::world_serialization::{WorldInstance, WorldInstanceSpawner};

/// Which scenes are still to be spawned.
#[derive(SystemParam)]
pub(crate) struct Scenes<'w, 's> {
    #[cfg(feature = "scene")]
    roots: Query<'w, 's, (&'static WorldAssetRoot, Option<&'static WorldInstance>)>,
    #[cfg(feature = "scene")]
    spawner: Option<Res<'w, WorldInstanceSpawner>>,
    children: Query<'w, 's, &'static Children>,
}

impl Scenes<'_, '_> {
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
        self.spawner.as_ref()?;
        self.unspawned(entity)
    }

    #[cfg(feature = "scene")]
    fn unspawned(&self, entity: Entity) -> Option<UntypedAssetId> {
        let (root, instance) = self.roots.get(entity).ok()?;
        let spawned = instance.zip(self.spawner.as_ref());
        let ready =
            spawned.is_some_and(|(instance, spawner)| spawner.instance_is_ready(**instance));
        (!ready).then(|| root.id().untyped())
    }

    #[cfg(not(feature = "scene"))]
    fn unspawned(&self, _: Entity) -> Option<UntypedAssetId> {
        None
    }
}
