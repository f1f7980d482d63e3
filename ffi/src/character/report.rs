//! Reading a character

use footwork::character::{self, Character, CharacterEvent, MovementMode};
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
    /// Its world-space velocity, a platform's included. The climb of a slope is left out.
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

/// What happened in a step. Later versions may add kinds.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FwkCharacterEventKind {
    /// It jumped.
    #[default]
    Jumped = 0,
    /// It landed.
    Landed = 1,
    /// It walked up or down a ledge.
    Stepped = 2,
    /// A ceiling ended its rise.
    HeadBump = 3,
    /// It is squeezed, with no way out. This repeats in every step for which it is true.
    Crushed = 4,
    /// It started to overlap a trigger, or passed through one.
    TriggerEntered = 5,
    /// It no longer overlaps a trigger, or the trigger is gone.
    TriggerLeft = 6,
}

/// Something that happened in a step. Fields that its kind does not use are zero.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FwkCharacterEvent {
    /// What happened.
    pub kind: FwkCharacterEventKind,
    /// Jumped: whether that used up one of its air jumps.
    pub in_air: bool,
    /// Landed: how fast it was falling at that moment.
    pub impact_speed: f32,
    /// Stepped: the ledge's height; negative going down.
    pub height: f32,
    /// Entered or left: which trigger.
    pub collider: FwkColliderId,
}

/// The most events that a step reports.
#[ffi_export]
pub const FWK_MAX_EVENTS: u32 = 32;

/// Lists what happened in the last step, in order.
#[ffi_export]
pub fn fwk_character_get_events(
    character: FwkCharacterId,
    events: OutArray<'_, FwkCharacterEvent>,
    capacity: usize,
    count: Out<'_, usize>,
) -> FwkStatus {
    inspect(character, |character| {
        events.list("events", capacity, count)?.fill(character.events().iter().filter_map(event))
    })
}

/// A surface that a character pressed on, or was pushed by, in a step.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FwkCharacterContact {
    /// What was touched.
    pub collider: FwkColliderId,
    /// Where, in the world.
    pub point: FwkVec3,
    /// A unit vector from the surface toward the character.
    pub normal: FwkVec3,
}

/// The most contacts that a step reports.
#[ffi_export]
pub const FWK_MAX_CONTACTS: u32 = 8;

/// Lists the surfaces that it touched in the last step, the ground among them. Use them to push
/// your dynamic bodies.
#[ffi_export]
pub fn fwk_character_get_contacts(
    character: FwkCharacterId,
    contacts: OutArray<'_, FwkCharacterContact>,
    capacity: usize,
    count: Out<'_, usize>,
) -> FwkStatus {
    inspect(character, |character| {
        let touched = character.contacts().iter().map(|contact| FwkCharacterContact {
            collider: contact.collider.into(),
            point: contact.point.into(),
            normal: contact.normal.into(),
        });
        contacts.list("contacts", capacity, count)?.fill(touched)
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

const _: () = assert!(FWK_MAX_EVENTS as usize == character::MAX_EVENTS);
const _: () = assert!(FWK_MAX_CONTACTS as usize == character::MAX_CONTACTS);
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
            mode: match character.mode() {
                MovementMode::Fly => FwkMovementMode::Fly,
                MovementMode::Ghost => FwkMovementMode::Ghost,
                MovementMode::Walk | _ => FwkMovementMode::Walk,
            },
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

fn event(event: &CharacterEvent) -> Option<FwkCharacterEvent> {
    use FwkCharacterEventKind as Kind;
    let of = |kind| FwkCharacterEvent { kind, ..Default::default() };
    Some(match *event {
        CharacterEvent::Jumped { in_air, .. } => FwkCharacterEvent { in_air, ..of(Kind::Jumped) },
        CharacterEvent::Landed { impact_speed, .. } => {
            FwkCharacterEvent { impact_speed, ..of(Kind::Landed) }
        }
        CharacterEvent::Stepped { height, .. } => FwkCharacterEvent { height, ..of(Kind::Stepped) },
        CharacterEvent::HeadBump { .. } => of(Kind::HeadBump),
        CharacterEvent::Crushed { .. } => of(Kind::Crushed),
        CharacterEvent::TriggerEntered(id) => {
            FwkCharacterEvent { collider: id.into(), ..of(Kind::TriggerEntered) }
        }
        CharacterEvent::TriggerLeft(id) => {
            FwkCharacterEvent { collider: id.into(), ..of(Kind::TriggerLeft) }
        }
        _ => return None,
    })
}
