//! Directing a camera
//!
//! An override is a mode that the game shows in place of the player's choice, such as for a lock-on
//! or a cutscene. It is never cycled to, or saved in the settings.

use arrayvec::ArrayVec;
use footwork::Vec3;
use footwork::camera::{Camera, Member};
use safer_ffi::{c_char, derive_ReprC, ffi_export};

use super::{CAMERAS, NAME_LIMIT, edit, read_mode};
use crate::boundary::{Failure, In, InArray, Out, OutArray, Text, call, growable, size_of_struct};
use crate::world::WORLDS;
use crate::{
    FwkCameraId, FwkCameraMode, FwkColliderId, FwkFilter, FwkIntent, FwkPose, FwkStatus, FwkVec3,
    FwkWorldId,
};

/// The most overrides that a camera can have at once.
#[ffi_export]
pub const FWK_MAX_CAMERA_OVERRIDES: u32 = 8;

/// Shows `mode` until it is popped, unless another override has a higher priority; of equals, the
/// latest rules. It replaces an override of the same name. The switches to it and from it take its
/// own `blend_time`, and 0 is a cut.
#[ffi_export]
pub fn fwk_camera_push_override(
    camera: FwkCameraId,
    name: Text<'_>,
    mode: In<'_, FwkCameraMode>,
    priority: i32,
) -> FwkStatus {
    edit(camera, |camera| Ok(camera.push_override(read_mode(name, mode)?, priority)?))
}

/// Ends the override of this name, whether or not it rules.
#[ffi_export]
pub fn fwk_camera_pop_override(camera: FwkCameraId, name: Text<'_>) -> FwkStatus {
    edit(camera, |camera| Ok(camera.pop_override(name.text("name", NAME_LIMIT)?)?))
}

/// How many overrides it has.
#[ffi_export]
pub fn fwk_camera_get_override_count(camera: FwkCameraId, count: Out<'_, usize>) -> FwkStatus {
    call(|| {
        count.required("count")?.write(CAMERAS.read(camera)?.overrides().count());
        Ok(())
    })
}

/// The name of an override, by its place in the order that they were pushed.
#[ffi_export]
pub fn fwk_camera_get_override_name_at(
    camera: FwkCameraId,
    index: usize,
    name: OutArray<'_, c_char>,
    capacity: usize,
    count: Out<'_, usize>,
) -> FwkStatus {
    call(|| {
        let camera = CAMERAS.read(camera)?;
        let past_the_end = || Failure::invalid("index", "is past the last override");
        let (mode, _) = camera.overrides().nth(index).ok_or_else(past_the_end)?;
        name.list("name", capacity, count)?.fill_text(&mode.name)
    })
}

/// The name of the override that rules, or else of the player's mode.
#[ffi_export]
pub fn fwk_camera_get_active_mode_name(
    camera: FwkCameraId,
    name: OutArray<'_, c_char>,
    capacity: usize,
    count: Out<'_, usize>,
) -> FwkStatus {
    call(|| {
        name.list("name", capacity, count)?.fill_text(&CAMERAS.read(camera)?.active_mode().name)
    })
}

/// Moves the placed rig of the mode or the override of this name. Call it in each frame, and that
/// is a rig of the game's own, with blending, damping, shake and safety.
#[ffi_export]
pub fn fwk_camera_set_pose(camera: FwkCameraId, name: Text<'_>, pose: FwkPose) -> FwkStatus {
    edit(camera, |camera| Ok(camera.set_pose(name.text("name", NAME_LIMIT)?, pose.into())?))
}

/// The most members that a camera can frame.
#[ffi_export]
pub const FWK_MAX_CAMERA_MEMBERS: u32 = 16;

