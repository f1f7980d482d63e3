//! What stands between C and the core: every pointer check, every id and the one `catch_unwind`.
//!
//! safer-ffi does not check references or by-value enums in release builds. So an exported function
//! takes only types that accept every bit pattern, and these hand over their contents once checked.

mod arrays;
mod failure;
mod finite;
mod growable;
mod in_place;
mod loan;
mod pointers;
mod pool;
mod raw;

pub use arrays::{InArray, OutArray, Text};
pub(crate) use failure::{Failure, Result, call, last_message};
pub(crate) use finite::{Finite, finite};
pub(crate) use growable::{Growable, growable, size_of_struct};
pub(crate) use in_place::InPlace;
pub(crate) use loan::Loan;
pub(crate) use pointers::Place;
pub use pointers::{In, Out};
pub(crate) use pool::{Id, Pool, pool};
pub use raw::{Callback, Raw};

#[cfg(footwork_no_backtrace)]
mod no_backtrace;
#[cfg(target_arch = "wasm32")]
mod wasm;
