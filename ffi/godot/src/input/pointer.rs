//! The mouse and the touch screen.

use footwork::input::TouchPhase;
use godot::classes::input::MouseMode;
use godot::classes::{
    Input, InputEvent, InputEventMouseButton, InputEventMouseMotion, InputEventScreenDrag,
    InputEventScreenTouch,
};
use godot::global::MouseButton;
use godot::prelude::*;

use super::FootworkInput;
use crate::convert::ToCore;
use crate::report::Outcome;

fn is_captured() -> bool {
    Input::singleton().get_mouse_mode() == MouseMode::CAPTURED
}

/// Godot makes mouse events of touches, which are heard as touches already.
fn is_real(event: &Gd<InputEvent>) -> bool {
    event.get_device() != InputEvent::DEVICE_ID_EMULATION
}

impl FootworkInput {
    /// The lock is Godot's mouse mode, whoever set that.
    pub(super) fn follow_lock(&mut self) {
        let is_locked = self.uses_pointer && is_captured();
        if is_locked == self.controls.is_locked() {
            return;
        }
        if is_locked {
            self.controls.request_lock();
            self.controls.lock_granted();
        } else {
            self.controls.unlock();
            self.holds_lock = false;
        }
        self.signals().lock_changed().emit(is_locked);
    }

    pub(super) fn set_captured(&mut self, captured: bool) {
        self.holds_lock = captured;
        Input::singleton().set_mouse_mode(if captured {
            MouseMode::CAPTURED
        } else {
            MouseMode::VISIBLE
        });
    }

    /// What no control may keep from it: a captured mouse, which is over whatever is in the middle of the
    /// screen, and the end of a touch.
    pub(super) fn hear_first(&mut self, event: Gd<InputEvent>) -> Outcome {
        if !is_real(&event) {
            return Ok(());
        }
        self.follow_lock();
        match_class! { event,
            motion @ InputEventMouseMotion => self.controls.mouse_motion(motion.get_screen_relative().core())?,
            drag @ InputEventScreenDrag => self.touch(drag.get_index(), TouchPhase::Moved, drag.get_position())?,
            touch @ InputEventScreenTouch => if !touch.is_pressed() {
                self.touch(touch.get_index(), TouchPhase::Ended, touch.get_position())?;
            },
            _ => {}
        }
        Ok(())
    }

    pub(super) fn hear_unhandled(&mut self, event: Gd<InputEvent>) -> Outcome {
        if self.holds_lock && event.is_action_pressed("ui_cancel") {
            self.set_captured(false);
        }
        if !event.is_pressed() || !is_real(&event) {
            return Ok(());
        }
        match_class! { event,
            button @ InputEventMouseButton => {
                // A wheel with no fine steps reports a factor of 0.
                let notches = crate::convert::above_zero(button.get_factor()).unwrap_or(1.0);
                match button.get_button_index() {
                    MouseButton::LEFT if self.lock_on_click && !is_captured() => self.set_captured(true),
                    MouseButton::WHEEL_UP => self.controls.scroll(notches)?,
                    MouseButton::WHEEL_DOWN => self.controls.scroll(-notches)?,
                    _ => {}
                }
            },
            touch @ InputEventScreenTouch => {
                let size = self.base().get_viewport().map(|it| it.get_visible_rect().size);
                self.controls.set_viewport(size.unwrap_or_default().core())?;
                self.touch(touch.get_index(), TouchPhase::Started, touch.get_position())?;
            },
            _ => {}
        }
        Ok(())
    }

    fn touch(&mut self, finger: i32, phase: TouchPhase, position: Vector2) -> footwork::Result<()> {
        self.controls.touch(finger as u64, phase, position.core())
    }
}
