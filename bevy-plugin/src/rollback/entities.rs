//! Undoing spawns and despawns.

use bevy::ecs::change_detection::Tick;
use bevy::ecs::entity::{EntityHashSet, EntityMapper};
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::{Allow, SpawnDetails};
use bevy::ecs::system::SystemChangeTick;
use bevy::prelude::*;

use super::columns::{AnyColumn, Column, Renames};
use crate::animation::Motion;
use crate::character::{
    BodyId, CharacterBody, CharacterController, CharacterIntent, CustomMovement, Facing,
    PassesThrough, Player, Steering,
};
use crate::collision::{ColliderKey, FootworkCollider, FootworkMaterial, ScenePart};

/// On an entity that a [`Snapshot`](super::Snapshot) has brought back after a despawn: the entity
/// that it was at first. Observe its `Add` to give back what the snapshot does not hold.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct Respawned(pub Entity);

/// A scene's meshes come and go with their scene, as it loads.
type Simulated = (
    Or<(With<FootworkCollider>, With<CharacterController>, With<Motion>)>,
    Without<ScenePart>,
    Allow<Disabled>,
);

/// What is simulated, and the ancestors of that.
#[derive(Clone, Debug)]
pub(super) struct Entities {
    saved: EntityHashSet,
    /// Those that stood for an earlier entity already.
    respawned: Vec<(Entity, Respawned)>,
    tick: Tick,
    pub(super) columns: Vec<Box<dyn AnyColumn>>,
}

impl Default for Entities {
    fn default() -> Self {
        let columns = vec![
            Column::<Transform>::compared(),
            Column::<ChildOf>::compared(),
            Column::<Name>::compared(),
            Column::<ColliderKey>::compared(),
            Column::<FootworkMaterial>::compared(),
            Column::<FootworkCollider>::compared(),
            Column::<Motion>::presence(),
            Column::<CharacterController>::compared(),
            Column::<Facing>::compared(),
            Column::<CharacterBody>::compared(),
            Column::<Steering>::compared(),
            Column::<CharacterIntent>::compared(),
            Column::<PassesThrough>::compared(),
            Column::<CustomMovement>::presence(),
            Column::<Player>::presence(),
            #[cfg(feature = "avian")]
            Column::<crate::avian::AvianBody>::presence(),
            Column::<Disabled>::presence(),
            // Last, since the others' observers write to it.
            Column::<BodyId>::compared(),
        ];
        Self { saved: default(), respawned: default(), tick: default(), columns }
    }
}

impl Entities {
    pub(super) fn save(&mut self, world: &mut World) {
        _ = world.run_system_cached_with(list, &mut *self);
        self.columns.iter_mut().for_each(|column| column.save(world, &self.saved));
    }

    pub(super) fn restore(&self, world: &mut World) -> Renames {
        let mut renames = world.run_system_cached_with(respawn, self).unwrap_or_default();
        let renamed: Option<EntityHashSet> = (!renames.is_empty())
            .then(|| self.saved.iter().map(|&entity| renames.get_mapped(entity)).collect());
        let entities = renamed.as_ref().unwrap_or(&self.saved);
        self.columns.iter().for_each(|column| column.restore(world, entities, &mut renames));
        // Only now, so that a newcomer takes no adopted child with it.
        _ = world.run_system_cached_with(despawn_newcomers, (entities, self.tick));
        renames
    }
}

fn list(
    InMut(entities): InMut<Entities>,
    simulated: Query<Entity, Simulated>,
    parents: Query<&ChildOf, Allow<Disabled>>,
    respawned: Query<(Entity, &Respawned), Allow<Disabled>>,
    ticks: SystemChangeTick,
) {
    entities.saved.clear();
    for entity in &simulated {
        entities.saved.extend(parents.iter_ancestors(entity).chain([entity]));
    }
    entities.respawned.clear();
    entities.respawned.extend(respawned.iter().map(|(entity, first)| (entity, *first)));
    entities.tick = ticks.this_run();
}

fn respawn(
    InRef(entities): InRef<Entities>,
    alive: Query<(), Allow<Disabled>>,
    respawned: Query<(Entity, &Respawned), Allow<Disabled>>,
    mut commands: Commands,
) -> Renames {
    let mut gone: Vec<_> =
        entities.saved.iter().copied().filter(|&it| !alive.contains(it)).collect();
    gone.sort_unstable();
    let stand_in = |entity: Entity| {
        let earlier = entities.respawned.iter().find(|it| it.0 == entity);
        let first = earlier.map_or(Respawned(entity), |it| it.1);
        let present = respawned.iter().find(|it| *it.1 == first).map(|it| it.0);
        (entity, present.unwrap_or_else(|| commands.spawn(first).id()))
    };
    gone.into_iter().map(stand_in).collect()
}

fn despawn_newcomers(
    (InRef(entities), In(saved_at)): (InRef<EntityHashSet>, In<Tick>),
    simulated: Query<Entity, Simulated>,
    parents: Query<&ChildOf, Allow<Disabled>>,
    spawns: Query<SpawnDetails, Allow<Disabled>>,
    ticks: SystemChangeTick,
    mut commands: Commands,
) {
    let is_new = |entity: &Entity| {
        let is_later = |it: SpawnDetails| it.spawn_tick().is_newer_than(saved_at, ticks.this_run());
        !entities.contains(entity) && spawns.get(*entity).is_ok_and(is_later)
    };
    for entity in simulated.iter().filter(|entity| !entities.contains(entity)) {
        match [entity].into_iter().chain(parents.iter_ancestors(entity)).take_while(is_new).last() {
            Some(top) => commands.entity(top).try_despawn(),
            None => {
                _ = commands
                    .entity(entity)
                    .try_remove::<(FootworkCollider, CharacterController, Motion)>()
            }
        }
    }
}
