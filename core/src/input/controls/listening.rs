//! When input counts: the lock, the focus, a pause and a rebinding prompt.

use core::mem::take;

use super::{Controls, Live};
use crate::error::Result;
use crate::input::buttons::Buttons;
use crate::input::mouse::MouseFilter;
use crate::input::rebind::Prompt;
use crate::input::{Action, Key, LockState, Rebind};

/// The pointer lock, focus, suspension and the pause.
impl Controls {
    /// The state of the pointer lock.
    pub fn lock_state(&self) -> LockState {
        self.lock
    }

    /// Whether the pointer is locked.
    pub fn is_locked(&self) -> bool {
        self.lock == LockState::Locked
    }

    /// Call on a click in the game's view, which also shows that it has the focus. Returns whether
    /// the host should now ask its system for the lock: true unless it has it already.
    pub fn request_lock(&mut self) -> bool {
        self.unfocused = false;
        if !self.is_locked() {
            self.lock = LockState::Requested;
        }
        !self.is_locked()
    }

    /// The system granted the lock. Returns false if the request was given up in the meantime:
    /// then the state stays free, and the host should release the pointer.
    pub fn lock_granted(&mut self) -> bool {
        if self.lock == LockState::Requested {
            self.lock = LockState::Locked;
            self.mouse = MouseFilter::after_lock();
        }
        self.is_locked()
    }

    /// The system refused or ended the lock, or the game gives it up. The keyboard and the mouse
    /// are released, and the next click asks again. Gamepad and touch go on.
    pub fn unlock(&mut self) {
        if take(&mut self.lock) == LockState::Locked {
            self.live.desktop = Buttons::default();
        }
    }

    /// The window gained or lost the focus. Losing it unlocks, and releases everything.
    pub fn set_focused(&mut self, focused: bool) {
        self.unfocused = !focused;
        if !focused {
            self.lock = LockState::Free;
            self.live = Live::default();
            // Their releases will go to another window.
            self.keys_down.keep_gamepad();
        }
    }

    /// Releases everything and ignores every device, such as while a text field has the focus.
    /// The lock stays as it is, and the unlock key still works. Go on reporting keys, so that one
    /// which is still down afterwards is known not to be a new press.
    pub fn set_suspended(&mut self, suspended: bool) {
        self.suspended = suspended;
        if suspended {
            self.live = Live::default();
        }
    }

    /// Whether input is suspended.
    pub fn is_suspended(&self) -> bool {
        self.suspended
    }

    /// While the game is paused, nothing turns or zooms the view and no press reaches a tick.
    /// [`held`](Self::held) and [`pressed_this_frame`](Self::pressed_this_frame) still work, for
    /// the menu and the key that ends the pause.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Whether the game is paused.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub(super) fn listens(&self) -> bool {
        !self.suspended && !self.unfocused && self.rebinding().is_none()
    }

    pub(super) fn listens_to_desktop(&self) -> bool {
        self.listens() && (self.is_locked() || !self.config.require_lock)
    }
}

/// "Press the key that you want."
impl Controls {
    /// Releases everything, and waits for a key for `action`. The next press is the answer, and does
    /// nothing else. It needs no lock, and works while suspended. The unlock key cancels.
    pub fn start_rebind(&mut self, action: Action) -> Result<()> {
        self.bindings.check(action)?;
        (self.prompt, self.live) = (Prompt::Waiting(action), Live::default());
        Ok(())
    }

    /// Stops waiting for a key, and forgets any answer.
    pub fn cancel_rebind(&mut self) {
        self.prompt = Prompt::Closed;
    }

    /// The action that a key is being waited for.
    pub fn rebinding(&self) -> Option<Action> {
        if let Prompt::Waiting(action) = self.prompt { Some(action) } else { None }
    }

    /// The player's answer, once.
    pub fn take_rebind(&mut self) -> Option<Rebind> {
        let Prompt::Answered(answer) = self.prompt else { return None };
        self.prompt = Prompt::Closed;
        Some(answer)
    }

    pub(super) fn unlocks(&self, key: Key) -> bool {
        self.bindings.keys(Action::Unlock).contains(&key)
    }
}
