//! Shifting the origin
//!
//! Each call makes the point `origin` the new origin, by subtracting it from every position, and nothing
//! counts as moved. Make the same call on everything, between ticks. A player has one for all of its parts:
//! `fwk_player_shift_origin`.

use safer_ffi::ffi_export;

use crate::animation::PATHS;
use crate::boundary::{Out, call};
use crate::camera::CAMERAS;
use crate::character::CHARACTERS;
use crate::locomotion::LOCOMOTIONS;
use crate::network::REMOTES;
use crate::world::edit_world;
use crate::{
    FwkCameraId, FwkCharacterId, FwkLocomotionId, FwkPathId, FwkRemoteId, FwkStatus, FwkVec3,
    FwkWorldId,
};

/// Shifts a world's own colliders. A host shifts its own, and then reports none of their earlier moves.
#[ffi_export]
pub fn fwk_world_shift_origin(world: FwkWorldId, origin: FwkVec3) -> FwkStatus {
    edit_world(world, |world| Ok(world.shift_origin(origin.into())?))
}

/// Shifts a character, and its config's `floor_height`.
#[ffi_export]
pub fn fwk_character_shift_origin(character: FwkCharacterId, origin: FwkVec3) -> FwkStatus {
    call(|| Ok(CHARACTERS.write(character)?.shift_origin(origin.into())?))
}

/// Shifts a camera, with its modes' poses, rails and bounds. Its terrain function keeps the origin that it
/// was set under.
#[ffi_export]
pub fn fwk_camera_shift_origin(camera: FwkCameraId, origin: FwkVec3) -> FwkStatus {
    call(|| Ok(CAMERAS.write(camera)?.shift_origin(origin.into())?))
}

/// Shifts what a locomotion remembers. For the feet, see `fwk_stance_shift_origin`.
#[ffi_export]
pub fn fwk_locomotion_shift_origin(locomotion: FwkLocomotionId, origin: FwkVec3) -> FwkStatus {
    call(|| Ok(LOCOMOTIONS.write(locomotion)?.shift_origin(origin.into())?))
}

/// Shifts a remote's states.
#[ffi_export]
pub fn fwk_remote_shift_origin(remote: FwkRemoteId, origin: FwkVec3) -> FwkStatus {
    call(|| Ok(REMOTES.write(remote)?.shift_origin(origin.into())?))
}

/// Creates a shifted copy of `source`.
#[ffi_export]
pub fn fwk_path_create_shifted(
    source: FwkPathId,
    origin: FwkVec3,
    path: Out<'_, FwkPathId>,
) -> FwkStatus {
    call(|| {
        let (id, mut shifted) = (path.required("path")?, PATHS.read(source)?.clone());
        shifted.shift_origin(origin.into())?;
        id.write(PATHS.insert(shifted)?);
        Ok(())
    })
}
