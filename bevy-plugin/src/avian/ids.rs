//! The ids of Avian's colliders.

use avian3d::prelude::Collider;
use bevy::ecs::entity::{EntityGeneration, EntityHashMap, EntityIndex};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use footwork::collision::ColliderId;

use super::AvianBody;
use crate::collision::ColliderKey;

/// Set in each id that comes from an entity. The built-in world's slots stay below it.
const AVIAN_BIT: u32 = 1 << 31;

/// Those that have keys. Any other follows from its entity.
#[derive(Resource, Default)]
pub(crate) struct AvianIds {
    ids: EntityHashMap<ColliderId>,
    entities: HashMap<ColliderId, Entity>,
}

impl AvianIds {
    pub(super) fn id_of(&self, entity: Entity) -> ColliderId {
        self.ids.get(&entity).copied().unwrap_or_else(|| {
            // Generations count from 0, and an id whose high half is 0 belongs to a `HostCollision`.
            let generation = u64::from(entity.generation().to_bits().wrapping_add(1));
            ColliderId::from_bits(generation << 32 | u64::from(AVIAN_BIT | entity.index_u32()))
        })
    }

    pub(crate) fn entity_of(&self, collider: ColliderId) -> Option<Entity> {
        if collider == ColliderId::from_key(collider.to_bits()) {
            return self.entities.get(&collider).copied();
        }
        let (high, low) = ((collider.to_bits() >> 32) as u32, collider.to_bits() as u32);
        let index = EntityIndex::from_raw_u32(low.checked_sub(AVIAN_BIT)?)?;
        let generation = EntityGeneration::FIRST.after_versions(high.checked_sub(1)?);
        Some(Entity::from_index_and_generation(index, generation))
    }
}

type Keyed = (With<Collider>, Without<AvianBody>);

pub(super) fn note_keys(
    mut record: ResMut<AvianIds>,
    keys: Query<(Entity, &ColliderKey), Keyed>,
    changed: Query<(), (Keyed, With<ColliderKey>, Or<(Changed<ColliderKey>, Added<Collider>)>)>,
) {
    if changed.is_empty() && keys.count() == record.ids.len() {
        return;
    }
    let AvianIds { ids, entities } = &mut *record;
    ids.clear();
    ids.extend(keys.iter().map(|(entity, key)| (entity, ColliderId::from_key(key.0))));
    entities.clear();
    entities.extend(ids.iter().map(|(&entity, &id)| (id, entity)));
}
