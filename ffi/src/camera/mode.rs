//! Camera modes
//!
//! Offsets are right, up and back, as the target faces -Z.

use footwork::animation::Path;
use footwork::camera::Mode;
use footwork::{Pose, Vec3};
use safer_ffi::{derive_ReprC, ffi_export};

use crate::boundary::{Out, Raw, call, growable};
use crate::{FwkLook, FwkPathId, FwkPose, FwkQuat, FwkStatus, FwkVec2, FwkVec3};

/// Where a mode puts the camera, and what aims it.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FwkCameraRig {
    /// At the target's eye, or at the look height if it has none. The player aims.
    FirstPerson = 0,
    /// Trails the target and looks at it.
    Chase = 1,
    /// Circles the target as the player aims.
    Orbit = 2,
    /// Beside and behind the target's head. The player aims.
    Shoulder = 3,
    /// Fixed to a socket, so that it turns and banks with a vehicle.
    Cockpit = 4,
    /// On a barrel that pitches on a base that yaws.
    Turret = 5,
    /// Rides a path.
    Rail = 6,
    /// Keeps its heading, and frames the target and the members.
    Tracking = 7,
    /// Behind the target and facing the members, with all of them framed. It is an orbit while there
    /// are none.
    LockOn = 8,
    /// Where the game puts it: a fixed shot, or a rig of its own, through `fwk_camera_set_pose`.
    Placed = 9,
}

/// How a tracking rig makes room for its members.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FwkCameraFit {
    /// It backs away.
    Distance = 0,
    /// It widens the mode's field of view up to `fit_limit`, and then backs away.
    FieldOfView = 1,
    /// It gives the view an `orthographic_size` of at least `fit_limit`.
    OrthographicSize = 2,
}

/// A mode to start from.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FwkCameraPreset {
    /// At the eye.
    FirstPerson = 0,
    /// From (0, 3.2, 7.5), damped at 7 per second, looking 1.2 above the target.
    Chase = 1,
    /// 5 m from a person, with zoom.
    Orbit = 2,
    /// Over the right shoulder of a person.
    Shoulder = 3,
    /// Fixed at (0, 1.45, 0.25) on the target.
    Cockpit = 4,
    /// Behind a barrel that turns all the way round.
    Turret = 5,
    /// Abreast of the target along a path, which you must set.
    Rail = 6,
    /// The chase, from (0, 2.4, 5).
    Close = 7,
    /// The chase, from (0, 5.5, 12).
    Wide = 8,
    /// Frames a person and the members.
    LockOn = 9,
    /// Looks down along -Z, and backs away to frame the target and the members.
    Group = 10,
    /// The group, level and from 12 m.
    SideOn = 11,
    /// The group, straight down from 15 m, with -Z up the screen.
    TopDown = 12,
    /// Stays at a pose, which you must set, whatever hides the target.
    Fixed = 13,
}

