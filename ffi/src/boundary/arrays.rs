//! Pointers to several values.

use std::ffi::{CStr, c_void};
use std::marker::PhantomData;
use std::slice;

use footwork::Vec3;
use footwork::collision::ColliderId;
use safer_ffi::c_char;
use safer_ffi::layout::ReprC;

use super::pointers::{bad_bits, pointer};
use super::{Failure, Out, Place, Result};
use crate::{FwkColliderId, FwkStatus, FwkVec3};

pointer! {
    /// `const T *`: an array to read, whose length is another parameter.
    InArray(*const T, null, &'a [T])
}

pointer! {
    /// `T *`: an array to fill, whose capacity is another parameter.
    OutArray(*mut T, null_mut, &'a mut [T])
}

impl<'a, T> InArray<'a, T> {
    /// Points at `items`, for a caller in Rust.
    ///
    /// # Safety
    /// The count and the stride that go with it must stay within `items`.
    pub unsafe fn new(items: &'a [T]) -> Self {
        Self(items.as_ptr(), PhantomData)
    }

    /// The same address, for a parameter that takes `const void *`.
    ///
    /// # Safety
    /// Whatever the call reads there must be initialised, and outlive its use.
    pub unsafe fn cast<'b, U>(self) -> InArray<'b, U> {
        InArray(self.0.cast(), PhantomData)
    }

    /// Refuses a count past `limit` before anything is read. NULL goes with a count of 0.
    pub(super) fn check(&self, name: &str, count: usize, limit: usize) -> Result {
        Failure::check_count(name, count, limit)?;
        if count > 0 && self.is_null() { Err(Failure::null(name)) } else { Ok(()) }
    }

    /// `count` values of type `U` that start `stride` bytes apart, at any alignment.
    pub(crate) fn strided<U: ReprC<CLayout = U>, const N: usize>(
        &self,
        name: &str,
        count: usize,
        stride: usize,
        limit: usize,
    ) -> Result<impl ExactSizeIterator<Item = [U; N]> + use<'a, T, U, N>> {
        self.check(name, count, limit)?;
        if count.checked_mul(stride).is_none_or(|bytes| bytes > isize::MAX as usize) {
            return Err(Failure::invalid(name, "span more bytes than memory has"));
        }
        let first = self.0.cast::<[U; N]>();
        // SAFETY: the caller vouches for this much memory, and `U` accepts every bit pattern.
        Ok((0..count).map(move |index| unsafe { first.byte_add(index * stride).read_unaligned() }))
    }
}

impl<'a, T: ReprC> InArray<'a, T> {
    pub(crate) fn slice(&self, name: &str, count: usize, limit: usize) -> Result<&'a [T]> {
        self.check(name, count, limit.min(isize::MAX as usize / size_of::<T>()))?;
        if count == 0 {
            return Ok(&[]);
        }
        if !self.0.is_aligned() {
            return Err(Failure::invalid(name, "is not aligned for its type"));
        }
        // SAFETY: the pointer is aligned and valid for `count` values, of any bit pattern.
        let bits = unsafe { slice::from_raw_parts(self.0.cast::<T::CLayout>(), count) };
        if !bits.iter().all(T::is_valid) {
            return Err(bad_bits(name));
        }
        // SAFETY: as above, and each is a valid `T`.
        Ok(unsafe { slice::from_raw_parts(self.0, count) })
    }
}

impl<'a> InArray<'a, FwkVec3> {
    /// The same memory as the core's vectors.
    pub(crate) fn vectors(&self, name: &str, count: usize, limit: usize) -> Result<&'a [Vec3]> {
        let items = self.slice(name, count, limit)?;
        // SAFETY: both types are `repr(C)` structs of three floats.
        Ok(unsafe { slice::from_raw_parts(items.as_ptr().cast(), items.len()) })
    }
}

impl<'a> InArray<'a, FwkColliderId> {
    /// The same memory as the core's ids.
    pub(crate) fn ids(&self, name: &str, count: usize, limit: usize) -> Result<&'a [ColliderId]> {
        const { assert!(size_of::<ColliderId>() == size_of::<FwkColliderId>()) };
        let items = self.slice(name, count, limit)?;
        // SAFETY: both types are one `u64`.
        Ok(unsafe { slice::from_raw_parts(items.as_ptr().cast(), items.len()) })
    }
}

impl<T> Clone for InArray<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for InArray<'_, T> {}

impl<'a, T> OutArray<'a, T> {
    /// Points at `items`, for a caller in Rust.
    ///
    /// # Safety
    /// The capacity that goes with it must be at most `items.len()`.
    pub unsafe fn new(items: &'a mut [T]) -> Self {
        Self(items.as_mut_ptr(), PhantomData)
    }

