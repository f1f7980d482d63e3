//! Turns a player's view with the platform that they ride.

use crate::character::Character;
use crate::error::{Result, check};
use crate::input::{Controls, Look};

/// The last tick's turn of a player's platform. It is added to the view's yaw over that tick's
/// frames, to match the platform as it is drawn.
///
/// Make one after each step. [`apply`](Self::apply) it with the clock's alpha in each frame, and with
/// 1 before the next tick's intent is taken.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlatformTurn {
    angle: f32,
    applied: f32,
}

impl From<&Character> for PlatformTurn {
    fn from(character: &Character) -> Self {
        Self { angle: character.platform_turn(), applied: 0.0 }
    }
}

impl PlatformTurn {
    /// Turns the view until it has had `fraction` of the turn.
    pub fn apply(&mut self, fraction: f32, controls: &mut Controls) -> Result<()> {
        let due = self.angle * check::fraction("fraction", fraction)? - self.applied;
        if due != 0.0 {
            let Look { yaw, pitch } = controls.look();
            controls.set_look(Look::new(yaw + due, pitch))?;
            self.applied += due;
        }
        Ok(())
    }
}
