//! Tells each player's controls what their gamepads did.

use bevy::prelude::*;

use super::{Inputs, PlayerInput, keys};

/// What one player's controls have been told.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Held {
    buttons: [bool; keys::GAMEPAD.len()],
    connected: bool,
}

pub(super) fn read(mut inputs: Inputs, gamepads: Query<(Entity, &Gamepad)>) {
    let Inputs { shared, locals } = &mut inputs;
    for mut local in &mut *locals {
        let own = local.gamepad().and_then(|entity| gamepads.get(entity).ok()).map(|(_, pad)| pad);
        if let Some(pad) = own.filter(|_| !local.seen.gamepad.connected) {
            // The button that it joined with is still down, and is no press.
            let is_old = |(button, _)| pad.pressed(button) && !pad.just_pressed(button);
            local.seen.gamepad.buttons = keys::GAMEPAD.map(is_old);
        }
        feed(&mut local, || own.into_iter());
    }
    let is_free = |pad: Entity| !locals.iter().any(|local| local.gamepad() == Some(pad));
    feed(shared, || gamepads.iter().filter(|&(entity, _)| is_free(entity)).map(|(_, pad)| pad));
}

/// Several gamepads count as one.
fn feed<'a, I: Iterator<Item = &'a Gamepad>>(input: &mut PlayerInput, pads: impl Fn() -> I) {
    // With no gamepad, the sticks are left to a game that sets them by itself.
    let connected = pads().next().is_some();
    if !std::mem::replace(&mut input.seen.gamepad.connected, connected) && !connected {
        return;
    }
    for (index, (button, key)) in keys::GAMEPAD.into_iter().enumerate() {
        let down = pads().any(|pad| pad.pressed(button));
        let was_down = std::mem::replace(&mut input.seen.gamepad.buttons[index], down);
        let tapped = pads().any(|pad| pad.just_pressed(button));
        if tapped || (down && !was_down) {
            input.report(key, true);
        }
        if !down && (tapped || was_down) {
            input.report(key, false);
        }
    }
    let furthest = |stick: fn(&Gamepad) -> Vec2| {
        pads().map(stick).max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    };
    let (movement, look) = (furthest(Gamepad::left_stick), furthest(Gamepad::right_stick));
    _ = input.sticks(movement.unwrap_or_default(), look.unwrap_or_default());
}
