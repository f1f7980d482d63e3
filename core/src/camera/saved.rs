//! A camera as it is serialised.

use alloc::string::String;
use alloc::vec::Vec;

use glam::Vec3;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Camera, CameraConfig, Mode};
use crate::error::{Error, Result, check};
use crate::input::Look;

const VERSION: u32 = 1;

/// What the game and the player have set. Blends, lag and shakes are not kept, so it opens with a cut.
#[derive(Serialize, Deserialize)]
struct Saved {
    version: u32,
    config: CameraConfig,
    modes: Vec<Entry>,
    overrides: Vec<Entry>,
    choice: Vec<(String, f32)>,
    look: Look,
    pan: Vec3,
    left_shoulder: bool,
    rail_distance: f32,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    mode: Mode,
    priority: i32,
    zoom: f32,
}

impl From<&Camera> for Saved {
    fn from(camera: &Camera) -> Self {
        let (lineup, steering) = (&camera.lineup, &camera.state.steering);
        let entry = |(index, priority): (usize, i32)| Entry {
            mode: lineup.modes[index].clone(),
            priority,
            zoom: steering.zoom_goal(index),
        };
        let chosen = camera.modes().iter().zip(lineup.choice).filter(|(_, weight)| *weight > 0.0);
        Self {
            version: VERSION,
            config: camera.config,
            modes: (0..camera.modes().len()).map(|index| entry((index, 0))).collect(),
            overrides: lineup.overrides().map(entry).collect(),
            choice: chosen.map(|(mode, weight)| (mode.name.clone(), weight)).collect(),
            look: steering.look,
            pan: steering.pan,
            left_shoulder: steering.left_shoulder,
            rail_distance: steering.rail_distance,
        }
    }
}

impl Saved {
    fn open(self) -> Result<Camera> {
        if self.version != VERSION {
            return Err(Error::Invalid {
                field: "camera",
                reason: "has a version that is unknown",
            });
        }
        let mut camera = Camera::new(self.config, self.modes.iter().map(|it| it.mode.clone()))?;
        let choice: Vec<_> = self.choice.iter().map(|(name, weight)| (&**name, *weight)).collect();
        camera.set_blend(&choice)?;
        for entry in &self.overrides {
            camera.push_override(entry.mode.clone(), entry.priority)?;
        }
        let entries = self.modes.iter().chain(&self.overrides);
        for (index, entry) in (0..camera.lineup.modes.len()).zip(entries) {
            camera.state.steering.set_zoom(index, check::coordinate("zoom", entry.zoom)?);
        }
        camera.set_look(self.look)?;
        camera.set_rail_distance(self.rail_distance)?;
        camera.state.steering.pan = check::point("pan", self.pan)?;
        camera.state.steering.left_shoulder = self.left_shoulder;
        Ok(camera)
    }
}

/// It keeps the config, the modes and overrides, the player's choice, and their look, zoom and pan.
/// The members, the ignored colliders and the terrain are the game's to set again.
impl Serialize for Camera {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Saved::from(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Camera {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Saved::deserialize(deserializer)?.open().map_err(de::Error::custom)
    }
}
