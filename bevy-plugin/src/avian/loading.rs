//! Colliders that Avian has yet to make, for which new characters wait.

use avian3d::prelude::{ColliderConstructor, ColliderConstructorHierarchy};
use bevy::prelude::*;

use crate::collision::CollisionWorld;
use crate::error::Errors;
use crate::loading::Loading;
use crate::scenes::Scenes;

pub(super) type Unmade = Or<(With<ColliderConstructor>, With<ColliderConstructorHierarchy>)>;

/// On a constructor whose mesh or scene will not come. Avian would wait for it for ever.
#[derive(Component)]
pub(super) struct FailedToLoad;

pub(super) fn note_failures(
    unmade: Query<(Entity, Option<&Mesh3d>, Has<FailedToLoad>), Unmade>,
    scenes: Scenes,
    world: Res<CollisionWorld>,
    mut loading: Loading,
    mut errors: Errors,
    mut commands: Commands,
) {
    for (entity, mesh, is_known) in &unmade {
        let asset = scenes.awaited(entity).or(mesh.map(|mesh| mesh.id().untyped()));
        match (asset.and_then(|asset| loading.hopeless(asset, world.asset_timeout())), is_known) {
            (Some(cause), false) => {
                errors.report(entity, cause);
                commands.entity(entity).try_insert(FailedToLoad);
            }
            (None, true) => _ = commands.entity(entity).try_remove::<FailedToLoad>(),
            _ => {}
        }
    }
}
