//! The core's world, and which entity each of its colliders belongs to.

use bevy::ecs::entity::{EntityHashMap, EntityIndexSet};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use footwork::collision::{self, Collider, ColliderId};

/// The core's world, which holds every [`FootworkCollider`](super::FootworkCollider) and every
/// character's body. You may add colliders of your own to it.
#[derive(Resource, Debug, Default, Deref, DerefMut)]
pub struct CollisionWorld {
    #[deref]
    world: collision::World,
    entities: HashMap<ColliderId, Entity>,
    pub(super) built: EntityHashMap<Built>,
    /// In the order of spawning, so that the same game gives out the same ids.
    pub(super) pending: EntityIndexSet,
}

#[derive(Debug)]
pub(super) struct Built {
    pub(super) id: ColliderId,
    pub(super) stretch: Mat3,
}

impl CollisionWorld {
    /// Whether every collider has been made or has failed. A new character waits for this.
    pub fn is_ready(&self) -> bool {
        self.pending.is_empty()
    }

    /// The id of an entity's [`FootworkCollider`](super::FootworkCollider), once it is made.
    pub fn collider_id(&self, entity: Entity) -> Option<ColliderId> {
        self.built.get(&entity).map(|built| built.id)
    }

    /// The entity that a collider or a character's body belongs to.
    pub fn entity(&self, collider: ColliderId) -> Option<Entity> {
        self.entities.get(&collider).copied()
    }

    pub(crate) fn name(&mut self, collider: ColliderId, entity: Entity) {
        self.entities.insert(collider, entity);
    }

    pub(super) fn add_for(
        &mut self,
        entity: Entity,
        collider: Collider,
    ) -> footwork::Result<ColliderId> {
        let id = self.world.add(collider.with_user_data(entity.to_bits()))?;
        self.name(id, entity);
        Ok(id)
    }

    pub(crate) fn discard(&mut self, collider: ColliderId) {
        self.entities.remove(&collider);
        // The game may have removed it already.
        _ = self.world.remove(collider);
    }

    pub(super) fn unbuild(&mut self, entity: Entity) {
        if let Some(built) = self.built.remove(&entity) {
            self.discard(built.id);
        }
    }
}
