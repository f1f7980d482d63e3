//! Characters
//!
//! A character is a kinematic capsule that moves by collide-and-slide. It walks, climbs stairs,
//! jumps and rides platforms. It belongs to no world: each step is given one. Each tick, move your
//! platforms, then step.

use std::fmt::Display;

use footwork::character::{self, Character, MovementMode};
use footwork::input::Intent;
use footwork::math::MAX_COORDINATE;
use safer_ffi::{derive_ReprC, ffi_export};

use super::{CHARACTERS, edit, inspect};
use crate::boundary::{
    Failure, In, InArray, Out, OutArray, Raw, Result, call, growable, size_of_struct,
};
use crate::world::WORLDS;
use crate::{FwkCharacterConfig, FwkColliderId, FwkStatus, FwkVec2, FwkVec3, FwkWorldId};

/// Names a character.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FwkCharacterId {
    /// Opaque.
    pub bits: u64,
}

/// Creates a character at rest, with the lowest point of its capsule at `feet`.
#[ffi_export]
pub fn fwk_character_create(
    config: In<'_, FwkCharacterConfig>,
    feet: FwkVec3,
    character: Out<'_, FwkCharacterId>,
) -> FwkStatus {
    call(|| {
        let created = Character::new(config.read_or_default("config")?.to_core()?, feet.into())?;
        character.required("character")?.write(CHARACTERS.insert(created)?);
        Ok(())
    })
}

/// Destroys a character, and leaves any body as an invisible wall. `fwk_character_destroy_with_body`
/// removes both.
#[ffi_export]
pub fn fwk_character_destroy(character: FwkCharacterId) -> FwkStatus {
    call(|| CHARACTERS.remove(character))
}

/// What a character wants to do in one tick. Keys, AI and the network all write the same one.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkIntent {
    /// The size of this struct.
    pub struct_size: u32,
    /// Right and forward, as fractions of the top speed. Longer than 1 counts as 1.
    pub movement: FwkVec2,
    /// Which way forward is. Pass a camera's yaw for camera-relative movement.
    pub yaw: f32,
    /// How far forward points up. Only flying and swimming use it.
    pub pitch: f32,
    /// Up (1) or down (-1). Only flying and swimming use it.
    pub rise: f32,
    /// Jump was pressed since the last tick.
    pub jump: Raw<bool>,
    /// Jump is down. Letting go early can make a jump shorter.
    pub jump_held: Raw<bool>,
    /// Sprint is down.
    pub sprint: Raw<bool>,
    /// Crouch is down.
    pub crouch: Raw<bool>,
    /// Drop was pressed since the last tick: through a one-way deck, or off a ledge or a ladder.
    pub drop: Raw<bool>,
    /// The game's own actions that are down: bit `n` is `FWK_ACTION_CUSTOM0 + n`.
    pub actions_held: u32,
    /// The game's own actions that were pressed since the last tick.
    pub actions_pressed: u32,
}

/// The intent to stand still, facing -Z.
#[ffi_export]
pub fn fwk_intent_init(intent: Out<'_, FwkIntent>, size: u32) -> FwkStatus {
    call(|| intent.init("intent", size))
}

/// The horizontal direction that it asks for, in the character's own axes: `movement` turned by
/// `yaw`, and at most 1 long.
#[ffi_export]
pub fn fwk_intent_get_heading(intent: In<'_, FwkIntent>, heading: Out<'_, FwkVec3>) -> FwkStatus {
    call(|| {
        let intent = intent.read_growable("intent")?.checked("intent")?;
        heading.required("heading")?.write(intent.heading().into());
        Ok(())
    })
}

/// Advances by `dt` seconds, from 0 to 10. It only reads the world. A step that fails leaves the
/// character as it was, and may clear its events and contacts.
#[ffi_export]
pub fn fwk_character_step(
    character: FwkCharacterId,
    world: FwkWorldId,
    intent: In<'_, FwkIntent>,
    dt: f32,
) -> FwkStatus {
    edit(character, |character| {
        let intent = intent.read_growable("intent")?.to_core()?;
        Ok(character.step(&WORLDS.read(world)?.collision(), &intent, dt)?)
    })
}

