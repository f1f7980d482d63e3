//! Joint limits.

use core::f32::consts::{PI, TAU};

use glam::{Quat, Vec3};

use crate::error::{Result, check};

/// How far a joint may turn.
///
/// A limit is measured from its centre, a local rotation of the joint. That is the identity unless
/// [`with_center`](Self::with_center) says otherwise, which in a chain made from points means "in
/// line with the bone before". For a skeleton, use the bind pose.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[doc(alias("constraint", "joint limit"))]
pub enum Limit {
    /// Any rotation.
    #[default]
    Free,
    /// The bone stays within a cone, and rolls as far as its twist limit allows.
    #[non_exhaustive]
    Cone {
        /// The local rotation that puts the bone in the middle of the cone.
        center: Quat,
        /// The most that the bone may lean from there, from 0 to π.
        angle: f32,
        /// The least and the greatest roll about the bone, from -π to π, if it has a limit.
        #[cfg_attr(feature = "serde", serde(default))]
        twist: Option<[f32; 2]>,
    },
    /// The joint turns about one axis only.
    #[non_exhaustive]
    Hinge {
        /// The local rotation at angle 0.
        center: Quat,
        /// The axis, in the joint's own space.
        axis: Vec3,
        /// The least angle, from -2π.
        min: f32,
        /// The greatest angle, up to 2π. A range of a whole turn has no stops.
        max: f32,
    },
}

impl Limit {
    /// A joint that stays at its centre, such as the tool on a robot's last flange.
    pub const FIXED: Self = Self::hinge(Vec3::X, 0.0, 0.0);

    /// A [`Limit::Cone`].
    pub const fn cone(angle: f32) -> Self {
        Self::Cone { center: Quat::IDENTITY, angle, twist: None }
    }

    /// A [`Limit::Hinge`].
    pub const fn hinge(axis: Vec3, min: f32, max: f32) -> Self {
        Self::Hinge { center: Quat::IDENTITY, axis, min, max }
    }

    /// The same limit, measured from the local rotation `rotation`.
    #[must_use]
    pub fn with_center(mut self, rotation: Quat) -> Self {
        if let Self::Cone { center, .. } | Self::Hinge { center, .. } = &mut self {
            *center = rotation;
        }
        self
    }

    /// The same cone, with the roll about the bone kept between `min` and `max`. A free joint
    /// becomes a cone of every direction. A hinge has no roll to limit, and stays as it is.
    #[must_use]
    #[doc(alias("twist limit", "swing-twist"))]
    pub fn with_twist(self, min: f32, max: f32) -> Self {
        match self {
            Self::Free => Self::cone(PI).with_twist(min, max),
            Self::Cone { center, angle, .. } => {
                Self::Cone { center, angle, twist: Some([min, max]) }
            }
            Self::Hinge { .. } => self,
        }
    }

    pub(super) fn center(&self) -> Quat {
        match *self {
            Self::Free => Quat::IDENTITY,
            Self::Cone { center, .. } | Self::Hinge { center, .. } => center,
        }
    }

    #[inline]
    pub(super) fn check(&self) -> Result<()> {
        match *self {
            Self::Free => {}
            Self::Cone { center, angle, twist } => {
                check::rotation("the cone's center", center)?;
                let fits = (0.0..=PI).contains(&angle);
                check::that("the cone's angle", angle, fits, "between 0 and pi")?;
                if let Some([min, max]) = twist {
                    check::that("the twist's min", min, min.abs() <= PI, "between -pi and pi")?;
                    let fits = (min..=PI).contains(&max);
                    check::that("the twist's max", max, fits, "between its min and pi")?;
                }
            }
            Self::Hinge { center, axis, min, max } => {
                check::rotation("the hinge's center", center)?;
                check::direction("the hinge's axis", axis)?;
                check::that("the hinge's min", min, min.abs() <= TAU, "between -2 pi and 2 pi")?;
                let fits = (min..=TAU).contains(&max);
                check::that("the hinge's max", max, fits, "between its min and 2 pi")?;
            }
        }
        Ok(())
    }
}
