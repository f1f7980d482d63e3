//! Look angles.

use core::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3};

use crate::error::{Result, check};
use crate::math::{self, quat};

/// A direction of view: yaw, then pitch, with no roll.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Look {
    /// The turn to the left from -Z.
    pub yaw: f32,
    /// The tilt up from horizontal.
    pub pitch: f32,
}

impl Look {
    /// With these angles.
    pub const fn new(yaw: f32, pitch: f32) -> Self {
        Self { yaw, pitch }
    }

    /// The angles that face along `direction`, which may have any length but zero.
    pub fn along(direction: Vec3) -> Result<Self> {
        let Vec3 { x, y, z } = check::direction("direction", direction)?;
        let horizontal = math::sqrt(x * x + z * z);
        let yaw = if horizontal > 0.0 { math::atan2(0.0 - x, -z) } else { 0.0 };
        Ok(Self::new(yaw, math::atan2(y, horizontal)))
    }

    /// The rotation of a camera that looks along its -Z.
    pub fn rotation(self) -> Quat {
        quat::from_yaw_pitch(self.yaw, self.pitch)
    }

    /// The unit vector that it faces along.
    pub fn forward(self) -> Vec3 {
        let (sin_yaw, cos_yaw) = math::sin_cos(self.yaw);
        let (sin_pitch, cos_pitch) = math::sin_cos(self.pitch);
        Vec3::new(0.0 - sin_yaw * cos_pitch, sin_pitch, -cos_yaw * cos_pitch)
    }

    /// With yaw from -π to π, and pitch within `pitch_limit`.
    pub(crate) fn limited(self, pitch_limit: f32) -> Self {
        Self::new(math::wrap_angle(self.yaw), math::clamp(self.pitch, -pitch_limit, pitch_limit))
    }

    pub(crate) fn checked(self) -> Result<Self> {
        check::finite("yaw", self.yaw)?;
        check::finite("pitch", self.pitch)?;
        Ok(self.limited(FRAC_PI_2))
    }
}
