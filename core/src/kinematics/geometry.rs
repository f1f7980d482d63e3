//! Angles and rotations between vectors, with a defined answer for every degenerate case.

use glam::{Quat, Vec3};

use crate::error::check;
use crate::math::{self, quat};

/// `vector` without its part along the unit vector `axis`.
#[inline]
pub(super) fn across(vector: Vec3, axis: Vec3) -> Vec3 {
    vector - axis * vector.dot(axis)
}

/// The direction of `vector` seen along `axis`, unless it is so near the axis that this is noise.
pub(super) fn direction_across(vector: Vec3, axis: Vec3) -> Option<Vec3> {
    let flat = across(math::direction(vector)?, axis);
    // The second projection removes what rounding left of the first.
    if flat.length_squared() > 1e-10 { math::direction(across(flat, axis)) } else { None }
}

/// A unit vector at right angles to `direction`: Z if possible, so that flat chains stay flat.
pub(super) fn perpendicular(direction: Vec3) -> Vec3 {
    direction_across(Vec3::Z, direction).unwrap_or(Vec3::X)
}

/// The angle about the unit vector `axis` that takes `from` nearest to `to`.
pub(super) fn angle_about(axis: Vec3, from: Vec3, to: Vec3) -> f32 {
    match (direction_across(from, axis), direction_across(to, axis)) {
        (Some(from), Some(to)) => math::atan2(axis.dot(from.cross(to)), from.dot(to)),
        _ => 0.0,
    }
}

/// The angle between two unit vectors.
pub(super) fn angle_between(a: Vec3, b: Vec3) -> f32 {
    math::atan2(a.cross(b).length(), a.dot(b))
}

/// The shortest rotation that points `from` along `to`; none if either has no length.
pub(super) fn swing(from: Vec3, to: Vec3) -> Quat {
    match (math::direction(from), math::direction(to)) {
        (Some(from), Some(to)) if (from + to).length_squared() < 1e-11 => {
            let axis = perpendicular(from);
            Quat::from_xyzw(axis.x, axis.y, axis.z, 0.0)
        }
        (Some(from), Some(to)) => quat::between(from, to),
        _ => Quat::IDENTITY,
    }
}

/// How far `rotation` turns about the unit vector `axis`, from -π to π.
pub(super) fn twist(rotation: Quat, axis: Vec3) -> f32 {
    let sin = rotation.xyz().dot(axis);
    2.0 * math::atan2(if rotation.w < 0.0 { -sin } else { sin }, rotation.w.abs())
}

/// A checked rotation at unit length. One that has it already keeps its bits.
pub(super) fn unit(rotation: Quat) -> Quat {
    check::rotation("rotation", rotation).unwrap_or(Quat::IDENTITY)
}

/// `rotation` and then `turn`, kept at unit length.
#[inline]
pub(super) fn turned(rotation: Quat, turn: Quat) -> Quat {
    quat::normalize(quat::mul(turn, rotation))
}

/// How far a bone of length `second` turns from one of length `first` when their ends are `span`
/// apart: the law of cosines, in the half-angle form that stays exact when straight and folded.
pub(super) fn bend_angle(first: f32, second: f32, span: f32) -> f32 {
    let (sum, difference) = (first + second, (first - second).abs());
    let root = |value: f32| math::sqrt(math::max(value, 0.0));
    let open = root((span - difference) * (span + difference));
    2.0 * math::atan2(root((sum - span) * (sum + span)), open)
}

/// `vector`, scaled down if need be so that no coordinate exceeds `limit`.
pub(super) fn shortened(vector: Vec3, limit: f32) -> Vec3 {
    let largest = largest(vector);
    if largest > limit { vector / largest * limit } else { vector }
}

/// The length of a vector that may be too long to square.
pub(super) fn long_length(vector: Vec3) -> f32 {
    math::min(libm::sqrt(vector.as_dvec3().length_squared()) as f32, f32::MAX)
}

/// The size of the largest coordinate.
pub(super) fn largest(vector: Vec3) -> f32 {
    math::max(math::max(vector.x.abs(), vector.y.abs()), vector.z.abs())
}

/// The size of the smallest coordinate.
pub(super) fn smallest(vector: Vec3) -> f32 {
    math::min(math::min(vector.x.abs(), vector.y.abs()), vector.z.abs())
}