/// Depenetrates a character that was just placed, and snaps it to any ground within a
/// fifteenth of its radius. Its first step does this anyway; call it to do so before platforms move.
#[ffi_export]
pub fn fwk_character_settle(character: FwkCharacterId, world: FwkWorldId) -> FwkStatus {
    edit(character, |character| Ok(character.settle(&WORLDS.read(world)?.collision())?))
}

/// Puts it somewhere else, at rest and with no move under way.
#[ffi_export]
pub fn fwk_character_teleport(character: FwkCharacterId, feet: FwkVec3) -> FwkStatus {
    edit(character, |character| Ok(character.teleport(feet.into())?))
}

/// Adds to its velocity at once, for a knock-back or a jump pad. Despite the name, this takes a
/// velocity, in units per second, whatever its mass. An upward part lifts it off the ground.
#[ffi_export]
pub fn fwk_character_add_impulse(character: FwkCharacterId, velocity: FwkVec3) -> FwkStatus {
    edit(character, |character| Ok(character.add_impulse(velocity.into())?))
}

/// Replaces its world-space velocity.
#[ffi_export]
pub fn fwk_character_set_velocity(character: FwkCharacterId, velocity: FwkVec3) -> FwkStatus {
    edit(character, |character| Ok(character.set_velocity(velocity.into())?))
}

/// Turns it about its middle, the short way, until `up` is up. Gravity and yaw turn with it, and
/// its velocity does not.
#[ffi_export]
pub fn fwk_character_set_up(character: FwkCharacterId, up: FwkVec3) -> FwkStatus {
    edit(character, |character| Ok(character.set_up(up.into())?))
}

/// How a character gets about. A game chooses among the first three. Walking hands over to the
/// others by itself, once the config turns them on.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FwkMovementMode {
    /// On foot, under gravity.
    #[default]
    Walk = 0,
    /// In the direction it looks, sliding along what it meets.
    Fly = 1,
    /// Flying, through everything: noclip.
    Ghost = 2,
    /// Climbing onto a ledge. Its progress goes from 0 to 1.
    Mantle = 3,
    /// Hanging from an edge. Its progress is how far it has shimmied to the right.
    Hang = 4,
    /// On a ladder. Its progress is how far it has climbed.
    Ladder = 5,
    /// In water over its chest. Its progress is 0 until it has come up from falling in, and then 1.
    Swim = 6,
    /// In the air against a wall, from which it can jump.
    WallSlide = 7,
}

/// Changes how it gets about.
#[ffi_export]
pub fn fwk_character_set_mode(character: FwkCharacterId, mode: Raw<FwkMovementMode>) -> FwkStatus {
    edit(character, |character| {
        character.set_mode(mode.get("mode")?.into());
        Ok(())
    })
}

/// Changes its size or feel, keeping its state.
#[ffi_export]
pub fn fwk_character_set_config(
    character: FwkCharacterId,
    config: In<'_, FwkCharacterConfig>,
) -> FwkStatus {
    edit(character, |character| {
        Ok(character.set_config(config.read_or_default("config")?.to_core()?)?)
    })
}

/// The most colliders that one character can ignore.
#[ffi_export]
pub const FWK_MAX_CHARACTER_IGNORED: u32 = 64;

/// Makes it pass through `colliders`, in place of those named before, and not report them as
/// triggers. `colliders` may be NULL if `count` is 0. Like the config, the list is not saved.
#[ffi_export]
pub fn fwk_character_set_ignored(
    character: FwkCharacterId,
    colliders: InArray<'_, FwkColliderId>,
    count: usize,
) -> FwkStatus {
    edit(character, |character| {
        Ok(character.set_ignored(colliders.ids("colliders", count, character::MAX_IGNORED)?)?)
    })
}

