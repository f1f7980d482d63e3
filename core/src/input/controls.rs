//! One player's devices, gathered into a look and an intent.

use core::f32::consts::FRAC_PI_2;
use core::mem::take;

use glam::Vec2;

use super::key::KeySet;
use super::mouse::MouseFilter;
use super::stick::{self, LookStick};
use super::touch::Touches;
use super::{Action, Bindings, InputConfig, Intent, Key, LockState, Look, TouchPhase};
use crate::error::{Result, check};
use crate::math;

const ZOOM_PER_NOTCH: f32 = 0.125;
const ZOOM_PER_SECOND: f32 = 1.5;
/// A longer frame is a stall, and is clamped so that a held stick does not spin the view.
const LONGEST_FRAME: f32 = 0.25;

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
    can_pan: bool,
    viewport: Vec2,
    mouse: MouseFilter,
    devices: Devices,
}

/// The device state that is released when input stops.
#[derive(Clone, Debug, Default, PartialEq)]
struct Devices {
    down: KeySet,
    move_stick: Vec2,
    look_stick: LookStick,
    touches: Touches,
    next_frame: Frame,
    frame: Frame,
    next_tick_presses: u32,
    tick_presses: u32,
}

/// What happened between two updates.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Frame {
    presses: u32,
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
            self.devices = Devices::default();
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

    fn turn(&mut self, right: f32, up: f32) {
        let up = if self.config.invert_pitch { -up } else { up };
        self.aim(Look::new(self.look.yaw - right, self.look.pitch + up));
    }
}

/// The pointer lock, focus and suspension.
impl Controls {
    /// The state of the pointer lock.
    pub fn lock_state(&self) -> LockState {
        self.lock
    }

    /// Whether the pointer is locked.
    pub fn is_locked(&self) -> bool {
        self.lock == LockState::Locked
    }

    /// Call on a click in the game's view, which also shows that it has the focus. Returns whether
    /// the host should now ask its system for the lock: true unless it has it already.
    pub fn request_lock(&mut self) -> bool {
        self.unfocused = false;
        if !self.is_locked() {
            self.lock = LockState::Requested;
        }
        !self.is_locked()
    }

    /// The system granted the lock. Returns false if the request was given up in the meantime:
    /// then the state stays free, and the host should release the pointer.
    pub fn lock_granted(&mut self) -> bool {
        if self.lock == LockState::Requested {
            self.lock = LockState::Locked;
            self.mouse = MouseFilter::after_lock();
        }
        self.is_locked()
    }

    /// The system refused or ended the lock, or the game gives it up. Look stops, held keys are
    /// released, and the next click asks again.
    pub fn unlock(&mut self) {
        if take(&mut self.lock) == LockState::Locked {
            self.devices = Devices::default();
        }
    }

    /// The window gained or lost the focus. Losing it unlocks, and releases everything.
    pub fn set_focused(&mut self, focused: bool) {
        self.unfocused = !focused;
        if !focused {
            self.lock = LockState::Free;
            self.devices = Devices::default();
        }
    }

    /// Releases everything and ignores every device, such as while a text field has the focus.
    /// The lock stays as it is, and the unlock key still works.
    pub fn set_suspended(&mut self, suspended: bool) {
        self.suspended = suspended;
        if suspended {
            self.devices = Devices::default();
        }
    }

    /// Whether input is suspended.
    pub fn is_suspended(&self) -> bool {
        self.suspended
    }

    fn listens(&self) -> bool {
        !self.suspended && !self.unfocused
    }

    fn listens_to_desktop(&self) -> bool {
        self.listens() && (self.is_locked() || !self.config.require_lock)
    }
}

/// What the devices did.
impl Controls {
    /// A key or button went down or up. Repeats of a held key do nothing.
    pub fn key(&mut self, key: Key, down: bool) {
        if down && self.lock != LockState::Free && self.bindings.keys(Action::Unlock).contains(&key)
        {
            return self.unlock();
        }
        let counts = if key.is_gamepad() { self.listens() } else { self.listens_to_desktop() };
        if down && counts && !self.devices.down.contains(key) {
            for action in self.bindings.actions(key) {
                self.devices.next_frame.presses |= action.bit();
                self.devices.next_tick_presses |= action.bit();
            }
        }
        self.devices.down.set(key, down && counts);
    }

    /// The mouse moved by `counts`, right and down. Report each motion on its own, so that the
    /// filters can tell them apart.
    pub fn mouse_motion(&mut self, counts: Vec2) -> Result<()> {
        check::point("counts", counts.extend(0.0))?;
        if self.listens_to_desktop() {
            let angle = self.mouse.pass(counts, &self.config) * self.config.mouse_sensitivity;
            if self.can_pan && self.held(Action::Pan) {
                self.devices.next_frame.pan += angle;
            } else if self.is_locked() || self.held(Action::DragLook) {
                self.turn(angle.x, -angle.y);
            }
        }
        Ok(())
    }

    /// The wheel turned by `notches` away from the player, which zooms in.
    pub fn scroll(&mut self, notches: f32) -> Result<()> {
        check::coordinate("notches", notches)?;
        if self.listens_to_desktop() {
            self.devices.next_frame.zoom += notches * ZOOM_PER_NOTCH;
        }
        Ok(())
    }

