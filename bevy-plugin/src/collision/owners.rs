//! Which entity each collider belonged to, as a snapshot keeps it.

use bevy::ecs::entity::{EntityHashMap, EntityMapper};
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::Allow;
use bevy::prelude::*;
use footwork::collision::ColliderId;

use super::world::Built;
use super::{CollisionWorld, FootworkCollider};

#[derive(Clone, Debug, Default)]
pub(crate) struct Owners {
    entities: Vec<(ColliderId, Entity)>,
    built: Vec<(Entity, Built)>,
}

impl Owners {
    pub(crate) fn save(&mut self, world: &CollisionWorld) {
        self.entities.clear();
        self.entities.extend(world.entities.iter().map(|(&id, &entity)| (id, entity)));
        self.built.clear();
        self.built.extend(world.built.iter().map(|(&entity, &built)| (entity, built)));
    }

    /// For a world that has been rewound to the same moment.
    pub(crate) fn restore(&self, world: &mut World, renames: &mut EntityHashMap<Entity>) {
        _ = world.run_system_cached_with(restore, (self, renames));
    }
}

fn restore(
    (InRef(owners), InMut(renames)): (InRef<Owners>, InMut<EntityHashMap<Entity>>),
    mut world: ResMut<CollisionWorld>,
    colliders: Query<(Entity, &FootworkCollider)>,
    alive: Query<(), Allow<Disabled>>,
) {
    world.entities.clear();
    world.entities.extend(owners.entities.iter().map(|&(id, it)| (id, renames.get_mapped(it))));
    world.built.clear();
    for &(saved, built) in &owners.built {
        let entity = renames.get_mapped(saved);
        if !alive.contains(entity) {
            // A scene's mesh, which is not brought back.
            world.discard(built.id);
            continue;
        }
        world.built.insert(entity, built);
        if entity != saved {
            _ = world.set_user_data(built.id, entity.to_bits());
        }
    }
    for (entity, collider) in &colliders {
        if !collider.is_scene()
            && !world.built.contains_key(&entity)
            && !world.given_up.contains(&entity)
        {
            world.pending.insert(entity);
        }
    }
}
