//! One kind of component, as a snapshot keeps it.

use std::fmt;

use bevy::ecs::entity::{EntityHashMap, EntityHashSet, EntityMapper};
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::Allow;
use bevy::prelude::*;

/// The saved entities that have been respawned, and what stands for each now.
pub(super) type Renames = EntityHashMap<Entity>;

pub(super) trait AnyColumn: fmt::Debug + Send + Sync {
    fn save(&mut self, world: &mut World, entities: &EntityHashSet);

    /// `entities` are those that were saved, as they are now.
    fn restore(&self, world: &mut World, entities: &EntityHashSet, renames: &mut Renames);

    fn boxed_clone(&self) -> Box<dyn AnyColumn>;
}

impl Clone for Box<dyn AnyColumn> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

#[derive(Clone)]
pub(super) struct Column<C> {
    values: Vec<(Entity, C)>,
    /// A value that is the same is not cloned, so it neither allocates nor counts as changed.
    is_same: fn(&C, &C) -> bool,
}

impl<C: Component + Clone> Column<C> {
    pub(super) fn compared() -> Box<dyn AnyColumn>
    where
        C: PartialEq,
    {
        Box::new(Self { values: Vec::new(), is_same: C::eq })
    }

    /// It restores only whether an entity has the component.
    pub(super) fn presence() -> Box<dyn AnyColumn> {
        Box::new(Self { values: Vec::new(), is_same: |_, _| true })
    }
}

impl<C> fmt::Debug for Column<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} of {}", self.values.len(), std::any::type_name::<C>())
    }
}

impl<C: Component + Clone> AnyColumn for Column<C> {
    fn save(&mut self, world: &mut World, entities: &EntityHashSet) {
        _ = world.run_system_cached_with(save::<C>, (self, entities));
    }

    fn restore(&self, world: &mut World, entities: &EntityHashSet, renames: &mut Renames) {
        _ = world.run_system_cached_with(restore::<C>, (self, entities, renames));
    }

    fn boxed_clone(&self) -> Box<dyn AnyColumn> {
        Box::new(self.clone())
    }
}

fn save<C: Component + Clone>(
    (InMut(column), InRef(entities)): (InMut<Column<C>>, InRef<EntityHashSet>),
    components: Query<(Entity, &C), Allow<Disabled>>,
) {
    let mut count = 0;
    for (entity, value) in components.iter().filter(|(entity, _)| entities.contains(entity)) {
        match column.values.get_mut(count) {
            Some(old) if old.0 == entity && (column.is_same)(&old.1, value) => {}
            Some(old) => *old = (entity, value.clone()),
            None => column.values.push((entity, value.clone())),
        }
        count += 1;
    }
    column.values.truncate(count);
}

type Restoring<'a, C> = (InRef<'a, Column<C>>, InRef<'a, EntityHashSet>, InMut<'a, Renames>);

fn restore<C: Component + Clone>(
    (InRef(column), InRef(entities), InMut(renames)): Restoring<C>,
    components: Query<(Entity, &C), Allow<Disabled>>,
    mut owners: Local<EntityHashSet>,
    mut commands: Commands,
) {
    owners.clear();
    for (entity, saved) in &column.values {
        let entity = renames.get_mapped(*entity);
        let renamed = (!renames.is_empty()).then(|| {
            let mut value = saved.clone();
            C::map_entities(&mut value, renames);
            value
        });
        let value = renamed.as_ref().unwrap_or(saved);
        if !components.get(entity).is_ok_and(|(_, present)| (column.is_same)(present, value)) {
            commands.entity(entity).try_insert(value.clone());
        }
        owners.insert(entity);
    }
    for (entity, _) in &components {
        if entities.contains(&entity) && !owners.contains(&entity) {
            commands.entity(entity).try_remove::<C>();
        }
    }
}
