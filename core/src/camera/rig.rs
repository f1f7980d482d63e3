//! The ways in which a camera can sit on its target.
//!
//! Offsets are right, up and back, as the target faces -Z.

use core::f32::consts::{FRAC_PI_2, PI};

use glam::Vec3;

use super::config::check_pitch;
use super::{LockOn, Placed, Rail, Tracking};
use crate::error::{Result, check};
use crate::math::Pose;

/// As an orbit's default.
const LOCK_ON_PITCH_LIMIT: f32 = 1.35;

/// Where a [`Mode`](super::Mode) puts the camera, and what aims it.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Rig {
    /// At the target's eye, or at the mode's look height if it has none. The player aims.
    #[default]
    FirstPerson,
    /// Trails the target and looks at it.
    #[doc(alias = "follow camera")]
    Chase(Chase),
    /// Circles the target as the player aims.
    Orbit(Orbit),
    /// Beside and behind the target's head. The player aims.
    #[doc(alias("over the shoulder", "third person"))]
    Shoulder(Shoulder),
    /// Fixed to a socket, so that it turns and banks with a vehicle.
    Cockpit(Cockpit),
    /// On a barrel that pitches on a base that yaws.
    Turret(Turret),
    /// Rides a path.
    #[doc(alias = "dolly")]
    Rail(Rail),
    /// Keeps its heading, and frames the target and the [members](super::Camera::set_members).
    #[doc(alias("side-scroller", "top-down", "isometric", "group framing"))]
    Tracking(Tracking),
    /// Behind the target, turned toward the [members](super::Camera::set_members) and framing them
    /// all. With none, the player aims.
    #[doc(alias("z-targeting", "target lock"))]
    LockOn(LockOn),
    /// At a pose that the game gives: once for a fixed shot, or [in each
    /// frame](super::Camera::set_pose) for a rig of its own.
    Placed(Placed),
}

macro_rules! into_rig {
    ($($name:ident),*) => {$(
        impl From<$name> for Rig {
            fn from(rig: $name) -> Self {
                Self::$name(rig)
            }
        }
    )*};
}

into_rig!(Chase, Orbit, Shoulder, Cockpit, Turret, Rail, Tracking, LockOn, Placed);

/// The tuning of [`Rig::Chase`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Chase {
    /// Where the camera rests, in the target's frame. Default (0, 3.2, 7.5).
    pub offset: Vec3,
}

impl Default for Chase {
    fn default() -> Self {
        Self { offset: Vec3::new(0.0, 3.2, 7.5) }
    }
}

impl Chase {
    setters! { with_offset => offset: Vec3 }
}

/// The tuning of [`Rig::Orbit`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Orbit {
    /// The distance before any zoom. Default 5.
    pub distance: f32,
    /// The nearest zoom. Default 1.
    pub min_distance: f32,
    /// The furthest zoom. Default 20.
    pub max_distance: f32,
    /// How fast the distance follows a zoom, per second; 0 is at once. Default 12.
    pub zoom_damping: f32,
    /// How far the centre can be panned; 0 turns panning off. Default 0.
    pub max_pan: f32,
    /// The furthest that it swings from behind the target; π is no limit. Default π.
    pub yaw_limit: f32,
    /// The furthest that it looks down. Default -1.35.
    pub min_pitch: f32,
    /// The furthest that it looks up. Default 1.35.
    pub max_pitch: f32,
    /// The seconds without input after which it re-centres by itself. Default `None`: only on request.
    pub recenter_delay: Option<f32>,
    /// How fast it re-centres, per second; 0 is at once. Default 4.
    pub recenter_damping: f32,
    /// The pitch that it re-centres to. Default -0.25.
    pub recenter_pitch: f32,
}

impl Default for Orbit {
    fn default() -> Self {
        Self {
            distance: 5.0,
            min_distance: 1.0,
            max_distance: 20.0,
            zoom_damping: 12.0,
            max_pan: 0.0,
            yaw_limit: PI,
            min_pitch: -1.35,
            max_pitch: 1.35,
            recenter_delay: None,
            recenter_damping: 4.0,
            recenter_pitch: -0.25,
        }
    }
}

impl Orbit {
    setters! {
        with_distance => distance: f32,
        with_min_distance => min_distance: f32,
        with_max_distance => max_distance: f32,
        with_zoom_damping => zoom_damping: f32,
        with_max_pan => max_pan: f32,
        with_yaw_limit => yaw_limit: f32,
        with_min_pitch => min_pitch: f32,
        with_max_pitch => max_pitch: f32,
        with_recenter_delay => recenter_delay: Option<f32>,
        with_recenter_damping => recenter_damping: f32,
        with_recenter_pitch => recenter_pitch: f32,
    }

    fn validate(&self) -> Result<()> {
        check::positive("min_distance", self.min_distance)?;
        check::positive("max_distance", self.max_distance)?;
        let between = (self.min_distance..=self.max_distance).contains(&self.distance);
        check::that("distance", self.distance, between, "between min_distance and max_distance")?;
        check::non_negative("zoom_damping", self.zoom_damping)?;
        check::non_negative("max_pan", self.max_pan)?;
        check::non_negative("recenter_delay", self.recenter_delay.unwrap_or(0.0))?;
        check::non_negative("recenter_damping", self.recenter_damping)?;
        check_pitch("recenter_pitch", self.recenter_pitch)
    }
}

