//! A joint's degrees of freedom: its limit, prepared for one solve.

use core::f32::consts::TAU;

use glam::{Quat, Vec3};

use super::geometry::{
    across, angle_about, angle_between, direction_across, perpendicular, swing, turned, twist,
};
use super::limit::Limit;
use crate::math::{self, quat};

/// A joint this near a stop, in radians, is resting on it.
const AT_STOP: f32 = 1e-4;

/// The ways a joint can turn. Every vector is a unit vector in its parent's space, but for `bone`,
/// which is in its own.
#[derive(Clone, Copy, Default)]
pub(super) enum Freedom {
    #[default]
    Ball,
    Cone {
        bone: Vec3,
        middle: Vec3,
        angle: f32,
        /// The distance from `middle` to the rim, which unlike a cosine resolves narrow cones.
        chord: f32,
    },
    /// A hinge without stops.
    Wheel { axis: Vec3 },
    /// `center` is half-way between the stops, which are `reach` to either side.
    Hinge { axis: Vec3, center: Quat, reach: f32 },
}

impl Freedom {
    /// The freedom of a joint now at `rotation`, and the nearest rotation that it allows. With a
    /// `normal`, free joints and cones turn about that alone.
    pub(super) fn new(
        limit: Limit,
        rotation: Quat,
        bone: Vec3,
        normal: Option<Vec3>,
    ) -> (Self, Quat) {
        let freedom = match limit {
            Limit::Free => normal.map_or(Self::Ball, |axis| Self::Wheel { axis }),
            Limit::Cone { center, angle } => {
                let middle = quat::rotate(quat::normalize(center), bone);
                if let Some(axis) = normal {
                    let back = Self::Wheel { axis }.swing(quat::rotate(rotation, bone), middle);
                    Self::Hinge { axis, center: turned(rotation, back), reach: angle }
                } else {
                    Self::Cone { bone, middle, angle, chord: 2.0 * math::sin_cos(0.5 * angle).0 }
                }
            }
            Limit::Hinge { center, axis, min, max } => {
                let center = quat::normalize(center);
                let axis = quat::rotate(center, math::direction(axis).unwrap_or(Vec3::Z));
                let center = turned(center, quat::from_axis_angle(axis, 0.5 * (min + max)));
                Self::Hinge { axis, center, reach: 0.5 * (max - min) }
            }
        };
        let rotation = freedom.limited(rotation);
        match freedom {
            Self::Hinge { axis, reach, .. } if 2.0 * reach >= TAU - AT_STOP => {
                (Self::Wheel { axis }, rotation)
            }
            _ => (freedom, rotation),
        }
    }

    /// A joint that stays at `rotation`.
    pub(super) fn locked(rotation: Quat) -> Self {
        Self::Hinge { axis: Vec3::X, center: rotation, reach: 0.0 }
    }

    /// The axis, if there is only one.
    pub(super) fn axis(&self) -> Option<Vec3> {
        match *self {
            Self::Wheel { axis } | Self::Hinge { axis, .. } => Some(axis),
            Self::Ball | Self::Cone { .. } => None,
        }
    }

    /// The part of `vector` that the joint can turn.
    pub(super) fn flatten(&self, vector: Vec3) -> Vec3 {
        self.axis().map_or(vector, |axis| across(vector, axis))
    }

    /// The least turn that points `from` most nearly along `to`, stops aside.
    pub(super) fn swing(&self, from: Vec3, to: Vec3) -> Quat {
        match self.axis() {
            Some(axis) => quat::from_axis_angle(axis, angle_about(axis, from, to)),
            None => swing(from, to),
        }
    }

    /// The allowed rotation nearest to `rotation`.
    pub(super) fn limited(&self, rotation: Quat) -> Quat {
        match *self {
            Self::Ball | Self::Wheel { .. } => rotation,
            Self::Cone { bone, middle, angle, chord } => {
                let bone = quat::rotate(rotation, bone);
                if bone.distance_squared(middle) <= chord * chord {
                    return rotation;
                }
                let inward = direction_across(middle, bone)
                    .map_or_else(|| perpendicular(bone), |toward| bone.cross(toward));
                turned(rotation, quat::from_axis_angle(inward, angle_between(bone, middle) - angle))
            }
            Self::Hinge { axis, center, reach } => {
                let angle = math::clamp(hinge_angle(rotation, axis, center), -reach, reach);
                turned(center, quat::from_axis_angle(axis, angle))
            }
        }
    }

    /// The rotation `fraction` of the way between two allowed ones, never through a stop.
    pub(super) fn blend(&self, from: Quat, to: Quat, fraction: f32) -> Quat {
        match *self {
            Self::Hinge { axis, center, .. } => {
                let turn = hinge_angle(to, axis, center) - hinge_angle(from, axis, center);
                turned(from, quat::from_axis_angle(axis, turn * fraction))
            }
            _ => self.limited(quat::slerp(from, to, fraction)),
        }
    }

    /// The angle that [`blend`](Self::blend) turns through.
    pub(super) fn distance(&self, from: Quat, to: Quat) -> f32 {
        match *self {
            Self::Hinge { axis, center, .. } => {
                (hinge_angle(to, axis, center) - hinge_angle(from, axis, center)).abs()
            }
            _ => quat::to_axis_angle(quat::mul(to, quat::inverse(from))).1,
        }
    }

    /// The perpendicular axes about which `torque` can turn a joint at `rotation`, and how many
    /// there are. An axis that `torque` presses against a stop is left out.
    pub(super) fn open_axes(&self, rotation: Quat, torque: Vec3) -> ([Vec3; 3], usize) {
        match *self {
            Self::Ball => (Vec3::AXES, 3),
            Self::Wheel { axis } => ([axis; 3], 1),
            Self::Hinge { axis, center, reach } => {
                let angle = hinge_angle(rotation, axis, center);
                let outward = if torque.dot(axis) > 0.0 { angle } else { -angle };
                ([axis; 3], usize::from(outward < reach - AT_STOP))
            }
            Self::Cone { bone, middle, chord, .. } => {
                let bone = quat::rotate(rotation, bone);
                if chord <= AT_STOP {
                    return ([bone; 3], 1);
                }
                let on_rim = bone.distance(middle) >= chord - AT_STOP;
                match math::direction(middle.cross(bone)) {
                    Some(outward) if on_rim && torque.dot(outward) > 0.0 => {
                        ([bone, bone.cross(outward), outward], 2)
                    }
                    _ => (Vec3::AXES, 3),
                }
            }
        }
    }
}

fn hinge_angle(rotation: Quat, axis: Vec3, center: Quat) -> f32 {
    twist(quat::mul(rotation, quat::inverse(center)), axis)
}
