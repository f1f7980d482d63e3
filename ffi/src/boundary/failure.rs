//! Turns errors and panics into a status and a message.

use std::cell::RefCell;
use std::fmt::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use arrayvec::ArrayString;
use footwork::Error;

use crate::FwkStatus;

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

const MESSAGE_CAPACITY: usize = 512;

thread_local! {
    static MESSAGE: RefCell<ArrayString<MESSAGE_CAPACITY>> =
        const { RefCell::new(ArrayString::new_const()) };
}

/// Runs the body of an exported function.
#[inline]
pub(crate) fn call(body: impl FnOnce() -> Result) -> FwkStatus {
    // An object that a panic leaves half changed is poisoned by its lock.
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => FwkStatus::Ok,
        Ok(Err(failure)) => failure.0,
        Err(panic) => panicked(&*panic).0,
    }
}

#[cold]
fn panicked(panic: &(dyn std::any::Any + Send)) -> Failure {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no reason given");
    Failure::new(FwkStatus::Internal, format_args!("a fault in Footwork: {text}"))
}

/// This thread's message, with a zero byte at its end.
pub(crate) fn last_message() -> *const u8 {
    MESSAGE.with_borrow(|text| if text.is_empty() { c"".as_ptr().cast() } else { text.as_ptr() })
}

/// A status other than `Ok`. Making one sets this thread's message, so make one only to return it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Failure(FwkStatus);

impl Failure {
    #[cold]
    #[inline(never)]
    pub(crate) fn new(status: FwkStatus, message: fmt::Arguments<'_>) -> Self {
        let mut line = Line(ArrayString::new());
        // A message that is too long is cut short.
        let _ = line.write_fmt(message);
        line.0.push('\0');
        MESSAGE.set(line.0);
        Self(status)
    }

    /// `reason` is the rest of a sentence that starts with `name`.
    pub(crate) fn invalid(name: &str, reason: &str) -> Self {
        Self::new(FwkStatus::InvalidArgument, format_args!("{name} {reason}"))
    }

    pub(crate) fn null(name: &str) -> Self {
        Self::new(FwkStatus::NullPointer, format_args!("{name} is NULL"))
    }

    pub(crate) fn not_finite(name: &str) -> Self {
        Self::new(FwkStatus::NotFinite, format_args!("{name} is not a finite number"))
    }

    pub(crate) fn check_count(name: &str, count: usize, limit: usize) -> Result {
        if count <= limit {
            return Ok(());
        }
        let message = format_args!("too many {name}: {count}, and the limit is {limit}");
        Err(Self::new(FwkStatus::TooMany, message))
    }

    pub(crate) fn status(self) -> FwkStatus {
        self.0
    }
}

/// A failure with a copy of its message, which later failures leave alone.
pub(crate) struct KeptFailure(FwkStatus, ArrayString<MESSAGE_CAPACITY>);

impl KeptFailure {
    /// `status` must be this thread's latest failure.
    pub(super) fn new(status: FwkStatus) -> Self {
        Self(status, MESSAGE.with_borrow(|text| *text))
    }

    /// Makes it the latest failure again, with `prefix` before its message.
    pub(crate) fn raise(&self, prefix: &str) -> Failure {
        Failure::new(self.0, format_args!("{prefix}{}", self.1.trim_end_matches('\0')))
    }
}

impl From<Error> for Failure {
    #[cold]
    fn from(error: Error) -> Self {
        let status = match error {
            Error::NotFinite { .. } => FwkStatus::NotFinite,
            Error::TooMany { .. } => FwkStatus::TooMany,
            Error::StaleId { .. } => FwkStatus::InvalidId,
            Error::BadCollision { .. } => FwkStatus::BadCollision,
            Error::File { .. } => FwkStatus::Io,
            Error::OutOfMemory { .. } => FwkStatus::OutOfMemory,
            _ => FwkStatus::InvalidArgument,
        };
        Self::new(status, format_args!("{error}"))
    }
}

/// One line of text that always has room for its zero byte.
struct Line(ArrayString<MESSAGE_CAPACITY>);

impl Write for Line {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for letter in text.chars() {
            if self.0.remaining_capacity() <= letter.len_utf8() {
                return Err(fmt::Error);
            }
            self.0.push(if letter.is_control() { ' ' } else { letter });
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn message() -> String {
        MESSAGE.with_borrow(|text| text.strip_suffix('\0').unwrap().to_owned())
    }

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(call(|| panic!("two\nlines")), FwkStatus::Internal);
        assert_eq!(message(), "a fault in Footwork: two lines");
    }

    #[test]
    fn a_long_message_is_cut_between_letters() {
        Failure::null(&"é".repeat(1000));
        assert_eq!(message(), "é".repeat(255));
    }
}
