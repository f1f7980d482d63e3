//! Cameras
//!
//! A camera has named modes, each with a rig. Update it once a frame, after its target has moved,
//! and draw with the view that it returns. A spring arm keeps it out of walls and above the ground.

use footwork::camera::{Camera, CameraConfig};
use safer_ffi::{derive_ReprC, ffi_export};

use crate::FwkStatus;
use crate::boundary::{In, Out, Raw, Result, Text, call, growable, pool, size_of_struct};

mod mode;
pub use mode::*;

mod switching;
pub use switching::*;

mod update;
pub use update::*;

mod steering;
pub use steering::*;

/// Names a camera.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FwkCameraId {
    /// Opaque.
    pub bits: u64,
}

/// A camera's settings that apply in every mode.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkCameraConfig {
    /// The size of this struct.
    pub struct_size: u32,
    /// The vertical field of view of each mode that has none of its own.
    pub field_of_view: f32,
    /// The view's width over its height.
    pub aspect: f32,
    /// The distance to the near plane. It is `near` in Rust, which is a macro on Windows.
    pub near_plane: f32,
    /// Whether `radius` counts. Otherwise the sphere holds the near plane's corners, plus `margin`.
    pub has_radius: Raw<bool>,
    /// Whether characters' bodies block the camera.
    pub avoid_characters: Raw<bool>,
    /// The radius of the sphere that is kept clear; 0 turns obstruction off.
    pub radius: f32,
    /// What is added to a radius that comes from the lens.
    pub margin: f32,
    /// The least height over the ground, for rigs outside their target; 0 turns it off.
    pub clearance: f32,
    /// The layers that block the camera.
    pub layers: u32,
    /// How long something may hide the target before the camera pulls in.
    pub occluder_delay: f32,
    /// How fast the camera eases back out, per second; 0 is at once.
    pub return_damping: f32,
    /// How fast the camera rolls to a new up direction, per second; 0 is at once.
    pub up_damping: f32,
}

/// The default config: a 60 degree lens at 16:9, a sphere that fits it, and a clearance of 0.65.
#[ffi_export]
pub fn fwk_camera_config_init(config: Out<'_, FwkCameraConfig>, size: u32) -> FwkStatus {
    call(|| config.init("config", size))
}

/// Creates a camera with one mode, called `name`. Add more with `fwk_camera_insert_mode`.
#[ffi_export]
pub fn fwk_camera_create(
    config: In<'_, FwkCameraConfig>,
    name: Text<'_>,
    mode: In<'_, FwkCameraMode>,
    camera: Out<'_, FwkCameraId>,
) -> FwkStatus {
    call(|| {
        let (config, mode) = (config.read_or_default("config")?.to_core()?, read_mode(name, mode)?);
        camera.required("camera")?.write(CAMERAS.insert(Camera::new(config, [mode])?)?);
        Ok(())
    })
}

/// Creates a camera with the default config and the modes `first_person`, `shoulder`, `orbit` and
/// `chase`, starting in the first.
#[ffi_export]
pub fn fwk_camera_create_default(camera: Out<'_, FwkCameraId>) -> FwkStatus {
    call(|| {
        camera.required("camera")?.write(CAMERAS.insert(Camera::default())?);
        Ok(())
    })
}

/// Destroys a camera.
#[ffi_export]
pub fn fwk_camera_destroy(camera: FwkCameraId) -> FwkStatus {
    call(|| CAMERAS.remove(camera))
}

/// The config in use.
#[ffi_export]
pub fn fwk_camera_get_config(
    camera: FwkCameraId,
    config: Out<'_, FwkCameraConfig>,
    size: u32,
) -> FwkStatus {
    call(|| {
        config.growable("config", size)?.write((*CAMERAS.read(camera)?.config()).into());
        Ok(())
    })
}

/// Changes the config.
#[ffi_export]
pub fn fwk_camera_set_config(camera: FwkCameraId, config: In<'_, FwkCameraConfig>) -> FwkStatus {
    edit(camera, |camera| Ok(camera.set_config(config.read_or_default("config")?.to_core()?)?))
}

/// Follows a resize: the sphere that is kept clear grows with the near plane.
#[ffi_export]
pub fn fwk_camera_set_aspect(camera: FwkCameraId, aspect: f32) -> FwkStatus {
    edit(camera, |camera| Ok(camera.set_aspect(aspect)?))
}

pool!(CAMERAS, "camera", FwkCameraId => Camera);
growable!(FwkCameraConfig);

fn edit(camera: FwkCameraId, change: impl FnOnce(&mut Camera) -> Result) -> FwkStatus {
    call(|| change(&mut *CAMERAS.write(camera)?))
}

/// For a change that cannot fail.
fn notify(camera: FwkCameraId, change: fn(&mut Camera)) -> FwkStatus {
    call(|| CAMERAS.write(camera).map(|mut camera| change(&mut camera)))
}

impl Default for FwkCameraConfig {
    fn default() -> Self {
        CameraConfig::default().into()
    }
}

impl From<CameraConfig> for FwkCameraConfig {
    fn from(config: CameraConfig) -> Self {
        Self {
            struct_size: size_of_struct::<Self>(),
            field_of_view: config.field_of_view,
            aspect: config.aspect,
            near_plane: config.near,
            has_radius: config.radius.is_some().into(),
            avoid_characters: config.avoid_characters.into(),
            radius: config.radius.unwrap_or(0.0),
            margin: config.margin,
            clearance: config.clearance,
            layers: config.layers,
            occluder_delay: config.occluder_delay,
            return_damping: config.return_damping,
            up_damping: config.up_damping,
        }
    }
}

impl FwkCameraConfig {
    fn to_core(self) -> Result<CameraConfig> {
        Ok(CameraConfig::default()
            .with_field_of_view(self.field_of_view)
            .with_aspect(self.aspect)
            .with_near(self.near_plane)
            .with_radius(self.has_radius.get("has_radius")?.then_some(self.radius))
            .with_avoid_characters(self.avoid_characters.get("avoid_characters")?)
            .with_margin(self.margin)
            .with_clearance(self.clearance)
            .with_layers(self.layers)
            .with_occluder_delay(self.occluder_delay)
            .with_return_damping(self.return_damping)
            .with_up_damping(self.up_damping))
    }
}
