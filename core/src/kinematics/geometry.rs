//! Angles and rotations between vectors, with a defined answer for every degenerate case.

use glam::{Quat, Vec3};

use super::angle::{Angle, atan2};
use super::quat;
use crate::math;

/// `vector` without its part along the unit vector `axis`.
#[inline]
pub(super) fn across(vector: Vec3, axis: Vec3) -> Vec3 {
    vector - axis * vector.dot(axis)
}

/// The direction of `vector` seen along `axis`, unless it is so near the axis that this is noise.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn direction_across(vector: Vec3, axis: Vec3) -> Option<Vec3> {
    let flat = across(vector, axis);
    let is_clear = flat.length_squared() > 1e-10 * vector.length_squared();
    // The second projection removes what rounding left of the first.
    if is_clear { math::direction(across(flat, axis)) } else { None }
}

/// A unit vector at right angles to `direction`: Z if possible, so that flat chains stay flat.
pub(super) fn perpendicular(direction: Vec3) -> Vec3 {
    direction_across(Vec3::Z, direction).unwrap_or(Vec3::X)
}

/// The angle about the unit vector `axis` that takes `from` nearest to `to`.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn turn_about(axis: Vec3, from: Vec3, to: Vec3) -> Angle {
    // Vectors of an ordinary size that are well off the axis need not be normalised.
    let (flat_from, flat_to) = (across(from, axis), across(to, axis));
    let area = flat_from.length_squared() * flat_to.length_squared();
    if (1e-20..1e20).contains(&area) && area > 1e-4 * from.length_squared() * to.length_squared() {
        let (y, x) = (axis.dot(flat_from.cross(flat_to)), flat_from.dot(flat_to));
        return Angle::toward_at(y, x, math::sqrt(area));
    }
    match (direction_across(from, axis), direction_across(to, axis)) {
        (Some(from), Some(to)) => Angle::toward(axis.dot(from.cross(to)), from.dot(to)),
        _ => Angle::ZERO,
    }
}

/// [`turn_about`], in radians.
pub(super) fn angle_about(axis: Vec3, from: Vec3, to: Vec3) -> f32 {
    turn_about(axis, from, to).radians()
}

/// The angle between two unit vectors.
pub(super) fn angle_between(a: Vec3, b: Vec3) -> f32 {
    atan2(a.cross(b).length(), a.dot(b))
}

/// The shortest rotation that points `from` along `to`; none if either has no length.
#[inline]
pub(super) fn swing(from: Vec3, to: Vec3) -> Quat {
    match (math::direction(from), math::direction(to)) {
        (Some(from), Some(to)) => swing_units(from, to),
        _ => Quat::IDENTITY,
    }
}

/// [`swing`] for unit vectors.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn swing_units(from: Vec3, to: Vec3) -> Quat {
    // The sum stays exact when the two are nearly opposite, where `1 + dot` loses every digit.
    let halfway = from + to;
    let (axis, cos) = (from.cross(halfway), 0.5 * halfway.length_squared());
    if cos < 5e-12 {
        return Angle { sin: 1.0, cos: 0.0 }.about(perpendicular(from));
    }
    let length = math::sqrt(axis.length_squared() + cos * cos);
    quat::scaled(Quat::from_xyzw(axis.x, axis.y, axis.z, cos), 1.0 / length)
}

/// Where [`swing_units`] takes a vector that is at right angles to `from`, at some other length.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn swung(from: Vec3, to: Vec3, vector: Vec3) -> Vec3 {
    let halfway = from + to;
    if halfway.length_squared() < 0.01 {
        return quat::rotate(swing_units(from, to), vector);
    }
    // For such a vector the swing is a reflection, which needs no square root.
    vector * halfway.length_squared() - halfway * (2.0 * vector.dot(halfway))
}

/// How far `rotation` turns about the unit vector `axis`, from -π to π.
pub(super) fn twist(rotation: Quat, axis: Vec3) -> f32 {
    let sin = rotation.xyz().dot(axis);
    2.0 * math::atan2(if rotation.w < 0.0 { -sin } else { sin }, rotation.w.abs())
}

/// A checked rotation at unit length. One that has it already keeps its bits.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn unit(rotation: Quat) -> Quat {
    if (quat::dot(rotation, rotation) - 1.0).abs() <= 1e-6 {
        return rotation;
    }
    quat::normalize(rotation)
}

/// `rotation` and then `turn`, kept at unit length.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn turned(rotation: Quat, turn: Quat) -> Quat {
    quat::renormalize(quat::mul(turn, rotation))
}

/// How far a bone of length `second` turns from one of length `first` when their ends are `span`
/// apart: the law of cosines, in the half-angle form that stays exact when straight and folded.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn bend_angle(first: f32, second: f32, span: f32) -> Angle {
    let (sum, difference) = (first + second, (first - second).abs());
    let closed = math::max((sum - span) * (sum + span), 0.0);
    let open = math::max((span - difference) * (span + difference), 0.0);
    let whole = closed + open;
    if !(whole > 0.0 && whole.is_finite()) {
        return Angle::ZERO;
    }
    Angle { sin: math::sqrt(closed / whole), cos: math::sqrt(open / whole) }
}

/// How far a chain of `length` reaches toward a target at `distance`, if it eases into the last
/// fraction `softening` of its length.
#[inline]
pub(super) fn softened(distance: f32, length: f32, softening: f32) -> f32 {
    let soft = softening * length;
    let past = distance - (length - soft);
    if soft > 0.0 && past > 0.0 {
        length - soft - soft * math::exp_m1(-past / soft)
    } else {
        distance
    }
}

/// `vector`, scaled down if need be so that no coordinate exceeds `limit`.
#[inline]
pub(super) fn shortened(vector: Vec3, limit: f32) -> Vec3 {
    let largest = largest(vector);
    if largest > limit { vector / largest * limit } else { vector }
}

/// The length of a vector that may be too long to square.
#[inline]
pub(super) fn long_length(vector: Vec3) -> f32 {
    if (1e-30..1e30).contains(&vector.length_squared()) {
        return vector.length();
    }
    math::min(libm::sqrt(vector.as_dvec3().length_squared()) as f32, f32::MAX)
}

/// The size of the largest coordinate.
#[inline]
pub(super) fn largest(vector: Vec3) -> f32 {
    math::max(math::max(vector.x.abs(), vector.y.abs()), vector.z.abs())
}

/// The size of the smallest coordinate.
#[inline]
pub(super) fn smallest(vector: Vec3) -> f32 {
    math::min(math::min(vector.x.abs(), vector.y.abs()), vector.z.abs())
}
