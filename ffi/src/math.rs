//! Vectors and poses

// Fields named after axes need no description.
#![allow(missing_docs)]

use footwork::{Pose, Quat, Vec2, Vec3};
use safer_ffi::derive_ReprC;

/// A point or a vector in a plane.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FwkVec2 {
    pub x: f32,
    pub y: f32,
}

/// A point or a vector in space.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FwkVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// A rotation, as a unit quaternion. No rotation is `{0, 0, 0, 1}`.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FwkQuat {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}

/// A position and a rotation.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FwkPose {
    /// Where the local origin is.
    pub position: FwkVec3,
    /// Turns local directions into the parent's.
    pub rotation: FwkQuat,
}

impl Default for FwkQuat {
    fn default() -> Self {
        Quat::IDENTITY.into()
    }
}

/// Converts both ways between a C type and the core's, field by field.
macro_rules! mirror {
    ($c:ident, $core:ident::$new:ident($($field:ident),*)) => {
        impl From<$c> for $core {
            #[inline]
            fn from(value: $c) -> Self {
                Self::$new($(value.$field.into()),*)
            }
        }

        impl From<$core> for $c {
            #[inline]
            fn from(value: $core) -> Self {
                Self { $($field: value.$field.into()),* }
            }
        }
    };
}

mirror!(FwkVec2, Vec2::new(x, y));
mirror!(FwkVec3, Vec3::new(x, y, z));
mirror!(FwkQuat, Quat::from_xyzw(x, y, z, w));
mirror!(FwkPose, Pose::new(position, rotation));
