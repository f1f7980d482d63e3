//! Updating a camera

use std::ffi::c_void;

use footwork::camera::{Camera, Target, View};
use safer_ffi::{derive_ReprC, ffi_export};

use super::{CAMERAS, edit, notify};
use crate::boundary::{
    Callback, In, InArray, Out, Raw, Result, call, finite, growable, size_of_struct,
};
use crate::input::CONTROLS;
use crate::world::WORLDS;
use crate::{
    FWK_MAX_IGNORED, FwkCameraId, FwkColliderId, FwkControlsId, FwkLook, FwkQuat, FwkStatus,
    FwkVec3, FwkWorldId,
};

/// What a camera follows, as it is drawn this frame: between ticks, the interpolated values.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkCameraTarget {
    /// The size of this struct.
    pub struct_size: u32,
    /// Whether `rotation` counts. Otherwise the target faces wherever the player looks.
    pub has_rotation: Raw<bool>,
    /// Whether `eye` counts.
    pub has_eye: Raw<bool>,
    /// A character's feet, or a vehicle's origin.
    pub position: FwkVec3,
    /// How it is turned; it faces its own -Z.
    pub rotation: FwkQuat,
    /// Its eye, in the world. First person looks from here, and the other rigs reach out from here.
    pub eye: FwkVec3,
    /// The radius of its body, for `inside_target`.
    pub radius: f32,
    /// The rotation that takes +Y to its up direction. Look angles are measured in this frame.
    pub frame: FwkQuat,
    /// Tells one target from another. When it changes, the camera goes over to the new one in its
    /// config's `target_blend_time`.
    pub id: u64,
}

/// A point at the origin that faces wherever the player looks.
#[ffi_export]
pub fn fwk_camera_target_init(target: Out<'_, FwkCameraTarget>, size: u32) -> FwkStatus {
    call(|| target.init("target", size))
}

/// A character, from the `eye` and `frame` of its `FwkCharacterInfo` and its config's `eye_height`.
/// The position is that far under the eye: unlike the feet, it is smooth on stairs and sinks in a
/// crouch. Set `radius` too, for `inside_target`.
#[ffi_export]
pub fn fwk_camera_target_init_from_eye(
    eye: FwkVec3,
    frame: FwkQuat,
    eye_height: f32,
    target: Out<'_, FwkCameraTarget>,
    size: u32,
) -> FwkStatus {
    call(|| {
        let (eye, frame) = (finite("eye", eye.into())?, finite("frame", frame.into())?);
        let made = Target::from_eye(eye, frame, finite("eye_height", eye_height)?);
        target.growable("target", size)?.write(made.into());
        Ok(())
    })
}

/// What to draw a frame with.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FwkCameraView {
    /// The size of this struct.
    pub struct_size: u32,
    /// Whether the camera is in the target's body, which should then be hidden.
    pub inside_target: bool,
    /// Whether something holds the camera nearer than its rig wants.
    pub obstructed: bool,
    /// Where the camera is.
    pub position: FwkVec3,
    /// How it is turned. It looks along its own -Z.
    pub rotation: FwkQuat,
    /// The unit vector that it looks along.
    pub forward: FwkVec3,
    /// The point that the rig is built round, which a chase camera looks at.
    pub focus: FwkVec3,
    /// The vertical field of view.
    pub field_of_view: f32,
    /// The distance to the near plane: the config's, or less in a gap too narrow for it.
    pub near_plane: f32,
    /// The player's aim relative to the target: a turret's yaw on its base and pitch on its barrel.
    pub swivel: FwkLook,
    /// Half the picture's height, from a mode that fits by it; otherwise 0.
    pub orthographic_size: f32,
}

/// Moves a camera on by `dt` seconds. With 0, as in a pause, nothing eases, but the camera still
/// keeps out of walls.
#[ffi_export]
pub fn fwk_camera_update(
    camera: FwkCameraId,
    world: FwkWorldId,
    target: In<'_, FwkCameraTarget>,
    dt: f32,
    view: Out<'_, FwkCameraView>,
    size: u32,
) -> FwkStatus {
    edit(camera, |camera| {
        let (view, target) = (view.growable("view", size)?, read_target(target)?);
        view.write(camera.update(&WORLDS.read(world)?.collision(), &target, dt)?.into());
        Ok(())
    })
}

