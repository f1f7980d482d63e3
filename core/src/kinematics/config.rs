use core::f32::consts::TAU;

use glam::{Quat, Vec3};

use crate::error::{Error, Result, check};

/// Which way a chain bends.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Bend {
    /// The way it is bent already; if it is straight, the way its rest pose is.
    #[default]
    Keep,
    /// With its middle toward this point of the world: a pole vector's target.
    #[doc(alias("pole vector", "pole target", "hint"))]
    Pole(Vec3),
    /// Turning clockwise from root to tip, seen from the side that the plane's normal points to.
    /// Without a plane, that is from the parent's +Z.
    Clockwise,
    /// The other way.
    CounterClockwise,
}

/// The options of [`reach`](super::reach), [`two_bone`](super::two_bone) and
/// [`drag`](super::drag).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct ChainConfig {
    /// Which way the chain bends. A drag ignores it.
    pub bend: Bend,
    /// For a flat chain, the normal of its plane in the parent's space: `Vec3::Z` for sprites.
    /// Joints then turn about it alone, and distances along it do not count.
    pub plane: Option<Vec3>,
    /// The last fraction of the chain's length, from 0 to 1, over which it straightens gradually
    /// and lets the tip fall short. At 0 a knee pops straight. A drag ignores it.
    #[doc(alias = "soft IK")]
    pub softening: f32,
    /// From 0, the joints' rest rotations, to 1, the solved ones. A dragged root moves by this
    /// fraction of the way.
    pub weight: f32,
    /// The most that a joint turns in one solve; a whole turn by default, which is no limit.
    /// Give a speed times the frame's duration, and the chain travels to a target that jumps.
    pub max_turn: f32,
    /// How near the tip must be to count as having reached, as a fraction of the chain's length,
    /// and in radians from an orientation. Solvers get as near as they can whatever it is.
    pub tolerance: f32,
    /// For [`two_bone`](super::two_bone) on a limb with twist bones, the index of the elbow. Only
    /// it and the root turn. Without it, the limb must have three joints.
    pub middle: Option<usize>,
    /// The rotation that the tip should have in the world. The tip then turns too, within its own
    /// limit. If the chain cannot meet both goals, the position wins. A drag ignores it.
    #[doc(alias("target rotation", "6-DOF"))]
    pub orientation: Option<Quat>,
    /// From 0, the tip as it rests on the solved chain, to 1, the whole orientation.
    pub orientation_weight: f32,
}

impl Default for ChainConfig {
    fn default() -> Self {
        Self {
            bend: Bend::Keep,
            plane: None,
            softening: 0.0,
            weight: 1.0,
            max_turn: TAU,
            tolerance: 1e-3,
            middle: None,
            orientation: None,
            orientation_weight: 1.0,
        }
    }
}

impl ChainConfig {
    setters! {
        with_bend => bend: Bend,
        with_plane => plane: Option<Vec3>,
        with_softening => softening: f32,
        with_weight => weight: f32,
        with_max_turn => max_turn: f32,
        with_tolerance => tolerance: f32,
        with_middle => middle: Option<usize>,
        with_orientation => orientation: Option<Quat>,
        with_orientation_weight => orientation_weight: f32,
    }

    #[inline]
    pub(super) fn check(&self) -> Result<()> {
        if let Bend::Pole(pole) = self.bend {
            check_target("pole", pole)?;
        }
        self.plane.map(|normal| check::direction("plane", normal)).transpose()?;
        self.orientation.map(|rotation| check::rotation("orientation", rotation)).transpose()?;
        check::fraction("orientation_weight", self.orientation_weight)?;
        check::fraction("softening", self.softening)?;
        check::fraction("weight", self.weight)?;
        check::non_negative("max_turn", self.max_turn)?;
        check::fraction("tolerance", self.tolerance).map(drop)
    }
}

/// How a solve ended, measured on the pose that it left: after limits, softening and weight.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Solution {
    /// How far the target is from the tip, or from the line of sight of an aim, in the world.
    pub distance: f32,
    /// Whether that and the angle are within the tolerance.
    pub reached: bool,
    /// How far the tip is turned from the config's orientation; 0 without one.
    pub angle: f32,
}

/// A point that is only pointed at, and so may be any distance away.
#[inline]
pub(super) fn check_target(field: &'static str, point: Vec3) -> Result<()> {
    if point.is_finite() { Ok(()) } else { Err(Error::NotFinite { field }) }
}
