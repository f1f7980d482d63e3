//! Hides a body that a camera is inside.

use bevy::prelude::*;

use super::{FollowedBy, FootworkCamera};

/// Hides its entity while a camera is inside the body that it belongs to. Put it on a camera's
/// target, or on those of its descendants that first person should not show.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Visibility)]
pub struct HideWhenInside {
    /// While it is hidden: the visibility to restore.
    shown: Option<Visibility>,
}

pub(super) fn hide(
    mut parts: Query<(Entity, &mut HideWhenInside, &mut Visibility)>,
    parents: Query<&ChildOf>,
    targets: Query<&FollowedBy>,
    cameras: Query<(&FootworkCamera, Option<&Camera>)>,
) {
    for (entity, mut part, mut visibility) in &mut parts {
        let followers = targets.iter_many(parents.iter_ancestors(entity).chain([entity]));
        let inside =
            cameras.iter_many(followers.flat_map(FollowedBy::iter)).any(|(camera, renderer)| {
                camera.view().inside_target && renderer.is_none_or(|it| it.is_active)
            });
        if inside && part.shown.is_none() {
            part.shown = Some(std::mem::replace(&mut *visibility, Visibility::Hidden));
        } else if !inside && let Some(shown) = part.shown {
            (*visibility, part.shown) = (shown, None);
        }
    }
}
