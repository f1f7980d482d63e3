//! State as 32-bit words, for a host that cannot hold Rust's values.

use glam::{Quat, Vec3};

use crate::collision::ColliderId;
use crate::math::Pose;

/// A value that can be written to and read from 32-bit words.
pub(super) trait Words {
    /// Passes each word to `swap`, and takes what that returns in its place.
    fn exchange(&mut self, swap: &mut impl FnMut(u32) -> u32);
}

/// Declares a struct that is [`Words`].
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $vis:vis $field:ident: $ty:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default)]
        pub(super) struct $name { $($(#[$about])* $vis $field: $ty,)* }

        impl super::words::Words for $name {
            fn exchange(&mut self, swap: &mut impl FnMut(u32) -> u32) {
                $(super::words::Words::exchange(&mut self.$field, swap);)*
            }
        }
    };
}
pub(super) use words;

impl Words for f32 {
    fn exchange(&mut self, swap: &mut impl FnMut(u32) -> u32) {
        *self = Self::from_bits(swap(self.to_bits()));
    }
}

impl Words for bool {
    fn exchange(&mut self, swap: &mut impl FnMut(u32) -> u32) {
        *self = swap(u32::from(*self)) != 0;
    }
}

impl Words for Vec3 {
    fn exchange(&mut self, swap: &mut impl FnMut(u32) -> u32) {
        self.as_mut().iter_mut().for_each(|part| part.exchange(swap));
    }
}

impl Words for Pose {
    fn exchange(&mut self, swap: &mut impl FnMut(u32) -> u32) {
        self.position.exchange(swap);
        let mut parts = self.rotation.to_array();
        parts.iter_mut().for_each(|part| part.exchange(swap));
        self.rotation = Quat::from_array(parts);
    }
}

impl Words for ColliderId {
    fn exchange(&mut self, swap: &mut impl FnMut(u32) -> u32) {
        let [low, high] = [0, 32].map(|shift| u64::from(swap((self.to_bits() >> shift) as u32)));
        *self = Self::from_bits(high << 32 | low);
    }
}
