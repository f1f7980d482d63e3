//! What a player can ask for.

use super::Key;

/// Codes below this are for built-in actions.
const FIRST_CUSTOM: u32 = 32;

macro_rules! actions {
    (
        $($(#[doc = $doc:literal])+ $variant:ident $name:literal [$($key:ident),*],)*
        custom: $($custom:ident $slot:literal)*
    ) => {
        /// Something that a key can be bound to.
        ///
        /// `Custom0` to `Custom31` are slots for a game's own actions. Name one with
        /// [`Bindings::declare`](super::Bindings::declare).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub enum Action {
            $($(#[doc = $doc])+ $variant,)*
            $(#[doc = "One of the game's own."] $custom = FIRST_CUSTOM as isize + $slot,)*
        }

        impl Action {
            /// Every built-in action, in the order of their codes.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// The slots for a game's own actions.
            pub const CUSTOM: &'static [Self] = &[$(Self::$custom),*];

            /// Its name, as in a settings file: `"forward"`, `"next_camera"`. For the name that a
            /// game gave to one of its own, ask the [`Bindings`](super::Bindings::name).
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                    $(Self::$custom => concat!("custom_", $slot),)*
                }
            }

            pub(super) const fn default_keys(self) -> &'static [Key] {
                match self {
                    $(Self::$variant => &[$(Key::$key),*],)*
                    _ => &[],
                }
            }
        }
    };
}

actions! {
    /// Moves forward.
    Forward "forward" [KeyW, ArrowUp],
    /// Moves back.
    Back "back" [KeyS, ArrowDown],
    /// Moves left.
    Left "left" [KeyA, ArrowLeft],
    /// Moves right.
    Right "right" [KeyD, ArrowRight],
    /// Jumps, or rises while flying.
    Jump "jump" [Space, GamepadSouth],
    /// Moves faster while held.
    Sprint "sprint" [ShiftLeft, ShiftRight, GamepadLeftStick],
    /// Crouches while held, or sinks while flying.
    Crouch "crouch" [KeyC, ControlLeft, GamepadEast],
    /// Releases the pointer lock.
    Unlock "unlock" [Escape],
    /// For the game to read: use or pick up something.
    Interact "interact" [KeyE, GamepadWest],
    /// For the game to read: start or stop flying.
    Fly "fly" [KeyF],
    /// Switches to the next camera mode.
    NextCamera "next_camera" [KeyV, GamepadNorth],
    /// Moves an over-the-shoulder camera to the other shoulder.
    SwapShoulder "swap_shoulder" [KeyQ, GamepadLeftBumper],
    /// Swings an orbit camera back behind its target.
    Recenter "recenter" [KeyR, GamepadRightStick],
    /// Brings an orbit camera nearer while held.
    ZoomIn "zoom_in" [Equal, GamepadUp],
    /// Takes an orbit camera further away while held.
    ZoomOut "zoom_out" [Minus, GamepadDown],
    /// While held, the mouse pans a camera that can pan.
    Pan "pan" [MouseMiddle],
    /// While held, the mouse turns the view in a game that does not require the pointer lock.
    DragLook "drag_look" [MouseRight],
    custom:
    Custom0 0 Custom1 1 Custom2 2 Custom3 3 Custom4 4 Custom5 5 Custom6 6 Custom7 7 Custom8 8
    Custom9 9 Custom10 10 Custom11 11 Custom12 12 Custom13 13 Custom14 14 Custom15 15 Custom16
    16 Custom17 17 Custom18 18 Custom19 19 Custom20 20 Custom21 21 Custom22 22 Custom23 23
    Custom24 24 Custom25 25 Custom26 26 Custom27 27 Custom28 28 Custom29 29 Custom30 30 Custom31
    31
}

impl Action {
    /// Its number, which never changes. A game's own start at 32.
    pub const fn code(self) -> u32 {
        self as u32
    }

    /// The action with this [`code`](Self::code).
    pub fn from_code(code: u32) -> Option<Self> {
        match code.checked_sub(FIRST_CUSTOM) {
            Some(slot) => Self::CUSTOM.get(slot as usize).copied(),
            None => Self::ALL.get(code as usize).copied(),
        }
    }

    /// The built-in action with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|action| action.name() == name)
    }

    /// Whether it is a slot for one of the game's own.
    pub const fn is_custom(self) -> bool {
        self.code() >= FIRST_CUSTOM
    }

    /// Its bit in an [`Intent`](super::Intent)'s `actions_held` and `actions_pressed`. A built-in
    /// action has none, and gives 0.
    pub const fn mask(self) -> u32 {
        ActionSet::of(self).custom()
    }
}

/// One bit for each action, by its code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct ActionSet(u64);

impl ActionSet {
    pub(super) const fn of(action: Action) -> Self {
        Self(1 << action.code())
    }

    pub(super) fn contains(self, action: Action) -> bool {
        self.0 & Self::of(action).0 != 0
    }

    pub(super) fn set(&mut self, action: Action, is_in: bool) {
        if self.contains(action) != is_in {
            self.0 ^= Self::of(action).0;
        }
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The game's own, as an intent has them.
    pub(super) const fn custom(self) -> u32 {
        (self.0 >> FIRST_CUSTOM) as u32
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Action> {
        let every = Action::ALL.iter().chain(Action::CUSTOM).copied();
        every.filter(move |&action| self.contains(action))
    }
}

impl FromIterator<Action> for ActionSet {
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Self {
        actions.into_iter().map(Self::of).fold(Self::default(), Self::union)
    }
}
