//! Wheel, sticks and touch
//!
//! Gamepad and touch need the focus, but not the pointer lock. Gamepad buttons are keys.

use footwork::input::TouchPhase;
use safer_ffi::{derive_ReprC, ffi_export};

use super::{edit, inspect};
use crate::boundary::{Out, Raw};
use crate::{FwkControlsId, FwkStatus, FwkVec2};

/// The wheel turned by `notches` away from the player, which zooms in.
#[ffi_export]
pub fn fwk_controls_scroll(controls: FwkControlsId, notches: f32) -> FwkStatus {
    edit(controls, |controls| Ok(controls.scroll(notches)?))
}

/// Where the two sticks are, right and up from -1 to 1, with no dead zone applied. They stay there
/// until the next call.
#[ffi_export]
pub fn fwk_controls_sticks(controls: FwkControlsId, movement: FwkVec2, look: FwkVec2) -> FwkStatus {
    edit(controls, |controls| Ok(controls.sticks(movement.into(), look.into())?))
}

/// The size of the view in logical pixels. A finger that starts in its left half is the move stick.
/// Until this is called, every finger looks or pinches.
#[ffi_export]
pub fn fwk_controls_set_viewport(controls: FwkControlsId, size: FwkVec2) -> FwkStatus {
    edit(controls, |controls| Ok(controls.set_viewport(size.into())?))
}

/// What a finger did.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FwkTouchPhase {
    /// It touched the screen.
    Started = 0,
    /// It slid.
    Moved = 1,
    /// It lifted, or the system took it over.
    Ended = 2,
}

/// A finger did something at `position`, in logical pixels from the top left. Apart from the move
/// stick, one finger turns the view, and two pinch to zoom and slide to pan.
#[ffi_export]
pub fn fwk_controls_touch(
    controls: FwkControlsId,
    finger: u64,
    phase: Raw<FwkTouchPhase>,
    position: FwkVec2,
) -> FwkStatus {
    edit(controls, |controls| {
        let phase = match phase.get("phase")? {
            FwkTouchPhase::Started => TouchPhase::Started,
            FwkTouchPhase::Moved => TouchPhase::Moved,
            FwkTouchPhase::Ended => TouchPhase::Ended,
        };
        Ok(controls.touch(finger, phase, position.into())?)
    })
}

/// For drawing the touch stick: its centre in pixels, and its travel right and up, at most 1 long.
/// Those two may be NULL, and are written only if `active` is true.
#[ffi_export]
pub fn fwk_controls_get_touch_stick(
    controls: FwkControlsId,
    active: Out<'_, bool>,
    center: Out<'_, FwkVec2>,
    travel: Out<'_, FwkVec2>,
) -> FwkStatus {
    inspect(controls, |controls| {
        active.required("active")?.write(controls.touch_stick().is_some());
        if let Some(stick) = controls.touch_stick() {
            center.optional().write(stick.0.into());
            travel.optional().write(stick.1.into());
        }
        Ok(())
    })
}

/// The last frame's zoom from wheel, keys and pinch, as `fwk_camera_zoom` takes it.
#[ffi_export]
pub fn fwk_controls_get_zoom(controls: FwkControlsId, zoom: Out<'_, f32>) -> FwkStatus {
    inspect(controls, |controls| zoom.required("zoom").map(|place| place.write(controls.zoom())))
}

/// The last frame's pan, as `fwk_camera_pan` takes it.
#[ffi_export]
pub fn fwk_controls_get_pan(controls: FwkControlsId, pan: Out<'_, FwkVec2>) -> FwkStatus {
    inspect(controls, |controls| {
        pan.required("pan").map(|place| place.write(controls.pan().into()))
    })
}

/// Releases everything and ignores every device, such as while a text field has the focus. The
/// lock stays as it is, and the unlock key still works. Go on reporting keys, so that one which is
/// still down afterwards is known not to be a new press.
#[ffi_export]
pub fn fwk_controls_set_suspended(controls: FwkControlsId, suspended: Raw<bool>) -> FwkStatus {
    edit(controls, |controls| suspended.get("suspended").map(|it| controls.set_suspended(it)))
}

/// Whether input is suspended.
#[ffi_export]
pub fn fwk_controls_is_suspended(controls: FwkControlsId, suspended: Out<'_, bool>) -> FwkStatus {
    inspect(controls, |controls| {
        suspended.required("suspended").map(|place| place.write(controls.is_suspended()))
    })
}

/// While the game is paused, nothing turns or zooms the view, no press reaches a tick, and a player
/// runs no ticks. `fwk_controls_held` and `fwk_controls_pressed_this_frame` still work, for the menu.
#[ffi_export]
pub fn fwk_controls_set_paused(controls: FwkControlsId, paused: Raw<bool>) -> FwkStatus {
    edit(controls, |controls| paused.get("paused").map(|it| controls.set_paused(it)))
}

/// Whether the game is paused.
#[ffi_export]
pub fn fwk_controls_is_paused(controls: FwkControlsId, paused: Out<'_, bool>) -> FwkStatus {
    inspect(controls, |controls| {
        paused.required("paused").map(|place| place.write(controls.is_paused()))
    })
}
