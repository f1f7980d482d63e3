//! Tells each player's controls what the keyboard, the mouse and the touch screen did.
//!
//! The controls refuse a reading that is not a number. It is dropped: no entity is at fault.

use bevy::input::keyboard::KeyboardInput;
use bevy::input::mouse::{MouseButtonInput, MouseMotion, MouseScrollUnit, MouseWheel};
use bevy::input::touch;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, RawHandleWrapper};
use footwork::input::{Key, TouchPhase};
use raw_window_handle::RawWindowHandle;

use super::lock::Pointer;
use super::ui::Ui;
use super::{Inputs, PlayerInput, keys};
use crate::compat::WheelScale;

/// Only a change counts, so that a game can also pause the controls by itself.
pub(super) fn follow_pause(mut inputs: Inputs, time: Res<Time<Virtual>>) {
    for input in inputs.all() {
        let paused = time.is_paused() && input.pause_with_time;
        if std::mem::replace(&mut input.seen.paused, paused) != paused {
            input.set_paused(paused);
        }
    }
}

/// Reads messages rather than `ButtonInput`, which loses the order within a frame.
pub(super) fn read_buttons(
    mut inputs: Inputs,
    pointer: Res<Pointer>,
    mut keyboard: MessageReader<KeyboardInput>,
    mut mouse: MessageReader<MouseButtonInput>,
) {
    for event in keyboard.read() {
        let Some(key) = keys::from_keyboard(event.key_code) else { continue };
        for input in inputs.with(|devices| devices.keyboard) {
            input.report(key, event.state.is_pressed());
        }
    }
    for event in mouse.read() {
        let Some(key) = keys::from_mouse(event.button) else { continue };
        let down = event.state.is_pressed();
        for input in inputs.with(|devices| devices.mouse) {
            // A rebinding prompt is UI too, and must hear a click on itself.
            if !(down && pointer.over_ui) || input.rebinding().is_some() {
                input.report(key, down);
            }
        }
    }
}

impl PlayerInput {
    /// The UI hears of a press before the controls do. So one that has just opened a rebinding
    /// prompt is kept from answering it.
    pub(super) fn report(&mut self, key: Key, down: bool) {
        match self.rebinding().filter(|_| !self.seen.rebinding) {
            Some(action) => {
                self.key(key, down);
                _ = self.start_rebind(action);
            }
            None => self.key(key, down),
        }
    }
}

pub(super) fn read_mouse(
    mut inputs: Inputs,
    pointer: Res<Pointer>,
    mut motions: MessageReader<MouseMotion>,
    (mut wheel, wheel_scale): (MessageReader<MouseWheel>, WheelScale),
    window: Query<&RawHandleWrapper, With<PrimaryWindow>>,
    mut echoes: Local<Echoes>,
) {
    let doubled = pointer.grabbed && window.single().is_ok_and(is_x11);
    for motion in motions.read().filter(|motion| !echoes.is_echo(motion.delta, doubled)) {
        inputs.with(|devices| devices.mouse).for_each(|it| _ = it.mouse_motion(motion.delta));
    }
    for turn in wheel.read().filter(|_| !pointer.over_ui) {
        let notches = match turn.unit {
            MouseScrollUnit::Line => turn.y,
            MouseScrollUnit::Pixel => wheel_scale.lines(turn.y),
        };
        inputs.with(|devices| devices.mouse).for_each(|input| _ = input.scroll(notches));
    }
}

fn is_x11(window: &RawHandleWrapper) -> bool {
    matches!(window.get_window_handle(), RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_))
}

/// During an explicit grab, X11 delivers each motion twice in a row; a held button does not do that.
/// Dropping the copy, and not halving both, lets the warp filter see a warp as one motion.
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

/// Each finger is judged by where it lands, whatever the others are holding.
pub(super) fn read_touches(
    mut inputs: Inputs,
    ui: Ui,
    mut touches: MessageReader<TouchInput>,
    windows: Query<&Window>,
) {
    for touch in touches.read() {
        let window = windows.get(touch.window).ok();
        let pixel = touch.position * window.map_or(1.0, Window::scale_factor);
        let phase = match touch.phase {
            touch::TouchPhase::Started if ui.covers(pixel) => continue,
            touch::TouchPhase::Started => TouchPhase::Started,
            touch::TouchPhase::Moved => TouchPhase::Moved,
            touch::TouchPhase::Ended | touch::TouchPhase::Canceled => TouchPhase::Ended,
        };
        for input in inputs.with(|devices| devices.touch) {
            _ = window.map(|window| input.set_viewport(window.size()));
            _ = input.touch(touch.id, phase, touch.position);
        }
    }
}

/// Real time, so that slow motion does not slow the view.
pub(super) fn end_frame(mut inputs: Inputs, time: Res<Time<Real>>) {
    for input in inputs.all() {
        _ = input.update(time.delta_secs());
        input.seen.rebinding = input.rebinding().is_some();
    }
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
