//! Everything about a character that changes.

use glam::{Quat, Vec2, Vec3};

use super::MAX_TRIGGERS;
use super::config::PlatformVelocity;
use crate::bytes::Version;
use crate::collision::ColliderId;
use crate::error::{Error, Result, check};
use crate::math::{self, Pose};

/// How a character gets about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum MovementMode {
    /// On foot, under gravity.
    #[default]
    Walk,
    /// In the direction it looks, sliding along what it meets.
    Fly,
    /// As [`Fly`](Self::Fly), through everything.
    Ghost,
}

/// A character at one moment: a plain value with no hidden cache, so a rollback is a copy.
///
/// It holds neither the config nor the id of the character's body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CharacterState {
    #[cfg_attr(feature = "serde", serde(rename = "version"))]
    pub(super) _version: Version<1>,
    pub(super) feet: Vec3,
    /// Takes the character's own axes, in which Y is up, to the world's. Every vector below is in
    /// those axes.
    pub(super) frame: Quat,
    /// What rounding left out of `feet`, so that slow movement stays true far from the origin.
    pub(super) remainder: Vec3,
    /// Its own velocity, which damping acts on.
    pub(super) velocity: Vec3,
    /// The velocity kept from the last platform, which damping leaves alone.
    pub(super) drift: Vec2,
    pub(super) support: Option<Support>,
    pub(super) mode: MovementMode,
    pub(super) crouched: bool,
    pub(super) sliding: bool,
    /// How far the eye is above its place, because of steps and because of crouching.
    pub(super) step_lag: f32,
    pub(super) crouch_lag: f32,
    pub(super) coyote_left: f32,
    /// How much longer a press of jump is remembered.
    pub(super) buffered_jump: Option<f32>,
    pub(super) air_jumps_used: u32,
    /// While letting go would still cut a jump short: the upward speed that its platform gave it.
    pub(super) jump_base: Option<f32>,
    /// The world's count of moves at the last step; `None` until it has settled where it was put.
    pub(super) moves_seen: Option<u64>,
    /// The triggers that it is in, in order of id, and then [`ColliderId::NONE`].
    pub(super) triggers: [ColliderId; MAX_TRIGGERS],
}

/// What holds a character up. Between steps its points are measured from the feet.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Support {
    pub(super) point: Vec3,
    /// The contact's normal, which is steep while the capsule rides over a ledge's edge.
    pub(super) normal: Vec3,
    /// A point on the last walkable surface, from which ledges are measured.
    pub(super) level: Vec3,
    /// That surface's own normal.
    pub(super) level_normal: Vec3,
    pub(super) collider: ColliderId,
    /// Where the collider was, so that its movement since can be followed exactly.
    pub(super) pose: Option<Pose>,
    pub(super) velocity: Vec3,
}

impl CharacterState {
    pub(super) fn at(feet: Vec3) -> Self {
        Self {
            _version: Version,
            feet,
            frame: Quat::IDENTITY,
            remainder: Vec3::ZERO,
            velocity: Vec3::ZERO,
            drift: Vec2::ZERO,
            support: None,
            mode: MovementMode::Walk,
            crouched: false,
            sliding: false,
            step_lag: 0.0,
            crouch_lag: 0.0,
            coyote_left: 0.0,
            buffered_jump: None,
            air_jumps_used: 0,
            jump_base: None,
            moves_seen: None,
            triggers: [ColliderId::NONE; MAX_TRIGGERS],
        }
    }

    /// The capsule's lowest point.
    pub fn feet(&self) -> Vec3 {
        self.feet
    }

    pub(super) fn leave_ground(&mut self, keep: PlatformVelocity) {
        let velocity = self.take_platform_velocity(keep);
        self.inherit(velocity);
    }

    /// Leaves the ground, and returns what is kept of its velocity.
    pub(super) fn take_platform_velocity(&mut self, keep: PlatformVelocity) -> Vec3 {
        let velocity = self.support.take().map_or(Vec3::ZERO, |support| support.velocity);
        match keep {
            PlatformVelocity::Keep => velocity,
            PlatformVelocity::KeepUnlessDownward => velocity.with_y(math::max(velocity.y, 0.0)),
            PlatformVelocity::Discard => Vec3::ZERO,
        }
    }

    pub(super) fn inherit(&mut self, velocity: Vec3) {
        self.drift += Vec2::new(velocity.x, velocity.z);
        self.velocity.y += velocity.y;
    }

    /// Whether a step can start from here. Only a state from bytes or serde can fail.
    pub(super) fn validate(&self) -> Result<()> {
        check::point("feet", self.feet)?;
        check::point("velocity", self.velocity)?;
        check::point("drift", self.drift.extend(0.0))?;
        check::point("remainder", self.remainder)?;
        check::point("the eye's lag", Vec3::new(self.step_lag, self.crouch_lag, 0.0))?;
        check::non_negative("coyote_left", self.coyote_left)?;
        check::non_negative("buffered_jump", self.buffered_jump.unwrap_or(0.0))?;
        check::coordinate("jump_base", self.jump_base.unwrap_or(0.0))?;
        if check::rotation("frame", self.frame)? != self.frame {
            return Err(Error::Invalid { field: "frame", reason: "is not a unit quaternion" });
        }
        let Some(support) = &self.support else { return Ok(()) };
        for vector in [support.point, support.level, support.velocity] {
            check::point("the ground", vector)?;
        }
        support.pose.map(Pose::checked).transpose()?;
        let is_unit = |normal: Vec3| (normal.length_squared() - 1.0).abs() < 0.01;
        if is_unit(support.normal) && is_unit(support.level_normal) && support.level_normal.y > 0.01
        {
            Ok(())
        } else {
            Err(Error::Invalid { field: "the ground", reason: "has an impossible normal" })
        }
    }
}
