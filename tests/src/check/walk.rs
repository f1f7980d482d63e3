//! A character keeps its shape, stays out of the world, and stands on something.

use anyhow::{Result, ensure};
use footwork::glam::DVec3;
use serde::Deserialize;
use serde_json::Value;

use super::CROSSING;
use super::json::{entry_of_each_tick, read};
use crate::oracle::Solid;

#[derive(Deserialize)]
struct Body {
    radius: f64,
    height: f64,
    crouch_height: f64,
    eye_height: f64,
    step_height: f64,
}

#[derive(Deserialize)]
struct Row {
    feet: DVec3,
    eye: DVec3,
    grounded: bool,
    height: f64,
}

impl Row {
    fn above_feet(&self, height: f64) -> DVec3 {
        self.feet + DVec3::Y * height
    }
}

pub(super) fn check(scenario: &Value, solids: &[Solid], rows: &[Value]) -> Result<()> {
    let (body, hz): (Body, f64) = (read(&scenario["character"])?, read(&scenario["hz"])?);
    let rows: Vec<Row> = rows.iter().map(read).collect::<Result<_>>()?;
    let settle = read::<Option<usize>>(&scenario["settle"])?.unwrap_or(0);
    let first_crouch = entry_of_each_tick(scenario).position(|entry| entry["crouch"] == true);

    for (index, row) in rows.iter().enumerate() {
        let tick = index + 1;
        check_posture(&body, row, tick, first_crouch.is_some_and(|first| index >= first))?;
        if index < settle {
            continue;
        }
        let (radius, now, before) = (body.radius, tick as f64 / hz, index as f64 / hz);
        let axis = [row.above_feet(radius), row.above_feet(row.height - radius)];
        let previous = (index > settle).then(|| &rows[index - 1]);
        for (number, solid) in solids.iter().enumerate().filter(|(_, it)| it.blocks()) {
            let depth = radius - solid.distance(axis, now, radius);
            ensure!(depth <= radius / 30.0, "tick {tick}: {depth:.4} deep in world[{number}]");
            if let Some(previous) = previous {
                // In the collider's own space, so that its motion counts too.
                let path = [(previous, before), (row, now)]
                    .map(|(row, time)| solid.to_local(row.above_feet(row.height / 2.0), time));
                let crossed = solid.local_distance(path, 2.0 * CROSSING) < CROSSING;
                ensure!(!crossed, "tick {tick}: passed through world[{number}]");
            }
        }
        // A volume holds a swimmer or a climber at one height.
        let has_volumes = solids.iter().any(|it| it.material.volume.is_some());
        let level = !has_volumes
            && index >= 3
            && rows[index - 3..index].iter().all(|it| it.feet.y == row.feet.y);
        let reach = 1.5 * radius;
        let supported = || solids.iter().any(|it| it.distance([axis[0]; 2], now, reach) < reach);
        ensure!(!(row.grounded || level) || supported(), "tick {tick}: standing on nothing");
    }
    Ok(())
}

fn check_posture(body: &Body, row: &Row, tick: usize, may_crouch: bool) -> Result<()> {
    let lowest = if may_crouch { body.crouch_height } else { body.height };
    let allowed = lowest - 1e-3..=body.height + 1e-3;
    ensure!(allowed.contains(&row.height), "tick {tick}: the capsule is {} high", row.height);
    let stray = row.eye.distance(row.above_feet(body.eye_height));
    let in_place = may_crouch || stray <= 2.0 * body.step_height;
    ensure!(in_place, "tick {tick}: the eye is {stray:.4} from its place");
    Ok(())
}
