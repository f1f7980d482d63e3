//! Minimal.
fn main() {}
