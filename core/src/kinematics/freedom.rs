//! A joint's degrees of freedom: its limit, prepared for one solve.

use core::f32::consts::TAU;

use glam::{Quat, Vec3};

use super::angle::Angle;
use super::geometry::{
    across, direction_across, perpendicular, swing, swing_units, turn_about, turned, unit,
};
use super::limit::Limit;
use super::quat;
use crate::math;

/// A joint this near a stop, in radians, is resting on it.
const AT_STOP: f32 = 1e-4;

/// The squared sine of half a turn off a hinge's axis that is only rounding.
const ON_AXIS: f32 = 1e-13;

/// The ways a joint can turn. Every vector is a unit vector in its parent's space, but for `bone`,
/// which is in its own.
#[derive(Clone, Copy, Default)]
pub(super) enum Freedom {
    #[default]
    Ball,
    /// `center` is half-way between the twist's stops, which are `twist` to either side.
    Cone { bone: Vec3, middle: Vec3, angle: Angle, center: Quat, twist: Option<Angle> },
    /// A hinge without stops.
    Wheel { axis: Vec3 },
    /// `center` is half-way between the stops, which are `reach` to either side.
    Hinge { axis: Vec3, center: Quat, reach: Angle },
}

impl Freedom {
    /// The freedom of a joint now at `rotation`, and the nearest rotation that it allows. With a
    /// `normal`, free joints and cones turn about that alone.
    #[inline]
    pub(super) fn new(
        limit: &Limit,
        rotation: Quat,
        bone: Vec3,
        normal: Option<Vec3>,
    ) -> (Self, Quat) {
        match limit {
            Limit::Free => (normal.map_or(Self::Ball, |axis| Self::Wheel { axis }), rotation),
            _ => Self::bounded(limit, rotation, bone, normal),
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn bounded(limit: &Limit, rotation: Quat, bone: Vec3, normal: Option<Vec3>) -> (Self, Quat) {
        let (freedom, range) = match *limit {
            Limit::Free => (Self::Ball, 0.0),
            Limit::Cone { center, angle, twist } => {
                let (mut center, range, angle) = (unit(center), 2.0 * angle, Angle::new(angle));
                let middle = quat::rotate(center, bone);
                if let Some(axis) = normal {
                    let back = Self::Wheel { axis }.swing(quat::rotate(rotation, bone), middle);
                    (Self::Hinge { axis, center: turned(rotation, back), reach: angle }, range)
                } else {
                    let twist =
                        twist.filter(|[min, max]| max - min < TAU - AT_STOP).map(|[min, max]| {
                            center = quat::mul(center, Angle::new(0.5 * (min + max)).about(bone));
                            Angle::new(0.5 * (max - min))
                        });
                    (Self::Cone { bone, middle, angle, center, twist }, 0.0)
                }
            }
            Limit::Hinge { center, axis, min, max } => {
                let (center, axis) = (unit(center), math::direction(axis).unwrap_or(Vec3::Z));
                let reach = Angle::new(0.5 * math::min(max - min, TAU));
                let middle = quat::mul(center, Angle::new(0.5 * (min + max)).about(axis));
                (Self::Hinge { axis: quat::rotate(center, axis), center: middle, reach }, max - min)
            }
        };
        let rotation = freedom.limited(rotation);
        match freedom {
            Self::Hinge { axis, .. } if range >= TAU - AT_STOP => (Self::Wheel { axis }, rotation),
            _ => (freedom, rotation),
        }
    }

    /// A joint that stays at `rotation`.
    pub(super) fn locked(rotation: Quat) -> Self {
        Self::Hinge { axis: Vec3::X, center: rotation, reach: Angle::ZERO }
    }

    /// The axis, if there is only one.
    #[inline]
    pub(super) fn axis(&self) -> Option<Vec3> {
        match *self {
            Self::Wheel { axis } | Self::Hinge { axis, .. } => Some(axis),
            Self::Ball | Self::Cone { .. } => None,
        }
    }

    #[inline]
    pub(super) fn has_stops(&self) -> bool {
        matches!(self, Self::Cone { .. } | Self::Hinge { .. })
    }

    /// How many axes it can move about at all.
    pub(super) fn count(&self) -> usize {
        match *self {
            Self::Hinge { reach, .. } => usize::from(reach.sin > 0.0),
            _ => self.axes().1,
        }
    }

    /// The part of `vector` that the joint can turn.
    pub(super) fn flatten(&self, vector: Vec3) -> Vec3 {
        self.axis().map_or(vector, |axis| across(vector, axis))
    }

    /// The least turn that points `from` most nearly along `to`, stops aside.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn swing(&self, from: Vec3, to: Vec3) -> Quat {
        match self.axis() {
            Some(axis) => turn_about(axis, from, to).about(axis),
            None => swing(from, to),
        }
    }

    /// The allowed rotation nearest to `rotation`, which for a wheel must be about its axis.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn limited(&self, rotation: Quat) -> Quat {
        match *self {
            Self::Ball | Self::Wheel { .. } => rotation,
            Self::Cone { bone, middle, angle, center, twist } => {
                let (mut rotation, along) = (rotation, quat::rotate(rotation, bone));
                if along.distance_squared(middle) > chord(angle) * chord(angle) {
                    let out =
                        direction_across(along, middle).unwrap_or_else(|| perpendicular(middle));
                    let (sin, cos) = angle.sin_cos();
                    rotation = turned(rotation, swing_units(along, middle * cos + out * sin));
                }
                match twist.map(|most| (angle_from(center, middle, rotation), most)) {
                    Some((twist, most)) if twist.exceeds(most) => {
                        turned((twist.clamped(most) - twist).about(bone), rotation)
                    }
                    _ => rotation,
                }
            }
            Self::Hinge { axis, center, reach } => {
                // Passing an allowed rotation through spares the caller the wait for a square root.
                let turn = quat::mul(rotation, quat::inverse(center));
                let angle = Angle { sin: turn.xyz().dot(axis), cos: turn.w.abs() };
                if (turn.xyz() - axis * angle.sin).length_squared() < ON_AXIS
                    && !angle.exceeds(reach)
                {
                    return rotation;
                }
                quat::mul(angle_from(center, axis, rotation).clamped(reach).about(axis), center)
            }
        }
    }

