//! What a game reads from the controls.

use glam::Vec2;

use super::{Controls, axis};
use crate::input::action::ActionSet;
use crate::input::{Action, Intent, stick};
use crate::math;

/// What the player wants.
impl Controls {
    /// The intent for one tick. Each press reaches exactly one tick, however short it was.
    pub fn take_intent(&mut self) -> Intent {
        self.live.desktop.begin_tick();
        self.live.others.begin_tick();
        let pressed = self.live.desktop.tick.union(self.live.others.tick);
        let held: ActionSet = Action::CUSTOM.iter().copied().filter(|&it| self.held(it)).collect();
        let active = |action| self.held(action) || self.pressed_this_tick(action);
        let keys = Vec2::new(
            axis(active(Action::Right), active(Action::Left)),
            axis(active(Action::Forward), active(Action::Back)),
        );
        let thumb = self.touch_stick().map_or(Vec2::ZERO, |(_, travel)| travel);
        let analog = |position| stick::shape(position, self.config.stick_dead_zone, 1.0);
        let movement = keys + analog(self.live.move_stick) + analog(thumb);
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
            actions_held: held.union(pressed).custom(),
            actions_pressed: pressed.custom(),
        }
    }

    /// Whether a key of `action` is down.
    pub fn held(&self, action: Action) -> bool {
        [&self.live.desktop, &self.live.others].iter().any(|it| it.held(action, &self.bindings))
    }

    /// Whether `action` was pressed in the frame that the last [`update`](Self::update) ended.
    pub fn pressed_this_frame(&self, action: Action) -> bool {
        self.live.desktop.frame.union(self.live.others.frame).contains(action)
    }

    /// Whether a press of `action` reached the last [`take_intent`](Self::take_intent).
    pub fn pressed_this_tick(&self, action: Action) -> bool {
        self.live.desktop.tick.union(self.live.others.tick).contains(action)
    }

    /// The last frame's zoom from wheel, keys and pinch. A camera divides its distance by e to
    /// this power.
    pub fn zoom(&self) -> f32 {
        self.live.frame.zoom
    }

    /// The last frame's pan: how far the scene was dragged right and down, as an angle.
    pub fn pan(&self) -> Vec2 {
        self.live.frame.pan
    }

    /// For drawing the touch stick: its centre in pixels, and its travel right and up, at most 1 long.
    pub fn touch_stick(&self) -> Option<(Vec2, Vec2)> {
        self.live.touches.stick().map(|(start, position)| {
            let offset = Vec2::new(position.x - start.x, start.y - position.y);
            (start, offset / math::max(offset.length(), self.config.touch_stick_radius))
        })
    }
}
