//! Rollback
//!
//! A snapshot is versioned bytes that any machine can read. Truncated, damaged, foreign and newer
//! bytes are refused. To roll back, restore the world and each character from the same tick.

use std::sync::PoisonError;

use footwork::character::CharacterState;
use footwork::collision::Checkpoint;
use safer_ffi::{derive_ReprC, ffi_export};

use crate::boundary::{InArray, Out, OutArray, call};
use crate::character::CHARACTERS;
use crate::world::{WORLDS, edit_world};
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
/// an error. `fwk_world_rewind` undoes those too.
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

/// A moment that a world can rewind to. It means something only to the world that made it.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FwkCheckpoint {
    /// Opaque.
    pub bits: u64,
}

/// The most checkpoints that a world can be asked to keep.
#[ffi_export]
pub const FWK_MAX_CHECKPOINTS: u32 = 65536;

/// Marks this moment. It copies nothing: from now on the world keeps what each change replaces, until
/// the checkpoint is among the oldest too many. A checkpoint needs no destroying.
#[ffi_export]
pub fn fwk_world_checkpoint(world: FwkWorldId, checkpoint: Out<'_, FwkCheckpoint>) -> FwkStatus {
    edit_world(world, |world| {
        let place = checkpoint.required("checkpoint")?;
        place.write(FwkCheckpoint { bits: world.checkpoint().to_bits() });
        Ok(())
    })
}

/// Undoes everything since `checkpoint`: additions, removals, moves, and changes of shape, layers,
/// material and origin, with characters' bodies. The same additions then get the same ids again. The
/// checkpoint can be used again, and those made after it are forgotten.
#[ffi_export]
pub fn fwk_world_rewind(world: FwkWorldId, checkpoint: FwkCheckpoint) -> FwkStatus {
    edit_world(world, |world| Ok(world.rewind(Checkpoint::from_bits(checkpoint.bits))?))
}

/// Keeps only the latest `count` checkpoints, from now on. Default 128.
#[ffi_export]
pub fn fwk_world_keep_checkpoints(world: FwkWorldId, count: usize) -> FwkStatus {
    edit_world(world, |world| Ok(world.keep_checkpoints(count)?))
}

/// Makes every move so far count as over, so that none carries or pushes anybody. Call it after moving
/// colliders back by hand.
#[ffi_export]
pub fn fwk_world_forget_moves(world: FwkWorldId) -> FwkStatus {
    edit_world(world, |world| {
        world.forget_moves();
        Ok(())
    })
}

const _: () = assert!(FWK_MAX_CHECKPOINTS as usize == footwork::collision::World::MAX_CHECKPOINTS);
