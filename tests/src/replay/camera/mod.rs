//! The kind `camera`: chase modes behind a target that moves and turns.

#[cfg(feature = "bevy")]
mod via_bevy;
mod via_c;
mod via_core;

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use footwork::camera::{CameraConfig, Chase, Mode};
use footwork::glam::DVec3;
use footwork::math::quat;
use footwork::{Pose, Vec3};
use serde::{Deserialize, Serialize};

use super::world::WorldSpec;
use super::{Front, Scenario, TickRate, Trace, check_ticks};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Spec {
    hz: TickRate,
    #[serde(default)]
    world: WorldSpec,
    target: DVec3,
    camera: CameraSpec,
    input: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `modes` and `start`")]
struct CameraSpec {
    modes: BTreeMap<String, ModeSpec>,
    start: Vec3,
    #[serde(default)]
    radius: f32,
    #[serde(default)]
    clearance: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `offset`, `look_height` and `damping`")]
struct ModeSpec {
    offset: Vec3,
    look_height: f32,
    damping: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `ticks`")]
struct Entry {
    ticks: u32,
    mode: Option<String>,
    yaw: Option<f64>,
    #[serde(default)]
    velocity: DVec3,
    #[serde(default)]
    turn: f64,
}

#[derive(Serialize)]
struct Row {
    camera: Vec3,
    focus: Vec3,
    forward: Vec3,
}

/// A camera and its world, on one front.
trait Stage {
    fn insert_mode(&mut self, mode: Mode) -> Result<()>;

    fn set_mode(&mut self, name: &str) -> Result<()>;

    fn start_from(&mut self, position: Vec3) -> Result<()>;

    /// Runs the tick that ends at `time`; with `None`, a frame that takes no time.
    fn update(&mut self, target: Pose, time: Option<f64>) -> Result<Row>;
}

pub(super) fn run(scenario: &Scenario, front: Front, trace: &mut Trace) -> Result<()> {
    let spec: Spec = scenario.parse()?;
    check_ticks(spec.input.iter().map(|entry| entry.ticks))?;
    let colliders = spec.world.load(scenario.folder())?;
    let CameraSpec { modes, radius, clearance, .. } = &spec.camera;
    let config = CameraConfig::default().with_radius(Some(*radius)).with_clearance(*clearance);
    let name = modes.keys().next().context("camera.modes is empty")?;
    ensure!(
        modes.len() == 1 || spec.input.first().is_none_or(|entry| entry.mode.is_some()),
        "input[0]: missing field `mode`, which says where to start"
    );
    // It is replaced in `play`, where an error can name it.
    let first = Mode::chase().with_name(name);
    let mut stage: Box<dyn Stage> = match front {
        Front::Core | Front::Host => {
            let is_hosted = front == Front::Host;
            Box::new(via_core::CoreStage::new(&colliders, spec.hz, config, first, is_hosted)?)
        }
        Front::C => Box::new(via_c::CStage::new(&colliders, spec.hz, config, &first)?),
        #[cfg(feature = "bevy")]
        Front::Bevy => Box::new(via_bevy::BevyStage::new(&colliders, spec.hz, config, first)?),
    };
    play(&spec, &mut *stage, trace)
}

fn play(spec: &Spec, stage: &mut dyn Stage, trace: &mut Trace) -> Result<()> {
    for (name, &ModeSpec { offset, look_height, damping }) in &spec.camera.modes {
        let mode = Mode::chase().with_name(name).with_rig(Chase::default().with_offset(offset));
        stage
            .insert_mode(mode.with_look_height(look_height).with_damping(damping))
            .with_context(|| format!("camera.modes.{}", name.escape_debug()))?;
    }
    stage.start_from(spec.camera.start).context("camera.start")?;

    let (mut position, mut yaw, mut tick) = (spec.target, 0.0, 0);
    for (index, entry) in spec.input.iter().enumerate() {
        let field = |name: &str| format!("input[{index}]{name}");
        if let Some(mode) = &entry.mode {
            stage.set_mode(mode).with_context(|| field(".mode"))?;
        }
        yaw = entry.yaw.unwrap_or(yaw);
        let after = |ticks| {
            let seconds = spec.hz.time(ticks);
            (position + entry.velocity * seconds, yaw + entry.turn * seconds)
        };
        // In a frame of no length the goal jumps and the camera does not.
        if index == 0 || entry.yaw.is_some() {
            stage.update(pose(after(0)), None).with_context(|| field(""))?;
        }
        for ticks in 1..=entry.ticks {
            tick += 1;
            let row = stage.update(pose(after(ticks)), Some(spec.hz.time(tick)));
            trace.row(&row.with_context(|| field(""))?)?;
        }
        (position, yaw) = after(entry.ticks);
    }
    Ok(())
}

fn pose((position, degrees): (DVec3, f64)) -> Pose {
    Pose::new(position.as_vec3(), quat::from_yaw((degrees % 360.0).to_radians() as f32))
}
