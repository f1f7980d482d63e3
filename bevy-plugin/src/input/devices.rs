//! Tells the controls what each device did.
//!
//! The controls refuse a reading that is not a number. It is dropped: no entity is at fault.

use bevy::input::keyboard::KeyboardInput;
use bevy::input::mouse::{MouseButtonInput, MouseMotion, MouseScrollUnit, MouseWheel};
use bevy::input::touch;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, RawHandleWrapper};
use footwork::input::TouchPhase;
use raw_window_handle::RawWindowHandle;

use super::lock::Pointer;
use super::{PlayerInput, keys};

/// Reads messages rather than `ButtonInput`, which loses the order within a frame.
pub(super) fn read_buttons(
    mut input: ResMut<PlayerInput>,
    pointer: Res<Pointer>,
    mut keyboard: MessageReader<KeyboardInput>,
    mut mouse: MessageReader<MouseButtonInput>,
) {
    for event in keyboard.read() {
        if let Some(key) = keys::from_keyboard(event.key_code) {
            input.key(key, event.state.is_pressed());
        }
    }
    for event in mouse.read().filter(|event| !(pointer.over_ui && event.state.is_pressed())) {
        if let Some(key) = keys::from_mouse(event.button) {
            input.key(key, event.state.is_pressed());
        }
    }
}

pub(super) fn read_mouse(
    mut input: ResMut<PlayerInput>,
    pointer: Res<Pointer>,
    mut motions: MessageReader<MouseMotion>,
    mut wheel: MessageReader<MouseWheel>,
    buttons: Option<Res<ButtonInput<MouseButton>>>,
    window: Query<&RawHandleWrapper, With<PrimaryWindow>>,
    mut echoes: Local<Echoes>,
) {
    // X11 also grabs the pointer for as long as a button is down.
    let dragging = buttons.is_some_and(|buttons| buttons.get_pressed().len() > 0);
    let doubled = (pointer.grabbed || dragging) && window.single().is_ok_and(is_x11);
    for motion in motions.read() {
        if !echoes.is_echo(motion.delta, doubled) {
            _ = input.mouse_motion(motion.delta);
        }
    }
    for turn in wheel.read().filter(|_| !pointer.over_ui) {
        _ = input.scroll(match turn.unit {
            MouseScrollUnit::Line => turn.y,
            MouseScrollUnit::Pixel => turn.y / MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR,
        });
    }
}

fn is_x11(window: &RawHandleWrapper) -> bool {
    matches!(window.get_window_handle(), RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_))
}

/// While the pointer is grabbed, X11 delivers each motion twice in a row. Dropping the copy, and
/// not halving both, lets the warp filter see a warp as the one motion that it is.
#[derive(Default)]
pub(super) struct Echoes {
    awaited: Option<Vec2>,
}

impl Echoes {
    fn is_echo(&mut self, motion: Vec2, doubled: bool) -> bool {
        let echo = self.awaited == Some(motion);
        self.awaited = (doubled && !echo).then_some(motion);
        echo
    }
}

/// Every gamepad drives the one player.
pub(super) fn read_gamepads(
    mut input: ResMut<PlayerInput>,
    gamepads: Query<&Gamepad>,
    mut were_down: Local<[bool; keys::GAMEPAD.len()]>,
    mut were_connected: Local<bool>,
) {
    // With no gamepad, the sticks are left to a game that sets them by itself.
    let connected = !gamepads.is_empty();
    if !std::mem::replace(&mut *were_connected, connected) && !connected {
        return;
    }
    for ((button, key), was_down) in keys::GAMEPAD.into_iter().zip(&mut *were_down) {
        let down = gamepads.iter().any(|pad| pad.pressed(button));
        let tapped = gamepads.iter().any(|pad| pad.just_pressed(button));
        if tapped || (down && !*was_down) {
            input.key(key, true);
        }
        if !down && (tapped || *was_down) {
            input.key(key, false);
        }
        *was_down = down;
    }
    let furthest = |stick: fn(&Gamepad) -> Vec2| {
        let positions = gamepads.iter().map(stick);
        positions.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    };
    let (movement, look) = (furthest(Gamepad::left_stick), furthest(Gamepad::right_stick));
    _ = input.sticks(movement.unwrap_or_default(), look.unwrap_or_default());
}

pub(super) fn read_touches(
    mut input: ResMut<PlayerInput>,
    pointer: Res<Pointer>,
    mut touches: MessageReader<TouchInput>,
    windows: Query<&Window>,
) {
    for touch in touches.read() {
        let phase = match touch.phase {
            touch::TouchPhase::Started if pointer.over_ui => continue,
            touch::TouchPhase::Started => TouchPhase::Started,
            touch::TouchPhase::Moved => TouchPhase::Moved,
            touch::TouchPhase::Ended | touch::TouchPhase::Canceled => TouchPhase::Ended,
        };
        if let Ok(window) = windows.get(touch.window) {
            _ = input.set_viewport(window.size());
        }
        _ = input.touch(touch.id, phase, touch.position);
    }
}

/// Real time, so that slow motion does not slow the view.
pub(super) fn end_frame(mut input: ResMut<PlayerInput>, time: Res<Time<Real>>) {
    _ = input.update(time.delta_secs());
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kept(motions: &[f32], doubled: bool) -> Vec<f32> {
        let mut echoes = Echoes::default();
        motions.iter().copied().filter(|&x| !echoes.is_echo(Vec2::X * x, doubled)).collect()
    }

    #[test]
    fn only_the_second_of_each_pair_is_dropped() {
        assert_eq!(kept(&[30.0, 30.0, 30.0, 30.0, 2.0, 2.0], true), [30.0, 30.0, 2.0]);
        assert_eq!(kept(&[30.0, 30.0], false), [30.0, 30.0]);
    }
}
