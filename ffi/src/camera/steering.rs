//! Steering a camera
//!
//! Each call takes effect at the next update.

use footwork::camera::{Camera, Shake};
use safer_ffi::{derive_ReprC, ffi_export};

use super::{CAMERAS, edit, notify};
use crate::boundary::{In, Out, call, growable, size_of_struct};
use crate::{FwkCameraId, FwkLook, FwkStatus, FwkVec2, FwkVec3};

/// Where the player aims, within the mode's limits. Its yaw makes movement camera-relative.
#[ffi_export]
pub fn fwk_camera_get_look(camera: FwkCameraId, look: Out<'_, FwkLook>) -> FwkStatus {
    call(|| {
        look.required("look")?.write(CAMERAS.read(camera)?.look().into());
        Ok(())
    })
}

/// Aims the rigs that a player aims.
#[ffi_export]
pub fn fwk_camera_set_look(camera: FwkCameraId, look: FwkLook) -> FwkStatus {
    edit(camera, |camera| Ok(camera.set_look(look.into())?))
}

/// Divides an orbit's distance by e to the power of `amount`, within its limits.
#[ffi_export]
pub fn fwk_camera_zoom(camera: FwkCameraId, amount: f32) -> FwkStatus {
    edit(camera, |camera| Ok(camera.zoom(amount)?))
}

/// Drags the scene right and down under an orbit, by fractions of its distance.
#[ffi_export]
pub fn fwk_camera_pan(camera: FwkCameraId, drag: FwkVec2) -> FwkStatus {
    edit(camera, |camera| Ok(camera.pan(drag.into())?))
}

/// Swings an orbit back behind its target and undoes its pan, until the player steers again.
#[ffi_export]
pub fn fwk_camera_recenter(camera: FwkCameraId) -> FwkStatus {
    notify(camera, Camera::recenter)
}

/// Moves an over-the-shoulder camera to the other side.
#[ffi_export]
pub fn fwk_camera_swap_shoulder(camera: FwkCameraId) -> FwkStatus {
    notify(camera, Camera::swap_shoulder)
}

/// Sets how far along its path a rail camera is; for one that tracks its target, how far ahead.
#[ffi_export]
pub fn fwk_camera_set_rail_distance(camera: FwkCameraId, distance: f32) -> FwkStatus {
    edit(camera, |camera| Ok(camera.set_rail_distance(distance)?))
}

/// A burst of smooth noise that fades out. The same seed gives the same motion at any frame rate.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FwkShake {
    /// The size of this struct.
    pub struct_size: u32,
    /// The furthest that it moves the camera along each axis.
    pub distance: f32,
    /// The furthest that it turns the camera about each axis.
    pub angle: f32,
    /// Changes of direction a second.
    pub frequency: f32,
    /// The seconds that it takes to fade. A very long one is a steady rumble.
    pub duration: f32,
    /// Picks the pattern.
    pub seed: u32,
}

/// A jolt of half a second.
#[ffi_export]
pub fn fwk_shake_init(shake: Out<'_, FwkShake>, size: u32) -> FwkStatus {
    call(|| shake.init("shake", size))
}

/// Starts a shake. Up to eight add up; a ninth replaces the one that has faded most.
#[ffi_export]
pub fn fwk_camera_shake(camera: FwkCameraId, shake: In<'_, FwkShake>) -> FwkStatus {
    edit(camera, |camera| {
        let FwkShake { distance, angle, frequency, duration, seed, .. } =
            shake.read_or_default("shake")?;
        let shake = Shake::default().with_distance(distance).with_angle(angle).with_seed(seed);
        Ok(camera.shake(shake.with_frequency(frequency).with_duration(duration))?)
    })
}

/// Ends every shake.
#[ffi_export]
pub fn fwk_camera_stop_shakes(camera: FwkCameraId) -> FwkStatus {
    notify(camera, Camera::stop_shakes)
}

/// Says that the target has been teleported: the camera goes with it at once, and keeps its lag.
#[ffi_export]
pub fn fwk_camera_notify_teleport(camera: FwkCameraId) -> FwkStatus {
    notify(camera, Camera::notify_teleport)
}

/// Puts the camera at `position`, from where its damping brings it to the rig.
#[ffi_export]
pub fn fwk_camera_start_from(camera: FwkCameraId, position: FwkVec3) -> FwkStatus {
    edit(camera, |camera| Ok(camera.start_from(position.into())?))
}

/// Cuts to the current mode, as at a restart: no blend, lag, shake, zoom or pan. The look stays.
#[ffi_export]
pub fn fwk_camera_reset(camera: FwkCameraId) -> FwkStatus {
    notify(camera, Camera::reset)
}

growable!(FwkShake);

impl Default for FwkShake {
    fn default() -> Self {
        let Shake { distance, angle, frequency, duration, seed, .. } = Shake::default();
        Self { struct_size: size_of_struct::<Self>(), distance, angle, frequency, duration, seed }
    }
}
