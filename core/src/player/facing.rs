//! Which way a character's model is turned.

use core::f32::consts::PI;

use glam::Quat;

use crate::character::Character;
use crate::error::{Result, check};
use crate::input::Intent;
use crate::math::quat;

/// Which way a character's model points its -Z. It changes only what is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Facing {
    /// Along the intent's yaw, as in first person.
    #[default]
    Yaw,
    /// Where it is trying to go, as in third person, turning by at most so many radians a second.
    /// While it holds a ledge, a ladder or a wall, it faces that.
    Movement(f32),
}

impl Facing {
    /// The model's `rotation`, after a step of `dt` seconds with `intent`.
    pub fn turn(
        self,
        character: &Character,
        rotation: Quat,
        intent: &Intent,
        dt: f32,
    ) -> Result<Quat> {
        match self {
            Self::Yaw => Ok(upright(character.frame(), check::finite("yaw", intent.yaw)?)),
            Self::Movement(speed) => {
                // An infinite speed turns at once, and one that is not a number is refused.
                let max_turn = speed * dt;
                character.face_movement(rotation, intent, if max_turn > PI { PI } else { max_turn })
            }
        }
    }

    pub(super) fn validate(self) -> Result<()> {
        match self {
            Self::Yaw => Ok(()),
            Self::Movement(speed) => check::non_negative("turn speed", speed).map(drop),
        }
    }
}

pub(super) fn upright(frame: Quat, yaw: f32) -> Quat {
    quat::mul(frame, quat::from_yaw(yaw))
}
