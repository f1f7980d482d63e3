//! Footwork.
