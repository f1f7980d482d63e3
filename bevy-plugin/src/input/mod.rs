//! The pointer lock, look and keys.

mod devices;
mod keys;
mod lock;
#[cfg(feature = "ui")]
mod ui;

use bevy::input::keyboard::KeyboardInput;
use bevy::input::mouse::{MouseButtonInput, MouseMotion, MouseWheel};
use bevy::prelude::*;
use bevy::window::WindowFocused;
use footwork::input::Controls;
pub(crate) use lock::Pointer;

use crate::FootworkSystems;

/// The player's [`Controls`], fed by every device and tied to the primary window's cursor.
///
/// Call [`request_lock`](Controls::request_lock) and [`unlock`](Controls::unlock) on it from a
/// menu; the cursor follows. With no window, a request is granted in the next frame.
#[derive(Resource, Clone, Debug, Deref, DerefMut, Reflect)]
#[reflect(opaque, Resource, Clone, Debug, Default)]
#[non_exhaustive]
pub struct PlayerInput {
    /// The look, the lock, the bindings and the tuning.
    #[deref]
    pub controls: Controls,
    /// Whether a left click that misses the UI asks for the lock, when the tuning requires one.
    /// Default true.
    pub lock_on_click: bool,
    /// Whether a turning platform, ladder or ledge turns the view of a player on it. Default true.
    pub turn_with_platforms: bool,
}

impl Default for PlayerInput {
    fn default() -> Self {
        Controls::default().into()
    }
}

impl From<Controls> for PlayerInput {
    fn from(controls: Controls) -> Self {
        Self { controls, lock_on_click: true, turn_with_platforms: true }
    }
}

impl PlayerInput {
    /// Sets [`lock_on_click`](Self::lock_on_click).
    #[must_use]
    pub fn with_lock_on_click(self, lock_on_click: bool) -> Self {
        Self { lock_on_click, ..self }
    }

    /// Sets [`turn_with_platforms`](Self::turn_with_platforms).
    #[must_use]
    pub fn with_turn_with_platforms(self, turn_with_platforms: bool) -> Self {
        Self { turn_with_platforms, ..self }
    }
}

/// Keeps [`PlayerInput`] up to date.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct FootworkInputPlugin;

impl Plugin for FootworkInputPlugin {
    fn build(&self, app: &mut App) {
        let systems = (
            lock::follow_window,
            devices::read_buttons,
            devices::read_mouse,
            devices::read_gamepads,
            devices::read_touches,
            lock::request_on_click,
            devices::end_frame,
        );
        app.init_resource::<PlayerInput>()
            .register_type::<PlayerInput>()
            .init_resource::<lock::Pointer>()
            // So that a headless app can be sent input, whichever of Bevy's plugins it has.
            .add_message::<KeyboardInput>()
            .add_message::<MouseButtonInput>()
            .add_message::<MouseMotion>()
            .add_message::<MouseWheel>()
            .add_message::<TouchInput>()
            .add_message::<WindowFocused>()
            .add_systems(RunFixedMainLoop, systems.chain().in_set(FootworkSystems::Input))
            .add_systems(PostUpdate, lock::update_cursor);
        #[cfg(feature = "ui")]
        app.add_systems(
            RunFixedMainLoop,
            (ui::note_hover, ui::yield_to_text_fields)
                .chain()
                .before(lock::follow_window)
                .in_set(FootworkSystems::Input),
        );
    }
}
