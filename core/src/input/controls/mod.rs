//! One player's devices, gathered into a look and an intent.

mod events;
mod listening;
mod readout;

use core::f32::consts::FRAC_PI_2;

use glam::Vec2;

use super::action::ActionSet;
use super::buttons::Buttons;
use super::key::KeySet;
use super::mouse::MouseFilter;
use super::positions::Positions;
use super::rebind::Prompt;
use super::stick::LookStick;
use super::touch::Touches;
use super::{Bindings, InputConfig, LockState, Look};
use crate::error::Result;
use crate::math;

/// One player's input.
///
/// Each frame: report what the devices did, call [`update`](Self::update) once, call
/// [`take_intent`](Self::take_intent) once for each tick that is due, and aim the camera with
/// [`look`](Self::look). Keyboard and mouse count only while the pointer is locked; gamepad and
/// touch need no lock. Nothing counts while suspended or out of focus.
///
/// ```
/// use footwork::input::{Controls, Key};
///
/// let mut controls = Controls::default();
/// controls.request_lock();
/// controls.lock_granted();
///
/// // A tap that begins and ends between two ticks reaches exactly one.
/// controls.key(Key::Space, true);
/// controls.key(Key::Space, false);
/// controls.update(1.0 / 144.0)?;
/// assert!(controls.take_intent().jump);
/// assert!(!controls.take_intent().jump);
/// # Ok::<(), footwork::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Controls {
    config: InputConfig,
    bindings: Bindings,
    look: Look,
    lock: LockState,
    unfocused: bool,
    suspended: bool,
    paused: bool,
    prompt: Prompt,
    can_pan: bool,
    viewport: Vec2,
    mouse: MouseFilter,
    positions: Positions,
    /// What is down, whether or not it counts: it tells a repeat from a press.
    keys_down: KeySet,
    actions_down: ActionSet,
    live: Live,
}

/// The device state that is released when input stops.
#[derive(Clone, Debug, Default, PartialEq)]
struct Live {
    /// The keyboard and the mouse, which are also released when the lock ends.
    desktop: Buttons,
    /// The gamepad, and the actions that the game reports itself.
    others: Buttons,
    move_stick: Vec2,
    look_stick: LookStick,
    touches: Touches,
    next_frame: Frame,
    frame: Frame,
}

/// What the camera was asked between two updates.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Frame {
    zoom: f32,
    pan: Vec2,
}

impl Controls {
    /// Unlocked, facing -Z, with the default bindings.
    pub fn new(config: InputConfig) -> Result<Self> {
        config.validate()?;
        Ok(Self { config, ..Self::default() })
    }

    /// The tuning in use.
    pub fn config(&self) -> &InputConfig {
        &self.config
    }

    /// Changes the tuning.
    pub fn set_config(&mut self, config: InputConfig) -> Result<()> {
        config.validate()?;
        if self.config.require_lock != config.require_lock {
            self.live.desktop = Buttons::default();
        }
        self.config = config;
        self.aim(self.look);
        Ok(())
    }

    /// Which keys do what.
    pub fn bindings(&self) -> &Bindings {
        &self.bindings
    }

    /// For rebinding, which takes effect at once.
    pub fn bindings_mut(&mut self) -> &mut Bindings {
        &mut self.bindings
    }

    /// Where the player is looking, with yaw from -π to π.
    pub fn look(&self) -> Look {
        self.look
    }

    /// Turns the view, such as after a teleport. Pitch is kept within its limit.
    pub fn set_look(&mut self, look: Look) -> Result<()> {
        self.aim(look.checked()?);
        Ok(())
    }

    /// Without a camera that pans, the pan key must not take the mouse away from the look.
    pub(crate) fn set_can_pan(&mut self, can_pan: bool) {
        self.can_pan = can_pan;
    }

    fn aim(&mut self, look: Look) {
        self.look = look.limited(math::min(self.config.pitch_limit, FRAC_PI_2));
    }

    fn turn_by(&mut self, right: f32, up: f32) {
        if self.paused {
            return;
        }
        let up = if self.config.invert_pitch { -up } else { up };
        self.aim(Look::new(self.look.yaw - right, self.look.pitch + up));
    }
}

fn axis(positive: bool, negative: bool) -> f32 {
    f32::from(i8::from(positive) - i8::from(negative))
}
