//! Between the core's modes and the one flat struct that C has for them all.

use footwork::camera::{
    Bounds, Chase, Cockpit, Fit, LockOn, Mode, Orbit, Placed, Rail, Rig, Shoulder, Tracking, Turret,
};
use footwork::{Pose, Vec3};

use super::NAME_LIMIT;
use crate::animation::PATHS;
use crate::boundary::{In, Result, Text, size_of_struct};
use crate::{FwkCameraFit, FwkCameraMode, FwkCameraRig, FwkPathId, FwkPose, FwkQuat, FwkVec3};

pub(super) fn read_mode(name: Text<'_>, mode: In<'_, FwkCameraMode>) -> Result<Mode> {
    let mode = mode.read_or_default("mode")?;
    let bounds = Bounds { min: mode.bounds_min.into(), max: mode.bounds_max.into() };
    Ok(Mode::new(name.text("name", NAME_LIMIT)?, mode.core_rig()?)
        .with_field_of_view((mode.field_of_view != 0.0).then_some(mode.field_of_view))
        .with_look_height(mode.look_height)
        .with_damping(mode.damping)
        .with_look_damping(mode.look_damping)
        .with_look_ahead(mode.look_ahead)
        .with_dead_zone(mode.dead_zone)
        .with_dead_zone_height(mode.dead_zone_height)
        .with_blend_time(mode.blend_time)
        .with_screen_position(mode.screen_position.into())
        .with_bounds(mode.has_bounds.get("has_bounds")?.then_some(bounds))
        .with_pulls_in(mode.pulls_in.get("pulls_in")?))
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
            FwkCameraRig::Tracking => Tracking::default()
                .with_look(self.look.into())
                .with_distance(self.distance)
                .with_max_distance(self.max_distance)
                .with_margin(self.margin)
                .with_fit(match self.fit.get("fit")? {
                    FwkCameraFit::Distance => Fit::Distance,
                    FwkCameraFit::FieldOfView => Fit::FieldOfView(self.fit_limit),
                    FwkCameraFit::OrthographicSize => Fit::OrthographicSize(self.fit_limit),
                })
                .with_target_weight(self.target_weight)
                .into(),
            FwkCameraRig::LockOn => LockOn::default()
                .with_look(self.look.into())
                .with_distance(self.distance)
                .with_max_distance(self.max_distance)
                .with_margin(self.margin)
                .with_turn_damping(self.turn_damping)
                .into(),
            FwkCameraRig::Placed => Placed::default()
                .with_pose(self.pose.into())
                .with_watches_target(self.watches_target.get("watches_target")?)
                .into(),
        })
    }

    /// The fields of `mode` that are not its rig's, and those of `orbit`.
    fn with_orbit(mode: &Mode, orbit: &Orbit) -> Self {
        let tracking = Tracking::default();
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
            screen_position: mode.screen_position.into(),
            bounds_min: mode.bounds.map_or(Vec3::ZERO, |it| it.min).into(),
            bounds_max: mode.bounds.map_or(Vec3::ZERO, |it| it.max).into(),
            pose: FwkPose::default(),
            look: tracking.look.into(),
            margin: tracking.margin,
            fit: FwkCameraFit::Distance.into(),
            fit_limit: 0.0,
            target_weight: tracking.target_weight,
            turn_damping: LockOn::default().turn_damping,
            has_bounds: mode.bounds.is_some().into(),
            pulls_in: mode.pulls_in.into(),
            watches_target: false.into(),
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
            Rig::Tracking(rig) => {
                let (fit, fit_limit) = match rig.fit {
                    Fit::FieldOfView(widest) => (FwkCameraFit::FieldOfView, widest),
                    Fit::OrthographicSize(least) => (FwkCameraFit::OrthographicSize, least),
                    Fit::Distance | _ => (FwkCameraFit::Distance, 0.0),
                };
                Self {
                    look: rig.look.into(),
                    distance: rig.distance,
                    max_distance: rig.max_distance,
                    margin: rig.margin,
                    fit: fit.into(),
                    fit_limit,
                    target_weight: rig.target_weight,
                    ..plain(FwkCameraRig::Tracking, Vec3::ZERO)
                }
            }
            &Rig::LockOn(LockOn { look, distance, max_distance, margin, turn_damping, .. }) => {
                Self {
                    look: look.into(),
                    distance,
                    max_distance,
                    margin,
                    turn_damping,
                    ..plain(FwkCameraRig::LockOn, Vec3::ZERO)
                }
            }
            Rig::Placed(rig) => Self {
                pose: rig.pose.into(),
                watches_target: rig.watches_target.into(),
                ..plain(FwkCameraRig::Placed, Vec3::ZERO)
            },
            Rig::FirstPerson | _ => plain(FwkCameraRig::FirstPerson, Vec3::ZERO),
        }
    }
}
