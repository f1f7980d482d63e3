//! The envelope of every stored snapshot.
//!
//! Four bytes name the format. A 32-bit version and the 32-bit length of the whole follow, then
//! the fields, then a 32-bit FNV-1a hash of all that came before. Everything is little-endian.

use glam::{Quat, Vec3};

use crate::error::{Error, Result};
use crate::math::Pose;

#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub(crate) magic: [u8; 4],
    pub(crate) version: u32,
}

impl Format {
    /// The bytes that are not fields.
    pub(crate) const OVERHEAD: usize = 16;
}

/// A field that gives a serde form its version, and refuses a newer one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "u32", try_from = "u32")
)]
pub(crate) struct Version<const LATEST: u32>;

impl<const LATEST: u32> From<Version<LATEST>> for u32 {
    fn from(_: Version<LATEST>) -> Self {
        LATEST
    }
}

impl<const LATEST: u32> TryFrom<u32> for Version<LATEST> {
    type Error = Error;

    fn try_from(version: u32) -> Result<Self> {
        check_version(version, LATEST).map(|()| Self)
    }
}

pub(crate) fn check_version(version: u32, latest: u32) -> Result<()> {
    match version {
        0 => Err(refusal("has version 0, which does not exist")),
        _ if version > latest => Err(refusal("is from a newer version of Footwork")),
        _ => Ok(()),
    }
}

fn refusal(reason: &'static str) -> Error {
    Error::Invalid { field: "snapshot", reason }
}

fn hash(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// A quick hash in which every bit of every word counts for every bit of the result.
pub(crate) fn hash_words(words: impl Iterator<Item = u32>) -> u32 {
    (mix(words.fold(0, mix), 0) >> 32) as u32
}

/// The same in 64 bits.
pub(crate) fn long_hash(words: impl Iterator<Item = u32>) -> u64 {
    let hash = mix(words.fold(0, mix), 0);
    hash ^ (hash >> 32)
}

fn mix(hash: u64, word: u32) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    (hash.rotate_left(29) ^ u64::from(word)).wrapping_mul(GOLDEN_RATIO)
}

pub(crate) struct Writer<'a> {
    buffer: &'a mut [u8],
    written: usize,
    /// Added to each float: -0 keeps its bits, and 0 makes the two zeros alike.
    zero: f32,
}

impl<'a> Writer<'a> {
    /// Writes fields with no envelope.
    pub(crate) fn bare(buffer: &'a mut [u8]) -> Self {
        Self { buffer, written: 0, zero: -0.0 }
    }

    /// Writes -0 as 0, for a hash of what compares equal.
    pub(crate) fn with_one_zero(self) -> Self {
        Self { zero: 0.0, ..self }
    }

    /// Starts a snapshot that will be `length` bytes in all.
    pub(crate) fn new(format: Format, buffer: &'a mut [u8], length: usize) -> Result<Self> {
        let too_small = Error::Invalid { field: "buffer", reason: "is too small for the snapshot" };
        let mut writer = Self::bare(buffer.get_mut(..length).ok_or(too_small)?);
        writer.put(format.magic);
        writer.u32(format.version);
        writer.u32(length as u32);
        Ok(writer)
    }

    pub(crate) fn u32(&mut self, value: u32) {
        self.put(value.to_le_bytes());
    }

    pub(crate) fn u64(&mut self, value: u64) {
        self.put(value.to_le_bytes());
    }

    pub(crate) fn floats<const N: usize>(&mut self, values: impl Into<[f32; N]>) {
        values.into().into_iter().for_each(|value| self.put((value + self.zero).to_le_bytes()));
    }

    /// Up to 32 of them, the first in the lowest bit.
    pub(crate) fn flags<const N: usize>(&mut self, flags: [bool; N]) {
        self.u32(flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u32::from(flag)));
    }

    pub(crate) fn pose(&mut self, pose: Pose) {
        self.floats(pose.position);
        self.floats(pose.rotation);
    }

    /// Returns the snapshot's length.
    pub(crate) fn finish(mut self) -> usize {
        self.u32(hash(&self.buffer[..self.written]));
        debug_assert_eq!(self.written, self.buffer.len());
        self.written
    }

    pub(crate) fn put<const N: usize>(&mut self, bytes: [u8; N]) {
        self.buffer[self.written..][..N].copy_from_slice(&bytes);
        self.written += N;
    }
}

/// The fields of a snapshot that are still to be read.
#[derive(Clone)]
pub(crate) struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    /// Reads fields that have no envelope.
    pub(crate) fn bare(fields: &'a [u8]) -> Self {
        Self(fields)
    }

    /// Opens the snapshot at the start of `bytes`.
    pub(crate) fn new(format: Format, bytes: &'a [u8]) -> Result<Self> {
        Self::with_version(format, bytes).map(|(reader, _)| reader)
    }

    /// The same, for a format that has more than one version.
    pub(crate) fn with_version(format: Format, bytes: &'a [u8]) -> Result<(Self, u32)> {
        let mut header = Self(bytes);
        if header.take()? != format.magic {
            return Err(refusal("is foreign: it is not one of this kind from Footwork"));
        }
        let version = header.u32()?;
        check_version(version, format.version)?;
        let whole =
            bytes.get(..header.u32()? as usize).filter(|whole| whole.len() >= Format::OVERHEAD);
        let (hashed, stored) =
            whole.and_then(<[u8]>::split_last_chunk).ok_or(refusal("is truncated"))?;
        if hash(hashed) != u32::from_le_bytes(*stored) {
            return Err(refusal("is damaged: its hash does not match"));
        }
        Ok((Self(&hashed[Format::OVERHEAD - stored.len()..]), version))
    }

    pub(crate) fn remaining(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn u32(&mut self) -> Result<u32> {
        self.take().map(u32::from_le_bytes)
    }

    pub(crate) fn u64(&mut self) -> Result<u64> {
        self.take().map(u64::from_le_bytes)
    }

    pub(crate) fn flags<const N: usize>(&mut self) -> Result<[bool; N]> {
        self.u32().map(|bits| core::array::from_fn(|bit| bits >> bit & 1 != 0))
    }

    pub(crate) fn f32(&mut self) -> Result<f32> {
        self.take().map(f32::from_le_bytes)
    }

    pub(crate) fn vec3(&mut self) -> Result<Vec3> {
        Ok(Vec3::new(self.f32()?, self.f32()?, self.f32()?))
    }

    pub(crate) fn quat(&mut self) -> Result<Quat> {
        Ok(Quat::from_xyzw(self.f32()?, self.f32()?, self.f32()?, self.f32()?))
    }

    pub(crate) fn pose(&mut self) -> Result<Pose> {
        Ok(Pose::new(self.vec3()?, self.quat()?))
    }

    pub(crate) fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (bytes, rest) = self.0.split_first_chunk().ok_or(refusal("is truncated"))?;
        self.0 = rest;
        Ok(*bytes)
    }
}
