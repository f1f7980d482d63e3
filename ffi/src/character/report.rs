//! Reading a character

use footwork::Vec3;
use footwork::character::{self, Anchor, Character};
use footwork::collision::ColliderId;
use safer_ffi::{derive_ReprC, ffi_export};

use super::inspect;
use crate::boundary::{In, Out, OutArray, call, growable, size_of_struct};
use crate::{
    FwkCharacterConfig, FwkCharacterId, FwkColliderId, FwkIntent, FwkMaterial, FwkMovementMode,
    FwkQuat, FwkStatus, FwkVec3,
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
    /// Its world-space velocity, a platform's and a shove's included. The climb of a slope and root
    /// motion are left out.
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
    /// How far it has got in its mode; `FwkMovementMode` says in what. It starts at 0.
    pub mode_progress: f32,
    /// The velocity of what it stands on or holds, or what it has kept of that.
    pub carrier_velocity: FwkVec3,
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

/// The material of what it stands on. `material` is written only if `found` is true.
#[ffi_export]
pub fn fwk_character_get_ground_material(
    character: FwkCharacterId,
    found: Out<'_, bool>,
    material: Out<'_, FwkMaterial>,
    size: u32,
) -> FwkStatus {
    inspect(character, |character| {
        material.write_found("material", size, found, character.ground().map(|it| it.material))
    })
}

/// A place that a character holds on to: a ledge's edge, a ladder or a wall.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkAnchor {
    /// The size of this struct.
    pub struct_size: u32,
    /// Where the hands go.
    pub point: FwkVec3,
    /// A unit vector from there toward the character's side.
    pub normal: FwkVec3,
    /// What is held.
    pub collider: FwkColliderId,
}

/// An anchor at the origin, on no collider, for a character that faces -Z.
#[ffi_export]
pub fn fwk_anchor_init(anchor: Out<'_, FwkAnchor>, size: u32) -> FwkStatus {
    call(|| anchor.init("anchor", size))
}

/// What it holds, in the world. `anchor` is written only if `found` is true.
#[ffi_export]
pub fn fwk_character_get_anchor(
    character: FwkCharacterId,
    found: Out<'_, bool>,
    anchor: Out<'_, FwkAnchor>,
    size: u32,
) -> FwkStatus {
    inspect(character, |character| anchor.write_found("anchor", size, found, character.anchor()))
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
/// turns with its platform. While it holds an anchor it faces that instead. Call it after each
/// step, with a speed times `dt`.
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

growable!(FwkCharacterInfo, std::mem::offset_of!(FwkCharacterInfo, mode_progress));
growable!(FwkAnchor);

const _: () = assert!(FWK_MAX_TRIGGERS as usize == character::MAX_TRIGGERS);

impl Default for FwkAnchor {
    fn default() -> Self {
        Anchor::new(Vec3::ZERO, Vec3::Z, ColliderId::NONE).into()
    }
}

impl From<Anchor> for FwkAnchor {
    fn from(anchor: Anchor) -> Self {
        Self {
            struct_size: size_of_struct::<Self>(),
            point: anchor.point.into(),
            normal: anchor.normal.into(),
            collider: anchor.collider.into(),
        }
    }
}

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
            mode_progress: character.mode_progress(),
            carrier_velocity: character.carrier_velocity().into(),
        }
    }
}