    /// The same array, to read before it is written.
    pub(crate) fn as_input(&self) -> InArray<'_, T> {
        InArray(self.0.cast_const(), PhantomData)
    }

    /// The buffer, capacity and count of a call that returns a list.
    pub(crate) fn list(
        self,
        name: &'static str,
        capacity: usize,
        count: Out<'a, usize>,
    ) -> Result<List<'a, T>> {
        let count = count.required("count")?;
        Ok(List { count, ..self.exactly(name, capacity)? })
    }

    /// A buffer for a known number of items, which are dropped if the pointer is NULL.
    pub(crate) fn optional(self, capacity: usize) -> List<'a, T> {
        let capacity = if self.is_null() { 0 } else { capacity };
        List { name: "", items: self, capacity, length: 0, count: Out::NULL.optional() }
    }

    /// A buffer for a known number of items, with no count to report.
    pub(crate) fn exactly(self, name: &'static str, capacity: usize) -> Result<List<'a, T>> {
        let limit = isize::MAX as usize / size_of::<T>();
        self.as_input().check(name, capacity, limit)?;
        Ok(List { name, items: self, capacity, length: 0, count: Out::NULL.optional() })
    }
}

/// An output buffer that has passed its checks. It counts what does not fit.
#[must_use]
pub(crate) struct List<'a, T> {
    name: &'static str,
    items: OutArray<'a, T>,
    capacity: usize,
    length: usize,
    count: Place<'a, usize>,
}

impl<T> List<'_, T> {
    #[inline]
    pub(crate) fn push(&mut self, item: T) {
        if self.length < self.capacity {
            // SAFETY: the pointer is valid for `capacity` values.
            unsafe { self.items.0.add(self.length).write_unaligned(item) }
        }
        self.length += 1;
    }

    /// Reports the count, and fails if the items did not fit.
    pub(crate) fn finish(self) -> Result {
        let Self { name, capacity, length, .. } = self;
        self.count.write(length);
        if self.items.is_null() { Ok(()) } else { check_fit(name, capacity, length) }
    }

    /// Pushes every item, and finishes.
    pub(crate) fn fill(mut self, items: impl IntoIterator<Item = T>) -> Result {
        items.into_iter().for_each(|item| self.push(item));
        self.finish()
    }
}

pub(super) fn check_fit(name: &str, capacity: usize, length: usize) -> Result {
    if length <= capacity {
        return Ok(());
    }
    let message = format_args!("{name} has room for {capacity}, but {length} are needed");
    Err(Failure::new(FwkStatus::BufferTooSmall, message))
}

impl InArray<'_, c_void> {
    /// Copies `size` bytes, which may include a struct's padding, to the start of `block`.
    pub(crate) fn copy_to(&self, name: &str, size: usize, block: &mut [u8]) -> Result {
        self.check(name, size, block.len())?;
        for (at, byte) in block[..size].iter_mut().enumerate() {
            // SAFETY: the pointer is valid for `size` bytes.
            *byte = unsafe { self.0.cast::<u8>().add(at).read() };
        }
        Ok(())
    }
}

impl OutArray<'_, c_void> {
    /// Fills `size` bytes from the start of `block`.
    pub(crate) fn copy_from(self, name: &'static str, size: usize, block: &[u8]) -> Result {
        Failure::check_count(name, size, block.len())?;
        let bytes = OutArray::<u8>(self.0.cast(), PhantomData);
        bytes.exactly(name, size)?.fill(block[..size].iter().copied())
    }
}

impl List<'_, u8> {
    /// Lets `write` fill in `length` bytes, if they all fit.
    pub(crate) fn fill_bytes(
        mut self,
        length: usize,
        write: impl FnOnce(&mut [u8]) -> footwork::Result<usize>,
    ) -> Result {
        if (1..=self.capacity).contains(&length) {
            // SAFETY: the pointer is valid for this many bytes, which are initialised first.
            write(unsafe {
                self.items.0.write_bytes(0, length);
                slice::from_raw_parts_mut(self.items.0, length)
            })?;
        }
        self.length = length;
        self.finish()
    }
}

impl List<'_, c_char> {
    /// Writes `text` and a zero byte. Text that is cut short still ends in one.
    pub(crate) fn fill_text(self, text: &str) -> Result {
        let last = self.capacity.saturating_sub(1);
        let bytes = text.bytes().enumerate().map(|(at, byte)| if at < last { byte } else { 0 });
        self.fill(bytes.chain([0]).map(c_char))
    }
}

/// `const char *`: UTF-8 that ends in a zero byte.
pub type Text<'a> = InArray<'a, c_char>;

impl<'a> From<&'a CStr> for Text<'a> {
    fn from(text: &'a CStr) -> Self {
        Self(text.as_ptr().cast(), PhantomData)
    }
}

impl<'a> Text<'a> {
    /// Reads no further than `limit` bytes and the zero byte.
    pub(crate) fn text(&self, name: &str, limit: usize) -> Result<&'a str> {
        if self.is_null() {
            return Err(Failure::null(name));
        }
        let bytes = self.0.cast::<u8>();
        // SAFETY: every byte up to the first zero is valid.
        let Some(length) = (0..=limit).find(|&at| unsafe { bytes.add(at).read() } == 0) else {
            let message = format_args!("{name} is longer than the limit of {limit} bytes");
            return Err(Failure::new(FwkStatus::TooMany, message));
        };
        // SAFETY: those bytes were just read.
        str::from_utf8(unsafe { slice::from_raw_parts(bytes, length) })
            .map_err(|_| Failure::invalid(name, "is not UTF-8"))
    }
}
