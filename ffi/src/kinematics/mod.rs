//! Joints
//!
//! A chain is an array of `FwkJoint` that you own, root first, each the child of the one before;
//! the last is the tip, or end effector. Calls change it in place and keep nothing. `parent` says
//! where the chain's parent is in the world, and may be NULL if it has none. Only a chain of more
//! than 65 joints allocates, once for each thread.

use std::cell::RefCell;
use std::f32::consts::PI;

use arrayvec::ArrayVec;
use footwork::kinematics::{self, Joint, Limit, MAX_JOINTS, Space};
use footwork::{Quat, Vec3};
use safer_ffi::{derive_ReprC, ffi_export};

use crate::boundary::{
    In, InArray, InPlace, Out, OutArray, Raw, Result, call, growable, size_of_struct,
};
use crate::{FwkQuat, FwkStatus, FwkVec3};

mod solvers;
pub use solvers::*;

mod limb;
pub use limb::*;

mod feet;
pub use feet::*;

mod inertia;
pub use inertia::*;

/// The most joints in one chain.
#[ffi_export]
pub const FWK_MAX_JOINTS: u32 = 16384;

const _: () = assert!(FWK_MAX_JOINTS as usize == MAX_JOINTS);

/// An affine transform into the world: the columns of a matrix. It may stretch, shear or mirror.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FwkSpace {
    /// The local X axis, as long as its scale.
    pub x_axis: FwkVec3,
    /// The local Y axis.
    pub y_axis: FwkVec3,
    /// The local Z axis.
    pub z_axis: FwkVec3,
    /// The local origin.
    pub origin: FwkVec3,
}

/// How a joint is limited.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FwkLimit {
    /// Any rotation.
    Free = 0,
    /// The bone stays within a cone, and rolls between `twist_min` and `twist_max`.
    Cone = 1,
    /// The joint turns about one axis only.
    Hinge = 2,
}

/// One joint of a chain: a local transform, as in a skeleton. Its bone runs to the next joint.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkJoint {
    /// The size of this struct.
    pub struct_size: u32,
    /// Where it is in the space of the joint before, or of the chain's parent.
    pub translation: FwkVec3,
    /// Its local rotation: where a solver starts, and what it changes.
    pub rotation: FwkQuat,
    /// Its local scale, which may be uneven or negative.
    pub scale: FwkVec3,
    /// Its local rotation without inverse kinematics: set it to this frame's animation. A weight
    /// blends from it, and the bone's roll keeps to it.
    pub rest: FwkQuat,
    /// Written by each call: where it is in the world.
    pub position: FwkVec3,
    /// Its weight in an aim, relative to the other joints'. At 0 it does not aim.
    pub aim_share: f32,
    /// Which of the fields below apply.
    pub limit: Raw<FwkLimit>,
    /// The local rotation that a limit is measured from. In a chain made from points, no rotation
    /// means in line with the bone before; for a skeleton, use the bind pose.
    pub limit_center: FwkQuat,
    /// The most that the bone leans from the middle of its cone, from 0 to pi.
    pub cone_angle: f32,
    /// The hinge's axis, in the joint's own space.
    pub hinge_axis: FwkVec3,
    /// The hinge's least angle, from -2 pi.
    pub hinge_min: f32,
    /// The hinge's greatest angle, up to 2 pi. A range of a whole turn has no stops.
    pub hinge_max: f32,
    /// In a cone, the least roll about the bone, from -pi. By default it has no limit.
    pub twist_min: f32,
    /// The greatest, up to pi.
    pub twist_max: f32,
}

/// A free joint at its parent's origin, not turned or scaled.
#[ffi_export]
pub fn fwk_joint_init(joint: Out<'_, FwkJoint>, size: u32) -> FwkStatus {
    call(|| joint.init("joint", size))
}

/// Fills `joints` with a chain of free joints through `count` points of its parent's space, at
/// rest, with each bone along its joint's +X. `size` is that of one joint.
#[ffi_export]
pub fn fwk_chain_lay_out(
    joints: OutArray<'_, FwkJoint>,
    count: usize,
    size: u32,
    points: InArray<'_, FwkVec3>,
) -> FwkStatus {
    call(|| {
        let mut joints = joints.sized("joints", count, size, MAX_JOINTS)?;
        let points = points.vectors("points", count, MAX_JOINTS)?;
        with_scratch_joints(count, |chain| {
            kinematics::lay_out(chain, points)?;
            let mut laid = chain.iter().map(|joint| FwkJoint::default().posed(joint)).enumerate();
            laid.try_for_each(|(index, joint)| joints.set(index, joint))
        })
    })
}

/// Forward kinematics: works out each joint's position from the local transforms.
#[ffi_export]
pub fn fwk_chain_forward(
    joints: OutArray<'_, FwkJoint>,
    count: usize,
    parent: In<'_, FwkSpace>,
) -> FwkStatus {
    call(|| {
        edit_chain(joints, count, parent, |chain, parent| Ok(kinematics::forward(chain, parent)?))
    })
}

