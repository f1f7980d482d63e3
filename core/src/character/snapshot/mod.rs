//! A character's state as it is stored, in bytes or through serde.
//!
//! Each version keeps the fields of the one before and adds a struct of its own, so an old reader's
//! code never changes, and the state in memory is free to.

mod delta;
#[cfg(feature = "serde")]
mod serde_form;
mod v1;
mod v2;

use v1::V1;
use v2::V2;

use super::state::CharacterState;
use crate::bytes::{Format, Reader, Writer};
use crate::error::Result;

const FORMAT: Format = Format { magic: *b"FWKC", version: 2 };

pub(super) const MAX_BYTES: usize = Format::OVERHEAD + V1::BYTES + V2::MAX_BYTES;

impl CharacterState {
    /// How many bytes [`Self::write_bytes`] writes: 472, or 708 while a move, a mode, a material
    /// or the game's own bytes are in use. A later version may need more.
    pub fn byte_len(&self) -> usize {
        Format::OVERHEAD + V1::BYTES + V2::of(self).byte_len()
    }

    /// Writes versioned bytes that any machine can read, and returns how many.
    pub fn write_bytes(&self, buffer: &mut [u8]) -> Result<usize> {
        let mut writer = Writer::new(FORMAT, buffer, self.byte_len())?;
        V1::of(self).write(&mut writer);
        V2::of(self).write(&mut writer);
        Ok(writer.finish())
    }

    /// The state that [`Self::write_bytes`] wrote, in this or an earlier release. Truncated,
    /// damaged, foreign and newer bytes are refused.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (mut reader, version) = Reader::with_version(FORMAT, bytes)?;
        let mut state = V1::read(&mut reader)?.into_state();
        if version >= 2 {
            V2::read(&mut reader)?.complete(&mut state);
        }
        state.validate().map(|()| state)
    }
}
