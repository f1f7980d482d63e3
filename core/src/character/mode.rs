//! The built-in modes by name.

/// How a character gets about.
///
/// A game chooses among the first three. Walking hands over to the others by itself, once the config
/// turns them on, and each goes back to walking when it has nothing to hold or to swim in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum MovementMode {
    /// On foot, under gravity.
    #[default]
    Walk,
    /// In the direction it looks, sliding along what it meets.
    Fly,
    /// As [`Fly`](Self::Fly), through everything.
    Ghost,
    /// Climbing onto a ledge. Its progress goes from 0 to 1.
    Mantle,
    /// Hanging from an edge. Its progress is how far it has shimmied to the right.
    Hang,
    /// On a ladder. Its progress is how far it has climbed.
    Ladder,
    /// In water over its chest. Its progress is 0 until it has come up from falling in, and then 1.
    Swim,
    /// In the air against a wall, from which it can jump.
    WallSlide,
}

impl MovementMode {
    /// Whether gravity brings it down onto the ground.
    pub(super) fn falls(self) -> bool {
        matches!(self, Self::Walk | Self::WallSlide)
    }
}
