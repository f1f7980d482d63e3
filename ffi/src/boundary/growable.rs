//! Structs that start with their size, so that they can gain fields.

use std::marker::PhantomData;
use std::mem::MaybeUninit;

use safer_ffi::layout::ReprC;

use super::pointers::checked;
use super::{Failure, In, InArray, Out, Result};
use crate::FwkStatus;

/// Implement it with [`growable!`]. `Default` supplies the fields that an earlier caller lacks.
///
/// # Safety
/// The first field must be `struct_size: u32`, and no earlier size may be below 4 or above today's.
pub(crate) unsafe trait Growable: ReprC + Default {
    const NAME: &str;
    const EARLIER_SIZES: &[u32];
}

/// Marks a struct as growable. When it gains a field, list the sizes that it had before.
macro_rules! growable {
    ($type:ty $(, $earlier:expr)*) => {
        // SAFETY: the assertions below hold it to that.
        unsafe impl $crate::boundary::Growable for $type {
            const NAME: &str = stringify!($type);
            const EARLIER_SIZES: &[u32] = &[$($earlier as u32),*];
        }
        const _: fn($type) -> u32 = |it| it.struct_size;
        const _: () = assert!(std::mem::offset_of!($type, struct_size) == 0);
        $(const _: () = assert!(4 <= $earlier && $earlier < size_of::<$type>());)*
    };
}
pub(crate) use growable;

/// What `struct_size` holds in this version.
pub(crate) const fn size_of_struct<T>() -> u32 {
    size_of::<T>() as u32
}

#[inline]
fn known_size<T: Growable>(name: &str, size: u32) -> Result<usize> {
    if size == size_of_struct::<T>() || T::EARLIER_SIZES.contains(&size) {
        return Ok(size as usize);
    }
    let (kind, known) = (T::NAME, size_of::<T>());
    let message =
        format_args!("the size of {name} is given as {size}, but {kind} has {known} bytes");
    Err(Failure::new(FwkStatus::BadStructSize, message))
}

/// # Safety
/// `source` must be valid for as many bytes as its first field says.
#[inline]
unsafe fn read<T: Growable>(name: &str, source: *const T) -> Result<(T, usize)> {
    // SAFETY: every version of the struct starts with its size.
    let size = known_size::<T>(name, unsafe { source.cast::<u32>().read_unaligned() })?;
    // SAFETY: a known size is within both structs, and the layout type accepts every bit pattern.
    let bits = unsafe {
        if size == size_of::<T>() {
            source.cast::<T::CLayout>().read_unaligned()
        } else {
            let mut value = MaybeUninit::new(T::default());
            value.as_mut_ptr().cast::<u8>().copy_from_nonoverlapping(source.cast(), size);
            value.as_ptr().cast::<T::CLayout>().read()
        }
    };
    Ok((checked(name, bits)?, size))
}

impl<T> In<'_, T> {
    /// For a struct with a `struct_size`.
    #[inline]
    pub(crate) fn read_growable(&self, name: &str) -> Result<T>
    where
        T: Growable,
    {
        if self.is_null() {
            return Err(Failure::null(name));
        }
        // SAFETY: a pointer that is not NULL is valid.
        Ok(unsafe { read(name, self.0) }?.0)
    }

    /// For a config, where NULL stands for the default one.
    #[inline]
    pub(crate) fn read_or_default(&self, name: &str) -> Result<T>
    where
        T: Growable,
    {
        if self.is_null() { Ok(T::default()) } else { self.read_growable(name) }
    }
}

