//! Conversion between Footwork's axes and units and another engine's.

use glam::{Quat, Vec3};

use super::Pose;
use crate::error::{Result, check};

/// Which way an engine's X, Y and Z point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Axes {
    /// Right-handed: X right, Y up, Z back. Footwork, Bevy, Godot and glTF use these.
    #[default]
    YUp,
    /// Right-handed: X right, Y forward, Z up, as in Blender and Panda3D.
    ZUp,
    /// Left-handed: X right, Y up, Z forward.
    Unity,
    /// Left-handed: X forward, Y right, Z up.
    Unreal,
}

/// A host's axes and unit of length. Each conversion keeps right, up and forward as they are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HostSpace {
    axes: Axes,
    units_per_meter: f32,
}

impl Default for HostSpace {
    fn default() -> Self {
        Self::new(Axes::YUp)
    }
}

impl HostSpace {
    /// These axes with their usual unit: centimetres for Unreal, metres for the others.
    pub const fn new(axes: Axes) -> Self {
        Self { axes, units_per_meter: if matches!(axes, Axes::Unreal) { 100.0 } else { 1.0 } }
    }

    /// The same axes with another unit.
    pub fn with_units_per_meter(self, units_per_meter: f32) -> Result<Self> {
        let holds = (1e-6..=1e6).contains(&units_per_meter);
        check::that("units_per_meter", units_per_meter, holds, "between 1e-6 and 1e6")?;
        Ok(Self { units_per_meter, ..self })
    }

    /// Which way the host's axes point.
    pub const fn axes(&self) -> Axes {
        self.axes
    }

    /// How many of the host's units make a metre.
    pub const fn units_per_meter(&self) -> f32 {
        self.units_per_meter
    }

    /// A host's distance or speed, in metres.
    pub fn length_from_host(&self, length: f32) -> f32 {
        length / self.units_per_meter
    }

    /// A distance or speed, in the host's unit.
    pub fn length_to_host(&self, length: f32) -> f32 {
        length * self.units_per_meter
    }

    /// A host's direction or normal. Its length is kept.
    pub fn direction_from_host(&self, direction: Vec3) -> Vec3 {
        let Vec3 { x, y, z } = direction;
        match self.axes {
            Axes::YUp => direction,
            Axes::ZUp => Vec3::new(x, z, -y),
            Axes::Unity => Vec3::new(x, y, -z),
            Axes::Unreal => Vec3::new(y, z, -x),
        }
    }

    /// A direction or normal, in the host's axes. Its length is kept.
    pub fn direction_to_host(&self, direction: Vec3) -> Vec3 {
        let Vec3 { x, y, z } = direction;
        match self.axes {
            Axes::YUp => direction,
            Axes::ZUp => Vec3::new(x, -z, y),
            Axes::Unity => Vec3::new(x, y, -z),
            Axes::Unreal => Vec3::new(-z, x, y),
        }
    }

    /// A host's point, offset or velocity.
    pub fn point_from_host(&self, point: Vec3) -> Vec3 {
        self.direction_from_host(point) / self.units_per_meter
    }

    /// A point, offset or velocity, in the host's axes and unit.
    pub fn point_to_host(&self, point: Vec3) -> Vec3 {
        self.direction_to_host(point) * self.units_per_meter
    }

    /// A host's scale, or other factors along its axes. They change places, and keep their signs.
    pub fn scale_from_host(&self, scale: Vec3) -> Vec3 {
        self.direction_from_host(scale) * self.direction_from_host(Vec3::ONE)
    }

    /// A scale, along the host's axes.
    pub fn scale_to_host(&self, scale: Vec3) -> Vec3 {
        self.direction_to_host(scale) * self.direction_to_host(Vec3::ONE)
    }

    /// A host's rotation.
    pub fn rotation_from_host(&self, rotation: Quat) -> Quat {
        let axis = self.direction_from_host(rotation.xyz()) * self.handedness();
        Quat::from_xyzw(axis.x, axis.y, axis.z, rotation.w)
    }

    /// A rotation, in the host's axes.
    pub fn rotation_to_host(&self, rotation: Quat) -> Quat {
        let axis = self.direction_to_host(rotation.xyz()) * self.handedness();
        Quat::from_xyzw(axis.x, axis.y, axis.z, rotation.w)
    }

    /// A host's pose.
    pub fn pose_from_host(&self, pose: Pose) -> Pose {
        Pose::new(self.point_from_host(pose.position), self.rotation_from_host(pose.rotation))
    }

    /// A pose, in the host's axes and unit.
    pub fn pose_to_host(&self, pose: Pose) -> Pose {
        Pose::new(self.point_to_host(pose.position), self.rotation_to_host(pose.rotation))
    }

    /// A mirror reverses the sense of every turn.
    fn handedness(&self) -> f32 {
        if matches!(self.axes, Axes::Unity | Axes::Unreal) { -1.0 } else { 1.0 }
    }
}

#[cfg(test)]
mod tests {
    use core::f32::consts::FRAC_PI_2;

    use super::*;
    use crate::math::quat;

    /// Each engine's right, up and forward.
    const ENGINES: [(Axes, [Vec3; 3]); 4] = [
        (Axes::YUp, [Vec3::X, Vec3::Y, Vec3::NEG_Z]),
        (Axes::ZUp, [Vec3::X, Vec3::Z, Vec3::Y]),
        (Axes::Unity, [Vec3::X, Vec3::Y, Vec3::Z]),
        (Axes::Unreal, [Vec3::Y, Vec3::Z, Vec3::X]),
    ];

    #[test]
    fn right_up_and_forward_are_kept() {
        for (axes, theirs) in ENGINES {
            let space = HostSpace::new(axes);
            assert_eq!(theirs.map(|it| space.direction_from_host(it)), ENGINES[0].1);
            assert_eq!(ENGINES[0].1.map(|it| space.direction_to_host(it)), theirs);
        }
    }

    #[test]
    fn posing_and_converting_commute() {
        let pose = Pose::new(Vec3::new(1.0, 2.0, 3.0), quat::from_yaw_pitch(0.7, -0.4));
        let point = Vec3::new(-0.5, 4.0, 2.0);
        for (axes, _) in ENGINES {
            let space = HostSpace::new(axes);
            let theirs = space.pose_to_host(pose).transform_point(space.point_to_host(point));
            assert!(space.point_from_host(theirs).abs_diff_eq(pose.transform_point(point), 1e-5));
            assert_eq!(space.pose_from_host(space.pose_to_host(pose)), pose);
        }
    }

    #[test]
    fn scaling_and_converting_commute() {
        let (scale, point) = (Vec3::new(2.0, -4.0, 8.0), Vec3::new(100.0, 300.0, -500.0));
        for (axes, _) in ENGINES {
            let space = HostSpace::new(axes);
            let ours = space.scale_from_host(scale);
            assert_eq!(space.point_from_host(point) * ours, space.point_from_host(point * scale));
            assert_eq!(space.scale_to_host(ours), scale);
        }
    }

    #[test]
    fn unreal_is_in_centimetres_and_its_positive_yaw_turns_right() {
        let unreal = HostSpace::new(Axes::Unreal);
        assert_eq!(
            unreal.point_from_host(Vec3::new(100.0, 200.0, 50.0)),
            Vec3::new(2.0, 0.5, -1.0)
        );
        let turn = unreal.rotation_from_host(quat::from_axis_angle(Vec3::Z, FRAC_PI_2));
        assert!(quat::rotate(turn, Vec3::NEG_Z).abs_diff_eq(Vec3::X, 1e-6));
        assert!(unreal.with_units_per_meter(0.0).is_err());
    }
}
