//! The rigs that the game aims, and not the player.

use core::f32::consts::FRAC_PI_2;

use glam::Vec3;

use super::config::{check_field_of_view, check_pitch};
use crate::error::{Error, Result, check};
use crate::input::Look;
use crate::math::Pose;

/// The tuning of [`Rig::Tracking`](super::Rig::Tracking).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Tracking {
    /// The way that it looks, however the target turns. Default along -Z, 0.6 down.
    pub look: Look,
    /// How far it keeps from the nearest thing that it frames, along its line of sight. Default 8.
    pub distance: f32,
    /// The furthest that it backs away, measured likewise. Default 100.
    pub max_distance: f32,
    /// The part of the picture's width and height that the members keep out of, from 0 to 0.9.
    /// Default 0.1, which is the middle 90%.
    pub margin: f32,
    /// How it makes room for them. Default [`Fit::Distance`].
    pub fit: Fit,
    /// The [weight](super::Member::weight) of the camera's own target. With 0 that is framed only
    /// while there are no members. Default 1.
    pub target_weight: f32,
}

/// How a [`Tracking`] rig makes room for its members.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Fit {
    /// It backs away.
    #[default]
    Distance,
    /// It widens the mode's field of view up to this one, and then backs away.
    FieldOfView(f32),
    /// It gives an [orthographic size](super::View::orthographic_size) of at least this.
    OrthographicSize(f32),
}

impl Default for Tracking {
    fn default() -> Self {
        Self {
            look: Look::new(0.0, -0.6),
            distance: 8.0,
            max_distance: 100.0,
            margin: 0.1,
            fit: Fit::Distance,
            target_weight: 1.0,
        }
    }
}

impl Tracking {
    pub(super) const SIDE_ON: Look = Look::new(0.0, 0.0);
    pub(super) const TOP_DOWN: Look = Look::new(0.0, -FRAC_PI_2);

    setters! {
        with_look => look: Look,
        with_distance => distance: f32,
        with_max_distance => max_distance: f32,
        with_margin => margin: f32,
        with_fit => fit: Fit,
        with_target_weight => target_weight: f32,
    }

    pub(super) fn validate(&self) -> Result<()> {
        let Self { max_distance, margin, .. } = *self;
        check::coordinate("yaw", self.look.yaw)?;
        check_pitch("pitch", self.look.pitch)?;
        check::positive("distance", self.distance)?;
        check::positive("max_distance", max_distance)?;
        check::that(
            "max_distance",
            max_distance,
            max_distance >= self.distance,
            "at least distance",
        )?;
        check::that("margin", margin, (0.0..=0.9).contains(&margin), "between 0 and 0.9")?;
        match self.fit {
            Fit::Distance => {}
            Fit::FieldOfView(widest) => _ = check_field_of_view(widest)?,
            Fit::OrthographicSize(least) => _ = check::positive("orthographic size", least)?,
        }
        check::non_negative("target_weight", self.target_weight).map(drop)
    }
}

/// The tuning of [`Rig::LockOn`](super::Rig::LockOn).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct LockOn {
    /// Its look while locked: the yaw is from the line to the members, so that the target does not
    /// hide them, and the pitch is for level ground. Default 0.2 left, 0.3 down.
    pub look: Look,
    /// As [`Tracking::distance`]. Default 4.5.
    pub distance: f32,
    /// As [`Tracking::max_distance`]. Default 30.
    pub max_distance: f32,
    /// As [`Tracking::margin`]. Default 0.1.
    pub margin: f32,
    /// How fast it turns to the members, per second; 0 is at once. Default 10.
    pub turn_damping: f32,
}

impl Default for LockOn {
    fn default() -> Self {
        let look = Look::new(0.2, -0.3);
        Self { look, distance: 4.5, max_distance: 30.0, margin: 0.1, turn_damping: 10.0 }
    }
}

impl LockOn {
    setters! {
        with_look => look: Look,
        with_distance => distance: f32,
        with_max_distance => max_distance: f32,
        with_margin => margin: f32,
        with_turn_damping => turn_damping: f32,
    }

    /// How it frames, while it looks along `look`.
    pub(super) fn framing(&self, look: Look) -> Tracking {
        let Self { distance, max_distance, margin, .. } = *self;
        Tracking { look, distance, max_distance, margin, ..Tracking::default() }
    }

    pub(super) fn validate(&self) -> Result<()> {
        self.framing(self.look).validate()?;
        check::non_negative("turn_damping", self.turn_damping).map(drop)
    }
}

/// The tuning of [`Rig::Placed`](super::Rig::Placed).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Placed {
    /// Where the camera is wanted, in the world. It looks along its own -Z.
    pub pose: Pose,
    /// Whether it looks at the target, in place of the pose's rotation. Default false.
    pub watches_target: bool,
}

impl Placed {
    setters! {
        with_pose => pose: Pose,
        with_watches_target => watches_target: bool,
    }
}

/// A box in the world that a camera stays within.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias("confiner", "camera limits"))]
pub struct Bounds {
    /// Its lowest corner.
    pub min: Vec3,
    /// Its highest corner.
    pub max: Vec3,
}

impl Bounds {
    pub(super) fn validate(&self) -> Result<()> {
        if check::point("bounds", self.min)?.cmple(check::point("bounds", self.max)?).all() {
            Ok(())
        } else {
            Err(Error::Invalid { field: "bounds", reason: "has a min that is above its max" })
        }
    }
}
