//! Tests that run the examples as programs.
//!
//! Those that open a window need `Xvfb`, `openbox`, `xdotool` and a Vulkan driver, so they are
//! ignored by default. Run them with `cargo test --workspace --test window -- --ignored`.

mod harness;

mod arguments;

mod hanoi;

mod menu;

mod pointer_lock;

mod showcase;

mod tour;
