//! Crowds
//!
//! Characters block one another once they have bodies. Each tick, step them all, on any threads,
//! and then update all the bodies. Each then sees the others where they were, so the result does
//! not depend on their order.

use footwork::Vec3;
use footwork::collision::Collision;
use footwork::input::Intent;
use footwork::math::MAX_COORDINATE;
use safer_ffi::ffi_export;

use super::{CHARACTERS, edit};
use crate::boundary::{Failure, InArray, Out, OutArray, Result, call};
use crate::world::{WORLDS, edit_world};
use crate::{FwkCharacterId, FwkColliderId, FwkIntent, FwkStatus, FwkVec3, FwkWorldId};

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
        let characters = characters.slice("characters", count, FWK_MAX_CHARACTERS as usize)?;
        let intents = intents.growables("intents", count, count)?.map(|intent| intent?.to_core());
        let world = WORLDS.read(world)?;
        if !dt.is_finite() {
            return Err(Failure::not_finite("dt"));
        }
        for (index, (&character, intent)) in characters.iter().zip(intents.clone()).enumerate() {
            CHARACTERS.check(character)?;
            check_intent(index, &intent?)?;
        }

        let (mut feet, mut statuses) = (feet.optional(count), statuses.optional(count));
        let mut verdict = Ok(());
        for (&character, intent) in characters.iter().zip(intents) {
            let stepped = step(character, world.collision(), &intent?, dt);
            feet.push(stepped.unwrap_or_default().into());
            statuses.push(stepped.map_or_else(Failure::status, |_| FwkStatus::Ok));
            verdict = stepped.and(verdict);
        }
        verdict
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

/// Names one of your engine's colliders as its body, which its own queries then ignore. Pass zero
/// once that collider is removed.
#[ffi_export]
pub fn fwk_character_set_body(character: FwkCharacterId, body: FwkColliderId) -> FwkStatus {
    edit(character, |character| {
        character.set_body((body.bits != 0).then(|| body.into()));
        Ok(())
    })
}

#[inline]
fn step(
    character: FwkCharacterId,
    world: &dyn Collision,
    intent: &Intent,
    dt: f32,
) -> Result<Vec3> {
    let mut character = CHARACTERS.write(character)?;
    character.step(world, intent, dt)?;
    Ok(character.feet())
}

/// Repeats the core's check of an intent, so that the error can give its index.
#[inline]
fn check_intent(index: usize, intent: &Intent) -> Result {
    let Intent { movement, rise, yaw, pitch, .. } = *intent;
    let axes = movement.extend(rise);
    let (status, fault) = if !(axes.is_finite() && yaw.is_finite() && pitch.is_finite()) {
        (FwkStatus::NotFinite, "is not finite")
    } else if axes.abs().max_element() > MAX_COORDINATE {
        (FwkStatus::InvalidArgument, "is not between -1e9 and 1e9")
    } else {
        return Ok(());
    };
    Err(Failure::new(status, format_args!("a number in intents[{index}] {fault}")))
}
