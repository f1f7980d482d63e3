//! Keys and actions
//!
//! The default bindings are WASD and the arrows, with Space to jump and Escape to unlock.

// The custom slots' names are their description.
#![allow(missing_docs)]

use arrayvec::ArrayVec;
use footwork::input::{Action, Bindings, Controls, Key};
use safer_ffi::{derive_ReprC, ffi_export};

use super::{edit, inspect};
use crate::boundary::{Failure, InArray, Out, OutArray, Raw, Result};
use crate::{FwkControlsId, FwkKey, FwkStatus};

/// Something that a key can be bound to. `FWK_ACTION_CUSTOM0` to `FWK_ACTION_CUSTOM31` are slots for
/// a game's own: see `fwk_controls_declare_action`.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum FwkAction {
    /// Moves forward.
    Forward = 0,
    /// Moves back.
    Back = 1,
    /// Moves left.
    Left = 2,
    /// Moves right.
    Right = 3,
    /// Jumps, or rises while flying.
    Jump = 4,
    /// Moves faster while held.
    Sprint = 5,
    /// Crouches while held, or sinks while flying.
    Crouch = 6,
    /// Releases the pointer lock.
    Unlock = 7,
    /// For the game to read: use or pick up something.
    Interact = 8,
    /// For the game to read: start or stop flying.
    Fly = 9,
    /// Switches to the next camera mode.
    NextCamera = 10,
    /// Moves an over-the-shoulder camera to the other shoulder.
    SwapShoulder = 11,
    /// Swings an orbit camera back behind its target.
    Recenter = 12,
    /// Brings an orbit camera nearer while held.
    ZoomIn = 13,
    /// Takes an orbit camera further away while held.
    ZoomOut = 14,
    /// While held, the mouse pans a camera that can pan.
    Pan = 15,
    /// While held, the mouse turns the view in a game that does not require the pointer lock.
    DragLook = 16,
    Custom0 = 32, Custom1 = 33, Custom2 = 34, Custom3 = 35, Custom4 = 36, Custom5 = 37,
    Custom6 = 38, Custom7 = 39, Custom8 = 40, Custom9 = 41, Custom10 = 42, Custom11 = 43,
    Custom12 = 44, Custom13 = 45, Custom14 = 46, Custom15 = 47, Custom16 = 48, Custom17 = 49,
    Custom18 = 50, Custom19 = 51, Custom20 = 52, Custom21 = 53, Custom22 = 54, Custom23 = 55,
    Custom24 = 56, Custom25 = 57, Custom26 = 58, Custom27 = 59, Custom28 = 60, Custom29 = 61,
    Custom30 = 62, Custom31 = 63,
}

/// A key or button went down or up. A repeat of a held key is no press. For a host whose key codes
/// are not SDL's, translate them with `fwk_key_from_host`.
#[ffi_export]
pub fn fwk_controls_key(controls: FwkControlsId, key: Raw<FwkKey>, down: Raw<bool>) -> FwkStatus {
    edit(controls, |controls| {
        controls.key(key.to_core()?, down.get("down")?);
        Ok(())
    })
}

/// Holds or releases an action with no key, for an on-screen button or an engine's own input map.
/// It needs no lock, and may be repeated in every frame.
#[ffi_export]
pub fn fwk_controls_action(
    controls: FwkControlsId,
    action: Raw<FwkAction>,
    down: Raw<bool>,
) -> FwkStatus {
    edit(controls, |controls| {
        controls.action(action.to_core()?, down.get("down")?);
        Ok(())
    })
}

/// Whether a key of `action` is down.
#[ffi_export]
pub fn fwk_controls_held(
    controls: FwkControlsId,
    action: Raw<FwkAction>,
    answer: Out<'_, bool>,
) -> FwkStatus {
    ask(controls, action, answer, Controls::held)
}

/// Whether `action` was pressed in the frame that the last `fwk_controls_update` ended.
#[ffi_export]
pub fn fwk_controls_pressed_this_frame(
    controls: FwkControlsId,
    action: Raw<FwkAction>,
    answer: Out<'_, bool>,
) -> FwkStatus {
    ask(controls, action, answer, Controls::pressed_this_frame)
}

/// Whether a press of `action` reached the last `fwk_controls_take_intent`.
#[ffi_export]
pub fn fwk_controls_pressed_this_tick(
    controls: FwkControlsId,
    action: Raw<FwkAction>,
    answer: Out<'_, bool>,
) -> FwkStatus {
    ask(controls, action, answer, Controls::pressed_this_tick)
}

/// The most keys that one action can have.
#[ffi_export]
pub const FWK_MAX_KEYS: u32 = 8;

/// Replaces the keys of `action`, at once. NULL and 0 unbind it.
#[ffi_export]
pub fn fwk_controls_bind(
    controls: FwkControlsId,
    action: Raw<FwkAction>,
    keys: InArray<'_, Raw<FwkKey>>,
    count: usize,
) -> FwkStatus {
    edit(controls, |controls| {
        let keys = read_keys(keys, count)?;
        Ok(controls.bindings_mut().bind(action.to_core()?, &keys)?)
    })
}

/// Lists the keys bound to `action`.
#[ffi_export]
pub fn fwk_controls_get_keys(
    controls: FwkControlsId,
    action: Raw<FwkAction>,
    keys: OutArray<'_, FwkKey>,
    capacity: usize,
    count: Out<'_, usize>,
) -> FwkStatus {
    inspect(controls, |controls| {
        let bound = controls.bindings().keys(action.to_core()?);
        keys.list("keys", capacity, count)?.fill(bound.iter().filter_map(|&key| FwkKey::of(key)))
    })
}

const _: () = assert!(FWK_MAX_KEYS as usize == Bindings::MAX_KEYS);

pub(super) fn read_keys(
    keys: InArray<'_, Raw<FwkKey>>,
    count: usize,
) -> Result<ArrayVec<Key, { Bindings::MAX_KEYS }>> {
    keys.slice("keys", count, Bindings::MAX_KEYS)?.iter().map(|key| key.to_core()).collect()
}

impl FwkAction {
    pub(super) fn of(action: Action) -> Option<Self> {
        Raw::from_code(action.code()).value()
    }
}

impl Raw<FwkAction> {
    pub(crate) fn to_core(self) -> Result<Action> {
        Action::from_code(self.get("action")? as u32)
            .ok_or_else(|| Failure::invalid("action", "is unknown"))
    }
}

fn ask(
    controls: FwkControlsId,
    action: Raw<FwkAction>,
    answer: Out<'_, bool>,
    question: fn(&Controls, Action) -> bool,
) -> FwkStatus {
    inspect(controls, |controls| {
        answer.required("answer")?.write(question(controls, action.to_core()?));
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_action_has_the_cores_name_and_code() {
        for action in Action::ALL.iter().chain(Action::CUSTOM) {
            let ours = Raw::<FwkAction>::from_code(action.code()).value().unwrap();
            assert_eq!(format!("{ours:?}"), format!("{action:?}"));
        }
    }
}
