//! The tour's hands. They press actions, whatever those are bound to, and move and click the mouse.

use std::f32::consts::{PI, TAU};

use bevy::input::ButtonState;
use bevy::input::mouse::{MouseButtonInput, MouseMotion};
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_footwork::footwork::input::{Action, Look};
use bevy_footwork::prelude::*;

use crate::player::Status;

/// Radians per second.
const TOP_TURN_RATE: f32 = 4.0;

pub(crate) fn act(world: &mut World, action: Action, down: bool) {
    world.resource_mut::<PlayerInput>().action(action, down);
}

pub(crate) fn mouse_button(world: &mut World, down: bool) {
    let window = world.query_filtered::<Entity, With<PrimaryWindow>>().single(world);
    let window = window.unwrap_or(Entity::PLACEHOLDER);
    let state = if down { ButtonState::Pressed } else { ButtonState::Released };
    world.write_message(MouseButtonInput { button: MouseButton::Left, state, window });
}

/// Moves the mouse a frame's worth towards `target`, and returns the angle that was left to turn.
pub(crate) fn aim(world: &mut World, target: Vec3) -> f32 {
    let Status { eye, look, .. } = *world.resource();
    let wanted = Look::along(target - eye).unwrap_or(look);
    let left = vec2((look.yaw - wanted.yaw + PI).rem_euclid(TAU) - PI, look.pitch - wanted.pitch);
    let dt = world.resource::<Time<Virtual>>().delta_secs();
    let turn = (left * (12.0 * dt).min(0.8)).clamp_length_max(TOP_TURN_RATE * dt);
    let config = *world.resource::<PlayerInput>().config();
    let sense = vec2(1.0, if config.invert_pitch { -1.0 } else { 1.0 });
    world.write_message(MouseMotion { delta: turn * sense / config.mouse_sensitivity });
    left.length()
}

/// Steers towards `goal` for a frame, and returns whether the player is there.
pub(crate) fn walk(world: &mut World, goal: Vec2) -> bool {
    let Status { feet, eye, .. } = *world.resource();
    let ahead = goal - feet.xz();
    // The player coasts the rest of the way.
    let arrived = ahead.length() < 0.5;
    let heading = ahead.normalize_or_zero();
    let forward = !arrived && aim(world, eye + vec3(heading.x, -0.2, heading.y)) < 0.3;
    act(world, Action::Forward, forward);
    arrived
}
