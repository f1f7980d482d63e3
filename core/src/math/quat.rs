//! Operations on unit quaternions, in scalar arithmetic.

use glam::{Quat, Vec3};

use super::{atan2, direction, sin_cos, sqrt};

/// The rotation by `angle` about the unit vector `axis`.
pub fn from_axis_angle(axis: Vec3, angle: f32) -> Quat {
    let (sin, cos) = sin_cos(0.5 * angle);
    from_parts(axis * sin, cos)
}

/// The rotation by `yaw` about +Y.
pub fn from_yaw(yaw: f32) -> Quat {
    let (sin, cos) = sin_cos(0.5 * yaw);
    Quat::from_xyzw(0.0, sin, 0.0, cos)
}

/// The rotation that turns -Z left by `yaw` and up by `pitch`, with no roll.
pub fn from_yaw_pitch(yaw: f32, pitch: f32) -> Quat {
    mul(from_yaw(yaw), from_axis_angle(Vec3::X, pitch))
}

/// The shortest rotation that takes the unit vector `from` to the unit vector `to`.
pub fn between(from: Vec3, to: Vec3) -> Quat {
    // The sum stays exact when the two are nearly opposite, where `1 + dot` loses every digit.
    let halfway = from + to;
    let cos = 0.5 * halfway.length_squared();
    if cos < 1e-12 {
        return from_parts(from.any_orthonormal_vector(), 0.0);
    }
    normalize(from_parts(from.cross(halfway), cos))
}

/// The rotation `second` after the rotation `first`.
#[inline]
pub fn mul(second: Quat, first: Quat) -> Quat {
    let (a, b) = (second.xyz(), first.xyz());
    from_parts(a * first.w + b * second.w + a.cross(b), second.w * first.w - a.dot(b))
}

/// `vector`, turned by `rotation`.
#[inline]
pub fn rotate(rotation: Quat, vector: Vec3) -> Vec3 {
    let twice = rotation.xyz().cross(vector) * 2.0;
    vector + twice * rotation.w + rotation.xyz().cross(twice)
}

/// The rotation that undoes `rotation`.
#[inline]
pub fn inverse(rotation: Quat) -> Quat {
    from_parts(-rotation.xyz(), rotation.w)
}

/// `rotation` at unit length; the identity if it has no length.
pub fn normalize(rotation: Quat) -> Quat {
    let length = sqrt(dot(rotation, rotation));
    if length > 0.0 && length.is_finite() {
        from_parts(rotation.xyz() / length, rotation.w / length)
    } else {
        Quat::IDENTITY
    }
}

/// The rotation `fraction` of the way from `from` to `to`, the short way round at a steady rate.
pub fn slerp(from: Quat, to: Quat, fraction: f32) -> Quat {
    let (axis, angle) = to_axis_angle(mul(inverse(from), to));
    if angle == 0.0 { from } else { normalize(mul(from, from_axis_angle(axis, angle * fraction))) }
}

/// The unit axis, and the angle from 0 to π.
pub(crate) fn to_axis_angle(rotation: Quat) -> (Vec3, f32) {
    let vector = if rotation.w < 0.0 { -rotation.xyz() } else { rotation.xyz() };
    match direction(vector) {
        Some(axis) => (axis, 2.0 * atan2(vector.length(), rotation.w.abs())),
        None => (Vec3::Y, 0.0),
    }
}

#[inline]
pub(crate) fn dot(a: Quat, b: Quat) -> f32 {
    a.xyz().dot(b.xyz()) + a.w * b.w
}

#[inline]
fn from_parts(vector: Vec3, w: f32) -> Quat {
    Quat::from_xyzw(vector.x, vector.y, vector.z, w)
}

#[cfg(test)]
mod tests {
    use core::f32::consts::FRAC_PI_2;

    use super::*;

    #[test]
    fn yaw_turns_left_and_pitch_turns_up() {
        assert!(rotate(from_yaw(FRAC_PI_2), Vec3::NEG_Z).abs_diff_eq(Vec3::NEG_X, 1e-6));
        assert!(rotate(from_yaw_pitch(1.0, FRAC_PI_2), Vec3::NEG_Z).abs_diff_eq(Vec3::Y, 1e-6));
    }

    #[test]
    fn between_handles_equal_and_opposite_vectors() {
        let from = Vec3::new(0.6, 0.0, 0.8);
        for to in [from, -from, Vec3::Y, (Vec3::Y * 1e-4 - from).normalize()] {
            assert!(rotate(between(from, to), from).abs_diff_eq(to, 1e-5), "{to}");
        }
    }

    #[test]
    fn slerp_takes_the_short_way() {
        let halfway = slerp(from_yaw(3.0), from_yaw(-3.0), 0.5);
        assert!(rotate(halfway, Vec3::NEG_Z).abs_diff_eq(Vec3::Z, 1e-6));
    }
}
