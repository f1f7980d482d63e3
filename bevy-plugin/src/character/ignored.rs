//! The colliders that a character passes through, and that its camera and feet do too.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use footwork::character::Character;
use footwork::collision::ColliderId;

use super::CharacterController;
use super::body::BodyId;
use crate::collision::{CollisionWorld, Hosts};

/// Entities that a character passes through, with all that is below them: their colliders,
/// Footwork's and Avian's, and their [`CharacterBody`](super::CharacterBody)s. It passes through
/// its own entity and descendants without this. One that is despawned is passed over.
///
/// With those of `set_ignored`, there may be [`MAX_IGNORED`](footwork::character::MAX_IGNORED)
/// colliders on the layers that it collides with. Past that it stands still, with an error.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Deref, DerefMut, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[require(CharacterController)]
#[doc(alias("ignore", "exclude", "collision exception"))]
pub struct PassesThrough(#[entities] pub Vec<Entity>);

/// Finds the colliders that belong to entities.
#[derive(SystemParam)]
pub(crate) struct Belongings<'w, 's> {
    entities: Query<'w, 's, (Option<&'static Children>, Option<&'static BodyId>)>,
    named: Query<'w, 's, &'static PassesThrough>,
}

impl Belongings<'_, '_> {
    /// Replaces `list` with what is on and below `entity`, and all else that it passes through if
    /// it is a `character`. An id may come twice.
    pub(crate) fn list_ignored(
        &self,
        entity: Entity,
        character: Option<&Character>,
        (world, hosts): (&CollisionWorld, &Hosts),
        list: &mut Vec<ColliderId>,
    ) {
        list.clear();
        list.extend(
            character.into_iter().flat_map(|it| it.ignored().iter().copied().chain(it.body())),
        );
        let named = self.named.get(entity).into_iter().flat_map(|named| &named.0);
        for &root in named.chain([&entity]) {
            self.list_below(root, world, hosts, list);
        }
    }

    fn list_below(
        &self,
        entity: Entity,
        world: &CollisionWorld,
        hosts: &Hosts,
        list: &mut Vec<ColliderId>,
    ) {
        let Ok((children, body)) = self.entities.get(entity) else { return };
        list.extend(world.collider_id(entity));
        list.extend(hosts.collider_id(entity));
        list.extend(body.and_then(|body| body.0));
        for &child in children.into_iter().flatten() {
            self.list_below(child, world, hosts, list);
        }
    }
}

/// Lends a character its whole list for one call. Between calls it holds the game's own, so neither
/// can overwrite the other.
#[derive(SystemParam)]
pub(super) struct Ignoring<'w, 's> {
    belongings: Belongings<'w, 's>,
    whole: Local<'s, Vec<ColliderId>>,
    own: Local<'s, Vec<ColliderId>>,
}

impl Ignoring<'_, '_> {
    pub(super) fn during(
        &mut self,
        entity: Entity,
        character: &mut Character,
        (world, hosts): (&CollisionWorld, &Hosts),
        call: impl FnOnce(&mut Character) -> footwork::Result<()>,
    ) -> footwork::Result<()> {
        self.belongings.list_ignored(entity, Some(character), (world, hosts), &mut self.whole);
        // What it could not meet anyway, such as hitboxes on another layer, takes up no room.
        let (body, layers) = (character.body(), character.config().layers);
        self.whole.retain(|&id| {
            Some(id) != body && hosts.layers(world, id).is_none_or(|its| its & layers != 0)
        });
        if *self.whole == character.ignored() {
            return call(character);
        }
        self.whole.sort_unstable();
        self.whole.dedup();
        character.ignored().clone_into(&mut self.own);
        character.set_ignored(&self.whole)?;
        let result = call(character);
        character.set_ignored(&self.own).and(result)
    }
}
