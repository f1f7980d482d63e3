//! Switching camera modes
//!
//! Any switch continues from the current pose, even in the middle of another.

use arrayvec::ArrayVec;
use footwork::camera::Camera;
use safer_ffi::{c_char, derive_ReprC, ffi_export};

use super::{CAMERAS, NAME_LIMIT, edit, notify, read_mode};
use crate::boundary::{Failure, In, InArray, Out, OutArray, Text, call};
use crate::{FwkCameraId, FwkCameraMode, FwkStatus};

/// The most modes that a camera can have.
#[ffi_export]
pub const FWK_MAX_CAMERA_MODES: u32 = 16;

/// One mode's part in a blend.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkCameraWeight {
    /// The mode's name.
    pub name: Text<'static>,
    /// 0 or more. Only the ratios matter.
    pub weight: f32,
}

/// Adds a mode, or replaces the one with this name. A name is 1 to 64 bytes long.
#[ffi_export]
pub fn fwk_camera_insert_mode(
    camera: FwkCameraId,
    name: Text<'_>,
    mode: In<'_, FwkCameraMode>,
) -> FwkStatus {
    edit(camera, |camera| Ok(camera.insert_mode(read_mode(name, mode)?)?))
}

/// Switches to a mode.
#[ffi_export]
pub fn fwk_camera_set_mode(camera: FwkCameraId, name: Text<'_>) -> FwkStatus {
    edit(camera, |camera| Ok(camera.set_mode(name.text("name", NAME_LIMIT)?)?))
}

/// Switches to the mode that was added after this one, or from the last to the first.
#[ffi_export]
pub fn fwk_camera_next_mode(camera: FwkCameraId) -> FwkStatus {
    notify(camera, Camera::next_mode)
}

/// Switches to a weighted mix of modes. The weights may change every frame.
#[ffi_export]
pub fn fwk_camera_set_blend(
    camera: FwkCameraId,
    weights: InArray<'_, FwkCameraWeight>,
    count: usize,
) -> FwkStatus {
    edit(camera, |camera| {
        let mut named = ArrayVec::<_, { Camera::MAX_MODES }>::new();
        for part in weights.slice("weights", count, Camera::MAX_MODES)? {
            named.push((part.name.text("name", NAME_LIMIT)?, part.weight));
        }
        Ok(camera.set_blend(&named)?)
    })
}

/// The name of the mode that the camera is in or is switching to; of a blend, the heaviest.
#[ffi_export]
pub fn fwk_camera_get_mode_name(
    camera: FwkCameraId,
    name: OutArray<'_, c_char>,
    capacity: usize,
    count: Out<'_, usize>,
) -> FwkStatus {
    call(|| name.list("name", capacity, count)?.fill_text(&CAMERAS.read(camera)?.mode().name))
}

/// How many modes it has.
#[ffi_export]
pub fn fwk_camera_get_mode_count(camera: FwkCameraId, count: Out<'_, usize>) -> FwkStatus {
    call(|| {
        count.required("count")?.write(CAMERAS.read(camera)?.modes().len());
        Ok(())
    })
}

/// The name of a mode, by its place in the order that they were added.
#[ffi_export]
pub fn fwk_camera_get_mode_name_at(
    camera: FwkCameraId,
    index: usize,
    name: OutArray<'_, c_char>,
    capacity: usize,
    count: Out<'_, usize>,
) -> FwkStatus {
    call(|| {
        let camera = CAMERAS.read(camera)?;
        let past_the_end = || Failure::invalid("index", "is past the last mode");
        let mode = camera.modes().get(index).ok_or_else(past_the_end)?;
        name.list("name", capacity, count)?.fill_text(&mode.name)
    })
}

/// The mode with this name, to change and pass to `fwk_camera_insert_mode`. Its `path` is zero.
#[ffi_export]
pub fn fwk_camera_get_mode(
    camera: FwkCameraId,
    name: Text<'_>,
    mode: Out<'_, FwkCameraMode>,
    size: u32,
) -> FwkStatus {
    call(|| {
        let camera = CAMERAS.read(camera)?;
        let found = camera.mode_named(name.text("name", NAME_LIMIT)?)?;
        mode.growable("mode", size)?.write(found.into());
        Ok(())
    })
}

/// How much a mode counts now, from 0 to 1.
#[ffi_export]
pub fn fwk_camera_get_weight(
    camera: FwkCameraId,
    name: Text<'_>,
    weight: Out<'_, f32>,
) -> FwkStatus {
    call(|| {
        weight
            .required("weight")?
            .write(CAMERAS.read(camera)?.weight(name.text("name", NAME_LIMIT)?)?);
        Ok(())
    })
}

const _: () = assert!(FWK_MAX_CAMERA_MODES as usize == Camera::MAX_MODES);
