//! Bevy's names for keys and buttons, in the core's terms.

use bevy::prelude::*;
use footwork::input::Key;

pub(super) fn from_keyboard(code: KeyCode) -> Option<Key> {
    macro_rules! with_the_same_names {
        ($($name:ident)*) => {
            match code {
                $(KeyCode::$name => Some(Key::$name),)*
                KeyCode::SuperLeft => Some(Key::MetaLeft),
                KeyCode::SuperRight => Some(Key::MetaRight),
                _ => None,
            }
        };
    }
    with_the_same_names! {
        KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ
        KeyR KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ Digit1 Digit2 Digit3 Digit4 Digit5
        Digit6 Digit7 Digit8 Digit9 Digit0 Enter Escape Backspace Tab Space Minus Equal
        BracketLeft BracketRight Backslash Semicolon Quote Backquote Comma Period Slash
        CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 PrintScreen ScrollLock Pause Insert
        Home PageUp Delete End PageDown ArrowRight ArrowLeft ArrowDown ArrowUp NumLock
        NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter Numpad1 Numpad2
        Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 Numpad0 NumpadDecimal
        IntlBackslash ContextMenu ControlLeft ShiftLeft AltLeft ControlRight ShiftRight
        AltRight
    }
}

pub(super) fn from_mouse(button: MouseButton) -> Option<Key> {
    match button {
        MouseButton::Left => Some(Key::MouseLeft),
        MouseButton::Right => Some(Key::MouseRight),
        MouseButton::Middle => Some(Key::MouseMiddle),
        MouseButton::Back => Some(Key::MouseBack),
        MouseButton::Forward => Some(Key::MouseForward),
        MouseButton::Other(_) => None,
    }
}

pub(super) const GAMEPAD: [(GamepadButton, Key); 16] = [
    (GamepadButton::South, Key::GamepadSouth),
    (GamepadButton::East, Key::GamepadEast),
    (GamepadButton::West, Key::GamepadWest),
    (GamepadButton::North, Key::GamepadNorth),
    (GamepadButton::LeftTrigger, Key::GamepadLeftBumper),
    (GamepadButton::RightTrigger, Key::GamepadRightBumper),
    (GamepadButton::LeftTrigger2, Key::GamepadLeftTrigger),
    (GamepadButton::RightTrigger2, Key::GamepadRightTrigger),
    (GamepadButton::Select, Key::GamepadSelect),
    (GamepadButton::Start, Key::GamepadStart),
    (GamepadButton::LeftThumb, Key::GamepadLeftStick),
    (GamepadButton::RightThumb, Key::GamepadRightStick),
    (GamepadButton::DPadUp, Key::GamepadUp),
    (GamepadButton::DPadDown, Key::GamepadDown),
    (GamepadButton::DPadLeft, Key::GamepadLeft),
    (GamepadButton::DPadRight, Key::GamepadRight),
];
