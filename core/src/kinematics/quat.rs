//! Quaternion products and rotations, four lanes at a time.
//!
//! The compiler vectorises the scalar ones badly, and a solver does little else. glam only shuffles
//! here. The arithmetic is `wide`'s, lane by lane, which rounds alike on every target.

use glam::{Quat, Vec3, Vec4, Vec4Swizzles};
use wide::f32x4;

pub(super) use crate::math::quat::{from_axis_angle, normalize, slerp, to_axis_angle};

#[inline(always)]
fn lanes(values: impl Into<[f32; 4]>) -> f32x4 {
    f32x4::from_array(values.into())
}

#[inline(always)]
fn vec4(lanes: f32x4) -> Vec4 {
    Vec4::from_array(lanes.to_array())
}

/// The rotation `second` after the rotation `first`.
#[inline(always)]
pub(super) fn mul(second: Quat, first: Quat) -> Quat {
    const FLIP_W: f32x4 = f32x4::from_array([1.0, 1.0, 1.0, -1.0]);
    let (a, b) = (Vec4::from(second), Vec4::from(first));
    let times = |a: Vec4, b: Vec4| lanes(a) * lanes(b);
    let flipped = (times(a.xyzx(), b.wwwx()) + times(a.yzxy(), b.zxyy())) * FLIP_W;
    Quat::from_array((times(a.wwww(), b) - times(a.zxyz(), b.yzxz()) + flipped).to_array())
}

/// `vector`, turned by `rotation`.
#[inline(always)]
pub(super) fn rotate(rotation: Quat, vector: Vec3) -> Vec3 {
    let (turn, vector) = (lanes(rotation), lanes(vector.extend(0.0)));
    let next_axis = |values: f32x4| lanes(vec4(values).yzxw());
    let cross = |b: f32x4| next_axis(turn * next_axis(b) - next_axis(turn) * b);
    let twice = cross(vector + vector);
    vec4(vector + twice * lanes(vec4(turn).wwww()) + cross(twice)).truncate()
}

#[inline(always)]
pub(super) fn inverse(rotation: Quat) -> Quat {
    Quat::from_array((lanes(rotation) * f32x4::from_array([-1.0, -1.0, -1.0, 1.0])).to_array())
}

#[inline(always)]
pub(super) fn scaled(rotation: Quat, factor: f32) -> Quat {
    Quat::from_array((lanes(rotation) * factor).to_array())
}

/// A rotation that rounding has left slightly off unit length, after one step of Newton's method.
#[inline(always)]
pub(super) fn renormalize(rotation: Quat) -> Quat {
    Quat::from_array((lanes(rotation) * (1.5 - 0.5 * dots(rotation, rotation))).to_array())
}

/// The dot product, in every lane.
#[inline(always)]
fn dots(a: Quat, b: Quat) -> f32x4 {
    let products = lanes(a) * lanes(b);
    let pairs = products + lanes(vec4(products).yxwz());
    pairs + lanes(vec4(pairs).zwxy())
}

#[inline(always)]
pub(super) fn dot(a: Quat, b: Quat) -> f32 {
    vec4(dots(a, b)).x
}
