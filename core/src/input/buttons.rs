//! What is held, and what was pressed, on one group of devices.

use core::mem::take;

use super::action::ActionSet;
use super::key::KeySet;
use super::{Action, Bindings};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Buttons {
    pub(super) keys: KeySet,
    /// The actions that the game holds down by itself, with no key.
    pub(super) actions: ActionSet,
    /// The presses that the last frame and the last tick had.
    pub(super) frame: ActionSet,
    pub(super) tick: ActionSet,
    next_frame: ActionSet,
    next_tick: ActionSet,
}

impl Buttons {
    pub(super) fn press(&mut self, actions: ActionSet, reaches_tick: bool) {
        self.next_frame = self.next_frame.union(actions);
        if reaches_tick {
            self.next_tick = self.next_tick.union(actions);
        }
    }

    pub(super) fn held(&self, action: Action, bindings: &Bindings) -> bool {
        self.actions.contains(action)
            || bindings.keys(action).iter().any(|&key| self.keys.contains(key))
    }

    pub(super) fn end_frame(&mut self) {
        self.frame = take(&mut self.next_frame);
    }

    pub(super) fn begin_tick(&mut self) {
        self.tick = take(&mut self.next_tick);
    }
}
