//! Has Avian 0.8 report a body's blow on a character as 0.7 does: before it lands, and once.

use avian3d::prelude::*;
use bevy::ecs::entity::EntityHashSet;
use bevy::prelude::*;

use crate::avian::AvianBody;
use crate::character::CharacterController;

pub(crate) fn register(app: &mut App) {
    let systems = (foresee_hits, measure_contacts_anew).in_set(PhysicsStepSystems::First);
    app.add_systems(PhysicsSchedule, systems.ambiguous_with_all());
}

/// Its `SpeculativeCcd` is not the game's own.
#[derive(Component)]
struct NearCharacter;

/// Without a speculative contact, a fast body would reach the character's real capsule first, and
/// shove it whatever its mass. Bodies within a character's height of it are given those.
fn foresee_hits(
    characters: Query<(&CharacterController, &ColliderAabb), With<AvianBody>>,
    (space, owners): (SpatialQuery, Query<&ColliderOf>),
    plain: Query<&RigidBody, Without<SpeculativeCcd>>,
    marked: Query<Entity, With<NearCharacter>>,
    mut near: Local<EntityHashSet>,
    mut commands: Commands,
) {
    near.clear();
    for (character, bounds) in &characters {
        let reach = bounds.grow(Vec3::splat(character.config().height));
        space.aabb_intersections_with_aabb_callback(reach, |collider| {
            near.extend(owners.get(collider).map(|it| it.body));
            true
        });
    }
    for &body in near.iter().filter(|&&it| plain.get(it).is_ok_and(RigidBody::is_dynamic)) {
        commands.entity(body).try_insert((NearCharacter, SpeculativeCcd::MAX));
    }
    for body in marked.iter().filter(|it| !near.contains(it)) {
        commands.entity(body).try_remove::<(NearCharacter, SpeculativeCcd)>();
    }
}

/// A contact that Avian recycles keeps its old closing speed, so one blow would count in each tick.
fn measure_contacts_anew(
    characters: Query<Entity, With<AvianBody>>,
    mut graph: ResMut<ContactGraph>,
    mut touched: Local<Vec<Entity>>,
) {
    for character in &characters {
        touched.extend(graph.entities_colliding_with(character));
        for other in touched.drain(..) {
            if let Some((_, pair)) = graph.get_mut(character, other) {
                pair.recycling_cache = None;
            }
        }
    }
}
