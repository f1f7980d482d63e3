//! Other systems' numbers for keys.

use super::Key::{self, *};

/// A system that has numbers of its own for keys. SDL's scancodes need no translation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum KeyCodes {
    /// `GLFW_KEY_*` and `GLFW_MOUSE_BUTTON_*`.
    Glfw,
    /// Windows' `VK_*`. They follow the layout, and are read as on a US keyboard. A modifier that
    /// names no side is the left one.
    Windows,
    /// Godot 4's `Key`, from an event's `physical_keycode`, and its `MouseButton`. A modifier is
    /// the left one.
    Godot,
}

/// Keys whose codes count up from the first.
type Run = (u32, &'static [Key]);

#[rustfmt::skip]
const LETTERS: &[Key] = &[
    KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO, KeyP,
    KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
];
const DIGITS: &[Key] =
    &[Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9];
const NUMPAD: &[Key] =
    &[Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9];
const FUNCTION: &[Key] = &[F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12];

/// All three number these as ASCII does.
const ALPHANUMERIC: &[Run] = &[(32, &[Space]), (48, DIGITS), (65, LETTERS)];

const ASCII_PUNCTUATION: &[Run] = &[
    (39, &[Quote]),
    (44, &[Comma, Minus, Period, Slash]),
    (59, &[Semicolon]),
    (61, &[Equal]),
    (91, &[BracketLeft, Backslash, BracketRight]),
    (96, &[Backquote]),
];

const GLFW: &[Run] = &[
    (0, &[MouseLeft, MouseRight, MouseMiddle, MouseBack, MouseForward]),
    // GLFW gives this key one code on X11 and another on Windows.
    (161, &[IntlBackslash, IntlBackslash]),
    (256, &[Escape, Enter, Tab, Backspace, Insert, Delete]),
    (262, &[ArrowRight, ArrowLeft, ArrowDown, ArrowUp, PageUp, PageDown, Home, End]),
    (280, &[CapsLock, ScrollLock, NumLock, PrintScreen, Pause]),
    (290, FUNCTION),
    (320, NUMPAD),
    (330, &[NumpadDecimal, NumpadDivide, NumpadMultiply, NumpadSubtract, NumpadAdd, NumpadEnter]),
    (340, &[ShiftLeft, ControlLeft, AltLeft, MetaLeft]),
    (344, &[ShiftRight, ControlRight, AltRight, MetaRight, ContextMenu]),
];

const WINDOWS: &[Run] = &[
    (0x01, &[MouseLeft, MouseRight]),
    (0x04, &[MouseMiddle, MouseBack, MouseForward]),
    (0x08, &[Backspace, Tab]),
    (0x0D, &[Enter]),
    (0x10, &[ShiftLeft, ControlLeft, AltLeft, Pause, CapsLock]),
    (0x1B, &[Escape]),
    (0x21, &[PageUp, PageDown, End, Home, ArrowLeft, ArrowUp, ArrowRight, ArrowDown]),
    (0x2C, &[PrintScreen, Insert, Delete]),
    (0x5B, &[MetaLeft, MetaRight, ContextMenu]),
    (0x60, NUMPAD),
    (0x6A, &[NumpadMultiply, NumpadAdd]),
    (0x6D, &[NumpadSubtract, NumpadDecimal, NumpadDivide]),
    (0x70, FUNCTION),
    (0x90, &[NumLock, ScrollLock]),
    (0xA0, &[ShiftLeft, ShiftRight, ControlLeft, ControlRight, AltLeft, AltRight]),
    (0xBA, &[Semicolon, Equal, Comma, Minus, Period, Slash, Backquote]),
    (0xDB, &[BracketLeft, Backslash, BracketRight, Quote]),
    (0xE2, &[IntlBackslash]),
];

/// Godot's keys that type nothing count from here.
const SPECIAL: u32 = 1 << 22;

const GODOT: &[Run] = &[
    (1, &[MouseLeft, MouseRight, MouseMiddle]),
    (8, &[MouseBack, MouseForward]),
    (167, &[IntlBackslash]),
    (SPECIAL + 0x01, &[Escape, Tab]),
    (SPECIAL + 0x04, &[Backspace, Enter, NumpadEnter, Insert, Delete, Pause, PrintScreen]),
    (SPECIAL + 0x0D, &[Home, End, ArrowLeft, ArrowUp, ArrowRight, ArrowDown, PageUp, PageDown]),
    (SPECIAL + 0x15, &[ShiftLeft, ControlLeft, MetaLeft, AltLeft, CapsLock, NumLock, ScrollLock]),
    (SPECIAL + 0x1C, FUNCTION),
    (SPECIAL + 0x42, &[ContextMenu]),
    (SPECIAL + 0x81, &[NumpadMultiply, NumpadDivide, NumpadSubtract, NumpadDecimal, NumpadAdd]),
    (SPECIAL + 0x86, NUMPAD),
];

impl KeyCodes {
    /// The key or mouse button that this system calls `code`.
    pub fn key(self, code: u32) -> Option<Key> {
        let (own, punctuation) = match self {
            Self::Glfw => (GLFW, ASCII_PUNCTUATION),
            Self::Windows => (WINDOWS, &[][..]),
            Self::Godot => (GODOT, ASCII_PUNCTUATION),
        };
        let mut runs = ALPHANUMERIC.iter().chain(punctuation).chain(own);
        runs.find_map(|&(first, keys)| keys.get(code.checked_sub(first)? as usize).copied())
    }
}
