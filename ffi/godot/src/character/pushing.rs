//! Passes a character's push and weight on to Godot's rigid bodies.

use footwork::character::{Character, DynamicBody};
use footwork::glam::Mat3;
use footwork::input::Intent;
use godot::classes::PhysicsServer3D;
use godot::prelude::*;

use crate::convert::{FromCore, ToCore};
use crate::level::Mirror;
use crate::report::Outcome;

pub fn push_bodies(character: &Character, mirror: &Mirror, intent: &Intent, dt: f32) -> Outcome {
    for contact in character.contacts() {
        let Some(mut node) = mirror.rigid_body(contact.collider) else { continue };
        if node.is_freeze_enabled() || !node.is_inside_tree() {
            continue;
        }
        let Some(state) = PhysicsServer3D::singleton().body_get_direct_state(node.get_rid()) else {
            continue;
        };
        let origin = state.get_transform().origin;
        let Mat3 { x_axis, y_axis, z_axis } = state.get_inverse_inertia_tensor().core();
        let body = DynamicBody::new(node.get_mass(), (origin + state.get_center_of_mass()).core())
            .with_inverse_inertia([x_axis, y_axis, z_axis])
            .with_linear_velocity(state.get_linear_velocity().core())
            .with_angular_velocity(state.get_angular_velocity().core())
            .with_gravity(state.get_total_gravity().core());
        let impulse = character.impulse_on(contact, &body, intent, dt)?.godot();
        if impulse != Vector3::ZERO {
            node.apply_impulse_ex(impulse).position(contact.point.godot() - origin).done();
        }
    }
    Ok(())
}
