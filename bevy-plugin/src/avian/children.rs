//! Keeps colliders on a body's children up with the body.

use avian3d::prelude::{ColliderOf, ColliderTransform, Position, RigidBody, Rotation};
use bevy::prelude::*;

/// Avian does this only at the start of its next step, which is after the characters have moved.
pub(super) fn follow_bodies(
    mut colliders: Query<
        (&ColliderOf, &ColliderTransform, &mut Position, &mut Rotation),
        Without<RigidBody>,
    >,
    bodies: Query<(&Position, &Rotation, &RigidBody)>,
) {
    for (owner, offset, mut position, mut rotation) in &mut colliders {
        if let Ok((center, turn, body)) = bodies.get(owner.body)
            && !body.is_static()
        {
            position.0 = center.0 + turn.0 * offset.translation;
            rotation.0 = (turn.0 * Quat::from(offset.rotation)).normalize();
        }
    }
}
