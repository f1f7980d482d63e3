//! The `replay` command, and what Footwork's tests and benchmarks share.

pub mod c;
pub mod check;

#[cfg(feature = "bevy")]
pub mod headless;

pub mod obj;

pub mod oracle;

pub mod replay;
pub mod roaming;
pub mod soak;

mod text;