/// A rig, and how it follows its target. A field that names rigs is read only for those.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkCameraMode {
    /// The size of this struct.
    pub struct_size: u32,
    /// Where the camera sits.
    pub rig: Raw<FwkCameraRig>,
    /// Rail: the track. The mode keeps its own copy.
    pub path: FwkPathId,
    /// Its own vertical field of view, or 0 for the camera's.
    pub field_of_view: f32,
    /// How far above the target the focus is.
    pub look_height: f32,
    /// How fast the camera follows the target, per second. 0 is rigid, unlike a character's
    /// `damping`, where 0 is no control.
    pub damping: f32,
    /// Chase, rail: how fast the point looked at follows the target, per second; 0 is rigid.
    /// Placed: how fast it turns to its pose.
    pub look_damping: f32,
    /// How many seconds of the target's horizontal travel the camera leads it by.
    pub look_ahead: f32,
    /// How far the target can move horizontally before the camera follows.
    pub dead_zone: f32,
    /// How far the target can rise or fall before the camera follows.
    pub dead_zone_height: f32,
    /// The seconds that a switch to or from this mode takes; the longer of the two counts.
    pub blend_time: f32,
    /// Chase: where the camera rests. Shoulder: right and up from the look height, then back along
    /// the line of sight. Cockpit: the socket. Turret: the barrel's hinge.
    pub offset: FwkVec3,
    /// Cockpit: how the socket is turned.
    pub socket_rotation: FwkQuat,
    /// Turret: where the camera is, in the barrel's frame.
    pub sight: FwkVec3,
    /// Orbit, cockpit, turret: the furthest turn from the target's forward; pi is no limit.
    pub yaw_limit: f32,
    /// Orbit, shoulder, turret: the furthest that it looks down.
    pub min_pitch: f32,
    /// Orbit, shoulder, turret: the furthest that it looks up. Cockpit: up or down.
    pub max_pitch: f32,
    /// Orbit: the distance before any zoom. Tracking, lock-on: from the nearest thing that it frames.
    pub distance: f32,
    /// Orbit: the nearest zoom.
    pub min_distance: f32,
    /// Orbit: the furthest zoom. Tracking, lock-on: the furthest that it backs away.
    pub max_distance: f32,
    /// Orbit: how fast the distance follows a zoom, per second; 0 is at once.
    pub zoom_damping: f32,
    /// Orbit: how far the centre can be panned; 0 turns panning off.
    pub max_pan: f32,
    /// Orbit: the seconds without input after which it re-centres by itself.
    pub recenter_delay: f32,
    /// Orbit: how fast it re-centres, per second; 0 is at once.
    pub recenter_damping: f32,
    /// Orbit: the pitch that it re-centres to.
    pub recenter_pitch: f32,
    /// Orbit: whether `recenter_delay` applies. Otherwise it re-centres only on request.
    pub has_recenter_delay: Raw<bool>,
    /// Rail: whether the camera keeps to the point of the track nearest its target.
    pub tracks_target: Raw<bool>,
    /// Rail: whether it looks along the track instead of at its target.
    pub faces_forward: Raw<bool>,
    /// Where on the screen the focus sits, from -1 to 1 right and up.
    pub screen_position: FwkVec2,
    /// The lowest corner of a box that the camera stays within, unless safety moves it out.
    pub bounds_min: FwkVec3,
    /// Its highest corner.
    pub bounds_max: FwkVec3,
    /// Placed: where the camera is wanted, in the world.
    pub pose: FwkPose,
    /// Tracking: the way that it looks. Lock-on: the same, with the yaw from the line to the members.
    pub look: FwkLook,
    /// Tracking, lock-on: the part of the picture that the members keep out of, from 0 to 0.9.
    pub margin: f32,
    /// Tracking: how it makes room for the members.
    pub fit: Raw<FwkCameraFit>,
    /// Tracking: the widest field of view, or the least orthographic size.
    pub fit_limit: f32,
    /// Tracking: the weight of the camera's own target. With 0 that is framed only while there are
    /// no members.
    pub target_weight: f32,
    /// Lock-on: how fast it turns to the members, per second; 0 is at once.
    pub turn_damping: f32,
    /// Whether the bounds count.
    pub has_bounds: Raw<bool>,
    /// Whether it comes in front of what hides the target. If not, it only keeps its own sphere
    /// clear: see `fwk_camera_get_occluders`.
    pub pulls_in: Raw<bool>,
    /// Placed: whether it looks at the target, in place of the pose's rotation.
    pub watches_target: Raw<bool>,
}

/// Fills in a mode from a preset.
#[ffi_export]
pub fn fwk_camera_mode_init(
    preset: Raw<FwkCameraPreset>,
    mode: Out<'_, FwkCameraMode>,
    size: u32,
) -> FwkStatus {
    call(|| {
        let preset = match preset.get("preset")? {
            FwkCameraPreset::FirstPerson => Mode::first_person(),
            FwkCameraPreset::Chase => Mode::chase(),
            FwkCameraPreset::Orbit => Mode::orbit(),
            FwkCameraPreset::Shoulder => Mode::shoulder(),
            FwkCameraPreset::Cockpit => Mode::cockpit(),
            FwkCameraPreset::Turret => Mode::turret(),
            FwkCameraPreset::Rail => Mode::rail(Path::builder(Vec3::ZERO).build()?),
            FwkCameraPreset::Close => Mode::close(),
            FwkCameraPreset::Wide => Mode::wide(),
            FwkCameraPreset::LockOn => Mode::lock_on(),
            FwkCameraPreset::Group => Mode::group(),
            FwkCameraPreset::SideOn => Mode::side_on(),
            FwkCameraPreset::TopDown => Mode::top_down(),
            FwkCameraPreset::Fixed => Mode::fixed(Pose::IDENTITY),
        };
        mode.growable("mode", size)?.write((&preset).into());
        Ok(())
    })
}

growable!(FwkCameraMode, std::mem::offset_of!(FwkCameraMode, screen_position));
