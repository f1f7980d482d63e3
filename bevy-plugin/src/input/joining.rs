//! Devices that join, and gamepads that come and go.

use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use footwork::input::{Devices, Key};

use super::{LocalInput, keys};
use crate::compat::matched;
use crate::emit::Emitter;

/// The keys with which a device that no [`LocalInput`] has asks to join. It goes to a player who is
/// [waiting](Devices::waiting), or else is announced in a [`JoinRequested`]. The default is
/// `GamepadSouth`, `GamepadStart` and `Enter`; clear it to end joining.
#[derive(Resource, Clone, Debug, PartialEq, Eq, Deref, DerefMut)]
pub struct JoinKeys(pub Vec<Key>);

impl Default for JoinKeys {
    fn default() -> Self {
        Self(vec![Key::GamepadSouth, Key::GamepadStart, Key::Enter])
    }
}

/// A free device asked to join, and no player was waiting. To let it in, spawn a player with
/// [`LocalInput::new`].
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct JoinRequested {
    /// One gamepad, or the keyboard with the mouse and the touch screen.
    pub devices: Devices,
}

/// A local player gained or lost a device. It is a message, and an event for observers.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DevicesChanged {
    /// The entity with the [`LocalInput`].
    pub entity: Entity,
    /// What happened.
    pub change: DeviceChange,
}

/// What happened to a local player's devices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeviceChange {
    /// They were waiting, and a device joined.
    Joined,
    /// Their gamepad has gone. They wait for it, or for another to join.
    Unplugged,
    /// Their gamepad is back.
    Replugged,
}

pub(super) fn follow_plugs(
    mut players: Query<(Entity, &mut LocalInput)>,
    gamepads: Query<(), With<Gamepad>>,
    mut changes: Emitter<DevicesChanged>,
) {
    for (entity, mut local) in &mut players {
        let unplugged = local.gamepad().is_some_and(|gamepad| !gamepads.contains(gamepad));
        if unplugged != local.unplugged {
            (local.unplugged, local.devices.waiting) = (unplugged, unplugged);
            let change = if unplugged { DeviceChange::Unplugged } else { DeviceChange::Replugged };
            changes.emit(DevicesChanged { entity, change });
        }
    }
}

/// It runs after the devices are read, so the press that joins is no jump.
pub(super) fn join(
    join_keys: Res<JoinKeys>,
    mut keyboard: MessageReader<KeyboardInput>,
    gamepads: Query<(Entity, &Gamepad)>,
    mut players: Query<(Entity, &mut LocalInput)>,
    mut changes: Emitter<DevicesChanged>,
    mut requests: MessageWriter<JoinRequested>,
    mut seats: Local<(Vec<Entity>, Vec<Devices>)>,
) {
    let presses = keyboard.read().filter(|event| event.state.is_pressed() && !event.repeat);
    let typed = presses.filter_map(|event| keys::from_keyboard(event.key_code));
    let desktop = (typed.filter(|key| join_keys.contains(key)).count() > 0).then(|| {
        let is_free = |has: fn(&Devices) -> bool| !players.iter().any(|(_, it)| has(&it.devices));
        Devices::DESKTOP.with_mouse(is_free(|it| it.mouse)).with_touch(is_free(|it| it.touch))
    });
    let asks = |pad: &Gamepad| {
        keys::GAMEPAD
            .iter()
            .any(|(button, key)| pad.just_pressed(*button) && join_keys.contains(key))
    };
    let pads = gamepads.iter().filter(|(_, pad)| asks(pad));
    for newcomer in pads.map(|(entity, _)| Devices::gamepad(entity.to_bits())).chain(desktop) {
        let (entities, devices) = &mut *seats;
        entities.clear();
        entities.extend(players.iter().map(|(entity, _)| entity));
        entities.sort_unstable_by_key(|entity| entity.index_u32());
        devices.clear();
        devices.extend(
            players.iter_many(&*entities).filter_map(matched).map(|(_, local)| local.devices),
        );
        if let Some(seat) = newcomer.join(devices)
            && let Ok((entity, mut local)) = players.get_mut(entities[seat])
        {
            // The keyboard can stand in for a lost gamepad, which may still come back.
            local.unplugged &= newcomer.gamepad.is_none();
            local.devices = devices[seat];
            changes.emit(DevicesChanged { entity, change: DeviceChange::Joined });
        } else if !devices.iter().any(|taken| taken.overlaps(&newcomer)) {
            requests.write(JoinRequested { devices: newcomer });
        }
    }
}