    /// Where the two sticks are, right and up from -1 to 1, with no dead zone applied. They stay
    /// there until the next call.
    pub fn sticks(&mut self, movement: Vec2, look: Vec2) -> Result<()> {
        check::point("movement", movement.extend(0.0))?;
        check::point("look", look.extend(0.0))?;
        if self.listens() {
            self.devices.move_stick = movement;
            self.devices.look_stick.position = look;
        }
        Ok(())
    }

    /// The size of the view in logical pixels. A finger that starts in its left half is the move
    /// stick. Until this is called there is no such area, and every finger looks or pinches.
    pub fn set_viewport(&mut self, size: Vec2) -> Result<()> {
        check::non_negative("viewport width", size.x)?;
        check::non_negative("viewport height", size.y)?;
        self.viewport = size;
        Ok(())
    }

    /// A finger did something at `position`, in logical pixels from the top left. Apart from the
    /// move stick, one finger turns the view, and two pinch to zoom and slide to pan.
    pub fn touch(&mut self, id: u64, phase: TouchPhase, position: Vec2) -> Result<()> {
        check::point("position", position.extend(0.0))?;
        if !self.listens() {
            return Ok(());
        }
        let touches = &mut self.devices.touches;
        match phase {
            TouchPhase::Started => touches.start(id, position, position.x < 0.5 * self.viewport.x),
            TouchPhase::Ended => touches.end(id),
            TouchPhase::Moved => {
                let gesture = touches.slide(id, position);
                let angle = gesture.drag * self.config.touch_sensitivity;
                self.devices.next_frame.zoom += gesture.pinch;
                self.devices.next_frame.pan += gesture.pan * self.config.touch_sensitivity;
                self.turn(angle.x, -angle.y);
            }
        }
        Ok(())
    }

    /// Ends a frame of `dt` seconds: applies the look stick, and gathers presses, zoom and pan.
    pub fn update(&mut self, dt: f32) -> Result<()> {
        let dt = math::min(check::non_negative("dt", dt)?, LONGEST_FRAME);
        self.mouse.advance(dt);
        let angle = self.devices.look_stick.advance(&self.config, dt);
        self.turn(angle.x, angle.y);
        let zoom = axis(self.held(Action::ZoomIn), self.held(Action::ZoomOut));
        self.devices.next_frame.zoom += zoom * ZOOM_PER_SECOND * dt;
        self.devices.frame = take(&mut self.devices.next_frame);
        Ok(())
    }
}

/// What the player wants.
impl Controls {
    /// The intent for one tick. Each press reaches exactly one tick, however short it was.
    pub fn take_intent(&mut self) -> Intent {
        self.devices.tick_presses = take(&mut self.devices.next_tick_presses);
        let active = |action| self.held(action) || self.pressed_this_tick(action);
        let keys = Vec2::new(
            axis(active(Action::Right), active(Action::Left)),
            axis(active(Action::Forward), active(Action::Back)),
        );
        let thumb = self.touch_stick().map_or(Vec2::ZERO, |(_, travel)| travel);
        let analog = |position| stick::shape(position, self.config.stick_dead_zone, 1.0);
        let movement = keys + analog(self.devices.move_stick) + analog(thumb);
        Intent {
            drop: false,
            movement: movement / math::max(movement.length(), 1.0),
            yaw: self.look.yaw,
            pitch: self.look.pitch,
            rise: axis(active(Action::Jump), active(Action::Crouch)),
            jump: self.pressed_this_tick(Action::Jump),
            jump_held: active(Action::Jump),
            sprint: active(Action::Sprint),
            crouch: active(Action::Crouch),
        }
    }

    /// Whether a key of `action` is down.
    pub fn held(&self, action: Action) -> bool {
        self.bindings.keys(action).iter().any(|&key| self.devices.down.contains(key))
    }

    /// Whether `action` was pressed in the frame that the last [`update`](Self::update) ended.
    pub fn pressed_this_frame(&self, action: Action) -> bool {
        self.devices.frame.presses & action.bit() != 0
    }

    /// Whether a press of `action` reached the last [`take_intent`](Self::take_intent).
    pub fn pressed_this_tick(&self, action: Action) -> bool {
        self.devices.tick_presses & action.bit() != 0
    }

    /// The last frame's zoom from wheel, keys and pinch. A camera divides its distance by e to
    /// this power.
    pub fn zoom(&self) -> f32 {
        self.devices.frame.zoom
    }

    /// The last frame's pan: how far the scene was dragged right and down, as an angle.
    pub fn pan(&self) -> Vec2 {
        self.devices.frame.pan
    }

    /// For drawing the touch stick: its centre in pixels, and its travel right and up, at most 1 long.
    pub fn touch_stick(&self) -> Option<(Vec2, Vec2)> {
        self.devices.touches.stick().map(|(start, position)| {
            let offset = Vec2::new(position.x - start.x, start.y - position.y);
            (start, offset / math::max(offset.length(), self.config.touch_stick_radius))
        })
    }
}

fn axis(positive: bool, negative: bool) -> f32 {
    f32::from(i8::from(positive) - i8::from(negative))
}
