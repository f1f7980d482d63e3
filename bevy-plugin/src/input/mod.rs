//! The pointer lock, look and keys.

mod browser;
mod devices;
mod gamepads;
mod joining;
mod keys;
mod local;
mod lock;
#[cfg(feature = "ui")]
mod typing;
mod ui;
#[cfg(feature = "ui")]
mod ui_nodes;

use bevy::input::keyboard::KeyboardInput;
use bevy::input::mouse::{MouseButtonInput, MouseMotion, MouseWheel};
use bevy::prelude::*;
use bevy::window::WindowFocused;
use footwork::input::Controls;
use footwork::player::PlatformTurn;
pub use joining::{DeviceChange, DevicesChanged, JoinKeys, JoinRequested};
pub(crate) use local::Inputs;
pub use local::LocalInput;
pub(crate) use lock::Pointer;

use crate::FootworkSystems;

/// The player's [`Controls`], fed by every device that no [`LocalInput`] has, and tied to the
/// primary window's cursor.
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
    /// Whether it is [paused](Controls::set_paused) while `Time<Virtual>` is. Turn this off for a
    /// photo mode. Default true.
    pub pause_with_time: bool,
    pub(crate) platform_turn: PlatformTurn,
    seen: Seen,
}

/// What the plugin last told one player's controls.
#[derive(Clone, Copy, Debug, Default)]
struct Seen {
    gamepad: gamepads::Held,
    paused: bool,
    rebinding: bool,
    /// While a text field has the focus: whether the game had suspended input before that.
    #[cfg(feature = "ui")]
    was_suspended: Option<bool>,
}

impl Default for PlayerInput {
    fn default() -> Self {
        Controls::default().into()
    }
}

impl From<Controls> for PlayerInput {
    fn from(controls: Controls) -> Self {
        Self {
            controls,
            lock_on_click: true,
            turn_with_platforms: true,
            pause_with_time: true,
            platform_turn: default(),
            seen: default(),
        }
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

    /// Sets [`pause_with_time`](Self::pause_with_time).
    #[must_use]
    pub fn with_pause_with_time(self, pause_with_time: bool) -> Self {
        Self { pause_with_time, ..self }
    }
}

/// Keeps [`PlayerInput`] and each [`LocalInput`] up to date.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct FootworkInputPlugin;

impl Plugin for FootworkInputPlugin {
    fn build(&self, app: &mut App) {
        let systems = (
            ui::note_hover,
            #[cfg(feature = "ui")]
            typing::yield_to_text_fields,
            devices::follow_pause,
            lock::follow_window,
            lock::share,
            joining::follow_plugs,
            lock::note_clicks,
            devices::read_buttons,
            devices::read_mouse,
            gamepads::read,
            devices::read_touches,
            lock::request_on_click,
            lock::share,
            joining::join,
            devices::end_frame,
        );
        app.init_resource::<PlayerInput>()
            .register_type::<PlayerInput>()
            .register_type::<LocalInput>()
            .init_resource::<lock::Pointer>()
            .init_resource::<JoinKeys>()
            .add_message::<DevicesChanged>()
            .add_message::<JoinRequested>()
            // So that a headless app can be sent input, whichever of Bevy's plugins it has.
            .add_message::<KeyboardInput>()
            .add_message::<MouseButtonInput>()
            .add_message::<MouseMotion>()
            .add_message::<MouseWheel>()
            .add_message::<TouchInput>()
            .add_message::<WindowFocused>()
            .add_systems(RunFixedMainLoop, systems.chain().in_set(FootworkSystems::Input))
            .add_systems(PostUpdate, (lock::share, lock::update_cursor).chain());
        #[cfg(target_family = "wasm")]
        {
            app.world_mut().resource_mut::<Pointer>().browser = browser::BrowserLock::listen();
        }
    }
}
