//! Inertialization
//!
//! Lets a bone, or an IK target, switch its source without a jump in position or velocity. Keep one
//! inertializer for each, update it with the source's pose in every frame, and show its `pose`. You
//! own it, so a rollback is a copy.

use footwork::kinematics::Inertializer;
use safer_ffi::{derive_ReprC, ffi_export};

use crate::boundary::{Out, Raw, call, growable, size_of_struct};
use crate::{FwkPose, FwkStatus, FwkVec3};

/// What one bone or target remembers.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkInertializer {
    /// The size of this struct.
    pub struct_size: u32,
    /// What to show, as of the last update.
    pub pose: FwkPose,
    /// How fast that was moving.
    pub velocity: FwkVec3,
    /// How fast it was turning: the axis times the radians a second.
    pub angular_velocity: FwkVec3,
    /// The gap from the source to the pose.
    pub offset: FwkVec3,
    /// The same for the rotation: the axis times the angle.
    pub angular_offset: FwkVec3,
    /// How fast the gap changes.
    pub offset_velocity: FwkVec3,
    /// The same for the rotation.
    pub angular_offset_velocity: FwkVec3,
    /// The duration of the last switch.
    pub duration: f32,
    /// How many more updates belong to the switch.
    pub switching: u32,
    /// Whether it has had an update. Clear this after a teleport.
    pub started: Raw<bool>,
}

/// One that has had no update.
#[ffi_export]
pub fn fwk_inertializer_init(inertializer: Out<'_, FwkInertializer>, size: u32) -> FwkStatus {
    call(|| inertializer.init("inertializer", size))
}

/// Says that the next update's pose is from another source. After `duration` seconds, about a
/// hundredth of the gap is left. It may be called again before then.
#[ffi_export]
pub fn fwk_inertializer_switch(inertializer: Out<'_, FwkInertializer>, duration: f32) -> FwkStatus {
    edit(inertializer, |it| it.switch(duration))
}

/// Works out `pose` for `source`, `dt` seconds after the last.
#[ffi_export]
pub fn fwk_inertializer_update(
    inertializer: Out<'_, FwkInertializer>,
    source: FwkPose,
    dt: f32,
) -> FwkStatus {
    edit(inertializer, |it| it.update(source.into(), dt).map(drop))
}

growable!(FwkInertializer);

fn edit(
    inertializer: Out<'_, FwkInertializer>,
    change: impl FnOnce(&mut Inertializer) -> footwork::Result<()>,
) -> FwkStatus {
    call(|| {
        let mut place = inertializer.in_place("inertializer")?;
        let (given, mut it) = (place.get(0)?, Inertializer::default());
        (it.pose, it.started) = (given.pose.into(), given.started.get("started")?);
        (it.velocity, it.angular_velocity) = (given.velocity.into(), given.angular_velocity.into());
        (it.offset, it.angular_offset) = (given.offset.into(), given.angular_offset.into());
        it.offset_velocity = given.offset_velocity.into();
        it.angular_offset_velocity = given.angular_offset_velocity.into();
        (it.duration, it.switching) = (given.duration, given.switching);
        change(&mut it)?;
        place.set(0, it.into())
    })
}

impl Default for FwkInertializer {
    fn default() -> Self {
        Inertializer::default().into()
    }
}

impl From<Inertializer> for FwkInertializer {
    fn from(it: Inertializer) -> Self {
        Self {
            struct_size: size_of_struct::<Self>(),
            pose: it.pose.into(),
            velocity: it.velocity.into(),
            angular_velocity: it.angular_velocity.into(),
            offset: it.offset.into(),
            angular_offset: it.angular_offset.into(),
            offset_velocity: it.offset_velocity.into(),
            angular_offset_velocity: it.angular_offset_velocity.into(),
            duration: it.duration,
            switching: it.switching,
            started: it.started.into(),
        }
    }
}
