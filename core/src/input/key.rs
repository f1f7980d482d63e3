//! Names and numbers for keys and buttons that belong to no engine.

macro_rules! keys {
    ($($name:ident = $code:literal,)*) => {
        /// A key by its place on the keyboard, whatever the layout, or a mouse or gamepad button.
        ///
        /// Keys have the names of the web's `KeyboardEvent.code`, and their codes are USB HID usage
        /// ids, like SDL's scancodes. Mouse buttons start at 256 and gamepad buttons at 288.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("Code ", $code, ".")] $name = $code,)*
        }

        impl Key {
            /// Every key, in the order of their codes.
            pub const ALL: &'static [Self] = &[$(Self::$name),*];

            /// The key with this [`code`](Self::code).
            pub const fn from_code(code: u32) -> Option<Self> {
                match code {
                    $($code => Some(Self::$name),)*
                    _ => None,
                }
            }

            /// Its name, as in a settings file: `"KeyW"`, `"MouseLeft"`, `"GamepadSouth"`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($name),)*
                }
            }
        }
    };
}

keys! {
    KeyA = 4, KeyB = 5, KeyC = 6, KeyD = 7, KeyE = 8, KeyF = 9, KeyG = 10, KeyH = 11, KeyI = 12,
    KeyJ = 13, KeyK = 14, KeyL = 15, KeyM = 16, KeyN = 17, KeyO = 18, KeyP = 19, KeyQ = 20,
    KeyR = 21, KeyS = 22, KeyT = 23, KeyU = 24, KeyV = 25, KeyW = 26, KeyX = 27, KeyY = 28,
    KeyZ = 29, Digit1 = 30, Digit2 = 31, Digit3 = 32, Digit4 = 33, Digit5 = 34, Digit6 = 35,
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

impl Key {
    /// The key with this [`name`](Self::name), in upper or lower case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|key| key.name().eq_ignore_ascii_case(name))
    }

    /// Its number, which never changes.
    pub const fn code(self) -> u32 {
        self as u32
    }

    /// Whether it is on a gamepad, and so works without the pointer lock.
    pub const fn is_gamepad(self) -> bool {
        self.code() >= Self::GamepadSouth.code()
    }
}

/// The keys that are down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct KeySet([u32; 10]);

impl KeySet {
    pub(super) fn contains(&self, key: Key) -> bool {
        self.0[key as usize / 32] & (1 << (key.code() % 32)) != 0
    }

    /// A gamepad's buttons have the last word to themselves.
    pub(super) fn keep_gamepad(&mut self) {
        self.0[..Key::GamepadSouth as usize / 32].fill(0);
    }

    pub(super) fn set(&mut self, key: Key, down: bool) {
        if self.contains(key) != down {
            self.0[key as usize / 32] ^= 1 << (key.code() % 32);
        }
    }
}
