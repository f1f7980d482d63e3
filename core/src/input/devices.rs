//! Which devices belong to which local player.

/// The devices of one local player. A host sends each event to the players who have its device.
///
/// ```
/// use footwork::input::Devices;
///
/// let mut players = [Devices::DESKTOP, Devices::WAITING];
/// // On the press of a join button on gamepad 7:
/// assert_eq!(Devices::gamepad(7).join(&mut players), Some(1));
/// assert_eq!(players[1].gamepad, Some(7));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Devices {
    /// Whether the keyboard counts. Players with different bindings can share it.
    pub keyboard: bool,
    /// Whether the mouse counts.
    pub mouse: bool,
    /// Whether the touch screen counts.
    pub touch: bool,
    /// The host's id of their gamepad.
    pub gamepad: Option<u64>,
    /// Whether the next device to [join](Self::join) can be theirs. Set it while their gamepad is
    /// unplugged, so that another can take its place.
    pub waiting: bool,
}

impl Devices {
    /// Nothing, for a player whose input the game supplies.
    pub const NONE: Self =
        Self { keyboard: false, mouse: false, touch: false, gamepad: None, waiting: false };

    /// Nothing until a device joins.
    pub const WAITING: Self = Self { waiting: true, ..Self::NONE };

    /// The keyboard, the mouse and the touch screen.
    pub const DESKTOP: Self = Self { keyboard: true, mouse: true, touch: true, ..Self::NONE };

    /// One gamepad.
    pub const fn gamepad(id: u64) -> Self {
        Self { gamepad: Some(id), ..Self::NONE }
    }

    setters! {
        with_keyboard => keyboard: bool,
        with_mouse => mouse: bool,
        with_touch => touch: bool,
        with_gamepad => gamepad: Option<u64>,
        with_waiting => waiting: bool,
    }

    /// Whether the two have a device in common.
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.keyboard && other.keyboard)
            || (self.mouse && other.mouse)
            || (self.touch && other.touch)
            || (self.gamepad.is_some() && self.gamepad == other.gamepad)
    }

    /// Gives these devices to the first of `players` who is waiting, and says who that was. One who
    /// has lost a gamepad comes first for a gamepad, and last for anything else. If a player has
    /// one of them already, nothing changes.
    pub fn join(self, players: &mut [Self]) -> Option<usize> {
        if self.overlaps_any(players) || self.with_waiting(false) == Self::NONE {
            return None;
        }
        let waiting = players.iter_mut().enumerate().filter(|(_, player)| player.waiting);
        let (index, player) =
            waiting.min_by_key(|(_, player)| player.gamepad.is_some() != self.gamepad.is_some())?;
        *player = Self {
            keyboard: player.keyboard || self.keyboard,
            mouse: player.mouse || self.mouse,
            touch: player.touch || self.touch,
            gamepad: self.gamepad.or(player.gamepad),
            waiting: false,
        };
        Some(index)
    }

    fn overlaps_any(&self, players: &[Self]) -> bool {
        players.iter().any(|player| player.overlaps(self))
    }
}