/// Rotations from positions: turns each bone to lie along the line between its two of `count`
/// points of the world. The root stays, bones keep their lengths, and limits are not applied.
#[ffi_export]
pub fn fwk_chain_follow_points(
    joints: OutArray<'_, FwkJoint>,
    count: usize,
    parent: In<'_, FwkSpace>,
    points: InArray<'_, FwkVec3>,
) -> FwkStatus {
    call(|| {
        edit_chain(joints, count, parent, |chain, parent| {
            let points = points.vectors("points", count, MAX_JOINTS)?;
            Ok(kinematics::follow_points(chain, parent, points)?)
        })
    })
}

growable!(FwkJoint, 120);

impl Default for FwkJoint {
    fn default() -> Self {
        let joint = Joint::default();
        Self {
            struct_size: size_of_struct::<Self>(),
            translation: joint.translation.into(),
            rotation: joint.rotation.into(),
            scale: joint.scale.into(),
            rest: joint.rest.into(),
            position: joint.position().into(),
            aim_share: joint.aim_share,
            limit: FwkLimit::Free.into(),
            limit_center: Quat::IDENTITY.into(),
            cone_angle: 0.0,
            hinge_axis: Vec3::Z.into(),
            hinge_min: 0.0,
            hinge_max: 0.0,
            twist_min: -PI,
            twist_max: PI,
        }
    }
}

impl FwkJoint {
    fn to_core(self) -> Result<Joint> {
        let limit = match self.limit.get("a joint's limit")? {
            FwkLimit::Free => Limit::Free,
            FwkLimit::Cone if (self.twist_min, self.twist_max) == (-PI, PI) => {
                Limit::cone(self.cone_angle)
            }
            FwkLimit::Cone => {
                Limit::cone(self.cone_angle).with_twist(self.twist_min, self.twist_max)
            }
            FwkLimit::Hinge => Limit::hinge(self.hinge_axis.into(), self.hinge_min, self.hinge_max),
        };
        Ok(Joint::new(self.translation.into(), self.rotation.into())
            .with_scale(self.scale.into())
            .with_rest(self.rest.into())
            .with_aim_share(self.aim_share)
            .with_limit(limit.with_center(self.limit_center.into())))
    }

    /// This joint with everything that the core may have changed.
    fn posed(self, joint: &Joint) -> Self {
        Self {
            translation: joint.translation.into(),
            rotation: joint.rotation.into(),
            rest: joint.rest.into(),
            position: joint.position().into(),
            ..self
        }
    }
}

impl From<FwkSpace> for Space {
    fn from(space: FwkSpace) -> Self {
        let axes = [space.x_axis, space.y_axis, space.z_axis].map(Vec3::from);
        Self { axes, origin: space.origin.into() }
    }
}

impl From<Space> for FwkSpace {
    fn from(space: Space) -> Self {
        let [x_axis, y_axis, z_axis] = space.axes.map(FwkVec3::from);
        Self { x_axis, y_axis, z_axis, origin: space.origin.into() }
    }
}

/// Runs `edit` on the core's form of a chain, and copies the pose back if it succeeds.
fn edit_chain<T>(
    joints: OutArray<'_, FwkJoint>,
    count: usize,
    parent: In<'_, FwkSpace>,
    edit: impl FnOnce(&mut [Joint], &Space) -> Result<T>,
) -> Result<T> {
    let mut joints = joints.in_place("joints", count, MAX_JOINTS)?;
    let parent = parent.read_optional("parent")?.map(Space::from).unwrap_or_default();
    with_scratch_joints(count, |chain| {
        read_joints(&joints, 0, chain)?;
        let answer = edit(chain, &parent)?;
        write_joints(&mut joints, 0, chain).map(|()| answer)
    })
}

fn read_joints(joints: &InPlace<'_, FwkJoint>, first: usize, chain: &mut [Joint]) -> Result {
    (first..).zip(chain).try_for_each(|(at, joint)| joints.get(at)?.to_core().map(|it| *joint = it))
}

fn write_joints(joints: &mut InPlace<'_, FwkJoint>, first: usize, chain: &[Joint]) -> Result {
    (first..).zip(chain).try_for_each(|(at, joint)| joints.set(at, joints.get(at)?.posed(joint)))
}

/// Lends `count` scratch joints: from the stack, or for a long chain from a buffer that the thread
/// keeps.
fn with_scratch_joints<T>(count: usize, borrower: impl FnOnce(&mut [Joint]) -> T) -> T {
    const ON_STACK: usize = 65;
    thread_local! {
        static LONG: RefCell<Vec<Joint>> = const { RefCell::new(Vec::new()) };
    }
    let blanks = std::iter::repeat_n(Joint::default(), count);
    if count <= ON_STACK {
        let mut chain = ArrayVec::<Joint, ON_STACK>::new();
        chain.extend(blanks);
        return borrower(&mut chain);
    }
    LONG.with_borrow_mut(|chain| {
        chain.clear();
        chain.extend(blanks);
        borrower(chain)
    })
}