    /// The rotation nearest to `wanted` that a joint now at `rotation` can turn to.
    pub(super) fn nearest(&self, rotation: Quat, wanted: Quat) -> Quat {
        match *self {
            Self::Wheel { axis } => {
                turned(rotation, angle_from(rotation, axis, wanted).about(axis))
            }
            _ => self.limited(wanted),
        }
    }

    pub(super) fn allows(&self, rotation: Quat) -> bool {
        quat::dot(self.limited(rotation), rotation).abs() > 1.0 - 1e-6
    }

    /// The rotation `fraction` of the way between two allowed ones, never through a stop.
    pub(super) fn blend(&self, from: Quat, to: Quat, fraction: f32) -> Quat {
        match *self {
            Self::Hinge { axis, center, .. } => {
                turned(from, Angle::new(travel(center, axis, from, to) * fraction).about(axis))
            }
            _ => self.limited(quat::slerp(from, to, fraction)),
        }
    }

    /// The angle that [`blend`](Self::blend) turns through.
    pub(super) fn distance(&self, from: Quat, to: Quat) -> f32 {
        match *self {
            Self::Hinge { axis, center, .. } => travel(center, axis, from, to).abs(),
            _ => quat::to_axis_angle(quat::mul(to, quat::inverse(from))).1,
        }
    }

    /// Whether a joint at `rotation` rests on a stop.
    #[inline]
    pub(super) fn is_at_stop(&self, rotation: Quat) -> bool {
        match *self {
            Self::Ball | Self::Wheel { .. } => false,
            Self::Hinge { axis, center, reach } => {
                let angle = angle_from(center, axis, rotation);
                presses(angle, reach, angle.sin)
            }
            Self::Cone { bone, middle, angle, twist, .. } => {
                twist.is_some()
                    || quat::rotate(rotation, bone).distance(middle) >= chord(angle) - AT_STOP
            }
        }
    }

    /// The perpendicular axes that it turns about, stops aside, and how many there are.
    #[inline]
    pub(super) fn axes(&self) -> ([Vec3; 3], usize) {
        self.axis().map_or((Vec3::AXES, 3), |axis| ([axis; 3], 1))
    }

    /// The [`axes`](Self::axes) of a joint at `rotation`, without any that `torque` presses
    /// against a stop.
    pub(super) fn open_axes(&self, rotation: Quat, torque: Vec3) -> ([Vec3; 3], usize) {
        match *self {
            Self::Ball | Self::Wheel { .. } => self.axes(),
            Self::Hinge { axis, center, reach } => {
                let is_held = presses(angle_from(center, axis, rotation), reach, torque.dot(axis));
                ([axis; 3], usize::from(!is_held))
            }
            Self::Cone { bone, middle, angle, center, twist } => {
                let bone = quat::rotate(rotation, bone);
                // The twist changes with a turn about the line half-way between the two.
                let roll = math::direction(bone + middle).unwrap_or(bone);
                let is_wound = twist.is_some_and(|most| {
                    presses(angle_from(center, middle, rotation), most, torque.dot(roll))
                });
                if chord(angle) <= AT_STOP {
                    return ([bone; 3], usize::from(!is_wound));
                }
                let outward = direction_across(middle.cross(bone), roll);
                let on_rim = bone.distance(middle) >= chord(angle) - AT_STOP
                    && outward.is_some_and(|outward| torque.dot(outward) > 0.0);
                let outward = outward.unwrap_or_else(|| perpendicular(roll));
                let axes = if is_wound { [outward, roll] } else { [roll, outward] };
                (
                    [roll.cross(outward), axes[0], axes[1]],
                    3 - usize::from(on_rim) - usize::from(is_wound),
                )
            }
        }
    }
}

/// The distance from a cone's middle to its rim, which unlike a cosine resolves narrow cones.
#[inline]
fn chord(angle: Angle) -> f32 {
    2.0 * angle.sin
}

/// Whether `torque` presses a joint at `angle` against one of its stops, which are at ±`reach`.
#[inline]
fn presses(angle: Angle, reach: Angle, torque: f32) -> bool {
    (reach - if torque > 0.0 { angle } else { -angle }).sin <= 0.5 * AT_STOP
}

/// How far `rotation` is turned from `center`, about an `axis` of their parent's space.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn angle_from(center: Quat, axis: Vec3, rotation: Quat) -> Angle {
    let turn = quat::mul(rotation, quat::inverse(center));
    Angle::from_half(turn.xyz().dot(axis), turn.w)
}

/// The signed angle between two of a hinge's rotations, by way of its centre.
fn travel(center: Quat, axis: Vec3, from: Quat, to: Quat) -> f32 {
    angle_from(center, axis, to).radians() - angle_from(center, axis, from).radians()
}
