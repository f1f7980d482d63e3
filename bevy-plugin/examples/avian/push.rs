//! A character is kinematic, so it moves nothing by itself. Its contacts say what to push.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_footwork::prelude::*;

/// In newtons: what a person can lean into a crate with.
const STRENGTH: f32 = 600.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, push_bodies);
}

fn push_bodies(
    characters: Query<(&CharacterController, &CharacterIntent)>,
    collision: CollisionQuery,
    colliders: Query<&ColliderOf>,
    mut bodies: Query<(&RigidBody, &ComputedMass, &mut LinearVelocity)>,
    time: Res<Time>,
) {
    for (character, _) in characters.iter().filter(|(_, intent)| intent.movement != Vec2::ZERO) {
        // The ground is a contact too, but standing on a crate should not shove it.
        for contact in character.contacts().iter().filter(|contact| contact.normal.y < 0.5) {
            if let Some(collider) = collision.entity(contact.collider)
                && let Ok(owner) = colliders.get(collider)
                && let Ok((RigidBody::Dynamic, mass, mut velocity)) = bodies.get_mut(owner.body)
            {
                let away = -contact.normal.with_y(0.0).normalize_or_zero();
                velocity.0 += away * STRENGTH * mass.inverse() * time.delta_secs();
            }
        }
    }
}
