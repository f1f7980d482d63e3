//! Passes impulses between characters and Avian's dynamic bodies.

use avian3d::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use footwork::character::{CharacterContact, DynamicBody};

use super::AvianBody;
use super::ids::AvianIds;
use crate::character::{CharacterController, CharacterIntent};
use crate::error::Errors;

type Inertial = (
    &'static RigidBody,
    (&'static Position, &'static Rotation),
    &'static ComputedMass,
    &'static ComputedCenterOfMass,
    &'static ComputedAngularInertia,
    Option<&'static LockedAxes>,
);

#[derive(SystemParam)]
pub(super) struct DynamicBodies<'w, 's> {
    owners: Query<'w, 's, &'static ColliderOf>,
    bodies: Query<'w, 's, (Forces, Inertial), Without<RigidBodyDisabled>>,
    gravity: Res<'w, Gravity>,
    ids: Res<'w, AvianIds>,
}

impl DynamicBodies<'_, '_> {
    /// If `contact` is on a dynamic body, gives it the impulse that `exchange` works out.
    fn exchange(
        &mut self,
        contact: &CharacterContact,
        exchange: impl FnOnce(&DynamicBody) -> footwork::Result<Vec3>,
    ) -> footwork::Result<()> {
        if let Some(owner) =
            self.ids.entity_of(contact.collider).and_then(|it| self.owners.get(it).ok())
            && let Ok((
                mut forces,
                (kind, (&Position(position), &Rotation(rotation)), mass, center, inertia, locked),
            )) = self.bodies.get_mut(owner.body)
            && kind.is_dynamic()
            && mass.is_finite()
        {
            let turns = !locked.is_some_and(LockedAxes::is_rotation_locked);
            let inverse =
                if turns { inertia.rotated(rotation).inverse().to_mat3() } else { Mat3::ZERO };
            let body = DynamicBody::new(mass.value(), position + rotation * center.0)
                .with_inverse_inertia([inverse.x_axis, inverse.y_axis, inverse.z_axis])
                .with_linear_velocity(forces.linear_velocity())
                .with_angular_velocity(forces.angular_velocity())
                .with_gravity(self.gravity.0);
            forces.apply_linear_impulse_at_point(exchange(&body)?, contact.point);
        }
        Ok(())
    }
}

/// Shares out each blow that Avian has let a kinematic capsule take whole.
pub(super) fn take_hits(
    mut characters: Query<(Entity, &mut CharacterController), With<AvianBody>>,
    collisions: Collisions,
    mut bodies: DynamicBodies,
    mut errors: Errors,
) {
    for (entity, mut character) in &mut characters {
        for pair in collisions.collisions_with(entity) {
            let (other, toward) = if pair.collider1 == entity {
                (pair.collider2, -1.0)
            } else {
                (pair.collider1, 1.0)
            };
            for manifold in &pair.manifolds {
                let Some((point, speed)) = centre_of_pressure(manifold) else { continue };
                let normal = manifold.normal * toward;
                let velocity = character.carrier_velocity() + normal * speed;
                let contact =
                    CharacterContact::new(point, normal, bodies.ids.id_of(other), velocity);
                errors.check(
                    entity,
                    bodies.exchange(&contact, |body| character.take_hit(&contact, body)),
                );
            }
        }
    }
}

/// Where a manifold bore its load, if it bore any, and how fast the two were closing there.
fn centre_of_pressure(manifold: &ContactManifold) -> Option<(Vec3, f32)> {
    let total = Some(manifold.total_normal_impulse()).filter(|&total| total > 0.0)?;
    let weighted =
        |it: &ContactPoint| it.point.extend(-it.normal_speed) * (it.normal_impulse / total);
    let mean: Vec4 = manifold.points.iter().map(weighted).sum();
    Some((mean.truncate(), mean.w))
}

pub(super) fn push_bodies(
    characters: Query<(Entity, &CharacterController, &CharacterIntent), With<AvianBody>>,
    mut bodies: DynamicBodies,
    time: Res<Time>,
    mut errors: Errors,
) {
    for (entity, character, intent) in &characters {
        for contact in character.contacts() {
            let push =
                |body: &DynamicBody| character.impulse_on(contact, body, intent, time.delta_secs());
            errors.check(entity, bodies.exchange(contact, push));
        }
    }
}
