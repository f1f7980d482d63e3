//! Other engines' axes and units
//!
//! Convert what you pass in with `_from_host`, and what you get back with `_to_host`. Right, up
//! and forward keep their meaning.

use footwork::math::{Axes, HostSpace};
use safer_ffi::{derive_ReprC, ffi_export};

use crate::boundary::{Finite, Out, Raw, Result, call, finite};
use crate::{FwkPose, FwkQuat, FwkStatus, FwkVec3};

/// Which way an engine's X, Y and Z point.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FwkAxes {
    /// Right-handed: X right, Y up, Z back. Footwork, Godot and glTF use these.
    YUp = 0,
    /// Right-handed: X right, Y forward, Z up, as in Blender and Panda3D.
    ZUp = 1,
    /// Left-handed: X right, Y up, Z forward.
    Unity = 2,
    /// Left-handed: X forward, Y right, Z up.
    Unreal = 3,
}

/// A host's axes and unit of length. Unreal's is `{FWK_AXES_UNREAL, 100}`.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkHostSpace {
    /// Which way its axes point.
    pub axes: Raw<FwkAxes>,
    /// How many of its units make a metre, from 1e-6 to 1e6.
    pub units_per_meter: f32,
}

/// A host's point, offset or velocity, in Footwork's axes and metres.
#[ffi_export]
pub fn fwk_point_from_host(
    space: FwkHostSpace,
    point: FwkVec3,
    result: Out<'_, FwkVec3>,
) -> FwkStatus {
    convert(space, "point", point, result, HostSpace::point_from_host)
}

/// A point, offset or velocity, in the host's axes and unit.
#[ffi_export]
pub fn fwk_point_to_host(
    space: FwkHostSpace,
    point: FwkVec3,
    result: Out<'_, FwkVec3>,
) -> FwkStatus {
    convert(space, "point", point, result, HostSpace::point_to_host)
}

/// A host's direction or normal, in Footwork's axes. Its length is kept.
#[ffi_export]
pub fn fwk_direction_from_host(
    space: FwkHostSpace,
    direction: FwkVec3,
    result: Out<'_, FwkVec3>,
) -> FwkStatus {
    convert(space, "direction", direction, result, HostSpace::direction_from_host)
}

/// A direction or normal, in the host's axes. Its length is kept.
#[ffi_export]
pub fn fwk_direction_to_host(
    space: FwkHostSpace,
    direction: FwkVec3,
    result: Out<'_, FwkVec3>,
) -> FwkStatus {
    convert(space, "direction", direction, result, HostSpace::direction_to_host)
}

/// A host's scale, along Footwork's axes. Its factors change places, and keep their signs.
#[ffi_export]
pub fn fwk_scale_from_host(
    space: FwkHostSpace,
    scale: FwkVec3,
    result: Out<'_, FwkVec3>,
) -> FwkStatus {
    convert(space, "scale", scale, result, HostSpace::scale_from_host)
}

/// A scale, along the host's axes.
#[ffi_export]
pub fn fwk_scale_to_host(
    space: FwkHostSpace,
    scale: FwkVec3,
    result: Out<'_, FwkVec3>,
) -> FwkStatus {
    convert(space, "scale", scale, result, HostSpace::scale_to_host)
}

/// A host's rotation, in Footwork's axes.
#[ffi_export]
pub fn fwk_rotation_from_host(
    space: FwkHostSpace,
    rotation: FwkQuat,
    result: Out<'_, FwkQuat>,
) -> FwkStatus {
    convert(space, "rotation", rotation, result, HostSpace::rotation_from_host)
}

/// A rotation, in the host's axes.
#[ffi_export]
pub fn fwk_rotation_to_host(
    space: FwkHostSpace,
    rotation: FwkQuat,
    result: Out<'_, FwkQuat>,
) -> FwkStatus {
    convert(space, "rotation", rotation, result, HostSpace::rotation_to_host)
}

/// A host's pose, in Footwork's axes and metres.
#[ffi_export]
pub fn fwk_pose_from_host(
    space: FwkHostSpace,
    pose: FwkPose,
    result: Out<'_, FwkPose>,
) -> FwkStatus {
    convert(space, "pose", pose, result, HostSpace::pose_from_host)
}

/// A pose, in the host's axes and unit.
#[ffi_export]
pub fn fwk_pose_to_host(space: FwkHostSpace, pose: FwkPose, result: Out<'_, FwkPose>) -> FwkStatus {
    convert(space, "pose", pose, result, HostSpace::pose_to_host)
}

/// A host's distance or speed, in metres.
#[ffi_export]
pub fn fwk_length_from_host(space: FwkHostSpace, length: f32, result: Out<'_, f32>) -> FwkStatus {
    convert(space, "length", length, result, HostSpace::length_from_host)
}

/// A distance or speed, in the host's unit.
#[ffi_export]
pub fn fwk_length_to_host(space: FwkHostSpace, length: f32, result: Out<'_, f32>) -> FwkStatus {
    convert(space, "length", length, result, HostSpace::length_to_host)
}

impl FwkHostSpace {
    pub(crate) fn to_core(self) -> Result<HostSpace> {
        let axes = match self.axes.get("axes")? {
            FwkAxes::YUp => Axes::YUp,
            FwkAxes::ZUp => Axes::ZUp,
            FwkAxes::Unity => Axes::Unity,
            FwkAxes::Unreal => Axes::Unreal,
        };
        Ok(HostSpace::new(axes).with_units_per_meter(self.units_per_meter)?)
    }
}

fn convert<C: From<T>, T: From<C> + Finite>(
    space: FwkHostSpace,
    name: &str,
    value: C,
    result: Out<'_, C>,
    conversion: fn(&HostSpace, T) -> T,
) -> FwkStatus {
    call(|| {
        // Checking the answer also catches a value that the change of unit overflows.
        let converted = finite(name, conversion(&space.to_core()?, value.into()))?;
        result.required("result")?.write(converted.into());
        Ok(())
    })
}
