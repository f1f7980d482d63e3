//! No per-frame call allocates, on any system.

mod camera;
mod hanoi;
