//! What a collider's surface is like to a character.

use glam::Vec3;

use crate::error::{Result, check};

/// What a collider is like to a character. The default changes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
#[doc(alias("surface", "physics material"))]
pub struct Material {
    /// Multiplies the damping of a character that stands on it. Below 1, as on ice, gravity also
    /// pulls the character down a slope, by 1 − `grip`.
    #[doc(alias = "friction")]
    pub grip: f32,
    /// Multiplies the top speed of a character that stands on it, or swims or climbs in it.
    pub speed_factor: f32,
    /// The velocity of its surface, in its own axes: a conveyor's, or the current of water.
    #[doc(alias("conveyor", "current"))]
    pub belt: Vec3,
    /// It holds a character that comes down onto its top, and blocks no other move of one.
    /// Queries and cameras still meet it.
    pub one_way: bool,
    /// A number of the game's choice, such as for the sound of footsteps.
    pub tag: u32,
    /// What its inside is. Only a [trigger](super::ColliderKind::Trigger) has a volume.
    pub volume: Option<Volume>,
}

/// What the inside of a trigger is to a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Volume {
    /// It is waded and swum in. Its surface is its top.
    Water,
    /// It runs along its own Y, and is climbed facing its own -Z.
    Ladder,
}

impl Material {
    /// The default.
    pub const PLAIN: Self = Self {
        grip: 1.0,
        speed_factor: 1.0,
        belt: Vec3::ZERO,
        one_way: false,
        tag: 0,
        volume: None,
    };

    setters! {
        with_grip => grip: f32,
        with_speed_factor => speed_factor: f32,
        with_belt => belt: Vec3,
        with_one_way => one_way: bool,
        with_tag => tag: u32,
        with_volume => volume: Option<Volume>,
    }

    /// This material, if its numbers make sense.
    pub(crate) fn checked(self) -> Result<Self> {
        for (field, factor) in [("grip", self.grip), ("speed_factor", self.speed_factor)] {
            check::that(field, factor, (0.0..=1000.0).contains(&factor), "between 0 and 1000")?;
        }
        check::point("belt", self.belt).map(|_| self)
    }
}

impl Default for Material {
    fn default() -> Self {
        Self::PLAIN
    }
}
