//! The `playback` kind: where the discs of the classic looping board are at given times.

#[cfg(feature = "bevy")]
mod via_bevy;
mod via_c;
mod via_core;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{Front, Scenario, Trace};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Spec {
    discs: u32,
    times: Vec<f64>,
}

#[derive(Serialize)]
struct Row {
    discs: Vec<[f32; 3]>,
}

pub(super) fn run(scenario: &Scenario, front: Front, trace: &mut Trace) -> Result<()> {
    let spec: Spec = scenario.parse()?;
    match front {
        Front::Core | Front::Host => via_core::run(&spec, trace),
        Front::C => via_c::run(&spec, trace),
        #[cfg(feature = "bevy")]
        Front::Bevy => via_bevy::run(&spec, trace),
    }
}

impl Spec {
    /// Prints the discs that `discs_at` finds at each time.
    fn print(
        &self,
        trace: &mut Trace,
        mut discs_at: impl FnMut(f64) -> Result<Vec<[f32; 3]>>,
    ) -> Result<()> {
        for (index, &time) in self.times.iter().enumerate() {
            trace
                .row(&Row { discs: discs_at(time).with_context(|| format!("times[{index}]"))? })?;
        }
        Ok(())
    }
}