impl<'a, T> InArray<'a, T> {
    /// For an array of structs with a `struct_size`, which is also their stride.
    pub(crate) fn growables(
        &self,
        name: &'static str,
        count: usize,
        limit: usize,
    ) -> Result<impl Iterator<Item = Result<T>> + Clone + use<'a, T>>
    where
        T: Growable,
    {
        self.check(name, count, limit)?;
        let first = self.0;
        // SAFETY: with a count above 0, the pointer is valid.
        let stride = if count == 0 { 0 } else { unsafe { read(name, first) }?.1 };
        Ok((0..count).map(move |index| {
            // SAFETY: the array has `count` structs of that size, and each starts with a `u32`.
            unsafe {
                let item = first.byte_add(index * stride);
                if item.cast::<u32>().read_unaligned() as usize != stride {
                    let message = format_args!("{name}[{index}] differs in size from {name}[0]");
                    return Err(Failure::new(FwkStatus::BadStructSize, message));
                }
                Ok(read(name, item)?.0)
            }
        }))
    }
}

impl<'a, T> Out<'a, T> {
    /// The body of an `_init` call.
    pub(crate) fn init(self, name: &str, size: u32) -> Result
    where
        T: Growable,
    {
        self.growable(name, size).map(|place| place.write(T::default()))
    }

    /// The end of a call that may find nothing, and then writes only `found`.
    pub(crate) fn write_found(
        self,
        name: &str,
        size: u32,
        found: Out<'_, bool>,
        value: Option<impl Into<T>>,
    ) -> Result
    where
        T: Growable,
    {
        let (found, place) = (found.required("found")?, self.growable(name, size)?);
        found.write(value.map(|value| place.write(value.into())).is_some());
        Ok(())
    }

    /// For a struct with a `struct_size`; `size` is the caller's `sizeof`.
    #[inline]
    pub(crate) fn growable(self, name: &str, size: u32) -> Result<GrowablePlace<'a, T>>
    where
        T: Growable,
    {
        if self.is_null() {
            return Err(Failure::null(name));
        }
        Ok(GrowablePlace { target: self.0, size: known_size::<T>(name, size)?, _life: PhantomData })
    }
}

/// An output that has passed its checks, and may be an earlier, shorter version of `T`.
#[must_use]
pub(crate) struct GrowablePlace<'a, T> {
    target: *mut T,
    size: usize,
    _life: PhantomData<&'a mut T>,
}

impl<T> GrowablePlace<'_, T> {
    /// Sets `struct_size` too.
    #[inline]
    pub(crate) fn write(self, value: T) {
        // SAFETY: the size is the caller's, and at most that of `T`, which starts with a `u32`.
        unsafe {
            self.target.cast::<u8>().copy_from_nonoverlapping((&raw const value).cast(), self.size);
            self.target.cast::<u32>().write_unaligned(self.size as u32);
        }
    }
}

#[cfg(test)]
mod tests {
    use safer_ffi::derive_ReprC;

    use super::*;

    #[derive_ReprC]
    #[repr(C)]
    #[derive(Clone, Copy, Debug, PartialEq)]
    struct Grown {
        struct_size: u32,
        old: u32,
        new: u32,
    }

    impl Default for Grown {
        fn default() -> Self {
            Self { struct_size: 12, old: 1, new: 2 }
        }
    }

    growable!(Grown, 8);

    #[test]
    fn an_earlier_caller_gets_defaults_and_keeps_the_bytes_past_its_struct() {
        let mut earlier = Grown { struct_size: 8, old: 5, new: 99 };
        let read = In::from(&earlier).read_growable("it").unwrap();
        assert_eq!((read.old, read.new), (5, 2));
        Out::from(&mut earlier).growable("it", 8).unwrap().write(Grown::default());
        assert_eq!(earlier, Grown { struct_size: 8, old: 1, new: 99 });
    }

    #[test]
    fn an_earlier_array_is_read_at_its_own_stride() {
        let words = [8_u32, 5, 8, 6];
        // SAFETY: two structs of 8 bytes fit.
        let array = unsafe { InArray::new(&words).cast::<Grown>() };
        let old = array.growables("it", 2, 2).unwrap().map(|item| item.unwrap().old);
        assert_eq!(old.collect::<Vec<_>>(), [5, 6]);
    }
}
