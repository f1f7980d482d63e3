//! Saving and restoring where a world's colliders are.

use alloc::vec::Vec;

use super::entry::Move;
use super::{ColliderId, World};
use crate::bytes::{Format, Reader, Writer};
use crate::error::{Error, Result, check};
use crate::math::Pose;

const FORMAT: Format = Format { magic: *b"FWKW", version: 1 };

/// The poses of a world's colliders at one moment. Reusing one allocates nothing once it has grown.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct WorldState {
    #[cfg_attr(feature = "serde", serde(rename = "version"))]
    _version: crate::bytes::Version<1>,
    moves: u64,
    colliders: Vec<Placed>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Placed {
    id: ColliderId,
    pose: Pose,
    last_move: Move,
}

impl Placed {
    const BYTES: usize = 8 + 28 + 28 + 8 + 8;

    fn read(reader: &mut Reader) -> Result<Self> {
        let (id, pose) = (ColliderId::from_bits(reader.u64()?), reader.pose()?);
        let last_move =
            Move { from: reader.pose()?, number: reader.u64()?, teleport: reader.u64()? };
        Self { id, pose, last_move }.checked()
    }

    fn checked(self) -> Result<Self> {
        let last_move = Move { from: self.last_move.from.checked()?, ..self.last_move };
        Ok(Self { pose: self.pose.checked()?, last_move, ..self })
    }
}

impl World {
    /// Copies every collider's pose into `state`.
    pub fn save(&self, state: &mut WorldState) {
        state.moves = self.summary.moves;
        state.colliders.clear();
        let placed = self.entries().map(|entry| Placed {
            id: entry.id,
            pose: entry.collider.pose,
            last_move: entry.last_move,
        });
        state.colliders.extend(placed);
    }

    /// Puts colliders back where they were. One added since stays where it is; one removed since
    /// is an error. [`rewind`](Self::rewind) undoes those too.
    pub fn restore(&mut self, state: &WorldState) -> Result<()> {
        for placed in &state.colliders {
            self.entry(placed.checked()?.id)?;
        }
        self.forget_moves();
        self.summary.moves = state.moves;
        for placed in &state.colliders {
            let Placed { id, pose, last_move } = placed.checked()?;
            self.place(id, pose, last_move)?;
        }
        Ok(())
    }
}

impl WorldState {
    /// How many bytes [`Self::write_bytes`] writes.
    pub fn byte_len(&self) -> usize {
        Format::OVERHEAD + 8 + 4 + self.colliders.len() * Placed::BYTES
    }

    /// Writes versioned bytes that any machine can read, and returns how many.
    pub fn write_bytes(&self, buffer: &mut [u8]) -> Result<usize> {
        let mut writer = Writer::new(FORMAT, buffer, self.byte_len())?;
        writer.u64(self.moves);
        writer.u32(self.colliders.len() as u32);
        for placed in &self.colliders {
            writer.u64(placed.id.to_bits());
            writer.pose(placed.pose);
            writer.pose(placed.last_move.from);
            writer.u64(placed.last_move.number);
            writer.u64(placed.last_move.teleport);
        }
        Ok(writer.finish())
    }

    /// The state that [`Self::write_bytes`] wrote. Truncated, damaged, foreign and newer bytes are
    /// refused.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut state = Self::default();
        state.read_bytes(bytes).map(|()| state)
    }

    /// Like [`Self::from_bytes`], but replaces this state and reuses its memory.
    pub fn read_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        let mut reader = Reader::new(FORMAT, bytes)?;
        let moves = reader.u64()?;
        let count = check::count("colliders", reader.u32()? as usize, World::MAX_COLLIDERS)?;
        if reader.remaining() != count * Placed::BYTES {
            return Err(Error::Invalid {
                field: "snapshot",
                reason: "has the wrong length for its colliders",
            });
        }
        let mut trial = reader.clone();
        (0..count).try_for_each(|_| Placed::read(&mut trial).map(drop))?;
        self.moves = moves;
        self.colliders.clear();
        self.colliders.extend((0..count).filter_map(|_| Placed::read(&mut reader).ok()));
        Ok(())
    }
}
