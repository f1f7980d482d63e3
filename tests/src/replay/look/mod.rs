//! The kind `look`: the pointer lock and mouse motion.

#[cfg(feature = "bevy")]
mod via_bevy;
mod via_c;
mod via_core;

use anyhow::{Result, bail};
use footwork::input::InputConfig;
use footwork::math::MAX_COORDINATE;
use footwork::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Front, Scenario, Trace};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Spec {
    sensitivity: f32,
    pitch_limit: f32,
    events: Vec<Event>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "must be \"lock\", \"unlock\" or [dx, dy]")]
enum Event {
    Pointer(PointerEvent),
    Motion(Vec2),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum PointerEvent {
    Lock,
    Unlock,
}

#[derive(Serialize)]
struct Row {
    forward: Vec3,
}

impl Spec {
    fn config(&self) -> InputConfig {
        InputConfig::default()
            .with_mouse_sensitivity(self.sensitivity)
            .with_pitch_limit(self.pitch_limit)
            .with_warp_filter(false)
    }
}

pub(super) fn run(scenario: &Scenario, front: Front, trace: &mut Trace) -> Result<()> {
    let spec: Spec = scenario.parse()?;
    // Bevy drops an impossible motion without a word, as it must for a real mouse.
    for (index, event) in spec.events.iter().enumerate() {
        if matches!(event, Event::Motion(counts) if counts.abs().max_element() > MAX_COORDINATE) {
            bail!("events[{index}]: counts must be between -1e9 and 1e9");
        }
    }
    match front {
        Front::Core | Front::Host => via_core::run(&spec, trace),
        Front::C => via_c::run(&spec, trace),
        #[cfg(feature = "bevy")]
        Front::Bevy => via_bevy::run(&spec, trace),
    }
}
