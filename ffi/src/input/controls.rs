//! A player's controls
//!
//! Each frame: report what the devices did, call `fwk_controls_update` once, call
//! `fwk_controls_take_intent` once for each tick that is due, and aim the camera with the look.

use footwork::input::{Controls, Look};
use safer_ffi::{derive_ReprC, ffi_export};

use super::{CONTROLS, edit, inspect};
use crate::boundary::{Failure, In, Out, Result, call};
use crate::{FwkInputConfig, FwkIntent, FwkQuat, FwkStatus, FwkVec2, FwkVec3};

/// Names one player's controls.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FwkControlsId {
    /// Opaque.
    pub bits: u64,
}

/// Creates controls that are unlocked, face -Z and have the default bindings.
#[ffi_export]
pub fn fwk_controls_create(
    config: In<'_, FwkInputConfig>,
    controls: Out<'_, FwkControlsId>,
) -> FwkStatus {
    call(|| {
        let created = Controls::new(config.read_or_default("config")?.to_core()?)?;
        controls.required("controls")?.write(CONTROLS.insert(created)?);
        Ok(())
    })
}

/// Destroys controls.
#[ffi_export]
pub fn fwk_controls_destroy(controls: FwkControlsId) -> FwkStatus {
    call(|| CONTROLS.remove(controls))
}

/// The tuning in use.
#[ffi_export]
pub fn fwk_controls_get_config(
    controls: FwkControlsId,
    config: Out<'_, FwkInputConfig>,
    size: u32,
) -> FwkStatus {
    inspect(controls, |controls| {
        config.growable("config", size).map(|it| it.write((*controls.config()).into()))
    })
}

/// Changes the tuning.
#[ffi_export]
pub fn fwk_controls_set_config(
    controls: FwkControlsId,
    config: In<'_, FwkInputConfig>,
) -> FwkStatus {
    edit(
        controls,
        |controls| Ok(controls.set_config(config.read_or_default("config")?.to_core()?)?),
    )
}

/// The mouse moved by `counts`, right and down. Report each motion on its own, so that the
/// filters can tell them apart. Positions that a remote desktop sends as motions are recognised.
#[ffi_export]
pub fn fwk_controls_mouse_motion(controls: FwkControlsId, counts: FwkVec2) -> FwkStatus {
    edit(controls, |controls| Ok(controls.mouse_motion(counts.into())?))
}

/// Turns the view right and up by `angles`, for a gyroscope or an engine's own input map. It needs
/// no lock.
#[ffi_export]
pub fn fwk_controls_turn(controls: FwkControlsId, angles: FwkVec2) -> FwkStatus {
    edit(controls, |controls| Ok(controls.turn(angles.into())?))
}

/// Ends a frame of `dt` seconds: applies the look stick, and gathers presses, zoom and pan.
#[ffi_export]
pub fn fwk_controls_update(controls: FwkControlsId, dt: f32) -> FwkStatus {
    edit(controls, |controls| Ok(controls.update(dt)?))
}

/// The intent for one tick. Each press reaches exactly one tick, however short it was.
#[ffi_export]
pub fn fwk_controls_take_intent(
    controls: FwkControlsId,
    intent: Out<'_, FwkIntent>,
    size: u32,
) -> FwkStatus {
    edit(controls, |controls| {
        intent.growable("intent", size).map(|it| it.write(controls.take_intent().into()))
    })
}

/// A direction of view: yaw, then pitch, with no roll.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FwkLook {
    /// The turn to the left from -Z.
    pub yaw: f32,
    /// The tilt up from horizontal.
    pub pitch: f32,
}

/// Where the player is looking, with yaw from -pi to pi.
#[ffi_export]
pub fn fwk_controls_get_look(controls: FwkControlsId, look: Out<'_, FwkLook>) -> FwkStatus {
    inspect(controls, |controls| look.required("look").map(|it| it.write(controls.look().into())))
}

/// Turns the view, such as after a teleport. Pitch is kept within its limit.
#[ffi_export]
pub fn fwk_controls_set_look(controls: FwkControlsId, look: FwkLook) -> FwkStatus {
    edit(controls, |controls| Ok(controls.set_look(look.into())?))
}

/// The unit vector that a look faces along.
#[ffi_export]
pub fn fwk_look_forward(look: FwkLook, forward: Out<'_, FwkVec3>) -> FwkStatus {
    call(|| {
        forward.required("forward")?.write(look.finite()?.forward().into());
        Ok(())
    })
}

/// The rotation of a camera that looks along its -Z.
#[ffi_export]
pub fn fwk_look_rotation(look: FwkLook, rotation: Out<'_, FwkQuat>) -> FwkStatus {
    call(|| {
        rotation.required("rotation")?.write(look.finite()?.rotation().into());
        Ok(())
    })
}

/// The look that faces along `direction`, which may have any length but zero.
#[ffi_export]
pub fn fwk_look_along(direction: FwkVec3, look: Out<'_, FwkLook>) -> FwkStatus {
    call(|| {
        look.required("look")?.write(Look::along(direction.into())?.into());
        Ok(())
    })
}

impl FwkLook {
    fn finite(self) -> Result<Look> {
        let finite = self.yaw.is_finite() && self.pitch.is_finite();
        if finite { Ok(self.into()) } else { Err(Failure::not_finite("an angle of look")) }
    }
}

impl From<Look> for FwkLook {
    fn from(look: Look) -> Self {
        Self { yaw: look.yaw, pitch: look.pitch }
    }
}

impl From<FwkLook> for Look {
    fn from(look: FwkLook) -> Self {
        Self::new(look.yaw, look.pitch)
    }
}
