//! The `replay` command, and what Footwork's tests and benchmarks share.

pub mod check;
pub mod ffi;

#[cfg(feature = "bevy")]
pub mod headless;

#[path = "../../core/tests/common/hosted.rs"]
mod hosted;
pub mod obj;

pub mod oracle;

pub mod replay;
pub mod roaming;
pub mod samples;
pub mod soak;

mod text;
