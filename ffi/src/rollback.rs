//! Rollback
//!
//! A snapshot is versioned bytes that any machine can read. Truncated, damaged, foreign and newer
//! bytes are refused. To roll back, restore the world and each character from the same tick.

use std::sync::PoisonError;

use footwork::character::CharacterState;
use safer_ffi::ffi_export;

use crate::boundary::{InArray, Out, OutArray, call};
use crate::character::CHARACTERS;
use crate::world::WORLDS;
use crate::{FwkCharacterId, FwkStatus, FwkWorldId};

/// The most bytes in a snapshot.
#[ffi_export]
pub const FWK_MAX_SNAPSHOT_BYTES: u32 = 2147483647;

/// Saves everything about a character that changes: not its config, nor its body's id. Nothing is
/// written unless it all fits. It takes 472 bytes, or 708 while a move, a mode, a material or the
/// game's own bytes are in use.
#[ffi_export]
pub fn fwk_character_save(
    character: FwkCharacterId,
    bytes: OutArray<'_, u8>,
    capacity: usize,
    count: Out<'_, usize>,
) -> FwkStatus {
    call(|| {
        let list = bytes.list("bytes", capacity, count)?;
        let state = *CHARACTERS.read(character)?.state();
        list.fill_bytes(state.byte_len(), |buffer| state.write_bytes(buffer))
    })
}

/// Goes back to a snapshot of this or any other character.
#[ffi_export]
pub fn fwk_character_restore(
    character: FwkCharacterId,
    bytes: InArray<'_, u8>,
    count: usize,
) -> FwkStatus {
    call(|| {
        let mut character = CHARACTERS.write(character)?;
        let bytes = bytes.slice("bytes", count, FWK_MAX_SNAPSHOT_BYTES as usize)?;
        Ok(character.restore(&CharacterState::from_bytes(bytes)?)?)
    })
}

/// Saves every collider's pose. Nothing is written unless it all fits.
#[ffi_export]
pub fn fwk_world_save(
    world: FwkWorldId,
    bytes: OutArray<'_, u8>,
    capacity: usize,
    count: Out<'_, usize>,
) -> FwkStatus {
    call(|| {
        let list = bytes.list("bytes", capacity, count)?;
        let held = WORLDS.read(world)?;
        let (world, scratch) = held.built_in()?;
        let mut state = scratch.lock().unwrap_or_else(PoisonError::into_inner);
        world.save(&mut state);
        list.fill_bytes(state.byte_len(), |buffer| state.write_bytes(buffer))
    })
}

/// Puts colliders back where they were. One added since stays where it is; one removed since is
/// an error.
#[ffi_export]
pub fn fwk_world_restore(world: FwkWorldId, bytes: InArray<'_, u8>, count: usize) -> FwkStatus {
    call(|| {
        let mut held = WORLDS.write(world)?;
        let (world, scratch) = held.built_in_mut()?;
        let mut state = scratch.lock().unwrap_or_else(PoisonError::into_inner);
        state.read_bytes(bytes.slice("bytes", count, FWK_MAX_SNAPSHOT_BYTES as usize)?)?;
        Ok(world.restore(&state)?)
    })
}
