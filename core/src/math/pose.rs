use glam::{Quat, Vec3};

use super::quat;
use crate::error::{Result, check};

/// A position and a rotation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pose {
    /// Where the local origin is.
    pub position: Vec3,
    /// A unit quaternion that turns local directions into the parent's.
    pub rotation: Quat,
}

impl Pose {
    /// At the origin, not turned.
    pub const IDENTITY: Self = Self::at(Vec3::ZERO);

    /// At `position`, turned by `rotation`.
    pub const fn new(position: Vec3, rotation: Quat) -> Self {
        Self { position, rotation }
    }

    /// At `position`, not turned.
    pub const fn at(position: Vec3) -> Self {
        Self::new(position, Quat::IDENTITY)
    }

    /// A local point, in the parent's space.
    #[inline]
    pub fn transform_point(&self, point: Vec3) -> Vec3 {
        self.position + quat::rotate(self.rotation, point)
    }

    /// A point of the parent's space, in local space.
    #[inline]
    pub fn inverse_transform_point(&self, point: Vec3) -> Vec3 {
        quat::rotate(quat::inverse(self.rotation), point - self.position)
    }

    /// A local pose, in the parent's space.
    pub fn transform_pose(&self, pose: Pose) -> Pose {
        Pose::new(self.transform_point(pose.position), quat::mul(self.rotation, pose.rotation))
    }

    /// The pose `fraction` of the way to `other`.
    #[doc(alias = "lerp")]
    pub fn interpolate(&self, other: Pose, fraction: f32) -> Pose {
        Pose::new(
            self.position + (other.position - self.position) * fraction,
            quat::slerp(self.rotation, other.rotation, fraction),
        )
    }

    /// This pose with its rotation normalised, or why it is no pose.
    pub(crate) fn checked(self) -> Result<Self> {
        Ok(Self::new(
            check::point("position", self.position)?,
            check::rotation("rotation", self.rotation)?,
        ))
    }
}

impl From<Vec3> for Pose {
    fn from(position: Vec3) -> Self {
        Self::at(position)
    }
}
