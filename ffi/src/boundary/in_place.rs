//! Structs that a call both reads and writes.

use super::arrays::check_fit;
use super::{Growable, In, InArray, Out, OutArray, Result};

/// An array of structs with a `struct_size`, each of which has been read and found sound.
pub(crate) struct InPlace<'a, T> {
    name: &'static str,
    items: OutArray<'a, T>,
    count: usize,
    stride: u32,
}

impl<'a, T> OutArray<'a, T> {
    /// For an array to read and then change.
    pub(crate) fn in_place(
        self,
        name: &'static str,
        count: usize,
        limit: usize,
    ) -> Result<InPlace<'a, T>>
    where
        T: Growable,
    {
        let mut readable = InArray::NULL;
        readable.0 = self.0.cast_const();
        readable.growables(name, count, limit)?.try_for_each(|item| item.map(drop))?;
        // SAFETY: with a count above 0, the first struct has just been read.
        let stride = if count == 0 { 0 } else { unsafe { self.0.cast::<u32>().read_unaligned() } };
        Ok(InPlace { name, items: self, count, stride })
    }

    /// For an array to fill, whose structs have `size` bytes each.
    pub(crate) fn sized(
        self,
        name: &'static str,
        count: usize,
        size: u32,
        limit: usize,
    ) -> Result<InPlace<'a, T>>
    where
        T: Growable,
    {
        let (mut readable, mut first) = (InArray::<T>::NULL, Out::NULL);
        (readable.0, first.0) = (self.0.cast_const(), self.0);
        readable.check(name, count, limit)?;
        if count > 0 {
            drop(first.growable(name, size)?);
        }
        Ok(InPlace { name, items: self, count, stride: size })
    }

    /// The body of a call that returns a list of structs with `size` bytes each.
    pub(crate) fn fill_sized(
        self,
        name: &'static str,
        capacity: usize,
        size: u32,
        count: Out<'_, usize>,
        items: impl Iterator<Item = T>,
    ) -> Result
    where
        T: Growable,
    {
        let (count, only_counts) = (count.required("count")?, self.is_null());
        let mut places = self.sized(name, capacity, size, isize::MAX as usize / size_of::<T>())?;
        let mut length = 0;
        for item in items {
            if length < capacity {
                places.set(length, item)?;
            }
            length += 1;
        }
        count.write(length);
        if only_counts { Ok(()) } else { check_fit(name, capacity, length) }
    }
}

impl<'a, T> Out<'a, T> {
    /// For one struct to read and then change.
    pub(crate) fn in_place(self, name: &'static str) -> Result<InPlace<'a, T>>
    where
        T: Growable,
    {
        let mut array = OutArray::NULL;
        array.0 = self.0;
        array.in_place(name, 1, 1)
    }
}

impl<T: Growable> InPlace<'_, T> {
    pub(crate) fn count(&self) -> usize {
        self.count
    }

    fn item(&self, index: usize) -> *mut T {
        assert!(index < self.count);
        self.items.0.wrapping_byte_add(index * self.stride as usize)
    }

    pub(crate) fn get(&self, index: usize) -> Result<T> {
        let mut source = In::NULL;
        source.0 = self.item(index).cast_const();
        source.read_growable(self.name)
    }

    pub(crate) fn set(&mut self, index: usize, value: T) -> Result {
        let mut target = Out::NULL;
        target.0 = self.item(index);
        target.growable(self.name, self.stride).map(|place| place.write(value))
    }
}
