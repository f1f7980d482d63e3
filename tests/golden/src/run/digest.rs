//! A 64-bit FNV-1a hash of results.

use std::fmt::{self, Debug, Display};

use footwork::Pose;

pub(super) struct Digest(u64);

impl Digest {
    pub(super) fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    pub(super) fn bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }

    /// Every bit counts, the sign of a zero too.
    pub(super) fn floats<const N: usize>(&mut self, values: impl Into<[f32; N]>) {
        for value in values.into() {
            assert!(value.is_finite(), "a result is {value}");
            self.bytes(&value.to_le_bytes());
        }
    }

    pub(super) fn pose(&mut self, pose: Pose) {
        self.floats(pose.position);
        self.floats(pose.rotation);
    }

    /// For events, flags and counts, whose text is the same whatever the width of `usize`.
    pub(super) fn text(&mut self, value: impl Debug) {
        self.bytes(format!("{value:?}").as_bytes());
    }
}

impl Display for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}