/// The tuning of [`Rig::Shoulder`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Shoulder {
    /// Right and up from the look height, then back along the line of sight. Default (0.55, 0.1, 2.4).
    pub offset: Vec3,
    /// The furthest that it looks down. Default -1.35.
    pub min_pitch: f32,
    /// The furthest that it looks up. Default 1.35.
    pub max_pitch: f32,
}

impl Default for Shoulder {
    fn default() -> Self {
        Self { offset: Vec3::new(0.55, 0.1, 2.4), min_pitch: -1.35, max_pitch: 1.35 }
    }
}

impl Shoulder {
    setters! {
        with_offset => offset: Vec3,
        with_min_pitch => min_pitch: f32,
        with_max_pitch => max_pitch: f32,
    }
}

/// The tuning of [`Rig::Cockpit`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Cockpit {
    /// The pilot's head, in the target's frame. Default (0, 1.45, 0.25), facing forward.
    pub socket: Pose,
    /// The furthest that the head turns to either side; 0 fixes it. Default 2.
    pub yaw_limit: f32,
    /// The furthest that the head tilts up or down; 0 fixes it. Default 1.35.
    pub pitch_limit: f32,
}

impl Default for Cockpit {
    fn default() -> Self {
        Self { socket: Pose::at(Vec3::new(0.0, 1.45, 0.25)), yaw_limit: 2.0, pitch_limit: 1.35 }
    }
}

impl Cockpit {
    setters! {
        with_socket => socket: Pose,
        with_yaw_limit => yaw_limit: f32,
        with_pitch_limit => pitch_limit: f32,
    }
}

/// The tuning of [`Rig::Turret`]. Pose the model with [`View::swivel`](super::View::swivel).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Turret {
    /// Where the barrel hinges on the base, in the target's frame. Default (0, 1.5, 0).
    pub hinge: Vec3,
    /// Where the camera is, in the barrel's frame. Default (0, 0.4, 0.8).
    pub sight: Vec3,
    /// The furthest that the base turns to either side; π is no limit. Default π.
    pub yaw_limit: f32,
    /// The furthest that the barrel dips. Default -0.2.
    pub min_pitch: f32,
    /// The furthest that the barrel rises. Default 0.9.
    pub max_pitch: f32,
}

impl Default for Turret {
    fn default() -> Self {
        let (hinge, sight) = (Vec3::new(0.0, 1.5, 0.0), Vec3::new(0.0, 0.4, 0.8));
        Self { hinge, sight, yaw_limit: PI, min_pitch: -0.2, max_pitch: 0.9 }
    }
}

impl Turret {
    setters! {
        with_hinge => hinge: Vec3,
        with_sight => sight: Vec3,
        with_yaw_limit => yaw_limit: f32,
        with_min_pitch => min_pitch: f32,
        with_max_pitch => max_pitch: f32,
    }
}

/// How far a rig lets the player look from its target's forward.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub(super) yaw: f32,
    pub(super) min_pitch: f32,
    pub(super) max_pitch: f32,
}

impl Rig {
    pub(super) fn limits(&self) -> Limits {
        let (yaw, min_pitch, max_pitch) = match self {
            Self::Orbit(rig) => (rig.yaw_limit, rig.min_pitch, rig.max_pitch),
            Self::Shoulder(rig) => (PI, rig.min_pitch, rig.max_pitch),
            Self::Cockpit(rig) => (rig.yaw_limit, -rig.pitch_limit, rig.pitch_limit),
            Self::Turret(rig) => (rig.yaw_limit, rig.min_pitch, rig.max_pitch),
            Self::LockOn(_) => (PI, -LOCK_ON_PITCH_LIMIT, LOCK_ON_PITCH_LIMIT),
            _ => (PI, -FRAC_PI_2, FRAC_PI_2),
        };
        Limits { yaw, min_pitch, max_pitch }
    }

    /// Whether the view follows the look.
    pub(super) fn is_aimed(&self) -> bool {
        !matches!(self, Self::Chase(_) | Self::Rail(_) | Self::Tracking(_) | Self::Placed(_))
    }

    /// Whether the view turns with the target.
    pub(super) fn is_mounted(&self) -> bool {
        matches!(self, Self::Cockpit(_) | Self::Turret(_))
    }

    pub(super) fn checked(mut self) -> Result<Self> {
        match &mut self {
            Self::FirstPerson | Self::Rail(_) => {}
            Self::Chase(Chase { offset }) | Self::Shoulder(Shoulder { offset, .. }) => {
                check::point("offset", *offset)?;
            }
            Self::Orbit(rig) => rig.validate()?,
            Self::Tracking(rig) => rig.validate()?,
            Self::LockOn(rig) => rig.validate()?,
            Self::Placed(rig) => rig.pose = rig.pose.checked()?,
            Self::Cockpit(rig) => {
                rig.socket = rig.socket.checked()?;
                check::non_negative("pitch_limit", rig.pitch_limit)?;
                check_pitch("pitch_limit", rig.pitch_limit)?;
            }
            Self::Turret(rig) => {
                check::point("hinge", rig.hinge)?;
                check::point("sight", rig.sight)?;
            }
        }
        let Limits { yaw, min_pitch, max_pitch } = self.limits();
        check::that("yaw_limit", yaw, (0.0..=PI + 1e-3).contains(&yaw), "between 0 and π")?;
        check_pitch("min_pitch", min_pitch)?;
        check_pitch("max_pitch", max_pitch)?;
        check::that("max_pitch", max_pitch, max_pitch >= min_pitch, "at least min_pitch")?;
        Ok(self)
    }
}
