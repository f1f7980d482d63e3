//! Colliders that Avian has yet to make, for which new characters wait.

use avian3d::prelude::{ColliderConstructor, ColliderConstructorHierarchy};
use bevy::asset::LoadState;
use bevy::prelude::*;

use crate::ErrorCause;
use crate::error::Errors;
use crate::scenes::Scenes;

pub(super) type Unmade = Or<(With<ColliderConstructor>, With<ColliderConstructorHierarchy>)>;

/// On a constructor whose mesh or scene will not come. Avian would wait for it for ever.
#[derive(Component)]
pub(super) struct FailedToLoad;

pub(super) fn note_failures(
    unmade: Query<(Entity, Option<&Mesh3d>, Has<FailedToLoad>), Unmade>,
    scenes: Scenes,
    server: If<Res<AssetServer>>,
    mut errors: Errors,
    mut commands: Commands,
) {
    for (entity, mesh, is_known) in &unmade {
        let asset = scenes.awaited(entity).or(mesh.map(|mesh| mesh.id().untyped()));
        match (asset.and_then(|asset| server.get_load_state(asset)), is_known) {
            (Some(LoadState::Failed(error)), false) => {
                errors.report(entity, ErrorCause::Asset(error.to_string()));
                commands.entity(entity).try_insert(FailedToLoad);
            }
            (Some(LoadState::Failed(_)), true) | (_, false) => {}
            (_, true) => _ = commands.entity(entity).try_remove::<FailedToLoad>(),
        }
    }
}
