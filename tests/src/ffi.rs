//! Calling the C interface from Rust.

use std::ffi::CStr;

use anyhow::{Result, bail};
use footwork_ffi::{FwkStatus, Out, fwk_last_error};

/// Turns a failed call into an error with its message.
pub fn ok(status: FwkStatus) -> Result<()> {
    if status != FwkStatus::Ok {
        // SAFETY: the message is never NULL, and ends in a zero byte.
        bail!("{}", unsafe { CStr::from_ptr(fwk_last_error().cast()) }.to_string_lossy());
    }
    Ok(())
}

/// What a call writes to its one output.
pub fn get<T: Default>(call: impl FnOnce(Out<'_, T>) -> FwkStatus) -> Result<T> {
    let mut value = T::default();
    ok(call((&mut value).into())).map(|()| value)
}

/// What a call writes to a struct that can grow.
pub fn filled<T: Default>(call: impl FnOnce(Out<'_, T>, u32) -> FwkStatus) -> Result<T> {
    get(|value| call(value, size_of::<T>() as u32))
}

/// An id whose object is destroyed with it.
#[derive(Debug)]
pub struct Owned<Id: Copy> {
    /// The id.
    pub id: Id,
    destroy: extern "C" fn(Id) -> FwkStatus,
}

impl<Id: Copy + Default> Owned<Id> {
    /// Owns what `create` makes.
    pub fn new(
        destroy: extern "C" fn(Id) -> FwkStatus,
        create: impl FnOnce(Out<'_, Id>) -> FwkStatus,
    ) -> Result<Self> {
        Ok(Self { id: get(create)?, destroy })
    }
}

impl<Id: Copy> Drop for Owned<Id> {
    fn drop(&mut self) {
        let _ = (self.destroy)(self.id);
    }
}
