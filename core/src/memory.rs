//! Allocations whose size a caller's input sets. They return an error where `Vec` would abort.

use alloc::vec::Vec;

use crate::error::{Error, Result};

/// Makes room for `more` items.
pub(crate) fn reserve<T>(list: &mut Vec<T>, more: usize) -> Result<()> {
    let wanted = list.len().saturating_add(more);
    list.try_reserve(more).map_err(|_| Error::out_of_memory::<T>(wanted))
}

pub(crate) fn with_capacity<T>(count: usize) -> Result<Vec<T>> {
    let mut list = Vec::new();
    reserve(&mut list, count).map(|()| list)
}

#[inline]
pub(crate) fn push<T>(list: &mut Vec<T>, item: T) -> Result<()> {
    reserve(list, 1).map(|()| list.push(item))
}

/// `collect`, or [`Error::OutOfMemory`].
pub fn collect<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
    let mut items = items.into_iter();
    let mut list = with_capacity(items.size_hint().0)?;
    items.try_for_each(|item| push(&mut list, item)).map(|()| list)
}
