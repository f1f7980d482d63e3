//! Enums, bools and function pointers as C passes them.

use std::ffi::c_void;
use std::fmt;
use std::marker::PhantomData;

use safer_ffi::layout::{self, ReprC};

use super::{Failure, Result};
use crate::FwkStatus;

/// An enum or a `bool` that C wrote, and that may hold any bits. The header shows plain `T`.
///
/// It owns the value that it is made from, so it is `Copy` or `Send` only if `T` is.
///
/// ```
/// let raw = footwork_ffi::Raw::from(true);
/// assert_eq!(raw.value(), raw.value());
/// ```
///
/// ```compile_fail,E0382
/// let mut number = 1_u32;
/// let raw = footwork_ffi::Raw::from(&mut number);
/// let aliases = (raw.value(), raw.value());
/// ```
#[repr(transparent)]
pub struct Raw<T: ReprC>(T::CLayout, PhantomData<T>);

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
        Self(unsafe { std::mem::transmute_copy(&code) }, PhantomData)
    }

    /// The value, if the bits are one.
    #[inline]
    pub fn value(self) -> Option<T> {
        // SAFETY: either the bits are a `T` that was moved in, and this moves it out, or C wrote an
        // enum or a bool, which has no invariant beyond the bit patterns that this checks.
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
        // SAFETY: `ReprC` promises that every `T` is a valid `T::CLayout`.
        Self(unsafe { layout::into_raw(value) }, PhantomData)
    }
}

impl<T: ReprC + Default> Default for Raw<T> {
    fn default() -> Self {
        T::default().into()
    }
}

impl<T: ReprC + Copy> Clone for Raw<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ReprC + Copy> Copy for Raw<T> {}

impl<T: ReprC + Copy + fmt::Debug> fmt::Debug for Raw<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(formatter)
    }
}

/// A function pointer that may be NULL. The header shows plain `F`, and C# sees `void *`, because
/// it cannot point at a struct that holds a delegate.
///
/// Only a function pointer can cross. Half of this `None` would be uninitialised:
///
/// ```compile_fail,E0277
/// footwork_ffi::Raw::from(footwork_ffi::Callback::<u32>(None));
/// ```
#[repr(transparent)]
#[derive(Clone, Copy, Debug)]
pub struct Callback<F>(pub Option<F>);

/// Lets callbacks with these parameters, or fewer, cross the boundary.
macro_rules! callbacks {
    ($($parameter:ident)*) => {
        callbacks!(@impl $($parameter)*: extern "C" fn($($parameter),*) -> R);
        callbacks!(@impl $($parameter)*: unsafe extern "C" fn($($parameter),*) -> R);
        callbacks!(@fewer $($parameter)*);
    };
    (@fewer $($_first:ident $($rest:ident)*)?) => { $(callbacks!($($rest)*);)? };
    (@impl $($parameter:ident)*: $function:ty) => {
        // SAFETY: an optional function pointer is one pointer, which is NULL for `None`.
        unsafe impl<R, $($parameter),*> ReprC for Callback<$function> {
            type CLayout = <*const c_void as ReprC>::CLayout;

            fn is_valid(_: &Self::CLayout) -> bool {
                true
            }
        }
    };
}
callbacks!(A B C D E F G H);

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
