//! Drives a scenario through the public API of a front. `docs/replay.md` gives the format.
//!
//! Each kind of scenario has a folder. Its `mod.rs` holds the fields, the rows and
//! `run(scenario, front, trace)`; `via_core.rs`, `via_c.rs` and `via_bevy.rs` hold one front each.

mod camera;
mod chain;
mod json;
mod look;
mod plan;
mod playback;
mod scenario;
mod ticks;
mod trace;
mod walk;
pub mod world;

use anyhow::{Result, bail};
pub use scenario::Scenario;
pub use ticks::{MAX_TICKS, TickRate, check_ticks};
pub use trace::Trace;

/// An API that a scenario can be played through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Front {
    /// The `footwork` crate.
    Core,
    /// The `footwork` crate, with the world hidden behind the `Collision` trait.
    Host,
    /// The C ABI.
    C,
    /// The Bevy plugin, in a headless app.
    #[cfg(feature = "bevy")]
    Bevy,
}

type Run = fn(&Scenario, Front, &mut Trace) -> Result<()>;

/// Each value of `kind`, with what plays it.
#[rustfmt::skip]
const KINDS: &[(&str, Run)] = &[
    ("camera", camera::run),
    ("look", look::run),
    ("walk", walk::run),
    ("chain", chain::run),
    ("plan", plan::run),
    ("playback", playback::run),
];

fn player_of(kind: &str) -> Result<Run> {
    if let Some((_, run)) = KINDS.iter().find(|(name, _)| *name == kind) {
        return Ok(*run);
    }
    let names: Vec<&str> = KINDS.iter().map(|(name, _)| *name).collect();
    bail!("kind is `{kind}`, but must be one of {}", names.join(", "))
}
