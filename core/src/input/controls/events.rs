//! What a host reports to the controls.

use core::mem::take;

use glam::Vec2;

use super::{Controls, Frame, axis};
use crate::error::{Result, check};
use crate::input::action::ActionSet;
use crate::input::rebind::Prompt;
use crate::input::{Action, Key, LockState, Rebind, TouchPhase};
use crate::math;

const ZOOM_PER_NOTCH: f32 = 0.125;
const ZOOM_PER_SECOND: f32 = 1.5;
/// A longer frame is a stall, and is clamped so that a held stick does not spin the view.
const LONGEST_FRAME: f32 = 0.25;

/// What the devices did.
impl Controls {
    /// A key or button went down or up. A repeat of a held key is no press.
    pub fn key(&mut self, key: Key, down: bool) {
        let is_press = down && !self.keys_down.contains(key);
        self.keys_down.set(key, down);
        if let Some(action) = self.rebinding() {
            if is_press && !self.unfocused {
                let cancels = self.unlocks(key) && action != Action::Unlock;
                let answer = Rebind::new(action, key, &self.bindings);
                self.prompt = if cancels { Prompt::Closed } else { Prompt::Answered(answer) };
            }
            return;
        }
        if down && self.lock != LockState::Free && self.unlocks(key) {
            return self.unlock();
        }
        let (counts, buttons) = match key.is_gamepad() {
            true => (self.listens(), &mut self.live.others),
            false => (self.listens_to_desktop(), &mut self.live.desktop),
        };
        if is_press && counts {
            buttons.press(self.bindings.actions(key).collect(), !self.paused);
        }
        buttons.keys.set(key, down && counts);
    }

    /// Holds or releases an action with no key, for an on-screen button or another input library.
    /// It needs no lock, and may be repeated in every frame.
    pub fn action(&mut self, action: Action, down: bool) {
        let counts = down && self.listens();
        if counts && !self.actions_down.contains(action) {
            self.live.others.press(ActionSet::of(action), !self.paused);
        }
        self.actions_down.set(action, down);
        self.live.others.actions.set(action, counts);
    }

    /// Turns the view right and up by `angles`, for a gyroscope or another input library. It needs
    /// no lock.
    pub fn turn(&mut self, angles: Vec2) -> Result<()> {
        check::point("angles", angles.extend(0.0))?;
        if self.listens() {
            self.turn_by(angles.x, angles.y);
        }
        Ok(())
    }

    /// The mouse moved by `counts`, right and down. Report each motion on its own, so that the
    /// filters can tell them apart. Positions that a remote desktop sends as motions are recognised.
    pub fn mouse_motion(&mut self, counts: Vec2) -> Result<()> {
        check::point("counts", counts.extend(0.0))?;
        let counts = self.positions.motion(counts, self.config.mouse_sensitivity);
        if self.listens_to_desktop() {
            let angle = self.mouse.pass(counts, &self.config) * self.config.mouse_sensitivity;
            if self.can_pan && self.held(Action::Pan) {
                self.live.next_frame.pan += angle;
            } else if self.is_locked() || self.held(Action::DragLook) {
                self.turn_by(angle.x, -angle.y);
            }
        }
        Ok(())
    }

    /// The wheel turned by `notches` away from the player, which zooms in.
    pub fn scroll(&mut self, notches: f32) -> Result<()> {
        check::coordinate("notches", notches)?;
        if self.listens_to_desktop() {
            self.live.next_frame.zoom += notches * ZOOM_PER_NOTCH;
        }
        Ok(())
    }

    /// Where the two sticks are, right and up from -1 to 1, with no dead zone applied. They stay
    /// there until the next call.
    pub fn sticks(&mut self, movement: Vec2, look: Vec2) -> Result<()> {
        check::point("movement", movement.extend(0.0))?;
        check::point("look", look.extend(0.0))?;
        if self.listens() {
            self.live.move_stick = movement;
            self.live.look_stick.position = look;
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
        let touches = &mut self.live.touches;
        match phase {
            TouchPhase::Started => touches.start(id, position, position.x < 0.5 * self.viewport.x),
            TouchPhase::Ended => touches.end(id),
            TouchPhase::Moved => {
                let gesture = touches.slide(id, position);
                let angle = gesture.drag * self.config.touch_sensitivity;
                self.live.next_frame.zoom += gesture.pinch;
                self.live.next_frame.pan += gesture.pan * self.config.touch_sensitivity;
                self.turn_by(angle.x, -angle.y);
            }
        }
        Ok(())
    }

    /// Ends a frame of `dt` seconds: applies the look stick, and gathers presses, zoom and pan.
    pub fn update(&mut self, dt: f32) -> Result<()> {
        let dt = math::min(check::non_negative("dt", dt)?, LONGEST_FRAME);
        self.mouse.advance(dt);
        let angle = self.live.look_stick.advance(&self.config, dt);
        self.turn_by(angle.x, angle.y);
        let zoom = axis(self.held(Action::ZoomIn), self.held(Action::ZoomOut));
        self.live.next_frame.zoom += zoom * ZOOM_PER_SECOND * dt;
        let asked = take(&mut self.live.next_frame);
        self.live.frame = if self.paused { Frame::default() } else { asked };
        self.live.desktop.end_frame();
        self.live.others.end_frame();
        Ok(())
    }
}
