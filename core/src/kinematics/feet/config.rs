//! The options of foot placement.

use core::f32::consts::FRAC_PI_2;

use glam::Vec3;

use crate::error::{Result, check};

/// The options of foot placement. Lengths are in the world's units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct FeetConfig {
    /// The character's up direction.
    pub up: Vec3,
    /// How high the ankle of a standing foot is above its sole.
    pub ankle_height: f32,
    /// A foot that the animation lifts this high is left alone. Below half of it, it is planted.
    pub lift_height: f32,
    /// How far above the character's floor a foot looks for ground.
    pub max_rise: f32,
    /// How far below; also the most that the pelvis is lowered.
    pub max_drop: f32,
    /// The most that a foot tilts to match a slope, below π/2.
    pub max_tilt: f32,
    /// How fast feet and pelvis follow a change of ground, per second. At 0 they do so at once.
    pub damping: f32,
    /// From 0, the animation alone, to 1. A change is damped too.
    pub weight: f32,
    /// Whether a planted foot stays on its spot, though the animation would slide or turn it. It
    /// does so only at full weight. A foot that is strained too far takes a small step.
    #[doc(alias("foot locking", "foot sliding"))]
    pub locking: bool,
    /// How much faster than in the animation a knee may bend or straighten, in radians a second.
    /// The pelvis gives way instead. It applies on the move, and only with damping.
    pub max_knee_speed: f32,
}

impl Default for FeetConfig {
    fn default() -> Self {
        Self {
            up: Vec3::Y,
            ankle_height: 0.1,
            lift_height: 0.12,
            max_rise: 0.5,
            max_drop: 0.5,
            max_tilt: 0.7,
            damping: 20.0,
            weight: 1.0,
            locking: false,
            max_knee_speed: 10.0,
        }
    }
}

impl FeetConfig {
    setters! {
        with_up => up: Vec3,
        with_ankle_height => ankle_height: f32,
        with_lift_height => lift_height: f32,
        with_max_rise => max_rise: f32,
        with_max_drop => max_drop: f32,
        with_max_tilt => max_tilt: f32,
        with_damping => damping: f32,
        with_weight => weight: f32,
        with_locking => locking: bool,
        with_max_knee_speed => max_knee_speed: f32,
    }

    /// This config with `up` at unit length.
    pub(super) fn checked(&self) -> Result<Self> {
        check::non_negative("ankle_height", self.ankle_height)?;
        check::positive("lift_height", self.lift_height)?;
        check::non_negative("max_rise", self.max_rise)?;
        check::non_negative("max_drop", self.max_drop)?;
        let fits = (0.0..FRAC_PI_2).contains(&self.max_tilt);
        check::that("max_tilt", self.max_tilt, fits, "at least 0 and below pi / 2")?;
        check::non_negative("damping", self.damping)?;
        check::fraction("weight", self.weight)?;
        check::positive("max_knee_speed", self.max_knee_speed)?;
        Ok(Self { up: check::direction("up", self.up)?, ..*self })
    }
}
