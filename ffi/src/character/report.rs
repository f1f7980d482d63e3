//! Reading a character

use footwork::character::{self, Character};
use safer_ffi::{derive_ReprC, ffi_export};

use super::inspect;
use crate::boundary::{In, Out, OutArray, growable, size_of_struct};
use crate::{
    FwkCharacterConfig, FwkCharacterId, FwkColliderId, FwkIntent, FwkMovementMode, FwkQuat,
    FwkStatus, FwkVec3,
};

/// Where a character is, and what it is doing.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FwkCharacterInfo {
    /// The size of this struct.
    pub struct_size: u32,
    /// The capsule's lowest point.
    pub feet: FwkVec3,
    /// Where a first-person camera goes: smoothed over steps and crouching.
    pub eye: FwkVec3,
    /// Its world-space velocity, a platform's included. The climb of a slope and root motion are
    /// left out.
    pub velocity: FwkVec3,
    /// The unit vector that it stands along.
    pub up: FwkVec3,
    /// The rotation that takes +Y to `up`, and -Z to where yaw 0 faces.
    pub frame: FwkQuat,
    /// The capsule's whole height now.
    pub height: f32,
    /// How far its platform turned it in the last step. Add that to the yaw to turn the view too.
    pub platform_turn: f32,
    /// How it gets about.
    pub mode: FwkMovementMode,
    /// Whether it stands on something. If not, the four `ground_` fields are zero.
    pub grounded: bool,
    /// Whether it is coming down something too steep to stand on.
    pub sliding: bool,
    /// Whether it is crouched, by choice or for want of headroom.
    pub crouched: bool,
    /// Where the capsule touches the ground.
    pub ground_point: FwkVec3,
    /// The ground's unit normal. On the edge of a stair, that is the tread's.
    pub ground_normal: FwkVec3,
    /// How fast the ground carries it.
    pub ground_velocity: FwkVec3,
    /// What it stands on; zero for the config's floor height.
    pub ground_collider: FwkColliderId,
    /// Its own collider, which blocks other characters, or zero.
    pub body: FwkColliderId,
}

/// Where it is, and what it is doing.
#[ffi_export]
pub fn fwk_character_get_info(
    character: FwkCharacterId,
    info: Out<'_, FwkCharacterInfo>,
    size: u32,
) -> FwkStatus {
    inspect(character, |character| {
        info.growable("info", size).map(|it| it.write(FwkCharacterInfo::of(character)))
    })
}

/// Its size and feel.
#[ffi_export]
pub fn fwk_character_get_config(
    character: FwkCharacterId,
    config: Out<'_, FwkCharacterConfig>,
    size: u32,
) -> FwkStatus {
    inspect(character, |character| {
        config.growable("config", size).map(|it| it.write((*character.config()).into()))
    })
}

/// The yaw at which it faces a world direction, for movement relative to any camera.
#[ffi_export]
pub fn fwk_character_yaw_toward(
    character: FwkCharacterId,
    direction: FwkVec3,
    yaw: Out<'_, f32>,
) -> FwkStatus {
    inspect(character, |character| {
        yaw.required("yaw")?.write(character.yaw_toward(direction.into())?);
        Ok(())
    })
}

/// For a third-person model that faces its own -Z: `rotation`, turned by at most `max_turn` toward
/// standing upright and facing where `intent` moves. With no movement it keeps its heading, and
/// turns with its platform. Call it after each step, with a speed times `dt`.
#[ffi_export]
pub fn fwk_character_face_movement(
    character: FwkCharacterId,
    rotation: FwkQuat,
    intent: In<'_, FwkIntent>,
    max_turn: f32,
    result: Out<'_, FwkQuat>,
) -> FwkStatus {
    inspect(character, |character| {
        let intent = intent.read_growable("intent")?.to_core()?;
        let turned = character.face_movement(rotation.into(), &intent, max_turn)?;
        result.required("result")?.write(turned.into());
        Ok(())
    })
}

/// The most triggers that a character is in at once. Past that, the lowest ids count.
#[ffi_export]
pub const FWK_MAX_TRIGGERS: u32 = 8;

/// Lists the triggers that it is in.
#[ffi_export]
pub fn fwk_character_get_triggers(
    character: FwkCharacterId,
    triggers: OutArray<'_, FwkColliderId>,
    capacity: usize,
    count: Out<'_, usize>,
) -> FwkStatus {
    inspect(character, |character| {
        triggers
            .list("triggers", capacity, count)?
            .fill(character.triggers().iter().map(|&id| id.into()))
    })
}

growable!(FwkCharacterInfo);

const _: () = assert!(FWK_MAX_TRIGGERS as usize == character::MAX_TRIGGERS);

impl FwkCharacterInfo {
    fn of(character: &Character) -> Self {
        let ground = character.ground();
        Self {
            struct_size: size_of_struct::<Self>(),
            feet: character.feet().into(),
            eye: character.eye().into(),
            velocity: character.velocity().into(),
            up: character.up().into(),
            frame: character.frame().into(),
            height: character.height(),
            platform_turn: character.platform_turn(),
            mode: character.mode().into(),
            grounded: character.is_grounded(),
            sliding: character.is_sliding(),
            crouched: character.is_crouched(),
            ground_point: ground.map(|it| it.point.into()).unwrap_or_default(),
            ground_normal: ground.map(|it| it.normal.into()).unwrap_or_default(),
            ground_velocity: ground.map(|it| it.velocity.into()).unwrap_or_default(),
            ground_collider: ground.map(|it| it.collider.into()).unwrap_or_default(),
            body: character.body().map(Into::into).unwrap_or_default(),
        }
    }
}
