//! Which way a character's model points.

use glam::{Quat, Vec2, Vec3};

use super::Character;
use crate::error::{Result, check};
use crate::input::Intent;
use crate::math::{self, quat};

impl Character {
    /// For a third-person model that faces its own -Z: `rotation`, turned by at most `max_turn`
    /// toward standing upright and facing where `intent` moves. With no movement it keeps its
    /// heading, and turns with its platform. Call it after each step, with a speed times `dt`.
    pub fn face_movement(&self, rotation: Quat, intent: &Intent, max_turn: f32) -> Result<Quat> {
        let rotation = check::rotation("rotation", rotation)?;
        intent.validate()?;
        check::non_negative("max_turn", max_turn)?;
        let yaw = if intent.movement == Vec2::ZERO {
            self.yaw_toward(quat::rotate(rotation, Vec3::NEG_Z))? + self.platform_turn()
        } else {
            intent.yaw + math::atan2(-intent.movement.x, intent.movement.y)
        };
        let goal = quat::mul(self.frame(), quat::from_yaw(yaw));
        let (_, angle) = quat::to_axis_angle(quat::mul(quat::inverse(rotation), goal));
        Ok(if angle <= max_turn { goal } else { quat::slerp(rotation, goal, max_turn / angle) })
    }
}
