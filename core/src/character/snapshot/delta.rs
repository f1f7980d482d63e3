//! A state's difference from another, and its checksum.
//!
//! Both work on the 32-bit words of the version 2 snapshot. A delta is its version in 4 bits, then
//! each word that differs, then a 32-bit hash of the resulting words. Floats that are near have
//! near bits, so a word is sent as the gap since the last, and its difference less leading zeros.
//! A word that often repeats an earlier one has a bit first, which says whether it does.

use super::{V1, V2};
use crate::bits::{BitReader, BitWriter};
use crate::bytes::{self, Reader, Writer};
use crate::character::CharacterState;
use crate::character::state::SeenMoves;
use crate::error::{Error, Result};

const VERSION: u32 = 1;
const VERSION_BITS: u32 = 4;
/// Holds how many bits follow a difference's highest 1.
const WIDTH_BITS: u32 = 5;
const WORDS: usize = (V1::BYTES + V2::MAX_BYTES) / 4;
/// The gap that ends the list. Any other is one more than the step to the next word.
const END: u32 = 1;

/// A state's fields, and then zeros.
struct Words([[u8; 4]; WORDS]);

impl Words {
    fn of(state: &CharacterState) -> Self {
        Self::written(state, |writer| writer)
    }

    fn written(state: &CharacterState, adapt: fn(Writer) -> Writer) -> Self {
        let mut words = [[0; 4]; WORDS];
        let mut writer = adapt(Writer::bare(words.as_flattened_mut()));
        V1::of(state).write(&mut writer);
        V2::of(state).write(&mut writer);
        Self(words)
    }

    fn iter(&self) -> impl Iterator<Item = u32> {
        self.0.iter().copied().map(u32::from_le_bytes)
    }

    /// The earlier word that this one often repeats. On level ground the contact point is the feet's
    /// remainder, and the ground reference and its normal are the contact's.
    fn echo(&self, index: usize) -> Option<u32> {
        const REMAINDER: usize = 9;
        const CONTACT: usize = 25;
        const REFERENCE: usize = CONTACT + 6;
        let source = match index {
            _ if (CONTACT..CONTACT + 3).contains(&index) => index - CONTACT + REMAINDER,
            _ if (REFERENCE..REFERENCE + 6).contains(&index) => index - REFERENCE + CONTACT,
            _ => return None,
        };
        Some(u32::from_le_bytes(self.0[source]))
    }

    fn state(&self) -> Result<CharacterState> {
        let mut reader = Reader::bare(self.0.as_flattened());
        let mut state = V1::read(&mut reader)?.into_state();
        V2::read(&mut reader)?.complete(&mut state);
        state.validate().map(|()| state)
    }
}

/// For a network.
impl CharacterState {
    /// The most bytes that [`write_delta`](Self::write_delta) writes.
    pub const MAX_DELTA_BYTES: usize = 1024;

    /// Writes how it differs from `base`, and returns how many bytes that took. Nothing is lost.
    #[doc(alias("delta compression", "diff"))]
    pub fn write_delta(&self, base: &Self, buffer: &mut [u8]) -> Result<usize> {
        let (words, base) = (Words::of(self), Words::of(base));
        let (mut bytes, mut done) = ([0; Self::MAX_DELTA_BYTES], 0);
        let mut writer = BitWriter::new(&mut bytes);
        writer.put(VERSION, VERSION_BITS);
        for (count, (new, old)) in (1..).zip(words.iter().zip(base.iter())) {
            let difference = zigzag(new.wrapping_sub(old));
            let Some(width) = difference.checked_ilog2() else { continue };
            writer.put_gamma(END + count - core::mem::replace(&mut done, count));
            let echo = words.echo(count as usize - 1);
            echo.inspect(|&echo| writer.put((echo == new).into(), 1));
            if echo != Some(new) {
                writer.put(width, WIDTH_BITS);
                writer.put(difference, width);
            }
        }
        writer.put_gamma(END);
        writer.put(bytes::hash_words(words.iter()), u32::BITS);

        let length = writer.byte_len();
        let too_small = Error::Invalid { field: "buffer", reason: "is too small for the delta" };
        buffer.get_mut(..length).ok_or(too_small)?.copy_from_slice(&bytes[..length]);
        Ok(length)
    }

    /// The state that [`write_delta`](Self::write_delta) wrote against this one, and how many bytes
    /// it took. Truncated, damaged and newer bytes are refused, and so is a delta from another base.
    pub fn read_delta(&self, bytes: &[u8]) -> Result<(Self, usize)> {
        let refusal = |reason| Error::Invalid { field: "delta", reason };
        let truncated = || refusal("is truncated");
        let damaged = || refusal("is damaged, or was made against another state");
        let (mut words, mut reader, mut done) = (Words::of(self), BitReader::new(bytes), 0_u32);
        if reader.take(VERSION_BITS).ok_or_else(truncated)? != VERSION {
            return Err(refusal("is damaged, or from a newer version of Footwork"));
        }
        while let step @ 1.. = reader.take_gamma().ok_or_else(truncated)? - END {
            done = done.saturating_add(step);
            let index = done as usize - 1;
            let old = u32::from_le_bytes(*words.0.get(index).ok_or_else(damaged)?);
            let new = read_word(&mut reader, old, words.echo(index)).ok_or_else(truncated)?;
            words.0[index] = new.to_le_bytes();
        }
        if reader.take(u32::BITS).ok_or_else(truncated)? != bytes::hash_words(words.iter()) {
            return Err(damaged());
        }
        let length = reader.finish().ok_or_else(damaged)?;
        Ok((words.state()?, length))
    }

    /// A hash that is equal on every machine, and in every world that gives its colliders the same
    /// [keys](crate::collision::World::add_keyed). Compare it to tell whether a prediction was right.
    ///
    /// Unlike `==`, it leaves out what the character remembers of its own world's past: which moves
    /// it has seen, and how often its platform has been teleported.
    #[doc(alias("hash", "desync"))]
    pub fn checksum(&self) -> u64 {
        let mut shared = Self { seen: SeenMoves::NONE, ..*self };
        shared.platform_mut().into_iter().for_each(|platform| platform.teleports = None);
        bytes::long_hash(Words::written(&shared, |writer| writer.with_one_zero()).iter())
    }
}

fn read_word(reader: &mut BitReader, old: u32, echo: Option<u32>) -> Option<u32> {
    if echo.is_some() && reader.take(1)? == 1 {
        return echo;
    }
    let width = reader.take(WIDTH_BITS)?;
    Some(old.wrapping_add(unzigzag(1 << width | reader.take(width)?)))
}

/// Takes small differences of either sign to small numbers.
fn zigzag(difference: u32) -> u32 {
    difference << 1 ^ (difference.cast_signed() >> 31).cast_unsigned()
}

fn unzigzag(code: u32) -> u32 {
    code >> 1 ^ (code & 1).wrapping_neg()
}
