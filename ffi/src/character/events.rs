//! A step's events and contacts
//!
//! Each has two lists. The one whose structs end in `Info` says more, and can grow.

use footwork::character::{self, CharacterContact, CharacterEvent};
use safer_ffi::{derive_ReprC, ffi_export};

use super::inspect;
use crate::boundary::{Out, OutArray, growable, size_of_struct};
use crate::{FwkCharacterId, FwkColliderId, FwkMovementMode, FwkStatus, FwkVec3};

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
    /// A timed move has run its time.
    MoveEnded = 7,
    /// A game's own mode called `fwk_mover_emit`.
    Custom = 8,
    /// It went from one mode to another within a step, as onto a ladder or into water.
    ModeChanged = 9,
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

/// Lists what happened in the last step, in order. It leaves out every kind after
/// `FWK_CHARACTER_EVENT_KIND_TRIGGER_LEFT`.
#[ffi_export]
pub fn fwk_character_get_events(
    character: FwkCharacterId,
    events: OutArray<'_, FwkCharacterEvent>,
    capacity: usize,
    count: Out<'_, usize>,
) -> FwkStatus {
    inspect(character, |character| {
        let happened = character.events().iter().filter_map(event_info).filter_map(fixed_event);
        events.list("events", capacity, count)?.fill(happened)
    })
}

/// An `FwkCharacterEvent` that can grow. Fields that its kind does not use are zero.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FwkCharacterEventInfo {
    /// The size of this struct.
    pub struct_size: u32,
    /// What happened. Pass over a kind that you do not know.
    pub kind: FwkCharacterEventKind,
    /// Entered or left: which trigger.
    pub collider: FwkColliderId,
    /// Jumped: whether that used up one of its air jumps.
    pub in_air: bool,
    /// Landed: how fast it was falling at that moment, relative to the ground.
    pub impact_speed: f32,
    /// Stepped: the ledge's height; negative going down.
    pub height: f32,
    /// Custom: the mode's code.
    pub code: u32,
    /// Mode changed: the mode that has ended.
    pub from_mode: FwkMovementMode,
    /// Mode changed: the mode that has started.
    pub to_mode: FwkMovementMode,
}

/// Lists everything that happened in the last step, in order. `size` is that of one element.
#[ffi_export]
pub fn fwk_character_get_event_infos(
    character: FwkCharacterId,
    events: OutArray<'_, FwkCharacterEventInfo>,
    capacity: usize,
    size: u32,
    count: Out<'_, usize>,
) -> FwkStatus {
    inspect(character, |character| {
        let happened = character.events().iter().filter_map(event_info);
        events.fill_sized("events", capacity, size, count, happened)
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

/// Lists the surfaces that it touched in the last step, the ground among them.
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

/// An `FwkCharacterContact` that can grow.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FwkCharacterContactInfo {
    /// The size of this struct.
    pub struct_size: u32,
    /// What was touched.
    pub collider: FwkColliderId,
    /// Where, in the world.
    pub point: FwkVec3,
    /// A unit vector from the surface toward the character.
    pub normal: FwkVec3,
    /// The surface's velocity through the world.
    pub velocity: FwkVec3,
}

/// Lists the same surfaces, with their velocities. `size` is that of one element.
#[ffi_export]
pub fn fwk_character_get_contact_infos(
    character: FwkCharacterId,
    contacts: OutArray<'_, FwkCharacterContactInfo>,
    capacity: usize,
    size: u32,
    count: Out<'_, usize>,
) -> FwkStatus {
    inspect(character, |character| {
        let touched = character.contacts().iter().map(contact_info);
        contacts.fill_sized("contacts", capacity, size, count, touched)
    })
}

growable!(FwkCharacterEventInfo);
growable!(FwkCharacterContactInfo);

const _: () = assert!(FWK_MAX_EVENTS as usize == character::MAX_EVENTS);
const _: () = assert!(FWK_MAX_CONTACTS as usize == character::MAX_CONTACTS);

fn contact_info(contact: &CharacterContact) -> FwkCharacterContactInfo {
    FwkCharacterContactInfo {
        struct_size: size_of_struct::<FwkCharacterContactInfo>(),
        collider: contact.collider.into(),
        point: contact.point.into(),
        normal: contact.normal.into(),
        velocity: contact.velocity.into(),
    }
}

pub(crate) fn event_info(event: &CharacterEvent) -> Option<FwkCharacterEventInfo> {
    use {FwkCharacterEventInfo as Info, FwkCharacterEventKind as Kind};
    let of = |kind| Info { struct_size: size_of_struct::<Info>(), kind, ..Default::default() };
    Some(match *event {
        CharacterEvent::Jumped { in_air, .. } => Info { in_air, ..of(Kind::Jumped) },
        CharacterEvent::Landed { impact_speed, .. } => Info { impact_speed, ..of(Kind::Landed) },
        CharacterEvent::Stepped { height, .. } => Info { height, ..of(Kind::Stepped) },
        CharacterEvent::HeadBump { .. } => of(Kind::HeadBump),
        CharacterEvent::Crushed { .. } => of(Kind::Crushed),
        CharacterEvent::TriggerEntered(id) => {
            Info { collider: id.into(), ..of(Kind::TriggerEntered) }
        }
        CharacterEvent::TriggerLeft(id) => Info { collider: id.into(), ..of(Kind::TriggerLeft) },
        CharacterEvent::MoveEnded { .. } => of(Kind::MoveEnded),
        CharacterEvent::Custom(code) => Info { code, ..of(Kind::Custom) },
        CharacterEvent::ModeChanged { from, to, .. } => {
            Info { from_mode: from.into(), to_mode: to.into(), ..of(Kind::ModeChanged) }
        }
        _ => return None,
    })
}

/// A program may index a table by kind, so the fixed struct keeps to the kinds that it started with.
fn fixed_event(info: FwkCharacterEventInfo) -> Option<FwkCharacterEvent> {
    let FwkCharacterEventInfo { kind, in_air, impact_speed, height, collider, .. } = info;
    let is_listed = kind as u32 <= FwkCharacterEventKind::TriggerLeft as u32;
    is_listed.then_some(FwkCharacterEvent { kind, in_air, impact_speed, height, collider })
}
