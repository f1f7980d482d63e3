//! The fields of version 1. Their names and their order are released.

use glam::{Quat, Vec2, Vec3};

use crate::bytes::{Reader, Writer};
use crate::character::mode::MovementMode;
use crate::character::report::MAX_TRIGGERS;
use crate::character::state::{CharacterState, JumpState, Platform, SeenMoves, Support};
use crate::collision::{ColliderId, Material};
use crate::error::{Error, Result};
use crate::math::Pose;

/// Version 1 had the first three.
const MODES: [MovementMode; 8] = {
    use MovementMode::*;
    [Walk, Fly, Ghost, Mantle, Hang, Ladder, Swim, WallSlide]
};

pub(super) struct V1 {
    pub(super) feet: Vec3,
    pub(super) frame: Quat,
    pub(super) remainder: Vec3,
    pub(super) velocity: Vec3,
    /// The carrier's horizontal velocity.
    pub(super) drift: Vec2,
    pub(super) support: Option<StoredSupport>,
    pub(super) mode: MovementMode,
    pub(super) crouched: bool,
    pub(super) sliding: bool,
    pub(super) step_lag: f32,
    pub(super) crouch_lag: f32,
    pub(super) coyote_left: f32,
    pub(super) buffered_jump: Option<f32>,
    pub(super) air_jumps_used: u32,
    /// While a jump can be cut: the part of the upward `velocity` that is the carrier's.
    pub(super) jump_base: Option<f32>,
    /// Present once it has settled. The number is no longer used.
    pub(super) moves_seen: Option<u64>,
    pub(super) triggers: [ColliderId; MAX_TRIGGERS],
}

#[derive(Clone, Copy)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename = "Support")
)]
pub(super) struct StoredSupport {
    point: Vec3,
    normal: Vec3,
    /// The ground reference, and its normal.
    level: Vec3,
    level_normal: Vec3,
    collider: ColliderId,
    pose: Option<Pose>,
    velocity: Vec3,
}

/// Written in place of a missing support, so that every field has a fixed place.
const NO_SUPPORT: StoredSupport = StoredSupport {
    point: Vec3::ZERO,
    normal: Vec3::ZERO,
    level: Vec3::ZERO,
    level_normal: Vec3::ZERO,
    collider: ColliderId::NONE,
    pose: None,
    velocity: Vec3::ZERO,
};

impl V1 {
    pub(super) const BYTES: usize = 196 + 8 * MAX_TRIGGERS;

    pub(super) fn of(state: &CharacterState) -> Self {
        Self {
            feet: state.feet,
            frame: state.frame,
            remainder: state.remainder,
            velocity: state.velocity,
            drift: Vec2::new(state.drift.x, state.drift.z),
            support: state.support.map(|support| StoredSupport {
                point: support.point,
                normal: support.normal,
                level: support.reference,
                level_normal: support.reference_normal,
                collider: support.platform.collider,
                pose: support.platform.pose,
                velocity: support.velocity,
            }),
            mode: state.mode,
            crouched: state.crouched,
            sliding: state.steep_slope.is_some(),
            step_lag: state.step_lag,
            crouch_lag: state.crouch_lag,
            coyote_left: state.jump.coyote_left,
            buffered_jump: state.jump.buffered,
            air_jumps_used: state.jump.air_jumps_used,
            jump_base: state.jump.can_cut.then_some(0.0),
            moves_seen: state.is_settled.then_some(0),
            triggers: state.triggers,
        }
    }

    /// The state, with the safest guess for whatever version 1 did not store.
    pub(super) fn into_state(self) -> CharacterState {
        let carried_rise = self.jump_base.unwrap_or(0.0);
        let mut state = CharacterState {
            frame: self.frame,
            remainder: self.remainder,
            velocity: self.velocity.with_y(self.velocity.y - carried_rise),
            drift: Vec3::new(self.drift.x, carried_rise, self.drift.y),
            support: self.support.map(|support| Support {
                point: support.point,
                normal: support.normal,
                reference: support.level,
                reference_normal: support.level_normal,
                platform: Platform {
                    collider: support.collider,
                    pose: support.pose,
                    teleports: None,
                },
                material: Material::PLAIN,
                velocity: support.velocity,
            }),
            steep_slope: self.sliding.then_some(Vec3::Y),
            mode: self.mode,
            crouched: self.crouched,
            is_settled: self.moves_seen.is_some(),
            step_lag: self.step_lag,
            crouch_lag: self.crouch_lag,
            jump: JumpState {
                coyote_left: self.coyote_left,
                buffered: self.buffered_jump,
                air_jumps_used: self.air_jumps_used,
                can_cut: self.jump_base.is_some(),
            },
            seen: SeenMoves { first_unwatched: Some(ColliderId::NONE), ..SeenMoves::NONE },
            triggers: self.triggers,
            ..CharacterState::at(self.feet)
        };
        // Version 1 kept the last platform's velocity until the step after a landing.
        if state.support.is_some() {
            state.drift = Vec3::ZERO;
        }
        state
    }

    pub(super) fn write(&self, writer: &mut Writer) {
        let support = self.support.unwrap_or(NO_SUPPORT);
        writer.flags([
            self.crouched,
            self.sliding,
            self.jump_base.is_some(),
            self.buffered_jump.is_some(),
            self.moves_seen.is_some(),
            self.support.is_some(),
            support.pose.is_some(),
        ]);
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
    }

    pub(super) fn read(reader: &mut Reader) -> Result<Self> {
        let [crouched, sliding, can_cut_jump, has_jump, has_settled, has_support, has_pose] =
            reader.flags()?;
        let unknown_mode = Error::Invalid { field: "snapshot", reason: "has an unknown mode" };
        let mut stored = Self {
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
            support: has_support.then_some(StoredSupport {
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
        for trigger in &mut stored.triggers {
            *trigger = ColliderId::from_bits(reader.u64()?);
        }
        Ok(stored)
    }
}
