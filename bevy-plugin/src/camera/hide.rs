//! Hides a body from the camera that is inside it.

use bevy::camera::visibility::VisibleEntities;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{FollowedBy, FootworkCamera};
use crate::compat::matched;

/// Hides its entity from a camera that is inside the body that it belongs to. Put it on a camera's
/// target, or on those of its descendants that first person should not show.
///
/// While no other 3D camera is active, its `Visibility` is `Hidden`. Otherwise that stays as it is,
/// and the entity and its descendants are left out of the one camera's `VisibleEntities`.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Visibility)]
pub struct HideWhenInside {
    /// While it is hidden: the visibility to restore.
    shown: Option<Visibility>,
}

#[derive(SystemParam)]
pub(super) struct Viewers<'w, 's> {
    parents: Query<'w, 's, &'static ChildOf>,
    targets: Query<'w, 's, &'static FollowedBy>,
    cameras: Query<
        'w,
        's,
        (Entity, Option<&'static FootworkCamera>, Option<&'static Camera>),
        Or<(With<FootworkCamera>, With<Camera3d>)>,
    >,
}

impl Viewers<'_, '_> {
    fn count(&self) -> usize {
        self.cameras.iter().filter(|(.., renderer)| is_active(*renderer)).count()
    }

    /// The active cameras that are inside the body that `part` belongs to.
    fn inside(&self, part: Entity) -> impl Iterator<Item = Entity> {
        let followers = self.targets.iter_many(self.parents.iter_ancestors(part).chain([part]));
        let cameras =
            self.cameras.iter_many(followers.filter_map(matched).flat_map(FollowedBy::iter));
        cameras.filter_map(matched).filter_map(|(entity, camera, renderer)| {
            (camera?.view().inside_target && is_active(renderer)).then_some(entity)
        })
    }
}

fn is_active(renderer: Option<&Camera>) -> bool {
    renderer.is_none_or(|it| it.is_active)
}

pub(super) fn hide(
    mut parts: Query<(Entity, &mut HideWhenInside, &mut Visibility)>,
    viewers: Viewers,
) {
    let active = viewers.count();
    for (entity, mut part, mut visibility) in &mut parts {
        let from_all = active > 0 && viewers.inside(entity).count() == active;
        if from_all && part.shown.is_none() {
            part.shown = Some(std::mem::replace(&mut *visibility, Visibility::Hidden));
        } else if !from_all && let Some(shown) = part.shown {
            (*visibility, part.shown) = (shown, None);
        }
    }
}

/// Editing a camera's list leaves the game's render layers, and the body's shadow, as they are.
pub(super) fn cull(
    parts: Query<(Entity, &HideWhenInside)>,
    viewers: Viewers,
    children: Query<&Children>,
    mut lists: Query<&mut VisibleEntities>,
    mut hidden: Local<Vec<Entity>>,
) {
    for (part, _) in parts.iter().filter(|(_, part)| part.shown.is_none()) {
        for camera in viewers.inside(part) {
            let Ok(mut seen) = lists.get_mut(camera) else { continue };
            hidden.clear();
            hidden.push(part);
            let mut next = 0;
            while let Some(&entity) = hidden.get(next) {
                hidden.extend(children.get(entity).into_iter().flatten());
                next += 1;
            }
            hidden.sort_unstable();
            for list in seen.entities.values_mut() {
                list.retain(|entity| hidden.binary_search(entity).is_err());
            }
        }
    }
}