/// Lists the colliders that it passes through, besides its body.
#[ffi_export]
pub fn fwk_character_get_ignored(
    character: FwkCharacterId,
    colliders: OutArray<'_, FwkColliderId>,
    capacity: usize,
    count: Out<'_, usize>,
) -> FwkStatus {
    inspect(character, |character| {
        let ignored = character.ignored().iter().map(|&id| id.into());
        colliders.list("colliders", capacity, count)?.fill(ignored)
    })
}

growable!(FwkIntent, std::mem::offset_of!(FwkIntent, drop));

const _: () = assert!(FWK_MAX_CHARACTER_IGNORED as usize == character::MAX_IGNORED);

impl From<FwkMovementMode> for MovementMode {
    fn from(mode: FwkMovementMode) -> Self {
        match mode {
            FwkMovementMode::Walk => Self::Walk,
            FwkMovementMode::Fly => Self::Fly,
            FwkMovementMode::Ghost => Self::Ghost,
            FwkMovementMode::Mantle => Self::Mantle,
            FwkMovementMode::Hang => Self::Hang,
            FwkMovementMode::Ladder => Self::Ladder,
            FwkMovementMode::Swim => Self::Swim,
            FwkMovementMode::WallSlide => Self::WallSlide,
        }
    }
}

impl From<MovementMode> for FwkMovementMode {
    fn from(mode: MovementMode) -> Self {
        match mode {
            MovementMode::Fly => Self::Fly,
            MovementMode::Ghost => Self::Ghost,
            MovementMode::Mantle => Self::Mantle,
            MovementMode::Hang => Self::Hang,
            MovementMode::Ladder => Self::Ladder,
            MovementMode::Swim => Self::Swim,
            MovementMode::WallSlide => Self::WallSlide,
            MovementMode::Walk | _ => Self::Walk,
        }
    }
}

impl Default for FwkIntent {
    fn default() -> Self {
        Intent::default().into()
    }
}

impl From<Intent> for FwkIntent {
    fn from(intent: Intent) -> Self {
        Self {
            struct_size: size_of_struct::<Self>(),
            movement: intent.movement.into(),
            yaw: intent.yaw,
            pitch: intent.pitch,
            rise: intent.rise,
            jump: intent.jump.into(),
            jump_held: intent.jump_held.into(),
            sprint: intent.sprint.into(),
            crouch: intent.crouch.into(),
            drop: intent.drop.into(),
            actions_held: intent.actions_held,
            actions_pressed: intent.actions_pressed,
        }
    }
}

impl FwkIntent {
    /// Repeats the core's check of an intent, for a call that must refuse one before it steps.
    #[inline]
    pub(super) fn checked(self, name: impl Display) -> Result<Intent> {
        let intent = self.to_core()?;
        let axes = intent.movement.extend(intent.rise);
        let is_finite = axes.is_finite() && intent.yaw.is_finite() && intent.pitch.is_finite();
        let (status, fault) = if !is_finite {
            (FwkStatus::NotFinite, "is not finite")
        } else if axes.abs().max_element() > MAX_COORDINATE {
            (FwkStatus::InvalidArgument, "is not between -1e9 and 1e9")
        } else {
            return Ok(intent);
        };
        Err(Failure::new(status, format_args!("a number in {name} {fault}")))
    }

    #[inline]
    pub(crate) fn to_core(self) -> Result<Intent> {
        Ok(Intent::default()
            .with_movement(self.movement.into())
            .with_yaw(self.yaw)
            .with_pitch(self.pitch)
            .with_rise(self.rise)
            .with_jump(self.jump.get("jump")?)
            .with_jump_held(self.jump_held.get("jump_held")?)
            .with_sprint(self.sprint.get("sprint")?)
            .with_crouch(self.crouch.get("crouch")?)
            .with_drop(self.drop.get("drop")?)
            .with_actions_held(self.actions_held)
            .with_actions_pressed(self.actions_pressed))
    }
}
