//! What foot placement carries from one frame to the next.

use core::fmt;

use glam::Vec3;

use super::body::Travel;
use super::knee::Knee;
use super::lock::Lock;
use super::stride::Stride;
use super::words::{Words, words};
use crate::bytes::hash_words;
use crate::error::{Error, Result};

words! {
    /// One leg's past.
    LegState {
        pub(super) is_known: bool,
        /// Whether it was off the ground for another reason than the animation.
        pub(super) is_adrift: bool,
        pub(super) stride: Stride,
        pub(super) lock: Lock,
        pub(super) knee: Knee,
        /// Where the foot was, before its height was fitted.
        pub(super) place: Vec3,
    }
}

macro_rules! memory {
    ($(#[$doc:meta])* $name:ident($state:ty), $words:literal) => {
        $(#[$doc])*
        ///
        /// Copy it for a rollback. It is neither compared nor serialised: the default stands in for
        /// it, and is right again within a stride.
        #[derive(Clone, Copy, Default)]
        pub struct $name(pub(super) $state);

        impl $name {
            /// How many words it takes for a host that cannot hold Rust's values.
            pub const WORDS: usize = $words;

            /// As words, which only this version of the library reads.
            pub fn to_words(mut self) -> [u32; Self::WORDS] {
                let (mut words, mut count) = ([0; Self::WORDS], 0);
                self.0.exchange(&mut |word| {
                    count += 1;
                    words[count] = word;
                    word
                });
                words[0] = hash_words(words[1..].iter().copied());
                words
            }

            /// From [`to_words`](Self::to_words), or from zeros for the default.
            pub fn from_words(words: &[u32; Self::WORDS]) -> Result<Self> {
                let (mut memory, mut rest) = (Self::default(), words[1..].iter().copied());
                if words[0] != hash_words(rest.clone()) {
                    let reason = "is neither zero nor what a step left there";
                    return Err(Error::Invalid { field: "memory", reason });
                }
                memory.0.exchange(&mut |_| rest.next().unwrap_or(0));
                Ok(memory)
            }
        }

        impl PartialEq for $name {
            fn eq(&self, _: &Self) -> bool {
                true
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("..")
            }
        }
    };
}

memory! {
    /// What a [`Leg`](super::Leg) remembers: its stride, its lock and its knee.
    LegMemory(LegState), 64
}

memory! {
    /// What a [`Stance`](super::Stance) remembers: how the body moves over the ground.
    StanceMemory(Travel), 32
}
