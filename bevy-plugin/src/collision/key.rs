//! Ids that are the same on every machine.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::scene::ScenePart;

/// Gives its entity's collider, Footwork's or Avian's, or its [`CharacterBody`](crate::character::CharacterBody),
/// the id [`from_key`](footwork::collision::ColliderId::from_key), whatever else the app has spawned.
///
/// A character's state names colliders, so in a networked game give each a key of its own. The meshes of a
/// [scene](super::FootworkCollider::from_scene) get theirs from the root's key and their places in the scene.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias("stable id", "network id"))]
pub struct ColliderKey(pub u64);

#[derive(SystemParam)]
pub(super) struct Keys<'w, 's> {
    keys: Query<'w, 's, Ref<'static, ColliderKey>>,
    parts: Query<'w, 's, &'static ScenePart>,
    parents: Query<'w, 's, &'static ChildOf>,
    children: Query<'w, 's, &'static Children>,
}

impl Keys<'_, '_> {
    pub(super) fn of(&self, entity: Entity) -> Option<u64> {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let owner = self.owner(entity);
        let (mut key, mut node) = (self.keys.get(owner).ok()?.0, entity);
        while node != owner {
            let parent = self.parents.get(node).ok()?.parent();
            let place = self.children.get(parent).ok()?.iter().position(|child| child == node)?;
            key = (key.wrapping_mul(GOLDEN_RATIO).rotate_left(29)).wrapping_add(place as u64 + 1);
            (key, node) = (key.wrapping_mul(GOLDEN_RATIO), parent);
        }
        Some(key)
    }

    pub(super) fn is_changed(&self, entity: Entity) -> bool {
        !self.keys.is_empty() && self.keys.get(self.owner(entity)).is_ok_and(|key| key.is_changed())
    }

    fn owner(&self, entity: Entity) -> Entity {
        let root = self.parts.get(entity).ok().filter(|_| !self.keys.contains(entity));
        root.map_or(entity, |part| part.root)
    }
}
