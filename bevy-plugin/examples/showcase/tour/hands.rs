//! The tour's keyboard and mouse. It sends the messages that a window would.

use std::f32::consts::{PI, TAU};

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput, NativeKey};
use bevy::input::mouse::{MouseButtonInput, MouseMotion};
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_footwork::footwork::input::Look;
use bevy_footwork::prelude::*;

use crate::player::Status;

/// Radians per second.
const TOP_TURN_RATE: f32 = 4.0;

fn window_and_state(world: &mut World, down: bool) -> (Entity, ButtonState) {
    let window = world.query_filtered::<Entity, With<PrimaryWindow>>().single(world);
    let state = if down { ButtonState::Pressed } else { ButtonState::Released };
    (window.unwrap_or(Entity::PLACEHOLDER), state)
}

pub(crate) fn key(world: &mut World, key_code: KeyCode, down: bool) {
    let (window, state) = window_and_state(world, down);
    let logical_key = Key::Unidentified(NativeKey::Unidentified);
    world.write_message(KeyboardInput {
        key_code,
        logical_key,
        state,
        text: None,
        repeat: false,
        window,
    });
}

pub(crate) fn mouse_button(world: &mut World, down: bool) {
    let (window, state) = window_and_state(world, down);
    world.write_message(MouseButtonInput { button: MouseButton::Left, state, window });
}

/// Moves the mouse a frame's worth towards `target`, and returns the angle that was left to turn.
pub(crate) fn aim(world: &mut World, target: Vec3) -> f32 {
    let Status { eye, look, .. } = *world.resource();
    let wanted = Look::along(target - eye).unwrap_or(look);
    let left = vec2((look.yaw - wanted.yaw + PI).rem_euclid(TAU) - PI, look.pitch - wanted.pitch);
    let dt = world.resource::<Time<Virtual>>().delta_secs();
    let turn = (left * (12.0 * dt).min(0.8)).clamp_length_max(TOP_TURN_RATE * dt);
    let sensitivity = world.resource::<PlayerInput>().config().mouse_sensitivity;
    world.write_message(MouseMotion { delta: turn / sensitivity });
    left.length()
}

/// Steers towards `goal` for a frame, and returns whether the player is there.
pub(crate) fn walk(world: &mut World, goal: Vec2) -> bool {
    let Status { feet, eye, .. } = *world.resource();
    let ahead = goal - feet.xz();
    // The player coasts the rest of the way.
    let arrived = ahead.length() < 0.5;
    let heading = ahead.normalize_or_zero();
    let forward = !arrived && aim(world, eye + vec3(heading.x, -0.12, heading.y)) < 0.3;
    if forward != world.resource::<ButtonInput<KeyCode>>().pressed(KeyCode::KeyW) {
        key(world, KeyCode::KeyW, forward);
    }
    arrived
}
