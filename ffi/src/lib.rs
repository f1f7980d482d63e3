//! The C ABI of Footwork.
