//! Input as a component, for each of several local players.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use footwork::input::{Devices, LockState};

use super::PlayerInput;

/// One local player's own [`PlayerInput`], fed by their devices alone. Put it on a
/// [`Player`](crate::character::Player): it then drives that character, and steers the cameras that
/// follow it. There is one pointer lock, which every input shares.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_footwork::prelude::*;
/// fn spawn_players(mut commands: Commands) {
///     for devices in [Devices::DESKTOP, Devices::WAITING] {
///         let player = commands.spawn((Player, LocalInput::new(devices))).id();
///         commands.spawn((Camera3d::default(), Follows(player)));
///     }
/// }
/// ```
#[derive(Component, Clone, Debug, Deref, DerefMut, Reflect)]
#[reflect(opaque, Component, Clone, Debug)]
#[doc(alias("split screen", "local multiplayer", "couch co-op"))]
pub struct LocalInput {
    /// The look, the bindings and the tuning.
    #[deref]
    pub input: PlayerInput,
    /// What feeds it. A gamepad's id is its entity's [bits](Entity::to_bits).
    pub devices: Devices,
    /// The lock as it was last shared. If the controls differ, they have changed it.
    pub(super) lock: LockState,
    pub(super) unplugged: bool,
}

impl LocalInput {
    /// With the default bindings and tuning.
    pub fn new(devices: Devices) -> Self {
        Self { input: default(), devices, lock: LockState::Free, unplugged: false }
    }

    /// Fed by the [`Gamepad`] on this entity.
    pub fn from_gamepad(gamepad: Entity) -> Self {
        Self::new(Devices::gamepad(gamepad.to_bits()))
    }

    /// Sets [`input`](Self::input), such as to a copy of the resource with the game's own actions.
    #[must_use]
    pub fn with_input(self, input: impl Into<PlayerInput>) -> Self {
        let PlayerInput { controls, lock_on_click, turn_with_platforms, pause_with_time, .. } =
            input.into();
        let mut input =
            PlayerInput { lock_on_click, turn_with_platforms, pause_with_time, ..controls.into() };
        // The original's keys would otherwise stay down for good.
        input.set_focused(false);
        input.set_focused(true);
        Self { input, ..self }
    }

    /// The entity of its gamepad, such as for rumble.
    pub fn gamepad(&self) -> Option<Entity> {
        Entity::try_from_bits(self.devices.gamepad?)
    }
}

/// Every player's input.
#[derive(SystemParam)]
pub(crate) struct Inputs<'w, 's> {
    pub(crate) shared: ResMut<'w, PlayerInput>,
    pub(crate) locals: Query<'w, 's, &'static mut LocalInput>,
}

impl Inputs<'_, '_> {
    pub(crate) fn all(&mut self) -> impl Iterator<Item = &mut PlayerInput> {
        let locals = self.locals.iter_mut().map(|local| &mut local.into_inner().input);
        locals.chain([&mut *self.shared])
    }

    /// The local players who have a device, or else the resource.
    pub(super) fn with(
        &mut self,
        has: fn(&Devices) -> bool,
    ) -> impl Iterator<Item = &mut PlayerInput> {
        let is_taken = self.locals.iter().any(|local| has(&local.devices));
        let locals = self.locals.iter_mut().filter(move |local| has(&local.devices));
        let shared = (!is_taken).then(|| &mut *self.shared);
        locals.map(|local| &mut local.into_inner().input).chain(shared)
    }
}