/// A sphere that a tracking or lock-on rig keeps in view.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkCameraMember {
    /// The size of this struct.
    pub struct_size: u32,
    /// Its centre, as it is drawn.
    pub position: FwkVec3,
    /// Tells it from the others, from frame to frame.
    pub id: u64,
    /// Its radius.
    pub radius: f32,
    /// How hard it draws the middle of the picture toward it. With 0 it is left out.
    pub weight: f32,
}

/// A member at the origin, with a radius and a weight of 1.
#[ffi_export]
pub fn fwk_camera_member_init(member: Out<'_, FwkCameraMember>, size: u32) -> FwkStatus {
    call(|| member.init("member", size))
}

/// Says what a tracking or lock-on rig frames besides the target. Call it in each frame in which they
/// move. One whose id is new or gone fades in or out over the config's `target_blend_time`.
#[ffi_export]
pub fn fwk_camera_set_members(
    camera: FwkCameraId,
    members: InArray<'_, FwkCameraMember>,
    count: usize,
) -> FwkStatus {
    edit(camera, |camera| {
        let mut listed = ArrayVec::<_, { Camera::MAX_MEMBERS }>::new();
        for member in members.growables("members", count, Camera::MAX_MEMBERS)? {
            let FwkCameraMember { id, position, radius, weight, .. } = member?;
            listed.push(Member::new(id, position.into()).with_radius(radius).with_weight(weight));
        }
        Ok(camera.set_members(&listed)?)
    })
}

/// How far the blend to a target with a new id has gone, from 0 to 1.
#[ffi_export]
pub fn fwk_camera_get_target_blend(camera: FwkCameraId, progress: Out<'_, f32>) -> FwkStatus {
    call(|| {
        progress.required("progress")?.write(CAMERAS.read(camera)?.target_blend());
        Ok(())
    })
}

/// If the config has `relative_movement`, turns the intent's movement so that forward is up the
/// screen. Across a cut or a change of override it keeps its direction until the stick is moved.
/// Call it once for each tick, unless you use `fwk_player_frame`, which does.
#[ffi_export]
pub fn fwk_camera_orient(camera: FwkCameraId, intent: Out<'_, FwkIntent>) -> FwkStatus {
    edit(camera, |camera| {
        let mut place = intent.in_place("intent")?;
        place.set(0, camera.orient(place.get(0)?.to_core()?).into())
    })
}

/// The most occluders that are listed.
#[ffi_export]
pub const FWK_MAX_CAMERA_OCCLUDERS: u32 = 32;

/// Lists the colliders within `radius` of the line from the last view to the target's look height,
/// nearest to the camera first. It is for a game that fades them, in a mode without `pulls_in`. Only
/// `filter` counts, which may be NULL, and not what the camera ignores.
#[ffi_export]
pub fn fwk_camera_get_occluders(
    camera: FwkCameraId,
    world: FwkWorldId,
    radius: f32,
    filter: In<'_, FwkFilter>,
    colliders: OutArray<'_, FwkColliderId>,
    capacity: usize,
    count: Out<'_, usize>,
) -> FwkStatus {
    call(|| {
        let (camera, world) = (CAMERAS.read(camera)?, WORLDS.read(world)?);
        let list = colliders.list("colliders", capacity, count)?;
        list.fill(camera.occluders(&world.collision(), radius, &filter.filter()?)?.map(Into::into))
    })
}

growable!(FwkCameraMember);

const _: () = assert!(FWK_MAX_CAMERA_OVERRIDES as usize == Camera::MAX_OVERRIDES);
const _: () = assert!(FWK_MAX_CAMERA_MEMBERS as usize == Camera::MAX_MEMBERS);
const _: () = assert!(FWK_MAX_CAMERA_OCCLUDERS as usize == Camera::MAX_OCCLUDERS);

impl Default for FwkCameraMember {
    fn default() -> Self {
        let Member { id, position, radius, weight, .. } = Member::new(0, Vec3::ZERO);
        Self {
            struct_size: size_of_struct::<Self>(),
            position: position.into(),
            id,
            radius,
            weight,
        }
    }
}
