//! Remote characters
//!
//! A remote keeps the latest 32 states of a character that another machine moves, to draw it smoothly
//! a little in the past. It is placed on its platform as that is drawn now, so a rider stays on its
//! spot of the deck.

use std::ffi::c_void;

use footwork::character::Remote;
use footwork::collision::Collision;
use safer_ffi::{derive_ReprC, ffi_export};

use crate::boundary::{Callback, Out, call, pool};
use crate::character::CHARACTERS;
use crate::world::WORLDS;
use crate::{FwkCharacterId, FwkColliderPoseFn, FwkPose, FwkStatus, FwkWorldId};

/// Names a remote.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FwkRemoteId {
    /// Opaque.
    pub bits: u64,
}

/// Creates a remote with no states.
#[ffi_export]
pub fn fwk_remote_create(remote: Out<'_, FwkRemoteId>) -> FwkStatus {
    call(|| {
        remote.required("remote")?.write(REMOTES.insert(Remote::default())?);
        Ok(())
    })
}

/// Destroys a remote.
#[ffi_export]
pub fn fwk_remote_destroy(remote: FwkRemoteId) -> FwkStatus {
    call(|| REMOTES.remove(remote))
}

/// Takes in the state that `character` has just been restored to, as that of `time`, in seconds, when it
/// faced `yaw`. States may come in any order, twice or not at all.
#[ffi_export]
pub fn fwk_remote_push(
    remote: FwkRemoteId,
    time: f64,
    character: FwkCharacterId,
    yaw: f32,
) -> FwkStatus {
    call(|| Ok(REMOTES.write(remote)?.push(time, CHARACTERS.read(character)?.state(), yaw)?))
}

/// Its feet and facing as they were `delay` seconds before `now`, which is the time at which platforms
/// are drawn. `drawn_pose` is called with `user` for their poses; if it is NULL or returns false, that in
/// `world` counts. `found` is false before any state.
#[allow(clippy::not_unsafe_ptr_arg_deref, reason = "`user` is only handed back")]
#[ffi_export]
pub fn fwk_remote_get_pose(
    remote: FwkRemoteId,
    world: FwkWorldId,
    now: f64,
    delay: f32,
    drawn_pose: Callback<FwkColliderPoseFn>,
    user: *mut c_void,
    pose: Out<'_, FwkPose>,
    found: Out<'_, bool>,
) -> FwkStatus {
    call(|| {
        let (place, found) = (pose.required("pose")?, found.required("found")?);
        let (remote, world) = (REMOTES.read(remote)?, WORLDS.read(world)?);
        let pose = remote.pose(now, delay, |collider| {
            let drawn = drawn_pose.0.and_then(|drawn_pose| {
                let mut pose = FwkPose::default();
                // SAFETY: the caller vouches for the function, and the pointer outlives the call.
                let found = unsafe { drawn_pose(user, collider.into(), &mut pose) };
                (found.value() != Some(false)).then(|| pose.into())
            });
            drawn.or_else(|| world.collision().collider_pose(collider))
        })?;
        found.write(pose.is_some());
        place.write(pose.unwrap_or_default().into());
        Ok(())
    })
}

/// Forgets every state. Call it at a teleport, so that it is not drawn on its way there.
#[ffi_export]
pub fn fwk_remote_clear(remote: FwkRemoteId) -> FwkStatus {
    call(|| REMOTES.write(remote).map(|mut remote| remote.clear()))
}

pool!(REMOTES, "remote", FwkRemoteId => Remote);
