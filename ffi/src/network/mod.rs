//! Intents and states for a network
//!
//! Small, versioned forms of what a networked game sends. Truncated, damaged and newer bytes are
//! refused. A `base` is a snapshot from `fwk_character_save` that both sides have.

use footwork::character::CharacterState;
use footwork::input::PackedIntent;
use safer_ffi::ffi_export;

use crate::boundary::{In, InArray, Out, OutArray, Result, call};
use crate::character::CHARACTERS;
use crate::{FWK_MAX_SNAPSHOT_BYTES, FwkCharacterId, FwkIntent, FwkStatus};

mod correction;
pub use correction::*;

mod remote;
pub use remote::*;

/// The most bytes in a packed intent.
#[ffi_export]
pub const FWK_MAX_PACKED_INTENT_BYTES: u32 = 17;

/// The most bytes in a delta.
#[ffi_export]
pub const FWK_MAX_DELTA_BYTES: u32 = 1024;

/// Packs an intent into 8 bytes, or 17 while `rise` is a fraction or one of the game's actions after its
/// first two is in use. That rounds it, so the sender too steps with what `fwk_intent_unpack` gives.
#[ffi_export]
pub fn fwk_intent_pack(
    intent: In<'_, FwkIntent>,
    bytes: OutArray<'_, u8>,
    capacity: usize,
    count: Out<'_, usize>,
) -> FwkStatus {
    call(|| {
        let list = bytes.list("bytes", capacity, count)?;
        let packed = PackedIntent::new(&intent.read_growable("intent")?.to_core()?)?;
        list.fill(packed.as_bytes().iter().copied())
    })
}

/// Reads the packed intent at the start of `bytes`. `used`, which may be NULL, gets its length.
#[ffi_export]
pub fn fwk_intent_unpack(
    bytes: InArray<'_, u8>,
    count: usize,
    intent: Out<'_, FwkIntent>,
    size: u32,
    used: Out<'_, usize>,
) -> FwkStatus {
    call(|| {
        let place = intent.growable("intent", size)?;
        let packed = PackedIntent::from_bytes(bytes.slice("bytes", count, MAX_BYTES)?)?;
        place.write(packed.intent().into());
        used.optional().write(packed.as_bytes().len());
        Ok(())
    })
}

/// Saves how a character differs from the snapshot `base_bytes`. Nothing is lost.
#[ffi_export]
pub fn fwk_character_save_delta(
    character: FwkCharacterId,
    base_bytes: InArray<'_, u8>,
    base_count: usize,
    bytes: OutArray<'_, u8>,
    capacity: usize,
    count: Out<'_, usize>,
) -> FwkStatus {
    call(|| {
        let list = bytes.list("bytes", capacity, count)?;
        let (base, mut delta) =
            (base(base_bytes, base_count)?, [0; CharacterState::MAX_DELTA_BYTES]);
        let length = CHARACTERS.read(character)?.state().write_delta(&base, &mut delta)?;
        list.fill(delta[..length].iter().copied())
    })
}

/// Gives a character the state of the delta at the start of `bytes`. One that was made against another
/// snapshot is refused. `used`, which may be NULL, gets its length.
#[ffi_export]
pub fn fwk_character_restore_delta(
    character: FwkCharacterId,
    base_bytes: InArray<'_, u8>,
    base_count: usize,
    bytes: InArray<'_, u8>,
    count: usize,
    used: Out<'_, usize>,
) -> FwkStatus {
    call(|| {
        let mut character = CHARACTERS.write(character)?;
        let delta = bytes.slice("bytes", count, MAX_BYTES)?;
        let (state, length) = base(base_bytes, base_count)?.read_delta(delta)?;
        character.restore(&state)?;
        used.optional().write(length);
        Ok(())
    })
}

/// A hash of its state that is equal on every machine, and in every world that gives its colliders the
/// same keys. Compare it to tell whether a prediction was right.
#[ffi_export]
pub fn fwk_character_get_checksum(character: FwkCharacterId, checksum: Out<'_, u64>) -> FwkStatus {
    call(|| {
        checksum.required("checksum")?.write(CHARACTERS.read(character)?.state().checksum());
        Ok(())
    })
}

const MAX_BYTES: usize = FWK_MAX_SNAPSHOT_BYTES as usize;
const _: () = assert!(FWK_MAX_PACKED_INTENT_BYTES as usize == PackedIntent::MAX_BYTES);
const _: () = assert!(FWK_MAX_DELTA_BYTES as usize == CharacterState::MAX_DELTA_BYTES);

fn base(bytes: InArray<'_, u8>, count: usize) -> Result<CharacterState> {
    Ok(CharacterState::from_bytes(bytes.slice("base_bytes", count, MAX_BYTES)?)?)
}
