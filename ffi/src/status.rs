//! Statuses

use safer_ffi::{c_char, derive_ReprC, ffi_export};

use crate::boundary::last_message;

/// How a call ended. Later versions may add failures, so compare with `FWK_STATUS_OK`.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum FwkStatus {
    /// It worked.
    Ok = 0,
    /// A pointer or a callback that is needed is NULL.
    NullPointer = 1,
    /// An id is zero, stale or of another kind.
    InvalidId = 2,
    /// An enum or a bool is not one of its values.
    BadEnum = 3,
    /// A number is NaN or infinite.
    NotFinite = 4,
    /// A struct's size is none that this library knows.
    BadStructSize = 5,
    /// A value is out of range or malformed, or does not fit the others.
    InvalidArgument = 6,
    /// A count is past its limit.
    TooMany = 7,
    /// The answer does not fit the buffer.
    BufferTooSmall = 8,
    /// Another call is using an object.
    Busy = 9,
    /// A collision callback gave an impossible answer.
    BadCollision = 10,
    /// The library is older than the header, or incompatible with it.
    VersionMismatch = 11,
    /// A file could not be read or written.
    Io = 12,
    /// A fault in Footwork. Destroy the objects that the call was changing.
    Internal = 13,
    /// There is not enough memory to build a shape.
    OutOfMemory = 14,
}

/// Why this thread's latest failed call failed, in one line; empty if none has. Never NULL. The
/// text is valid until another call fails on this thread, or the thread ends.
#[ffi_export]
pub fn fwk_last_error() -> *const c_char {
    last_message().cast()
}
