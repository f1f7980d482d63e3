//! The `replay` command, and what Footwork's tests and benchmarks share.

pub mod obj;

pub mod replay;

mod text;
