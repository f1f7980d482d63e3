//! Quaternion products and rotations, four lanes at a time.
//!
//! The compiler vectorises the scalar ones badly, and a solver does little else. These use only
//! lane-wise arithmetic and shuffles, which round alike on every target.

use glam::{Quat, Vec3, Vec4, Vec4Swizzles};

pub(super) use crate::math::quat::{from_axis_angle, normalize, slerp, to_axis_angle};

/// The rotation `second` after the rotation `first`.
#[inline(always)]
pub(super) fn mul(second: Quat, first: Quat) -> Quat {
    const FLIP_W: Vec4 = Vec4::new(1.0, 1.0, 1.0, -1.0);
    let (a, b) = (Vec4::from(second), Vec4::from(first));
    let flipped = (a.xyzx() * b.wwwx() + a.yzxy() * b.zxyy()) * FLIP_W;
    Quat::from_vec4(a.wwww() * b - a.zxyz() * b.yzxz() + flipped)
}

/// `vector`, turned by `rotation`.
#[inline(always)]
pub(super) fn rotate(rotation: Quat, vector: Vec3) -> Vec3 {
    let (turn, vector) = (Vec4::from(rotation), vector.extend(0.0));
    let cross = |b: Vec4| (turn * b.yzxw() - turn.yzxw() * b).yzxw();
    let twice = cross(vector + vector);
    (vector + twice * turn.wwww() + cross(twice)).truncate()
}

#[inline(always)]
pub(super) fn inverse(rotation: Quat) -> Quat {
    Quat::from_vec4(Vec4::from(rotation) * Vec4::new(-1.0, -1.0, -1.0, 1.0))
}

/// The dot product, in every lane.
#[inline(always)]
pub(super) fn dots(a: Quat, b: Quat) -> Vec4 {
    let products = Vec4::from(a) * Vec4::from(b);
    let pairs = products + products.yxwz();
    pairs + pairs.zwxy()
}

#[inline(always)]
pub(super) fn dot(a: Quat, b: Quat) -> f32 {
    dots(a, b).x
}
