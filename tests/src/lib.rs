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

/// The checkout's `tests`. The manifest for Bevy 0.20, which builds this too, is further down.
fn folder() -> std::path::PathBuf {
    let above = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    let mut candidates = above.map(|it| it.join("tests"));
    candidates.find(|it| it.join("samples").is_dir()).expect("the tests run in a checkout")
}
