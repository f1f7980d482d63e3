//! Several local players
//!
//! Give each player controls and an `FwkDevices`, and send each event to those who have its device.

use arrayvec::ArrayVec;
use footwork::input::Devices;
use safer_ffi::{derive_ReprC, ffi_export};

use crate::FwkStatus;
use crate::boundary::{Out, OutArray, Raw, Result, call};
use crate::player::FWK_MAX_LOCAL_PLAYERS;

/// The devices of one local player.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FwkDevices {
    /// Your id of their gamepad.
    pub gamepad: u64,
    /// Whether `gamepad` counts.
    pub has_gamepad: Raw<bool>,
    /// Whether the keyboard counts. Players with different bindings can share it.
    pub keyboard: Raw<bool>,
    /// Whether the mouse counts.
    pub mouse: Raw<bool>,
    /// Whether the touch screen counts.
    pub touch: Raw<bool>,
    /// Whether the next device to join can be theirs. Set it while their gamepad is unplugged, so
    /// that another can take its place.
    pub waiting: Raw<bool>,
}

/// Gives `newcomer` to the first of `count` players who is waiting, and sets `index` to that player.
/// One who has lost a gamepad comes first for a gamepad, and last for anything else. If nobody is
/// waiting, or a player has one of those devices already, `index` is -1.
#[ffi_export]
pub fn fwk_devices_join(
    newcomer: FwkDevices,
    players: OutArray<'_, FwkDevices>,
    count: usize,
    index: Out<'_, i32>,
) -> FwkStatus {
    call(|| {
        const LIMIT: usize = FWK_MAX_LOCAL_PLAYERS as usize;
        let given = players.as_input().slice("players", count, LIMIT)?.iter();
        let mut seats = given.map(|it| it.to_core()).collect::<Result<ArrayVec<_, LIMIT>>>()?;
        let (index, list) = (index.required("index")?, players.exactly("players", count)?);
        index.write(newcomer.to_core()?.join(&mut seats).map_or(-1, |seat| seat as i32));
        list.fill(seats.into_iter().map(FwkDevices::from))
    })
}

impl FwkDevices {
    fn to_core(self) -> Result<Devices> {
        Ok(Devices::NONE
            .with_gamepad(self.has_gamepad.get("has_gamepad")?.then_some(self.gamepad))
            .with_keyboard(self.keyboard.get("keyboard")?)
            .with_mouse(self.mouse.get("mouse")?)
            .with_touch(self.touch.get("touch")?)
            .with_waiting(self.waiting.get("waiting")?))
    }
}

impl From<Devices> for FwkDevices {
    fn from(devices: Devices) -> Self {
        Self {
            gamepad: devices.gamepad.unwrap_or(0),
            has_gamepad: devices.gamepad.is_some().into(),
            keyboard: devices.keyboard.into(),
            mouse: devices.mouse.into(),
            touch: devices.touch.into(),
            waiting: devices.waiting.into(),
        }
    }
}
