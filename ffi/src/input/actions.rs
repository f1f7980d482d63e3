//! A game's own actions, and rebinding
//!
//! A declared action is bound, saved and read like a built-in one, and reaches a movement mode in
//! `FwkIntent`. For "press the key that you want", call `fwk_controls_start_rebind`, and then
//! `fwk_controls_take_rebind` in each frame.

use footwork::input::Bindings;
use safer_ffi::{c_char, ffi_export};

use super::keys::read_keys;
use super::{edit, inspect};
use crate::boundary::{InArray, Out, OutArray, Raw, Text};
use crate::{FwkAction, FwkControlsId, FwkKey, FwkStatus};

/// Longer than any name that the core accepts, so that the core reports one that is too long.
const NAME_LIMIT: usize = 4 * Bindings::MAX_NAME;

/// Makes a custom slot an action, with these keys until the player chooses others. Declare it before
/// the settings are loaded. `name` is its key there: 1 to 64 ASCII letters, digits, `_` or `-`.
/// Declaring a slot again under the same name changes nothing. `keys` may be NULL if `count` is 0.
#[ffi_export]
pub fn fwk_controls_declare_action(
    controls: FwkControlsId,
    action: Raw<FwkAction>,
    name: Text<'_>,
    keys: InArray<'_, Raw<FwkKey>>,
    count: usize,
) -> FwkStatus {
    edit(controls, |controls| {
        let (name, keys) = (name.text("name", NAME_LIMIT)?, read_keys(keys, count)?);
        Ok(controls.bindings_mut().declare(action.to_core()?, name, &keys)?)
    })
}

/// Lists the built-in actions, and then those that the game has declared.
#[ffi_export]
pub fn fwk_controls_get_actions(
    controls: FwkControlsId,
    actions: OutArray<'_, FwkAction>,
    capacity: usize,
    count: Out<'_, usize>,
) -> FwkStatus {
    inspect(controls, |controls| {
        let all = controls.bindings().all().filter_map(FwkAction::of);
        actions.list("actions", capacity, count)?.fill(all)
    })
}

/// An action's name, as in a settings file.
#[ffi_export]
pub fn fwk_controls_get_action_name(
    controls: FwkControlsId,
    action: Raw<FwkAction>,
    name: OutArray<'_, c_char>,
    capacity: usize,
    count: Out<'_, usize>,
) -> FwkStatus {
    inspect(controls, |controls| {
        name.list("name", capacity, count)?.fill_text(controls.bindings().name(action.to_core()?))
    })
}

/// Lists the actions that `key` is bound to.
#[ffi_export]
pub fn fwk_controls_get_key_actions(
    controls: FwkControlsId,
    key: Raw<FwkKey>,
    actions: OutArray<'_, FwkAction>,
    capacity: usize,
    count: Out<'_, usize>,
) -> FwkStatus {
    inspect(controls, |controls| {
        let bound = controls.bindings().actions(key.to_core()?).filter_map(FwkAction::of);
        actions.list("actions", capacity, count)?.fill(bound)
    })
}

/// Releases everything, and waits for a key for `action`. The next press is the answer, and does
/// nothing else. It needs no lock, and works while suspended. The unlock key cancels.
#[ffi_export]
pub fn fwk_controls_start_rebind(controls: FwkControlsId, action: Raw<FwkAction>) -> FwkStatus {
    edit(controls, |controls| Ok(controls.start_rebind(action.to_core()?)?))
}

/// Stops waiting for a key, and forgets any answer.
#[ffi_export]
pub fn fwk_controls_cancel_rebind(controls: FwkControlsId) -> FwkStatus {
    edit(controls, |controls| {
        controls.cancel_rebind();
        Ok(())
    })
}

/// Whether a key is being waited for.
#[ffi_export]
pub fn fwk_controls_is_rebinding(controls: FwkControlsId, waiting: Out<'_, bool>) -> FwkStatus {
    inspect(controls, |controls| {
        waiting.required("waiting").map(|place| place.write(controls.rebinding().is_some()))
    })
}

/// The player's answer, once. `key` and `conflicts` are written only if `answered` is true.
/// `conflicts`, which may be NULL, has bit `n` set if the action of value `n` has that key already.
/// Nothing is bound until you call `fwk_controls_rebind`, so you can ask first.
#[ffi_export]
pub fn fwk_controls_take_rebind(
    controls: FwkControlsId,
    answered: Out<'_, bool>,
    key: Out<'_, FwkKey>,
    conflicts: Out<'_, u64>,
) -> FwkStatus {
    edit(controls, |controls| {
        let (answered, place) = (answered.required("answered")?, key.required("key")?);
        let answer = controls.take_rebind().and_then(|it| Some((FwkKey::of(it.key)?, it)));
        answered.write(answer.is_some());
        if let Some((key, answer)) = answer {
            place.write(key);
            conflicts.optional().write(answer.conflicts().map(|it| 1 << it.code()).sum());
        }
        Ok(())
    })
}

/// Makes `key` the one key of `action` on its kind of device. So a new key of the keyboard or the
/// mouse leaves the gamepad's buttons bound, and the other way round.
#[ffi_export]
pub fn fwk_controls_rebind(
    controls: FwkControlsId,
    action: Raw<FwkAction>,
    key: Raw<FwkKey>,
) -> FwkStatus {
    edit(controls, |it| Ok(it.bindings_mut().rebind(action.to_core()?, key.to_core()?)?))
}

/// Takes `key` from `action`, such as to settle a conflict.
#[ffi_export]
pub fn fwk_controls_unbind(
    controls: FwkControlsId,
    action: Raw<FwkAction>,
    key: Raw<FwkKey>,
) -> FwkStatus {
    edit(controls, |controls| {
        controls.bindings_mut().unbind(action.to_core()?, key.to_core()?);
        Ok(())
    })
}
