//! Settings
//!
//! The player's sensitivities, inversion, bindings, field of view and camera mode, as a TOML file
//! that can be edited by hand. They go straight into, and come straight from, a set of controls and
//! a camera. A key that is missing leaves its value as it is. A bad value or an unknown key is
//! named with its line, and changes nothing.

use footwork::camera::Camera;
use footwork::input::Controls;
use footwork::settings::Settings;
use safer_ffi::{c_char, ffi_export};

use crate::boundary::{Out, OutArray, Result, Text, call};
use crate::camera::CAMERAS;
use crate::input::CONTROLS;
use crate::{FwkCameraId, FwkControlsId, FwkStatus};

const PATH_LIMIT: usize = 1 << 15;
const TEXT_LIMIT: usize = 1 << 16;

/// Reads a file. One that is missing is no error: `found`, which may be NULL, is then false.
#[ffi_export]
pub fn fwk_settings_load(
    controls: FwkControlsId,
    camera: FwkCameraId,
    path: Text<'_>,
    found: Out<'_, bool>,
) -> FwkStatus {
    call(|| {
        let (mut controls, mut camera) = (CONTROLS.write(controls)?, CAMERAS.write(camera)?);
        let (settings, exists) = load(&controls, &camera, path)?;
        settings.apply(&mut controls, &mut camera)?;
        found.optional().write(exists);
        Ok(())
    })
}

/// As `fwk_settings_load`, but a mode that the camera lacks is no error: the camera stays in the one
/// that it has, and the player keeps their other settings.
#[ffi_export]
pub fn fwk_settings_load_available(
    controls: FwkControlsId,
    camera: FwkCameraId,
    path: Text<'_>,
    found: Out<'_, bool>,
) -> FwkStatus {
    call(|| {
        let (mut controls, mut camera) = (CONTROLS.write(controls)?, CAMERAS.write(camera)?);
        let (settings, exists) = load(&controls, &camera, path)?;
        settings.apply_available(&mut controls, &mut camera)?;
        found.optional().write(exists);
        Ok(())
    })
}

/// Writes a file, and any folders that it needs, atomically. An existing file keeps its comments;
/// one that would not load is left alone for its owner to fix, and its mistake is the error.
#[ffi_export]
pub fn fwk_settings_save(
    controls: FwkControlsId,
    camera: FwkCameraId,
    path: Text<'_>,
) -> FwkStatus {
    call(|| save(controls, camera, path, Settings::apply))
}

/// As `fwk_settings_save`, but it also writes over a file that names a mode which the camera lacks.
#[ffi_export]
pub fn fwk_settings_save_available(
    controls: FwkControlsId,
    camera: FwkCameraId,
    path: Text<'_>,
) -> FwkStatus {
    call(|| save(controls, camera, path, Settings::apply_available))
}

/// Writes the file if `apply` accepts the one that is there.
fn save<T>(
    controls: FwkControlsId,
    camera: FwkCameraId,
    path: Text<'_>,
    apply: fn(&Settings, &mut Controls, &mut Camera) -> footwork::Result<T>,
) -> Result<()> {
    // Copies, so that the game's own are not busy during the write.
    let (mut controls, mut camera) =
        (CONTROLS.read(controls)?.clone(), CAMERAS.read(camera)?.clone());
    let settings = Settings::capture(&controls, &camera);
    apply(&load(&controls, &camera, path)?.0, &mut controls, &mut camera)?;
    Ok(settings.save(path.text("path", PATH_LIMIT)?)?)
}

/// Reads text of up to 64 KiB, for a host with storage of its own.
#[ffi_export]
pub fn fwk_settings_read_toml(
    controls: FwkControlsId,
    camera: FwkCameraId,
    text: Text<'_>,
) -> FwkStatus {
    call(|| {
        let (mut controls, mut camera) = (CONTROLS.write(controls)?, CAMERAS.write(camera)?);
        Ok(read(&controls, &camera, text)?.apply(&mut controls, &mut camera)?)
    })
}

/// As `fwk_settings_read_toml`, but a mode that the camera lacks is no error.
#[ffi_export]
pub fn fwk_settings_read_toml_available(
    controls: FwkControlsId,
    camera: FwkCameraId,
    text: Text<'_>,
) -> FwkStatus {
    call(|| {
        let (mut controls, mut camera) = (CONTROLS.write(controls)?, CAMERAS.write(camera)?);
        read(&controls, &camera, text)?.apply_available(&mut controls, &mut camera)?;
        Ok(())
    })
}

/// The text of a settings file.
#[ffi_export]
pub fn fwk_settings_to_toml(
    controls: FwkControlsId,
    camera: FwkCameraId,
    text: OutArray<'_, c_char>,
    capacity: usize,
    count: Out<'_, usize>,
) -> FwkStatus {
    call(|| {
        let settings = Settings::capture(&*CONTROLS.read(controls)?, &*CAMERAS.read(camera)?);
        text.list("text", capacity, count)?.fill_text(&settings.to_toml()?)
    })
}

/// The settings in use with a file's laid over them, and whether there is such a file.
fn load(controls: &Controls, camera: &Camera, path: Text<'_>) -> Result<(Settings, bool)> {
    let mut settings = Settings::capture(controls, camera);
    let exists = settings.load(path.text("path", PATH_LIMIT)?)?;
    Ok((settings, exists))
}

fn read(controls: &Controls, camera: &Camera, text: Text<'_>) -> Result<Settings> {
    let mut settings = Settings::capture(controls, camera);
    settings.read_toml(text.text("text", TEXT_LIMIT)?)?;
    Ok(settings)
}
