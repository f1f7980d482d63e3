//! The target is an entity that a camera entity follows.

use anyhow::{Context, Result};
// Bevy 0.20's prelude has a `context` of its own.
use bevy::prelude::{App, Entity, Mut, Transform, Vec3};
use bevy_footwork::prelude::*;
use footwork::Pose;
use footwork::math::quat;

use super::{Row, Stage, TickRate};
use crate::replay::world::{ColliderSpec, via_bevy as world};

pub(super) struct BevyStage {
    app: App,
    camera: Entity,
    target: Entity,
    rate: TickRate,
}

impl BevyStage {
    pub(super) fn new(
        colliders: &[ColliderSpec],
        rate: TickRate,
        config: CameraConfig,
        mode: CameraMode,
    ) -> Result<Self> {
        let mut app = world::app(colliders, rate)?;
        let rig = FootworkCamera::new(config, [mode]).context("camera")?;
        let target = app.world_mut().spawn(Transform::default()).id();
        let camera = app.world_mut().spawn((rig.with_player_input(false), Follows(target))).id();
        Ok(Self { app, camera, target, rate })
    }

    fn rig(&mut self) -> Result<Mut<'_, FootworkCamera>> {
        self.app.world_mut().get_mut(self.camera).context("the camera is gone")
    }
}

impl Stage for BevyStage {
    fn insert_mode(&mut self, mode: CameraMode) -> Result<()> {
        Ok(self.rig()?.insert_mode(mode)?)
    }

    fn set_mode(&mut self, name: &str) -> Result<()> {
        Ok(self.rig()?.set_mode(name)?)
    }

    fn start_from(&mut self, position: Vec3) -> Result<()> {
        Ok(self.rig()?.start_from(position)?)
    }

    fn update(&mut self, target: Pose, time: Option<f64>) -> Result<Row> {
        let placed = Transform::from_translation(target.position).with_rotation(target.rotation);
        self.app.world_mut().entity_mut(self.target).insert(placed);
        match time {
            Some(_) => world::update(&mut self.app)?,
            None => world::update_without_time(&mut self.app, self.rate)?,
        }
        let focus = self.rig()?.view().focus;
        let drawn: &Transform = self.app.world().get(self.camera).context("the camera is gone")?;
        Ok(Row {
            camera: drawn.translation,
            focus,
            forward: quat::rotate(drawn.rotation, Vec3::NEG_Z),
        })
    }
}
