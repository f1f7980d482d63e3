//! Characters that block one another.

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::Allow;
use bevy::prelude::*;
use footwork::collision::ColliderId;

use super::CharacterController;
use crate::collision::{ColliderKey, CollisionWorld, Hosts};
use crate::compat::{OnAdd, OnRemove};
use crate::error::Errors;

/// Gives a character a capsule that other characters, rays and sweeps meet. Without one, they pass
/// through it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[require(CharacterController, BodyId)]
#[non_exhaustive]
pub struct CharacterBody {
    /// The layers that it is on, one bit each. The default is the first alone.
    pub layers: u32,
}

impl Default for CharacterBody {
    fn default() -> Self {
        Self { layers: 1 }
    }
}

impl CharacterBody {
    /// Sets [`layers`](Self::layers).
    #[must_use]
    pub fn with_layers(self, layers: u32) -> Self {
        Self { layers }
    }
}

/// Kept apart from the controller, which the game may replace or clone.
#[derive(Component, Clone, Default, PartialEq)]
pub(crate) struct BodyId(pub(super) Option<ColliderId>);

type Bodies<'w, 's> = Query<
    'w,
    's,
    (
        Entity,
        &'static mut CharacterController,
        Ref<'static, CharacterBody>,
        &'static mut BodyId,
        Option<&'static ColliderKey>,
    ),
>;

/// Runs each frame too, so that characters spawned together block each other from their first tick.
pub(super) fn add_bodies(
    mut world: ResMut<CollisionWorld>,
    mut bodies: Bodies,
    mut errors: Errors,
) {
    for (entity, mut controller, body, mut id, key) in &mut bodies {
        if let Some(old) =
            id.0.filter(|&id| key.is_some_and(|key| id != ColliderId::from_key(key.0)))
        {
            world.discard(old);
            id.0 = None;
        }
        if id.0.is_none() && controller.started {
            let added = match key {
                Some(key) => controller.add_keyed_body(&mut world, key.0, body.layers),
                None => controller.add_body(&mut world, body.layers),
            };
            id.0 = errors.check(entity, added);
            id.0.inspect(|&id| world.name(id, entity));
        } else if let Some(id) = id.0.filter(|_| body.is_changed()) {
            errors.check(entity, world.set_layers(id, body.layers));
        }
        if controller.body() != id.0 {
            controller.set_body(id.0);
        }
    }
}

/// The world carries the riders of its own colliders as those move, but cannot see a host's move.
pub(super) fn carry_bodies(
    mut world: ResMut<CollisionWorld>,
    hosts: Hosts,
    bodies: Query<(), With<CharacterBody>>,
) {
    if let Some(hosts) = hosts.alone().filter(|_| !bodies.is_empty()) {
        // The rider's own step reports a pose that is no use, and can name the entity.
        _ = world.carry_bodies(&hosts);
    }
}

/// Bodies move only once every character has stepped, so the order of stepping does not matter.
pub(super) fn update_bodies(
    mut world: ResMut<CollisionWorld>,
    controllers: Query<(Entity, &CharacterController), With<CharacterBody>>,
    mut errors: Errors,
) {
    for (entity, controller) in &controllers {
        errors.check(entity, controller.update_body(&mut world));
    }
}

type Owners<'w, 's> =
    Query<'w, 's, (&'static mut BodyId, &'static mut CharacterController), Allow<Disabled>>;

pub(super) fn on_remove(
    removed: OnRemove<(CharacterBody, CharacterController)>,
    world: ResMut<CollisionWorld>,
    owners: Owners,
) {
    remove_body(removed.entity, world, owners);
}

pub(super) fn on_disable(disabled: OnAdd<Disabled>, world: ResMut<CollisionWorld>, owners: Owners) {
    remove_body(disabled.entity, world, owners);
}

fn remove_body(entity: Entity, mut world: ResMut<CollisionWorld>, mut owners: Owners) {
    if let Ok((mut id, mut controller)) = owners.get_mut(entity)
        && let Some(id) = id.0.take()
    {
        world.discard(id);
        controller.set_body(None);
    }
}
