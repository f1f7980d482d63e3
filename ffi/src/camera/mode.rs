//! Camera modes
//!
//! Offsets are right, up and back, as the target faces -Z.

use footwork::animation::Path;
use footwork::camera::{Chase, Cockpit, Mode, Orbit, Rail, Rig, Shoulder, Turret};
use footwork::{Pose, Vec3};
use safer_ffi::{derive_ReprC, ffi_export};

use crate::animation::PATHS;
use crate::boundary::{In, Out, Raw, Result, Text, call, growable, size_of_struct};
use crate::{FwkPathId, FwkQuat, FwkStatus, FwkVec3};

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
    /// Orbit: the distance before any zoom.
    pub distance: f32,
    /// Orbit: the nearest zoom.
    pub min_distance: f32,
    /// Orbit: the furthest zoom.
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
        };
        mode.growable("mode", size)?.write((&preset).into());
        Ok(())
    })
}

growable!(FwkCameraMode);

/// Longer than any name that the core accepts, so that the core reports a name that is too long.
pub(super) const NAME_LIMIT: usize = 256;

pub(super) fn read_mode(name: Text<'_>, mode: In<'_, FwkCameraMode>) -> Result<Mode> {
    let mode = mode.read_or_default("mode")?;
    Ok(Mode::new(name.text("name", NAME_LIMIT)?, mode.core_rig()?)
        .with_field_of_view((mode.field_of_view != 0.0).then_some(mode.field_of_view))
        .with_look_height(mode.look_height)
        .with_damping(mode.damping)
        .with_look_damping(mode.look_damping)
        .with_look_ahead(mode.look_ahead)
        .with_dead_zone(mode.dead_zone)
        .with_dead_zone_height(mode.dead_zone_height)
        .with_blend_time(mode.blend_time))
}

impl FwkCameraMode {
    fn core_rig(&self) -> Result<Rig> {
        let Self { yaw_limit, min_pitch, max_pitch, .. } = *self;
        let offset = self.offset.into();
        Ok(match self.rig.get("rig")? {
            FwkCameraRig::FirstPerson => Rig::FirstPerson,
            FwkCameraRig::Chase => Chase::default().with_offset(offset).into(),
            FwkCameraRig::Orbit => Orbit::default()
                .with_distance(self.distance)
                .with_min_distance(self.min_distance)
                .with_max_distance(self.max_distance)
                .with_zoom_damping(self.zoom_damping)
                .with_max_pan(self.max_pan)
                .with_yaw_limit(yaw_limit)
                .with_min_pitch(min_pitch)
                .with_max_pitch(max_pitch)
                .with_recenter_delay(
                    self.has_recenter_delay
                        .get("has_recenter_delay")?
                        .then_some(self.recenter_delay),
                )
                .with_recenter_damping(self.recenter_damping)
                .with_recenter_pitch(self.recenter_pitch)
                .into(),
            FwkCameraRig::Shoulder => Shoulder::default()
                .with_offset(offset)
                .with_min_pitch(min_pitch)
                .with_max_pitch(max_pitch)
                .into(),
            FwkCameraRig::Cockpit => Cockpit::default()
                .with_socket(Pose::new(offset, self.socket_rotation.into()))
                .with_yaw_limit(yaw_limit)
                .with_pitch_limit(max_pitch)
                .into(),
            FwkCameraRig::Turret => Turret::default()
                .with_hinge(offset)
                .with_sight(self.sight.into())
                .with_yaw_limit(yaw_limit)
                .with_min_pitch(min_pitch)
                .with_max_pitch(max_pitch)
                .into(),
            FwkCameraRig::Rail => Rail::new(PATHS.read(self.path)?.clone())
                .with_tracks_target(self.tracks_target.get("tracks_target")?)
                .with_faces_forward(self.faces_forward.get("faces_forward")?)
                .into(),
        })
    }

    /// The fields of `mode` that are not its rig's, and those of `orbit`.
    fn with_orbit(mode: &Mode, orbit: &Orbit) -> Self {
        Self {
            struct_size: size_of_struct::<Self>(),
            rig: FwkCameraRig::Orbit.into(),
            path: FwkPathId::default(),
            field_of_view: mode.field_of_view.unwrap_or(0.0),
            look_height: mode.look_height,
            damping: mode.damping,
            look_damping: mode.look_damping,
            look_ahead: mode.look_ahead,
            dead_zone: mode.dead_zone,
            dead_zone_height: mode.dead_zone_height,
            blend_time: mode.blend_time,
            offset: FwkVec3::default(),
            socket_rotation: FwkQuat::default(),
            sight: FwkVec3::default(),
            yaw_limit: orbit.yaw_limit,
            min_pitch: orbit.min_pitch,
            max_pitch: orbit.max_pitch,
            distance: orbit.distance,
            min_distance: orbit.min_distance,
            max_distance: orbit.max_distance,
            zoom_damping: orbit.zoom_damping,
            max_pan: orbit.max_pan,
            recenter_delay: orbit.recenter_delay.unwrap_or(0.0),
            recenter_damping: orbit.recenter_damping,
            recenter_pitch: orbit.recenter_pitch,
            has_recenter_delay: orbit.recenter_delay.is_some().into(),
            tracks_target: true.into(),
            faces_forward: false.into(),
        }
    }
}

impl Default for FwkCameraMode {
    fn default() -> Self {
        // An empty name does not allocate.
        (&Mode::new("", Rig::FirstPerson)).into()
    }
}

/// Every field but `path`, which only an id can fill.
impl From<&Mode> for FwkCameraMode {
    fn from(mode: &Mode) -> Self {
        let plain = |rig: FwkCameraRig, offset: Vec3| Self {
            rig: rig.into(),
            offset: offset.into(),
            ..Self::with_orbit(mode, &Orbit::default())
        };
        match &mode.rig {
            Rig::Orbit(orbit) => Self::with_orbit(mode, orbit),
            Rig::Chase(rig) => plain(FwkCameraRig::Chase, rig.offset),
            &Rig::Shoulder(Shoulder { offset, min_pitch, max_pitch, .. }) => {
                Self { min_pitch, max_pitch, ..plain(FwkCameraRig::Shoulder, offset) }
            }
            &Rig::Cockpit(Cockpit { socket, yaw_limit, pitch_limit, .. }) => Self {
                socket_rotation: socket.rotation.into(),
                yaw_limit,
                max_pitch: pitch_limit,
                ..plain(FwkCameraRig::Cockpit, socket.position)
            },
            &Rig::Turret(Turret { hinge, sight, yaw_limit, min_pitch, max_pitch, .. }) => Self {
                sight: sight.into(),
                yaw_limit,
                min_pitch,
                max_pitch,
                ..plain(FwkCameraRig::Turret, hinge)
            },
            Rig::Rail(rig) => Self {
                tracks_target: rig.tracks_target.into(),
                faces_forward: rig.faces_forward.into(),
                ..plain(FwkCameraRig::Rail, Vec3::ZERO)
            },
            Rig::FirstPerson | _ => plain(FwkCameraRig::FirstPerson, Vec3::ZERO),
        }
    }
}
