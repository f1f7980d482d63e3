//! Crowds
//!
//! Characters block one another once they have bodies. Each tick, step them all, on any threads,
//! and then update all the bodies. Each then sees the others where they were, so the result does
//! not depend on their order. Their configs say who pushes whom.

use footwork::character::Character;
use footwork::collision::Collision;
use safer_ffi::ffi_export;

use super::{CHARACTERS, GameMode, edit};
use crate::boundary::{Failure, InArray, Out, OutArray, Result, call, finite};
use crate::world::{WORLDS, edit_world};
use crate::{
    FwkCharacterId, FwkColliderId, FwkIntent, FwkMovement, FwkStatus, FwkVec3, FwkWorldId,
};

/// The most characters in one call.
#[ffi_export]
pub const FWK_MAX_CHARACTERS: u32 = 16777216;

/// Steps `count` characters, each with its own intent, and locks the world only once.
///
/// A bad id or intent refuses the whole call. Past those checks, a character that fails, because it
/// is busy or a collision callback gave an invalid answer, is left as it was and the rest are still
/// stepped: the call returns the last failure, and `statuses` has each character's. `feet` receives
/// where each is afterwards, or zero if it failed. Either array may be NULL.
#[ffi_export]
pub fn fwk_character_step_many(
    characters: InArray<'_, FwkCharacterId>,
    count: usize,
    world: FwkWorldId,
    intents: InArray<'_, FwkIntent>,
    dt: f32,
    feet: OutArray<'_, FwkVec3>,
    statuses: OutArray<'_, FwkStatus>,
) -> FwkStatus {
    call(|| {
        step_many(
            (characters, intents, count),
            world,
            dt,
            (feet, statuses),
            |_, it, world, intent| Ok(it.step(world, &intent.to_core()?, dt)?),
        )
    })
}

/// As `fwk_character_step_many`, with a game's own mode for them all. A character whose mode fails
/// is left as it was. `fwk_mover_get_info` tells the mode which character it has.
#[ffi_export]
pub fn fwk_character_step_many_with(
    characters: InArray<'_, FwkCharacterId>,
    count: usize,
    world: FwkWorldId,
    movement: FwkMovement,
    intents: InArray<'_, FwkIntent>,
    dt: f32,
    feet: OutArray<'_, FwkVec3>,
    statuses: OutArray<'_, FwkStatus>,
) -> FwkStatus {
    call(|| {
        let mode = GameMode::new(movement)?;
        step_many(
            (characters, intents, count),
            world,
            dt,
            (feet, statuses),
            |id, it, world, intent| mode.step(id, it, world, intent, dt),
        )
    })
}

/// Adds a capsule on `layers` that blocks other characters, and makes it this one's body. `body`
/// may be NULL.
#[ffi_export]
pub fn fwk_character_add_body(
    character: FwkCharacterId,
    world: FwkWorldId,
    layers: u32,
    body: Out<'_, FwkColliderId>,
) -> FwkStatus {
    edit_world(world, |world| {
        body.optional().write(CHARACTERS.write(character)?.add_body(world, layers)?.into());
        Ok(())
    })
}

/// The same, with a key, as for `fwk_world_add_keyed`.
#[ffi_export]
pub fn fwk_character_add_keyed_body(
    character: FwkCharacterId,
    world: FwkWorldId,
    key: u64,
    layers: u32,
    body: Out<'_, FwkColliderId>,
) -> FwkStatus {
    edit_world(world, |world| {
        let id = CHARACTERS.write(character)?.add_keyed_body(world, key, layers)?;
        body.optional().write(id.into());
        Ok(())
    })
}

/// Updates the bodies of `count` characters to their present positions and heights. Characters with
/// no body are skipped.
#[ffi_export]
pub fn fwk_character_update_bodies(
    characters: InArray<'_, FwkCharacterId>,
    count: usize,
    world: FwkWorldId,
) -> FwkStatus {
    edit_world(world, |world| {
        let characters = characters.slice("characters", count, FWK_MAX_CHARACTERS as usize)?;
        for &character in characters {
            CHARACTERS.read(character)?.body().map(|body| world.collider(body)).transpose()?;
        }
        characters.iter().try_for_each(|&id| Ok(CHARACTERS.read(id)?.update_body(world)?))
    })
}

/// Takes its body, if it has one, out of `world`.
#[ffi_export]
pub fn fwk_character_remove_body(character: FwkCharacterId, world: FwkWorldId) -> FwkStatus {
    edit_world(world, |world| CHARACTERS.write(character).map(|mut it| it.remove_body(world)))
}

/// Destroys a character, and takes its body, if it has one, out of `world`.
#[ffi_export]
pub fn fwk_character_destroy_with_body(character: FwkCharacterId, world: FwkWorldId) -> FwkStatus {
    edit_world(world, |world| {
        CHARACTERS.write(character)?.remove_body(world);
        CHARACTERS.remove(character)
    })
}

/// In a mixed world, takes along the bodies that stand on your engine's colliders. Call it once a
/// tick, after those have moved and before the characters step. In other worlds it does nothing.
#[ffi_export]
pub fn fwk_world_carry_bodies(world: FwkWorldId) -> FwkStatus {
    call(|| WORLDS.write(world)?.carry_bodies())
}

/// Names one of your engine's colliders as its body, which its own queries then ignore. Pass zero
/// once that collider is removed. Such bodies block and part, but do not push or steer.
#[ffi_export]
pub fn fwk_character_set_body(character: FwkCharacterId, body: FwkColliderId) -> FwkStatus {
    edit(character, |character| {
        character.set_body((body.bits != 0).then(|| body.into()));
        Ok(())
    })
}

/// The body of both calls that step many.
#[inline]
fn step_many(
    (characters, intents, count): (InArray<'_, FwkCharacterId>, InArray<'_, FwkIntent>, usize),
    world: FwkWorldId,
    dt: f32,
    (feet, statuses): (OutArray<'_, FwkVec3>, OutArray<'_, FwkStatus>),
    step: impl Fn(FwkCharacterId, &mut Character, &dyn Collision, FwkIntent) -> Result,
) -> Result {
    let characters = characters.slice("characters", count, FWK_MAX_CHARACTERS as usize)?;
    let intents = intents.growables("intents", count, count)?;
    let world = WORLDS.read(world)?;
    finite("dt", dt)?;
    for (index, (&character, intent)) in characters.iter().zip(intents.clone()).enumerate() {
        CHARACTERS.check(character)?;
        intent?.checked(format_args!("intents[{index}]"))?;
    }

    let (mut feet, mut statuses) = (feet.optional(count), statuses.optional(count));
    let mut verdict = Ok(());
    for (&id, intent) in characters.iter().zip(intents) {
        let stepped = CHARACTERS.write(id).and_then(|mut character| {
            step(id, &mut character, &world.collision(), intent?).map(|()| character.feet())
        });
        feet.push(stepped.unwrap_or_default().into());
        statuses.push(stepped.map_or_else(Failure::status, |_| FwkStatus::Ok));
        verdict = stepped.and(verdict);
    }
    verdict
}