/// Like `fwk_camera_update`, steered by a player: it takes the look, zoom, pan and camera keys from
/// `controls`, and hands back the look as limits and re-centring have left it. Call it once after
/// each `fwk_controls_update`.
#[ffi_export]
pub fn fwk_camera_follow(
    camera: FwkCameraId,
    world: FwkWorldId,
    target: In<'_, FwkCameraTarget>,
    controls: FwkControlsId,
    dt: f32,
    view: Out<'_, FwkCameraView>,
    size: u32,
) -> FwkStatus {
    edit(camera, |camera| {
        let (view, target) = (view.growable("view", size)?, read_target(target)?);
        let (world, mut controls) = (WORLDS.read(world)?, CONTROLS.write(controls)?);
        view.write(camera.follow(&world.collision(), &target, &mut controls, dt)?.into());
        Ok(())
    })
}

/// What the last update returned.
#[ffi_export]
pub fn fwk_camera_get_view(
    camera: FwkCameraId,
    view: Out<'_, FwkCameraView>,
    size: u32,
) -> FwkStatus {
    call(|| {
        view.growable("view", size)?.write(CAMERAS.read(camera)?.view().into());
        Ok(())
    })
}

/// Names the colliders that never block a camera, such as its target's own.
#[ffi_export]
pub fn fwk_camera_set_ignored(
    camera: FwkCameraId,
    colliders: InArray<'_, FwkColliderId>,
    count: usize,
) -> FwkStatus {
    edit(camera, |camera| {
        camera.set_ignored(
            colliders.ids("colliders", count, FWK_MAX_IGNORED as usize)?.iter().copied(),
        );
        Ok(())
    })
}

/// Returns the ground's Y at an X and a Z, or negative infinity where there is none.
pub type FwkTerrainFn = unsafe extern "C" fn(user: *mut c_void, x: f32, z: f32) -> f32;

/// Keeps the clearance over a height function as well as over the world. The camera keeps `height`
/// and `user`, which may be NULL, and calls it on whichever thread updates the camera.
#[ffi_export]
pub fn fwk_camera_set_terrain(
    camera: FwkCameraId,
    height: Callback<FwkTerrainFn>,
    user: *mut c_void,
) -> FwkStatus {
    edit(camera, |camera| {
        let (height, user) = (height.required("height")?, user.expose_provenance());
        // SAFETY: the caller vouches for the function and its pointer for as long as they are set.
        camera.set_terrain(move |x, z| unsafe {
            height(std::ptr::with_exposed_provenance_mut(user), x, z)
        });
        Ok(())
    })
}

/// Forgets the height function.
#[ffi_export]
pub fn fwk_camera_clear_terrain(camera: FwkCameraId) -> FwkStatus {
    notify(camera, Camera::clear_terrain)
}

// The id is aligned to eight bytes, so it does not start where the first release's struct ended.
growable!(FwkCameraTarget, std::mem::offset_of!(FwkCameraTarget, frame) + size_of::<FwkQuat>());
growable!(FwkCameraView, std::mem::offset_of!(FwkCameraView, orthographic_size));

fn read_target(target: In<'_, FwkCameraTarget>) -> Result<Target> {
    let given = target.read_growable("target")?;
    let mut target =
        Target::at(given.position.into()).with_radius(given.radius).with_frame(given.frame.into());
    target.rotation = given.has_rotation.get("has_rotation")?.then_some(given.rotation.into());
    target.eye = given.has_eye.get("has_eye")?.then_some(given.eye.into());
    Ok(target.with_id(given.id))
}

impl Default for FwkCameraTarget {
    fn default() -> Self {
        Target::default().into()
    }
}

impl From<Target> for FwkCameraTarget {
    fn from(target: Target) -> Self {
        Self {
            struct_size: size_of_struct::<Self>(),
            has_rotation: target.rotation.is_some().into(),
            has_eye: target.eye.is_some().into(),
            position: target.position.into(),
            rotation: target.rotation.unwrap_or_default().into(),
            eye: target.eye.unwrap_or_default().into(),
            radius: target.radius,
            frame: target.frame.into(),
            id: target.id,
        }
    }
}

impl Default for FwkCameraView {
    fn default() -> Self {
        View::default().into()
    }
}

impl From<View> for FwkCameraView {
    fn from(view: View) -> Self {
        Self {
            struct_size: size_of_struct::<Self>(),
            inside_target: view.inside_target,
            obstructed: view.obstructed,
            position: view.position.into(),
            rotation: view.rotation.into(),
            forward: view.forward().into(),
            focus: view.focus.into(),
            field_of_view: view.field_of_view,
            near_plane: view.near,
            swivel: view.swivel.into(),
            orthographic_size: view.orthographic_size.unwrap_or(0.0),
        }
    }
}
