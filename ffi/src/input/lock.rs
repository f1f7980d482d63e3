//! The pointer lock
//!
//! Keyboard and mouse count only while the pointer is locked. Keep your cursor grabbed and hidden
//! in every state but `FWK_LOCK_STATE_FREE`.

use footwork::input::LockState;
use safer_ffi::{derive_ReprC, ffi_export};

use super::{edit, inspect};
use crate::boundary::{Out, Raw};
use crate::{FwkControlsId, FwkStatus};

/// Whether the pointer belongs to the game.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FwkLockState {
    /// The pointer is the user's. A click should ask for it.
    #[default]
    Free = 0,
    /// The game has asked, and the system has not answered.
    Requested = 1,
    /// Keyboard and mouse drive the player.
    Locked = 2,
}

/// The state of the pointer lock.
#[ffi_export]
pub fn fwk_controls_get_lock_state(
    controls: FwkControlsId,
    state: Out<'_, FwkLockState>,
) -> FwkStatus {
    inspect(controls, |controls| {
        state.required("state")?.write(match controls.lock_state() {
            LockState::Locked => FwkLockState::Locked,
            LockState::Requested => FwkLockState::Requested,
            LockState::Free | _ => FwkLockState::Free,
        });
        Ok(())
    })
}

/// Call on a click in the game's view. `should_ask`, which may be NULL, says whether you should now
/// ask your system for the lock: true unless you have it already.
#[ffi_export]
pub fn fwk_controls_request_lock(controls: FwkControlsId, should_ask: Out<'_, bool>) -> FwkStatus {
    edit(controls, |controls| {
        should_ask.optional().write(controls.request_lock());
        Ok(())
    })
}

/// The system granted the lock. `locked`, which may be NULL, is false if the request was given up
/// in the meantime: then release the pointer.
#[ffi_export]
pub fn fwk_controls_lock_granted(controls: FwkControlsId, locked: Out<'_, bool>) -> FwkStatus {
    edit(controls, |controls| {
        locked.optional().write(controls.lock_granted());
        Ok(())
    })
}

/// The system refused or ended the lock, or the game gives it up. The keyboard and the mouse are
/// released, and the next click asks again. Gamepad and touch go on.
#[ffi_export]
pub fn fwk_controls_unlock(controls: FwkControlsId) -> FwkStatus {
    edit(controls, |controls| {
        controls.unlock();
        Ok(())
    })
}

/// The window gained or lost the focus. Losing it unlocks, and releases everything.
#[ffi_export]
pub fn fwk_controls_set_focused(controls: FwkControlsId, focused: Raw<bool>) -> FwkStatus {
    edit(controls, |controls| focused.get("focused").map(|it| controls.set_focused(it)))
}
