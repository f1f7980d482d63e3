//! The states of the pointer lock.

/// Whether the pointer belongs to the game. Keep the host's cursor grabbed and hidden in every
/// state but `Free`.
///
/// | Call on [`Controls`](super::Controls) | From | To |
/// |---|---|---|
/// | `request_lock` | `Free` | `Requested` |
/// | `lock_granted` | `Requested`, however long ago | `Locked` |
/// | `unlock`, `set_focused(false)`, the unlock key | any | `Free` |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum LockState {
    /// The pointer is the user's. A click should ask for it.
    #[default]
    Free,
    /// The game has asked, and the host has not answered.
    Requested,
    /// Keyboard and mouse drive the player.
    Locked,
}
