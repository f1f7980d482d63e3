//! Which way a character's model points.

use glam::{Quat, Vec2, Vec3};

use super::Character;
use crate::error::{Result, check};
use crate::input::Intent;
use crate::math::{self, quat};

/// An anchor whose normal has this much along the up direction has no side to face.
const OVERHEAD: f32 = 0.99;

impl Character {
    /// For a third-person model that faces its own -Z: `rotation`, turned by at most `max_turn`
    /// toward standing upright and facing where `intent` moves. With no movement it keeps its
    /// heading, and turns with its platform. While it holds an [anchor](Self::anchor) it faces that
    /// instead. Call it after each step, with a speed times `dt`.
    pub fn face_movement(&self, rotation: Quat, intent: &Intent, max_turn: f32) -> Result<Quat> {
        let rotation = check::rotation("rotation", rotation)?;
        intent.validate()?;
        check::non_negative("max_turn", max_turn)?;
        let beside = |normal: &Vec3| normal.dot(self.up()).abs() < OVERHEAD;
        let yaw = if let Some(normal) = self.anchor().map(|anchor| anchor.normal).filter(beside) {
            self.yaw_toward(-normal)?
        } else if intent.movement == Vec2::ZERO {
            self.yaw_toward(quat::rotate(rotation, Vec3::NEG_Z))? + self.platform_turn()
        } else {
            intent.yaw + math::atan2(-intent.movement.x, intent.movement.y)
        };
        let goal = quat::mul(self.frame(), quat::from_yaw(yaw));
        let (_, angle) = quat::to_axis_angle(quat::mul(quat::inverse(rotation), goal));
        Ok(if angle <= max_turn { goal } else { quat::slerp(rotation, goal, max_turn / angle) })
    }
}
