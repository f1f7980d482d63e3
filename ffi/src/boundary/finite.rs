//! The check on numbers that go to a call of the core which makes none itself.

use footwork::{Pose, Quat, Vec3};

use super::{Failure, Result};

pub(crate) fn finite<T: Finite>(name: &str, value: T) -> Result<T> {
    if value.finite() { Ok(value) } else { Err(Failure::not_finite(name)) }
}

pub(crate) trait Finite {
    fn finite(&self) -> bool;
}

macro_rules! by_is_finite {
    ($($type:ty),*) => {$(
        impl Finite for $type {
            fn finite(&self) -> bool {
                self.is_finite()
            }
        }
    )*};
}

by_is_finite!(f32, Vec3, Quat);

impl Finite for Pose {
    fn finite(&self) -> bool {
        self.position.is_finite() && self.rotation.is_finite()
    }
}
