//! Root motion and timed moves
//!
//! Each moves a character by an exact displacement, with collision. It is relative to the platform
//! underfoot, follows slopes and stairs, and leaves no velocity behind. Both are saved with it.

use footwork::Vec3;
use footwork::animation::Easing;
use footwork::character::{RootMotion, TimedMove};
use safer_ffi::{derive_ReprC, ffi_export};

use super::{edit, inspect};
use crate::animation::read_easing;
use crate::boundary::{In, Out, Raw, Result, call, growable, size_of_struct};
use crate::{FwkCharacterId, FwkEasing, FwkStatus, FwkVec3};

/// A displacement for one step.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkRootMotion {
    /// The size of this struct.
    pub struct_size: u32,
    /// How far, in the world's axes. An upward part leaves the ground.
    pub displacement: FwkVec3,
    /// Whether it adds to walking or flying. If not, it replaces them and stops the character.
    pub additive: Raw<bool>,
    /// Whether the character still falls and jumps.
    pub gravity: Raw<bool>,
}

/// No displacement, in place of walking and under gravity.
#[ffi_export]
pub fn fwk_root_motion_init(motion: Out<'_, FwkRootMotion>, size: u32) -> FwkStatus {
    call(|| motion.init("motion", size))
}

/// Gives the next step its root motion, in place of any that it has been given.
#[ffi_export]
pub fn fwk_character_set_root_motion(
    character: FwkCharacterId,
    motion: In<'_, FwkRootMotion>,
) -> FwkStatus {
    edit(character, |character| {
        let FwkRootMotion { displacement, additive, gravity, .. } =
            motion.read_growable("motion")?;
        Ok(character.set_root_motion(read_motion(displacement, additive, gravity)?)?)
    })
}

/// The root motion that the next step has been given. `motion` is written only if `found` is true.
#[ffi_export]
pub fn fwk_character_get_root_motion(
    character: FwkCharacterId,
    found: Out<'_, bool>,
    motion: Out<'_, FwkRootMotion>,
    size: u32,
) -> FwkStatus {
    inspect(character, |it| motion.write_found("motion", size, found, it.root_motion()))
}

/// The longest timed move, in seconds.
#[ffi_export]
pub const FWK_MAX_MOVE_SECONDS: u32 = 60;

/// Root motion that is spread over a time, for a dash, a dodge or a knock-back. It covers the same
/// distance at any tick rate.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkTimedMove {
    /// The size of this struct.
    pub struct_size: u32,
    /// How far in all, in the world's axes. An upward part leaves the ground.
    pub displacement: FwkVec3,
    /// Whether it adds to walking or flying. If not, it replaces them and stops the character.
    pub additive: Raw<bool>,
    /// Whether the character still falls and jumps.
    pub gravity: Raw<bool>,
    /// In seconds: above 0, and at most `FWK_MAX_MOVE_SECONDS`.
    pub duration: f32,
    /// How the distance follows the time.
    pub easing: Raw<FwkEasing>,
}

/// No displacement, at a steady pace for one second, in place of walking and under gravity.
#[ffi_export]
pub fn fwk_timed_move_init(plan: Out<'_, FwkTimedMove>, size: u32) -> FwkStatus {
    call(|| plan.init("plan", size))
}

/// Starts a timed move with the next step, in place of any that is under way. When its time is up,
/// `fwk_character_get_event_infos` has `FWK_CHARACTER_EVENT_KIND_MOVE_ENDED`.
#[ffi_export]
pub fn fwk_character_start_move(
    character: FwkCharacterId,
    plan: In<'_, FwkTimedMove>,
) -> FwkStatus {
    edit(character, |character| {
        let plan = plan.read_growable("plan")?;
        let motion = read_motion(plan.displacement, plan.additive, plan.gravity)?;
        let plan = TimedMove::new(motion, plan.duration).with_easing(read_easing(plan.easing)?);
        Ok(character.start_move(plan)?)
    })
}

/// Ends the timed move where it is, with no event.
#[ffi_export]
pub fn fwk_character_cancel_move(character: FwkCharacterId) -> FwkStatus {
    edit(character, |character| {
        character.cancel_move();
        Ok(())
    })
}

/// The timed move that is under way, as it was started. `plan` is written only if `found` is true.
#[ffi_export]
pub fn fwk_character_get_timed_move(
    character: FwkCharacterId,
    found: Out<'_, bool>,
    plan: Out<'_, FwkTimedMove>,
    size: u32,
) -> FwkStatus {
    inspect(character, |it| plan.write_found("plan", size, found, it.timed_move()))
}

/// The fraction of its time that the timed move has used. `progress` is written only if `found` is
/// true, which it is while a move is under way.
#[ffi_export]
pub fn fwk_character_get_move_progress(
    character: FwkCharacterId,
    found: Out<'_, bool>,
    progress: Out<'_, f32>,
) -> FwkStatus {
    inspect(character, |character| {
        let (found, progress) = (found.required("found")?, progress.required("progress")?);
        found.write(character.move_progress().map(|it| progress.write(it)).is_some());
        Ok(())
    })
}

growable!(FwkRootMotion);
growable!(FwkTimedMove);

const _: () = assert!(FWK_MAX_MOVE_SECONDS as f32 == TimedMove::MAX_DURATION);

fn read_motion(
    displacement: FwkVec3,
    additive: Raw<bool>,
    gravity: Raw<bool>,
) -> Result<RootMotion> {
    Ok(RootMotion::new(displacement.into())
        .with_additive(additive.get("additive")?)
        .with_gravity(gravity.get("gravity")?))
}

impl Default for FwkRootMotion {
    fn default() -> Self {
        RootMotion::new(Vec3::ZERO).into()
    }
}

impl From<RootMotion> for FwkRootMotion {
    fn from(motion: RootMotion) -> Self {
        Self {
            struct_size: size_of_struct::<Self>(),
            displacement: motion.displacement.into(),
            additive: motion.additive.into(),
            gravity: motion.gravity.into(),
        }
    }
}

impl Default for FwkTimedMove {
    fn default() -> Self {
        TimedMove::new(RootMotion::new(Vec3::ZERO), 1.0).into()
    }
}

impl From<TimedMove> for FwkTimedMove {
    fn from(plan: TimedMove) -> Self {
        let FwkRootMotion { displacement, additive, gravity, .. } = plan.motion.into();
        let code = Easing::ALL.iter().position(|&easing| easing == plan.easing).unwrap_or(0);
        Self {
            struct_size: size_of_struct::<Self>(),
            displacement,
            additive,
            gravity,
            duration: plan.duration,
            easing: Raw::from_code(code as u32),
        }
    }
}
