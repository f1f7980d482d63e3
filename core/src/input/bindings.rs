//! What a player can ask for, and which keys ask for it.

use arrayvec::ArrayVec;

use super::Key;
use crate::error::{Result, check};

macro_rules! actions {
    ($($(#[$doc:meta])* $variant:ident $name:literal [$($key:ident),*],)*) => {
        /// Something that a key can be bound to.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub enum Action {
            $($(#[$doc])* $variant,)*
        }

        impl Action {
            /// Every action, in the order of their codes.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// Its name, as in a settings file: `"forward"`, `"next_camera"`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            const fn default_keys(self) -> &'static [Key] {
                match self {
                    $(Self::$variant => &[$(Key::$key),*],)*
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
}

impl Action {
    /// Its number, which never changes.
    pub const fn code(self) -> u32 {
        self as u32
    }

    /// The action with this [`code`](Self::code).
    pub fn from_code(code: u32) -> Option<Self> {
        Self::ALL.get(code as usize).copied()
    }

    /// The action with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|action| action.name() == name)
    }

    pub(super) const fn bit(self) -> u32 {
        1 << self.code()
    }
}

/// The keys for each action. A key may serve several actions. The default is WASD and the arrows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings([ArrayVec<Key, { Self::MAX_KEYS }>; Action::ALL.len()]);

impl Default for Bindings {
    fn default() -> Self {
        Self(core::array::from_fn(|i| Action::ALL[i].default_keys().iter().copied().collect()))
    }
}

impl Bindings {
    /// The most keys that one action can have.
    pub const MAX_KEYS: usize = 8;

    /// No key does anything.
    pub fn empty() -> Self {
        Self(Default::default())
    }

    /// The keys bound to `action`.
    pub fn keys(&self, action: Action) -> &[Key] {
        &self.0[action as usize]
    }

    /// Replaces the keys of `action`. An empty list unbinds it.
    pub fn bind(&mut self, action: Action, keys: &[Key]) -> Result<()> {
        check::count("keys for one action", keys.len(), Self::MAX_KEYS)?;
        self.0[action as usize] = keys.iter().copied().collect();
        Ok(())
    }

    /// The actions that `key` is bound to, such as to warn of a clash.
    pub fn actions(&self, key: Key) -> impl Iterator<Item = Action> + '_ {
        Action::ALL.iter().copied().filter(move |&action| self.keys(action).contains(&key))
    }
}

/// Stored as a map from actions to keys, so that it stays readable when actions are added.
#[cfg(feature = "serde")]
impl serde::Serialize for Bindings {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Action::ALL.iter().zip(&self.0))
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Bindings {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut bindings = Self::default();
        for (action, keys) in alloc::collections::BTreeMap::<Action, _>::deserialize(deserializer)?
        {
            bindings.0[action as usize] = keys;
        }
        Ok(bindings)
    }
}
