use std::ffi::CString;

use anyhow::{Context, Result};
use footwork::camera::{CameraConfig, Mode, Target};
use footwork::{Pose, Vec3};
use footwork_ffi::*;

use super::{Row, Stage, TickRate};
use crate::ffi::{Owned, filled, ok};
use crate::replay::world::{CWorld, ColliderSpec};

pub(super) struct CStage {
    world: CWorld,
    camera: Owned<FwkCameraId>,
    rate: TickRate,
}

impl CStage {
    pub(super) fn new(
        colliders: &[ColliderSpec],
        rate: TickRate,
        config: CameraConfig,
        mode: &Mode,
    ) -> Result<Self> {
        let world = CWorld::new(colliders)?;
        let (config, name) = (FwkCameraConfig::from(config), text(&mode.name)?);
        let mode = FwkCameraMode::from(mode);
        let camera = Owned::new(fwk_camera_destroy, |camera| {
            fwk_camera_create((&config).into(), name.as_c_str().into(), (&mode).into(), camera)
        });
        Ok(Self { world, camera: camera.context("camera")?, rate })
    }
}

impl Stage for CStage {
    fn insert_mode(&mut self, mode: Mode) -> Result<()> {
        let (name, mode) = (text(&mode.name)?, FwkCameraMode::from(&mode));
        ok(fwk_camera_insert_mode(self.camera.id, name.as_c_str().into(), (&mode).into()))
    }

    fn set_mode(&mut self, name: &str) -> Result<()> {
        ok(fwk_camera_set_mode(self.camera.id, text(name)?.as_c_str().into()))
    }

    fn start_from(&mut self, position: Vec3) -> Result<()> {
        ok(fwk_camera_start_from(self.camera.id, position.into()))
    }

    fn update(&mut self, target: Pose, time: Option<f64>) -> Result<Row> {
        time.map(|time| self.world.advance_to(time)).transpose()?;
        let (target, dt) =
            (FwkCameraTarget::from(Target::from(target)), time.map_or(0.0, |_| self.rate.dt()));
        let view = filled(|view, size| {
            fwk_camera_update(self.camera.id, self.world.world.id, (&target).into(), dt, view, size)
        })?;
        Ok(Row {
            camera: view.position.into(),
            focus: view.focus.into(),
            forward: view.forward.into(),
        })
    }
}

fn text(name: &str) -> Result<CString> {
    CString::new(name).context("mode name has a zero byte")
}
