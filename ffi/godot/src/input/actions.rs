//! The bindings that a project starts with.

use godot::classes::{
    InputEvent, InputEventJoypadButton, InputEventJoypadMotion, InputEventKey, InputMap,
};
use godot::global::{JoyAxis, JoyButton, Key};
use godot::prelude::*;

#[derive(Clone, Copy)]
enum Binding {
    /// By its place on the keyboard, so that WASD is a cross on any layout.
    Key(Key),
    Button(JoyButton),
    Axis(JoyAxis, f32),
}

/// The keys are those of the core's defaults.
const DEFAULTS: &[(&str, &[Binding])] = {
    use Binding::{Axis, Button, Key as Board};
    &[
        ("move_left", &[Board(Key::A), Board(Key::LEFT), Axis(JoyAxis::LEFT_X, -1.0)]),
        ("move_right", &[Board(Key::D), Board(Key::RIGHT), Axis(JoyAxis::LEFT_X, 1.0)]),
        ("move_back", &[Board(Key::S), Board(Key::DOWN), Axis(JoyAxis::LEFT_Y, 1.0)]),
        ("move_forward", &[Board(Key::W), Board(Key::UP), Axis(JoyAxis::LEFT_Y, -1.0)]),
        ("look_left", &[Axis(JoyAxis::RIGHT_X, -1.0)]),
        ("look_right", &[Axis(JoyAxis::RIGHT_X, 1.0)]),
        ("look_down", &[Axis(JoyAxis::RIGHT_Y, 1.0)]),
        ("look_up", &[Axis(JoyAxis::RIGHT_Y, -1.0)]),
        ("jump", &[Board(Key::SPACE), Button(JoyButton::A)]),
        ("sprint", &[Board(Key::SHIFT), Button(JoyButton::LEFT_STICK)]),
        ("crouch", &[Board(Key::C), Board(Key::CTRL), Button(JoyButton::B)]),
        ("drop", &[]),
        ("next_camera", &[Board(Key::V), Button(JoyButton::Y)]),
        ("swap_shoulder", &[Board(Key::Q), Button(JoyButton::LEFT_SHOULDER)]),
        ("recenter", &[Board(Key::R), Button(JoyButton::RIGHT_STICK)]),
    ]
};

/// Whether the input map has the action. One with a default name is added if it is missing.
pub fn provide(action: &StringName) -> bool {
    let mut map = InputMap::singleton();
    if map.has_action(action) {
        return true;
    }
    let Some(bindings) = defaults(action) else { return false };
    map.add_action(action);
    for &binding in bindings {
        map.action_add_event(action, &event(binding));
    }
    true
}

/// Whether a game will have the action. The editor's own input map is not the project's.
pub fn is_in_project(action: &StringName) -> bool {
    let settings = godot::classes::ProjectSettings::singleton();
    defaults(action).is_some() || settings.has_setting(&format!("input/{action}"))
}

fn defaults(action: &StringName) -> Option<&'static [Binding]> {
    DEFAULTS.iter().find(|(name, _)| *action == *name).map(|(_, bindings)| *bindings)
}

fn event(binding: Binding) -> Gd<InputEvent> {
    const ALL_DEVICES: i32 = -1;
    let mut event: Gd<InputEvent> = match binding {
        Binding::Key(key) => {
            let mut event = InputEventKey::new_gd();
            event.set_physical_keycode(key);
            event.upcast()
        }
        Binding::Button(button) => {
            let mut event = InputEventJoypadButton::new_gd();
            event.set_button_index(button);
            event.upcast()
        }
        Binding::Axis(axis, value) => {
            let mut event = InputEventJoypadMotion::new_gd();
            event.set_axis(axis);
            event.set_axis_value(value);
            event.upcast()
        }
    };
    event.set_device(ALL_DEVICES);
    event
}
