use anyhow::{Context, Result};
use footwork::camera::{Camera, CameraConfig, Mode};
use footwork::{Pose, Vec3};

use super::{Row, Stage, TickRate};
use crate::hosted::with_collision;
use crate::replay::world::{ColliderSpec, CoreWorld};

pub(super) struct CoreStage {
    world: CoreWorld,
    camera: Camera,
    rate: TickRate,
    is_hosted: bool,
}

impl CoreStage {
    pub(super) fn new(
        colliders: &[ColliderSpec],
        rate: TickRate,
        config: CameraConfig,
        mode: Mode,
        is_hosted: bool,
    ) -> Result<Self> {
        let world = CoreWorld::new(colliders)?;
        Ok(Self { world, camera: Camera::new(config, [mode]).context("camera")?, rate, is_hosted })
    }
}

impl Stage for CoreStage {
    fn insert_mode(&mut self, mode: Mode) -> Result<()> {
        Ok(self.camera.insert_mode(mode)?)
    }

    fn set_mode(&mut self, name: &str) -> Result<()> {
        Ok(self.camera.set_mode(name)?)
    }

    fn start_from(&mut self, position: Vec3) -> Result<()> {
        Ok(self.camera.start_from(position)?)
    }

    fn update(&mut self, target: Pose, time: Option<f64>) -> Result<Row> {
        time.map(|time| self.world.advance_to(time)).transpose()?;
        let dt = time.map_or(0.0, |_| self.rate.dt());
        let view = with_collision(&self.world.world, self.is_hosted, |world| {
            self.camera.update(world, &target.into(), dt)
        })?;
        Ok(Row { camera: view.position, focus: view.focus, forward: view.forward() })
    }
}
