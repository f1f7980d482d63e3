//! A character's state as bytes.

use glam::{Vec2, Vec3};

use super::state::Support;
use super::{CharacterState, MAX_TRIGGERS, MovementMode};
use crate::bytes::{Format, Reader, Version, Writer};
use crate::collision::ColliderId;
use crate::error::{Error, Result};
use crate::math::Pose;

const FORMAT: Format = Format { magic: *b"FWKC", version: 1 };

const MODES: [MovementMode; 3] = [MovementMode::Walk, MovementMode::Fly, MovementMode::Ghost];

/// Written in place of a missing support, so that every field has a fixed place.
const NO_SUPPORT: Support = Support {
    point: Vec3::ZERO,
    normal: Vec3::ZERO,
    level: Vec3::ZERO,
    level_normal: Vec3::ZERO,
    collider: ColliderId::NONE,
    pose: None,
    velocity: Vec3::ZERO,
};

impl CharacterState {
    /// How many bytes [`Self::write_bytes`] writes. A later version may need more.
    pub fn byte_len(&self) -> usize {
        Format::OVERHEAD + 196 + 8 * MAX_TRIGGERS
    }

    /// Writes versioned bytes that any machine can read, and returns how many.
    pub fn write_bytes(&self, buffer: &mut [u8]) -> Result<usize> {
        let mut writer = Writer::new(FORMAT, buffer, self.byte_len())?;
        let support = self.support.unwrap_or(NO_SUPPORT);
        let flags = [
            self.crouched,
            self.sliding,
            self.jump_base.is_some(),
            self.buffered_jump.is_some(),
            self.moves_seen.is_some(),
            self.support.is_some(),
            support.pose.is_some(),
        ];
        writer.u32(flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u32::from(flag)));
        writer.u32(self.mode as u32);
        writer.floats(self.feet);
        writer.floats(self.frame);
        writer.floats(self.remainder);
        writer.floats(self.velocity);
        writer.floats(self.drift);
        writer.floats([
            self.step_lag,
            self.crouch_lag,
            self.coyote_left,
            self.buffered_jump.unwrap_or(0.0),
            self.jump_base.unwrap_or(0.0),
        ]);
        writer.u32(self.air_jumps_used);
        writer.u64(self.moves_seen.unwrap_or(0));
        for vector in [support.point, support.normal, support.level, support.level_normal] {
            writer.floats(vector);
        }
        writer.u64(support.collider.to_bits());
        writer.pose(support.pose.unwrap_or(Pose::IDENTITY));
        writer.floats(support.velocity);
        self.triggers.iter().for_each(|trigger| writer.u64(trigger.to_bits()));
        Ok(writer.finish())
    }

    /// The state that [`Self::write_bytes`] wrote. Truncated, damaged, foreign and newer bytes are
    /// refused.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut reader = Reader::new(FORMAT, bytes)?;
        let bits = reader.u32()?;
        let [crouched, sliding, can_cut_jump, has_jump, has_settled, has_support, has_pose] =
            core::array::from_fn(|bit| bits >> bit & 1 != 0);
        let unknown_mode = Error::Invalid { field: "snapshot", reason: "has an unknown mode" };
        let mut state = Self {
            _version: Version,
            crouched,
            sliding,
            mode: *MODES.get(reader.u32()? as usize).ok_or(unknown_mode)?,
            feet: reader.vec3()?,
            frame: reader.quat()?,
            remainder: reader.vec3()?,
            velocity: reader.vec3()?,
            drift: Vec2::new(reader.f32()?, reader.f32()?),
            step_lag: reader.f32()?,
            crouch_lag: reader.f32()?,
            coyote_left: reader.f32()?,
            buffered_jump: has_jump.then_some(reader.f32()?),
            jump_base: can_cut_jump.then_some(reader.f32()?),
            air_jumps_used: reader.u32()?,
            moves_seen: has_settled.then_some(reader.u64()?),
            support: has_support.then_some(Support {
                point: reader.vec3()?,
                normal: reader.vec3()?,
                level: reader.vec3()?,
                level_normal: reader.vec3()?,
                collider: ColliderId::from_bits(reader.u64()?),
                pose: has_pose.then_some(reader.pose()?),
                velocity: reader.vec3()?,
            }),
            triggers: [ColliderId::NONE; MAX_TRIGGERS],
        };
        for trigger in &mut state.triggers {
            *trigger = ColliderId::from_bits(reader.u64()?);
        }
        state.validate().map(|()| state)
    }
}
