//! Corrections
//!
//! An offset for what is drawn, which takes up each correction of a prediction and then fades. A
//! player has its own: see `fwk_player_notice_correction`.

use footwork::player::Correction;
use safer_ffi::{derive_ReprC, ffi_export};

use crate::boundary::{Out, call, pool};
use crate::{FwkStatus, FwkVec3};

/// Names a correction.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FwkCorrectionId {
    /// Opaque.
    pub bits: u64,
}

/// Creates one that fades at `damping` per second, such as 12. An offset over `max_distance`, such as 2,
/// would be drawn through walls, so it is a jump instead.
#[ffi_export]
pub fn fwk_correction_create(
    damping: f32,
    max_distance: f32,
    correction: Out<'_, FwkCorrectionId>,
) -> FwkStatus {
    call(|| {
        let id = correction.required("correction")?;
        id.write(CORRECTIONS.insert(Correction::new(damping, max_distance)?)?);
        Ok(())
    })
}

/// Destroys a correction.
#[ffi_export]
pub fn fwk_correction_destroy(correction: FwkCorrectionId) -> FwkStatus {
    call(|| CORRECTIONS.remove(correction))
}

/// Takes up the difference between where a tick had left the character, and where that tick leaves it
/// after the replay. `smoothed`, which may be NULL, is false if that is a jump.
#[ffi_export]
pub fn fwk_correction_add(
    correction: FwkCorrectionId,
    predicted: FwkVec3,
    corrected: FwkVec3,
    smoothed: Out<'_, bool>,
) -> FwkStatus {
    call(|| {
        let mut correction = CORRECTIONS.write(correction)?;
        smoothed.optional().write(correction.add(predicted.into(), corrected.into())?);
        Ok(())
    })
}

/// Fades for a frame of `dt` seconds, and gives what to add to the feet and the eye when drawing.
#[ffi_export]
pub fn fwk_correction_advance(
    correction: FwkCorrectionId,
    dt: f32,
    offset: Out<'_, FwkVec3>,
) -> FwkStatus {
    call(|| {
        offset.required("offset")?.write(CORRECTIONS.write(correction)?.advance(dt)?.into());
        Ok(())
    })
}

/// Drops the offset, as at a teleport.
#[ffi_export]
pub fn fwk_correction_clear(correction: FwkCorrectionId) -> FwkStatus {
    call(|| CORRECTIONS.write(correction).map(|mut correction| correction.clear()))
}

pool!(CORRECTIONS, "correction", FwkCorrectionId => Correction);
