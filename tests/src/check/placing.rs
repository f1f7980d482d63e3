//! The same scenario somewhere else, so that nothing passes by lining up with the axes.

use anyhow::Result;
use footwork::glam::{DQuat, DVec3};
use serde_json::{Value, json};

use super::json::{read, vector};
use crate::replay::Scenario;

/// A steady motion of the whole world, a turn about the vertical, and then a shift.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placing {
    /// The turn to the left.
    pub degrees: f64,
    /// The shift.
    pub shift: DVec3,
    /// A velocity that every collider has besides its own, as aboard a ship.
    pub carry: DVec3,
}

impl Placing {
    /// No change.
    pub const AS_WRITTEN: Self = Self { degrees: 0.0, shift: DVec3::ZERO, carry: DVec3::ZERO };

    /// Off every axis, and far enough out for rounding to matter.
    pub const ASKEW: Self =
        Self { degrees: 37.0, shift: DVec3::new(310.0, 40.0, -470.0), ..Self::AS_WRITTEN };

    /// Aboard two ships, one that sinks and one that climbs.
    pub const ABOARD: [Self; 2] = [
        Self { carry: DVec3::new(6.0, -4.0, -8.0), ..Self::AS_WRITTEN },
        Self { carry: DVec3::new(-5.0, 5.0, 3.0), ..Self::AS_WRITTEN },
    ];

    /// Whether a scenario has a world to move.
    pub fn applies_to(scenario: &Scenario) -> bool {
        matches!(scenario.kind(), "walk" | "camera")
    }

    /// `scenario`, with its world, its actors and its input moved.
    pub fn place(self, scenario: &Scenario) -> Result<Scenario> {
        if self == Self::AS_WRITTEN || !Self::applies_to(scenario) {
            return Ok(scenario.clone());
        }
        let mut fields = Value::Object(scenario.json().clone());
        for collider in items(&mut fields, "world") {
            self.move_point(&mut collider["at"])?;
            if self.carry != DVec3::ZERO {
                collider["velocity"] = json!(vector(&collider["velocity"])? + self.carry);
            }
            self.turn_velocity(collider)?;
            let rotation = read::<Option<DQuat>>(&collider["rotation"])?.unwrap_or_default();
            collider["rotation"] = json!(self.turn() * rotation);
        }
        for (index, entry) in items(&mut fields, "input").enumerate() {
            self.turn_velocity(entry)?;
            if let Some(yaw) = entry["yaw"].as_f64().or((index == 0).then_some(0.0)) {
                entry["yaw"] = json!(yaw + self.degrees);
            }
        }
        for path in ["/character/feet", "/target", "/camera/start"] {
            fields.pointer_mut(path).map(|point| self.move_point(point)).transpose()?;
        }
        Scenario::new(fields, scenario.folder())
    }

    /// Turns the row of the placed scenario's trace at `seconds` into one of the original's.
    pub(super) fn bring_back(self, row: &mut Value, seconds: f64) -> Result<()> {
        for key in ["feet", "eye", "camera", "focus", "forward"] {
            if let Some(value) = row.get_mut(key) {
                let shift = if key == "forward" { DVec3::ZERO } else { self.shift };
                *value = json!(
                    self.turn().inverse() * (read::<DVec3>(value)? - shift) - self.carry * seconds
                );
            }
        }
        Ok(())
    }

    fn turn(self) -> DQuat {
        DQuat::from_rotation_y(self.degrees.to_radians())
    }

    fn move_point(self, point: &mut Value) -> Result<()> {
        *point = json!(self.turn() * vector(point)? + self.shift);
        Ok(())
    }

    fn turn_velocity(self, holder: &mut Value) -> Result<()> {
        if let Some(velocity) = holder.get_mut("velocity") {
            *velocity = json!(self.turn() * vector(velocity)?);
        }
        Ok(())
    }
}

fn items<'a>(fields: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> {
    fields.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}
