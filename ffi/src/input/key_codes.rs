//! Key codes

// Each key's name is its description.
#![allow(missing_docs)]

use footwork::input::{Key, KeyCodes};
use safer_ffi::{c_char, derive_ReprC, ffi_export};

use crate::FwkStatus;
use crate::boundary::{Failure, Out, OutArray, Raw, Result, Text, call};

/// A key by its place on the keyboard, whatever the layout, or a mouse or gamepad button. Keys
/// are USB HID usage ids, so an SDL scancode below 256 can be passed as it is; one that is not
/// listed is refused, and harmless. Other hosts' codes need `fwk_key_from_host`.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum FwkKey {
    A = 4, B = 5, C = 6, D = 7, E = 8, F = 9, G = 10, H = 11, I = 12, J = 13, K = 14, L = 15,
    M = 16, N = 17, O = 18, P = 19, Q = 20, R = 21, S = 22, T = 23, U = 24, V = 25, W = 26, X = 27,
    Y = 28, Z = 29, Digit1 = 30, Digit2 = 31, Digit3 = 32, Digit4 = 33, Digit5 = 34, Digit6 = 35,
    Digit7 = 36, Digit8 = 37, Digit9 = 38, Digit0 = 39, Enter = 40, Escape = 41, Backspace = 42,
    Tab = 43, Space = 44, Minus = 45, Equal = 46, BracketLeft = 47, BracketRight = 48,
    Backslash = 49, Semicolon = 51, Quote = 52, Backquote = 53, Comma = 54, Period = 55, Slash = 56,
    CapsLock = 57, F1 = 58, F2 = 59, F3 = 60, F4 = 61, F5 = 62, F6 = 63, F7 = 64, F8 = 65, F9 = 66,
    F10 = 67, F11 = 68, F12 = 69, PrintScreen = 70, ScrollLock = 71, Pause = 72, Insert = 73,
    Home = 74, PageUp = 75, Delete = 76, End = 77, PageDown = 78, ArrowRight = 79, ArrowLeft = 80,
    ArrowDown = 81, ArrowUp = 82, NumLock = 83, NumpadDivide = 84, NumpadMultiply = 85,
    NumpadSubtract = 86, NumpadAdd = 87, NumpadEnter = 88, Numpad1 = 89, Numpad2 = 90, Numpad3 = 91,
    Numpad4 = 92, Numpad5 = 93, Numpad6 = 94, Numpad7 = 95, Numpad8 = 96, Numpad9 = 97,
    Numpad0 = 98, NumpadDecimal = 99, IntlBackslash = 100, ContextMenu = 101, ControlLeft = 224,
    ShiftLeft = 225, AltLeft = 226, MetaLeft = 227, ControlRight = 228, ShiftRight = 229,
    AltRight = 230, MetaRight = 231, MouseLeft = 256, MouseRight = 257, MouseMiddle = 258,
    MouseBack = 259, MouseForward = 260, GamepadSouth = 288, GamepadEast = 289, GamepadWest = 290,
    GamepadNorth = 291, GamepadLeftBumper = 292, GamepadRightBumper = 293, GamepadLeftTrigger = 294,
    GamepadRightTrigger = 295, GamepadSelect = 296, GamepadStart = 297, GamepadLeftStick = 298,
    GamepadRightStick = 299, GamepadUp = 300, GamepadDown = 301, GamepadLeft = 302,
    GamepadRight = 303,
}

/// A system that has numbers of its own for keys.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FwkKeyCodes {
    /// GLFW's keys and mouse buttons.
    Glfw = 0,
    /// Windows' virtual keys. They follow the layout, and are read as on a US keyboard. A modifier
    /// that names no side is the left one.
    Windows = 1,
    /// Godot 4's `Key`, from an event's `physical_keycode`, and its `MouseButton`. A modifier is the
    /// left one.
    Godot = 2,
}

/// The key or mouse button that a host calls `code`. One that Footwork does not list is refused.
#[ffi_export]
pub fn fwk_key_from_host(codes: Raw<FwkKeyCodes>, code: u32, key: Out<'_, FwkKey>) -> FwkStatus {
    call(|| {
        let codes = match codes.get("codes")? {
            FwkKeyCodes::Glfw => KeyCodes::Glfw,
            FwkKeyCodes::Windows => KeyCodes::Windows,
            FwkKeyCodes::Godot => KeyCodes::Godot,
        };
        let unknown = || {
            let message = format_args!("{codes:?} code {code} is not a key that can be bound");
            Failure::new(FwkStatus::InvalidArgument, message)
        };
        key.required("key")?.write(codes.key(code).and_then(FwkKey::of).ok_or_else(unknown)?);
        Ok(())
    })
}

/// The key with a name from a settings file, in upper or lower case: "KeyW", "MouseLeft". Keys
/// have the names of the web's `KeyboardEvent.code`.
#[ffi_export]
pub fn fwk_key_from_name(name: Text<'_>, key: Out<'_, FwkKey>) -> FwkStatus {
    call(|| {
        let name = name.text("name", 256)?;
        let unknown = || {
            Failure::new(FwkStatus::InvalidArgument, format_args!("there is no key named {name:?}"))
        };
        key.required("key")?.write(Key::from_name(name).and_then(FwkKey::of).ok_or_else(unknown)?);
        Ok(())
    })
}

/// A key's name, as in a settings file.
#[ffi_export]
pub fn fwk_key_get_name(
    key: Raw<FwkKey>,
    name: OutArray<'_, c_char>,
    capacity: usize,
    count: Out<'_, usize>,
) -> FwkStatus {
    call(|| name.list("name", capacity, count)?.fill_text(key.to_core()?.name()))
}

impl FwkKey {
    pub(crate) fn of(key: Key) -> Option<Self> {
        Raw::from_code(key.code()).value()
    }
}

impl Raw<FwkKey> {
    pub(crate) fn to_core(self) -> Result<Key> {
        Key::from_code(self.get("key")? as u32).ok_or_else(|| Failure::invalid("key", "is unknown"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_has_the_cores_name_and_code() {
        for &key in Key::ALL {
            assert_eq!(
                format!("{:?}", FwkKey::of(key).unwrap()),
                key.name().trim_start_matches("Key")
            );
        }
    }
}
