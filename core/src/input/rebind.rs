//! The answer to "press the key that you want".

use super::action::ActionSet;
use super::{Action, Bindings, Key};

/// The key that a player chose after [`Controls::start_rebind`](super::Controls::start_rebind).
/// Nothing is bound until the game calls [`Bindings::rebind`], so it can ask first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rebind {
    /// The action that was asked about.
    pub action: Action,
    /// The key that was pressed.
    pub key: Key,
    conflicts: ActionSet,
}

impl Rebind {
    pub(super) fn new(action: Action, key: Key, bindings: &Bindings) -> Self {
        let conflicts = bindings.actions(key).filter(|&other| other != action).collect();
        Self { action, key, conflicts }
    }

    /// The other actions that the key was bound to when it was pressed.
    pub fn conflicts(&self) -> impl Iterator<Item = Action> + use<> {
        self.conflicts.iter()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Prompt {
    #[default]
    Closed,
    Waiting(Action),
    Answered(Rebind),
}
