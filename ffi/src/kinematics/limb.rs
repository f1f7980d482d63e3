//! The lean limb
//!
//! The fastest way to solve an arm or a leg. It has no limits, no scale and no parent, so give it
//! targets in the space that its root is in.

use footwork::kinematics::Limb;
use footwork::{Pose, Vec3};
use safer_ffi::{derive_ReprC, ffi_export};

use crate::boundary::{In, Out, call, growable, size_of_struct};
use crate::{FwkPose, FwkStatus, FwkVec3};

/// A limb with a hinge for its middle joint.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkLimb {
    /// The size of this struct.
    pub struct_size: u32,
    /// The shoulder or the hip. A solve changes its rotation.
    pub root: FwkPose,
    /// The elbow or the knee, in the root's space. A solve changes its rotation.
    pub middle: FwkPose,
    /// The wrist or the ankle, in the middle joint's space.
    pub tip: FwkVec3,
    /// The axis about which the middle joint bends anticlockwise, in its own space.
    pub axis: FwkVec3,
    /// As a chain config's `softening`.
    pub softening: f32,
}

/// Two bones of length 1 along +X, which bend about +Z.
#[ffi_export]
pub fn fwk_limb_init(limb: Out<'_, FwkLimb>, size: u32) -> FwkStatus {
    call(|| limb.init("limb", size))
}

/// Brings the tip as near to `target` as it can get, with the middle joint toward the point `pole`.
/// If that is NULL, the limb takes the shortest swing. `reached`, which may be NULL, says whether
/// the tip is within a thousandth of the limb's length of the target.
#[ffi_export]
pub fn fwk_limb_solve(
    limb: Out<'_, FwkLimb>,
    target: FwkVec3,
    pole: In<'_, FwkVec3>,
    reached: Out<'_, bool>,
) -> FwkStatus {
    call(|| {
        let mut place = limb.in_place("limb")?;
        let FwkLimb { root, middle, tip, axis, softening, .. } = place.get(0)?;
        let mut limb = Limb::new(root.into(), middle.into(), tip.into(), axis.into())
            .with_softening(softening);
        let has_reached = limb.solve(target.into(), pole.read_optional("pole")?.map(Into::into))?;
        reached.optional().write(has_reached);
        place.set(0, limb.into())
    })
}

growable!(FwkLimb);

impl Default for FwkLimb {
    fn default() -> Self {
        Limb::new(Pose::IDENTITY, Pose::at(Vec3::X), Vec3::X, Vec3::Z).into()
    }
}

impl From<Limb> for FwkLimb {
    fn from(limb: Limb) -> Self {
        Self {
            struct_size: size_of_struct::<Self>(),
            root: limb.root.into(),
            middle: limb.middle.into(),
            tip: limb.tip.into(),
            axis: limb.axis.into(),
            softening: limb.softening,
        }
    }
}
