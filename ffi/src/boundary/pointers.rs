//! Pointers to one value.

use std::marker::PhantomData;

use safer_ffi::layout::{self, ReprC};

use super::{Failure, Result};
use crate::FwkStatus;

/// Declares a transparent wrapper of a raw pointer that is NULL or valid for `'a`.
macro_rules! pointer {
    ($(#[$doc:meta])* $name:ident($raw:ty, $null:ident, $borrow:ty)) => {
        $(#[$doc])*
        #[repr(transparent)]
        #[derive(Debug)]
        pub struct $name<'a, T>(pub(super) $raw, PhantomData<$borrow>);

        // SAFETY: it is a transparent wrapper of that pointer, and asks nothing of its bits.
        unsafe impl<T: ReprC> ReprC for $name<'_, T> {
            type CLayout = <$raw as ReprC>::CLayout;

            fn is_valid(_: &Self::CLayout) -> bool {
                true
            }
        }

        impl<T> $name<'_, T> {
            /// The null pointer.
            pub const NULL: Self = Self(std::ptr::$null(), PhantomData);

            /// Whether it is the null pointer.
            pub fn is_null(&self) -> bool {
                self.0.is_null()
            }
        }
    };
}
pub(super) use pointer;

pointer! {
    /// `const T *`: one value to read.
    In(*const T, null, &'a T)
}

pointer! {
    /// `T *`: where to write one value.
    Out(*mut T, null_mut, &'a mut T)
}

impl<'a, T> From<&'a T> for In<'a, T> {
    fn from(value: &'a T) -> Self {
        Self(value, PhantomData)
    }
}

impl<'a, T> From<&'a mut T> for Out<'a, T> {
    fn from(value: &'a mut T) -> Self {
        Self(value, PhantomData)
    }
}

impl<T: ReprC> In<'_, T> {
    /// For a struct with no `struct_size`.
    #[inline]
    pub(crate) fn read(&self, name: &str) -> Result<T> {
        if self.is_null() {
            return Err(Failure::null(name));
        }
        // SAFETY: the pointer is valid, and the layout type accepts every bit pattern.
        checked(name, unsafe { self.0.cast::<T::CLayout>().read_unaligned() })
    }

    pub(crate) fn read_optional(&self, name: &str) -> Result<Option<T>> {
        (!self.is_null()).then(|| self.read(name)).transpose()
    }
}

/// The value, unless a plain enum or `bool` in it is out of range.
#[inline]
pub(super) fn checked<T: ReprC>(name: &str, bits: T::CLayout) -> Result<T> {
    // SAFETY: the types that cross the boundary have no invariant beyond what this checks.
    unsafe { layout::from_raw(bits) }.ok_or_else(|| bad_bits(name))
}

pub(super) fn bad_bits(name: &str) -> Failure {
    Failure::new(FwkStatus::BadEnum, format_args!("{name} holds an invalid enum or bool"))
}

impl<'a, T> Out<'a, T> {
    /// Check every output before changing anything, so that a refused call has no effect.
    #[inline]
    pub(crate) fn required(self, name: &str) -> Result<Place<'a, T>> {
        if self.is_null() { Err(Failure::null(name)) } else { Ok(self.optional()) }
    }

    /// A place that ignores what is written if the pointer is NULL.
    #[inline]
    pub(crate) fn optional(self) -> Place<'a, T> {
        Place(self)
    }
}

/// An output that has passed its checks.
#[must_use]
pub(crate) struct Place<'a, T>(Out<'a, T>);

impl<T> Place<'_, T> {
    #[inline]
    pub(crate) fn write(self, value: T) {
        if !self.0.is_null() {
            // SAFETY: a pointer that is not NULL is valid.
            unsafe { self.0.0.write_unaligned(value) }
        }
    }
}
