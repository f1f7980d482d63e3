//! An intent, as an object that a script can change.

use footwork::input::Intent;
use godot::prelude::*;

use crate::convert::{FromCore, ToCore};

/// What a `FootworkCharacter` wants to do. Keys, AI and the network all write the same one.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct FootworkIntent {
    /// Right and forward, as fractions of the top speed. Longer than 1 counts as 1.
    #[var]
    pub movement: Vector2,
    /// Which way forward is, in radians, as a node's `rotation.y`.
    #[var]
    pub yaw: f32,
    /// How far forward points up. Only flying and swimming use it.
    #[var]
    pitch: f32,
    /// Up (1) or down (-1). Only flying and swimming use it.
    #[var]
    rise: f32,
    /// Jump was pressed. The next step clears it.
    #[var]
    jump: bool,
    /// Jump is down. Letting go early can make a jump shorter.
    #[var]
    jump_held: bool,
    /// Sprint is down.
    #[var]
    sprint: bool,
    /// Crouch is down.
    #[var]
    crouch: bool,
    /// Drop was pressed: through a one-way deck, or off a ledge or a ladder. The next step clears it.
    #[var]
    drop: bool,
}

#[godot_api]
impl FootworkIntent {
    /// The horizontal direction that it asks for: `movement` turned by `yaw`, and at most 1 long.
    #[func]
    fn get_heading(&self) -> Vector3 {
        self.to_core().heading().godot()
    }

    pub fn to_core(&self) -> Intent {
        let mut intent = Intent::default().with_movement(self.movement.core());
        (intent.yaw, intent.pitch, intent.rise) = (self.yaw, self.pitch, self.rise);
        (intent.jump, intent.jump_held, intent.drop) = (self.jump, self.jump_held, self.drop);
        intent.with_sprint(self.sprint).with_crouch(self.crouch)
    }

    /// Lets go of everything, and keeps the look.
    pub fn release(&mut self) {
        self.set(&Intent::default().with_yaw(self.yaw).with_pitch(self.pitch));
    }

    pub fn set(&mut self, intent: &Intent) {
        let &Intent { movement, yaw, pitch, rise, jump, jump_held, sprint, crouch, drop, .. } =
            intent;
        *self = Self {
            movement: movement.godot(),
            yaw,
            pitch,
            rise,
            jump,
            jump_held,
            sprint,
            crouch,
            drop,
        };
    }
}
