//! The lens, and how the camera keeps out of things.

use core::f32::consts::FRAC_PI_3;

use crate::error::{Result, check};
use crate::math;

/// The settings of a [`Camera`](super::Camera) that apply in every mode.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct CameraConfig {
    /// The vertical field of view of each mode that has none of its own. Default π/3.
    pub field_of_view: f32,
    /// The view's width over its height. Default 16/9.
    pub aspect: f32,
    /// The distance to the near plane. Default 0.1.
    pub near: f32,
    /// The radius of the sphere that is kept clear; 0 turns obstruction off. With `None`, the
    /// default, the sphere holds the corners of the near plane, plus `margin`.
    #[doc(alias("probe size", "camera collision"))]
    pub radius: Option<f32>,
    /// What is added to a radius that comes from the lens. Default 0.05.
    pub margin: f32,
    /// The least height over the ground, for rigs outside their target; 0 turns it off. It gives
    /// way to a low roof. Default 0.65.
    pub clearance: f32,
    /// The layers that block the camera. Default all.
    pub layers: u32,
    /// Whether characters' bodies block the camera. Default false.
    pub avoid_characters: bool,
    /// How long something may hide the target before the camera pulls in. The camera still never
    /// touches or passes through it. Default 0.
    pub occluder_delay: f32,
    /// How fast the camera eases back out, per second; 0 is at once. Default 4.
    pub return_damping: f32,
    /// How fast the camera rolls to a new up direction, per second; 0 is at once. Default 8.
    pub up_damping: f32,
    /// The fastest that the view turns by itself, in radians a second; 0 is no limit. It never
    /// holds back the player's aim, a rigid rig or a cut. Default 9.
    pub max_turn_speed: f32,
    /// The seconds that it takes to go over to a [new target](super::Target::id), and for a
    /// [member](super::Member) to come or go. Default 1.
    pub target_blend_time: f32,
    /// Whether the player [moves relative to the view](super::Camera::orient), and not to their
    /// look. Default false.
    pub relative_movement: bool,
}

impl Default for CameraConfig {
    fn default() -> Self {
        Self {
            field_of_view: FRAC_PI_3,
            aspect: 16.0 / 9.0,
            near: 0.1,
            radius: None,
            margin: 0.05,
            clearance: 0.65,
            layers: u32::MAX,
            avoid_characters: false,
            occluder_delay: 0.0,
            return_damping: 4.0,
            up_damping: 8.0,
            max_turn_speed: 9.0,
            target_blend_time: 1.0,
            relative_movement: false,
        }
    }
}

impl CameraConfig {
    setters! {
        with_field_of_view => field_of_view: f32,
        with_aspect => aspect: f32,
        with_near => near: f32,
        with_radius => radius: Option<f32>,
        with_margin => margin: f32,
        with_clearance => clearance: f32,
        with_layers => layers: u32,
        with_avoid_characters => avoid_characters: bool,
        with_occluder_delay => occluder_delay: f32,
        with_return_damping => return_damping: f32,
        with_up_damping => up_damping: f32,
        with_max_turn_speed => max_turn_speed: f32,
        with_target_blend_time => target_blend_time: f32,
        with_relative_movement => relative_movement: bool,
    }

    /// Names the first field that is out of range.
    pub fn validate(&self) -> Result<()> {
        check_field_of_view(self.field_of_view)?;
        let holds = (1e-4..=1e4).contains(&self.aspect);
        check::that("aspect", self.aspect, holds, "between 0.0001 and 10000")?;
        check::positive("near", self.near)?;
        check::non_negative("radius", self.radius.unwrap_or(0.0))?;
        check::non_negative("margin", self.margin)?;
        check::non_negative("clearance", self.clearance)?;
        check::non_negative("occluder_delay", self.occluder_delay)?;
        check::non_negative("return_damping", self.return_damping)?;
        check::non_negative("max_turn_speed", self.max_turn_speed)?;
        check::non_negative("target_blend_time", self.target_blend_time)?;
        check::non_negative("up_damping", self.up_damping).map(drop)
    }

    /// How far a corner of the near plane is from the camera.
    pub(super) fn corner_distance(&self, field_of_view: f32) -> f32 {
        let half_height = libm::tanf(0.5 * field_of_view);
        self.near * math::sqrt(1.0 + half_height * half_height * (1.0 + self.aspect * self.aspect))
    }
}

pub(crate) fn check_field_of_view(angle: f32) -> Result<f32> {
    let holds = (0.001..=3.125).contains(&angle);
    check::that("field_of_view", angle, holds, "between 0.001 and 3.125 radians")
}

pub(super) fn check_pitch(field: &'static str, pitch: f32) -> Result<()> {
    check::that(field, pitch, pitch.abs() <= 1.571, "between -π/2 and π/2").map(drop)
}
