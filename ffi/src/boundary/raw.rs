//! Enums, bools and function pointers as C passes them.

use std::ffi::c_void;
use std::fmt;

use safer_ffi::layout::{self, ReprC};

use super::{Failure, Result};
use crate::FwkStatus;

/// An enum or a `bool` that C wrote, and that may hold any bits. The header shows plain `T`.
#[repr(transparent)]
pub struct Raw<T: ReprC>(T::CLayout);

// SAFETY: it is a transparent wrapper of that layout, and asks nothing of the bits.
unsafe impl<T: ReprC> ReprC for Raw<T> {
    type CLayout = T::CLayout;

    fn is_valid(_: &Self::CLayout) -> bool {
        true
    }
}

impl<T: ReprC> Raw<T> {
    /// For an enum of 32 bits.
    pub(crate) fn from_code(code: u32) -> Self {
        const { assert!(size_of::<T::CLayout>() == size_of::<u32>()) };
        // SAFETY: the sizes agree, and a layout type accepts every bit pattern.
        Self(unsafe { std::mem::transmute_copy(&code) })
    }

    /// The value, if the bits are one.
    #[inline]
    pub fn value(self) -> Option<T> {
        // SAFETY: enums and bools have no invariant beyond the bit patterns that this checks.
        unsafe { layout::from_raw(self.0) }
    }

    #[inline]
    pub(crate) fn get(self, name: &str) -> Result<T> {
        self.value().ok_or_else(|| {
            Failure::new(FwkStatus::BadEnum, format_args!("{name} is not one of its listed values"))
        })
    }
}

impl<T: ReprC> From<T> for Raw<T> {
    #[inline]
    fn from(value: T) -> Self {
        // SAFETY: enums and bools have no uninitialised bytes.
        Self(unsafe { layout::into_raw(value) })
    }
}

impl<T: ReprC + Default> Default for Raw<T> {
    fn default() -> Self {
        T::default().into()
    }
}

impl<T: ReprC> Clone for Raw<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ReprC> Copy for Raw<T> {}

impl<T: ReprC + fmt::Debug> fmt::Debug for Raw<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(formatter)
    }
}

/// A function pointer that may be NULL. The header shows plain `F`, and C# sees `void *`, because
/// it cannot point at a struct that holds a delegate.
#[repr(transparent)]
#[derive(Clone, Copy, Debug)]
pub struct Callback<F>(pub Option<F>);

// SAFETY: the assertion leaves only types that are one pointer wide with NULL for `None`, and the
// generator accepts only function pointers for `F`.
unsafe impl<F> ReprC for Callback<F> {
    type CLayout = <*const c_void as ReprC>::CLayout;

    fn is_valid(_: &Self::CLayout) -> bool {
        const { assert!(size_of::<Option<F>>() == size_of::<*const c_void>()) };
        true
    }
}

impl<F> Callback<F> {
    pub(crate) fn required(self, name: &str) -> Result<F> {
        self.0.ok_or_else(|| Failure::null(name))
    }
}

impl<F> Default for Callback<F> {
    fn default() -> Self {
        Self(None)
    }
}
