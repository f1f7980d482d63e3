//! A camera faces its target, sees it, and keeps clear of the world.

use anyhow::{Result, ensure};
use footwork::glam::DVec3;
use serde::Deserialize;
use serde_json::Value;

use super::CROSSING;
use super::json::{entry_of_each_tick, list, read, vector};
use crate::oracle::Solid;

#[derive(Deserialize)]
struct Row {
    camera: DVec3,
    focus: DVec3,
    forward: DVec3,
}

pub(super) fn check(scenario: &Value, solids: &[Solid], rows: &[Value]) -> Result<()> {
    let (rig, hz): (&Value, f64) = (&scenario["camera"], read(&scenario["hz"])?);
    let [radius, clearance] = ["radius", "clearance"].map(|key| rig[key].as_f64().unwrap_or(0.0));
    let (mut target, mut look_height) = (vector(&scenario["target"])?, 0.0);

    for (tick, (row, entry)) in (1..).zip(rows.iter().zip(entry_of_each_tick(scenario))) {
        let Row { camera, focus, forward } = read(row)?;
        target += vector(&entry["velocity"])? / hz;
        if let Some(mode) = entry["mode"].as_str() {
            look_height = read(&rig["modes"][mode]["look_height"])?;
        }
        let off = focus.distance(target + DVec3::Y * look_height);
        ensure!(off <= 0.05, "tick {tick}: the focus is {off:.4} from its place");
        let facing = forward.dot(focus - camera) >= 0.999 * camera.distance(focus) - 1e-3;
        ensure!(facing, "tick {tick}: the camera looks past the focus");

        let now = f64::from(tick) / hz;
        for (index, (solid, spec)) in solids.iter().zip(list(&scenario["world"])).enumerate() {
            let blocks = |to| solid.distance([camera, to], now, 2.0 * CROSSING) < CROSSING;
            let fault = if solid.distance([camera; 2], now, radius) < radius - 0.01 {
                "is inside"
            } else if radius > 0.0 && blocks(focus) {
                "cannot see past"
            } else if clearance > 0.0 && blocks(camera - DVec3::Y * (clearance - 0.01)) {
                "is too low over"
            } else if spec.get("heightfield").is_some() && blocks(camera + DVec3::Y * 1e4) {
                "is under"
            } else {
                continue;
            };
            anyhow::bail!("tick {tick}: the camera {fault} world[{index}]");
        }
    }
    Ok(())
}
