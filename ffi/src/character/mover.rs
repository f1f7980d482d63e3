//! The mover
//!
//! What a game's mode moves its character with. Vectors are in the character's own axes, in which Y
//! is up; with the default up direction those are the world's. Points are measured from the feet.
//!
//! Moves and the velocity are relative to the carrier: what the character stands on or holds, or
//! last did. The mover adds the carrier's motion, so a mode works on a moving platform too. A number
//! over 1e9 does nothing, and fails the step at its end.

use std::ffi::c_void;

use footwork::Vec3;
use footwork::character::{Moved, Movement, MovementMode, Mover};
use safer_ffi::{derive_ReprC, ffi_export};

use crate::boundary::{
    Failure, In, InArray, Loan, Out, OutArray, Raw, Result, Text, finite, growable, size_of_struct,
};
use crate::world::report_hit;
use crate::{
    FwkCharacterConfig, FwkCharacterId, FwkColliderId, FwkHit, FwkIntent, FwkMaterial,
    FwkMovementMode, FwkMoverId, FwkPose, FwkRootMotion, FwkStatus, FwkVec3,
};

/// Where a mover's character has got to, and what it is doing.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FwkMoverInfo {
    /// The size of this struct.
    pub struct_size: u32,
    /// The built-in mode that the character is set to.
    pub mode: FwkMovementMode,
    /// Which character it is.
    pub character: FwkCharacterId,
    /// Takes the mover's points and vectors to the world: the feet, and the character's axes.
    pub pose: FwkPose,
    /// Its velocity relative to the carrier. Moves turn it along the surfaces that they meet.
    pub velocity: FwkVec3,
    /// The carrier's velocity through the world: the ground's, or what was kept of it.
    pub carrier_velocity: FwkVec3,
    /// Whether it stands on something. If not, the four `ground_` fields are zero.
    pub grounded: bool,
    /// Whether it is coming down something too steep to stand on. If not, `steep_slope` is zero.
    pub sliding: bool,
    /// Whether it is crouched, by choice or for want of headroom.
    pub crouched: bool,
    /// The normal of what it is sliding down.
    pub steep_slope: FwkVec3,
    /// Where the capsule touches the ground.
    pub ground_point: FwkVec3,
    /// The ground's unit normal. On the edge of a stair, that is the tread's.
    pub ground_normal: FwkVec3,
    /// How fast the ground carries it.
    pub ground_velocity: FwkVec3,
    /// What it stands on; zero for the config's floor height.
    pub ground_collider: FwkColliderId,
    /// How far it has got in its mode.
    pub mode_progress: f32,
}

/// Where it has got to, and what it is doing.
#[ffi_export]
pub fn fwk_mover_get_info(mover: FwkMoverId, info: Out<'_, FwkMoverInfo>, size: u32) -> FwkStatus {
    Loan::call(mover, |mover, loan| {
        info.growable("info", size).map(|it| it.write(FwkMoverInfo::of(mover, loan.character)))
    })
}

/// The character's size and feel.
#[ffi_export]
pub fn fwk_mover_get_config(
    mover: FwkMoverId,
    config: Out<'_, FwkCharacterConfig>,
    size: u32,
) -> FwkStatus {
    with_mover(mover, |mover| {
        config.growable("config", size).map(|it| it.write((*mover.config()).into()))
    })
}

/// The root motion and the timed move that fall in this substep, summed, in the character's axes.
/// The built-in modes apply it, and yours may. `motion` is written only if `found` is true.
#[ffi_export]
pub fn fwk_mover_get_root_motion(
    mover: FwkMoverId,
    found: Out<'_, bool>,
    motion: Out<'_, FwkRootMotion>,
    size: u32,
) -> FwkStatus {
    with_mover(mover, |mover| motion.write_found("motion", size, found, mover.root_motion()))
}

/// Lists the triggers that it was in at the end of the last step.
#[ffi_export]
pub fn fwk_mover_get_triggers(
    mover: FwkMoverId,
    triggers: OutArray<'_, FwkColliderId>,
    capacity: usize,
    count: Out<'_, usize>,
) -> FwkStatus {
    with_mover(mover, |mover| {
        triggers
            .list("triggers", capacity, count)?
            .fill(mover.triggers().iter().map(|&id| id.into()))
    })
}

/// The velocity through the world of a collider's surface, where the character is, with its belt or
/// its current. It is zero for a collider that is not known.
#[ffi_export]
pub fn fwk_mover_get_surface_velocity(
    mover: FwkMoverId,
    collider: FwkColliderId,
    velocity: Out<'_, FwkVec3>,
) -> FwkStatus {
    with_mover(mover, |mover| {
        velocity.required("velocity")?.write(mover.surface_velocity(collider.into()).into());
        Ok(())
    })
}

/// A collider's material. It is the default one for a collider that is not known.
#[ffi_export]
pub fn fwk_mover_get_material(
    mover: FwkMoverId,
    collider: FwkColliderId,
    material: Out<'_, FwkMaterial>,
    size: u32,
) -> FwkStatus {
    with_mover(mover, |mover| {
        material
            .growable("material", size)
            .map(|it| it.write(mover.material(collider.into()).into()))
    })
}

/// Whether ground with this unit normal is flat enough to stand on.
#[ffi_export]
pub fn fwk_mover_is_walkable(
    mover: FwkMoverId,
    normal: FwkVec3,
    walkable: Out<'_, bool>,
) -> FwkStatus {
    with_mover(mover, |mover| {
        walkable.required("walkable")?.write(mover.is_walkable(finite("normal", normal.into())?));
        Ok(())
    })
}

/// Whether `collider`, which a cast has met at `point`, is another character's body.
#[ffi_export]
pub fn fwk_mover_is_character(
    mover: FwkMoverId,
    collider: FwkColliderId,
    point: FwkVec3,
    character: Out<'_, bool>,
) -> FwkStatus {
    with_mover(mover, |mover| {
        let (character, point) = (character.required("character")?, finite("point", point.into())?);
        character.write(mover.is_character(collider.into(), point));
        Ok(())
    })
}

/// As `fwk_character_get_mode_data`.
#[ffi_export]
pub fn fwk_mover_get_data(
    mover: FwkMoverId,
    bytes: OutArray<'_, c_void>,
    size: usize,
) -> FwkStatus {
    with_mover(mover, |mover| bytes.copy_from("bytes", size, mover.data()))
}

/// As `fwk_character_set_mode_data`.
#[ffi_export]
pub fn fwk_mover_set_data(mover: FwkMoverId, bytes: InArray<'_, c_void>, size: usize) -> FwkStatus {
    with_mover(mover, |mover| bytes.copy_to("bytes", size, mover.data()))
}

/// Changes the built-in mode, with no progress, and reports
/// `FWK_CHARACTER_EVENT_KIND_MODE_CHANGED`.
#[ffi_export]
pub fn fwk_mover_set_mode(mover: FwkMoverId, mode: Raw<FwkMovementMode>) -> FwkStatus {
    with_mover(mover, |mover| {
        mover.set_mode(mode.get("mode")?.into());
        Ok(())
    })
}

/// Says how far it has got in its mode.
#[ffi_export]
pub fn fwk_mover_set_progress(mover: FwkMoverId, progress: f32) -> FwkStatus {
    with_mover(mover, |mover| {
        mover.set_progress(finite("progress", progress)?);
        Ok(())
    })
}

/// Replaces the velocity, which moves nothing. On the ground, an upward part leaves it and a
/// downward part is dropped.
#[ffi_export]
pub fn fwk_mover_set_velocity(mover: FwkMoverId, velocity: FwkVec3) -> FwkStatus {
    with_mover(mover, |mover| {
        mover.set_velocity(finite("velocity", velocity.into())?);
        Ok(())
    })
}

/// Leaves the ground, and takes another carrier, such as a wall to run along. Its own velocity
/// changes by as much the other way, so that its velocity through the world does not.
#[ffi_export]
pub fn fwk_mover_set_carrier_velocity(mover: FwkMoverId, velocity: FwkVec3) -> FwkStatus {
    with_mover(mover, |mover| {
        mover.set_carrier_velocity(finite("velocity", velocity.into())?);
        Ok(())
    })
}

/// Crouches, or stands up if there is headroom. The capsule changes at once, about the feet.
#[ffi_export]
pub fn fwk_mover_set_crouched(mover: FwkMoverId, crouch: Raw<bool>) -> FwkStatus {
    with_mover(mover, |mover| {
        mover.set_crouched(crouch.get("crouch")?);
        Ok(())
    })
}

/// Stops standing, and keeps what the config says of the ground's velocity.
#[ffi_export]
pub fn fwk_mover_leave_ground(mover: FwkMoverId) -> FwkStatus {
    with_mover(mover, |mover| {
        mover.leave_ground();
        Ok(())
    })
}

/// Starts to fall through the one-way deck that it stands on. `dropped`, which may be NULL, is false
/// if it is on none.
#[ffi_export]
pub fn fwk_mover_drop_through(mover: FwkMoverId, dropped: Out<'_, bool>) -> FwkStatus {
    with_mover(mover, |mover| {
        dropped.optional().write(mover.drop_through());
        Ok(())
    })
}

/// Leaves the ground, rises at `speed` or more, and reports a jump with that `in_air`.
#[ffi_export]
pub fn fwk_mover_jump(mover: FwkMoverId, speed: f32, in_air: Raw<bool>) -> FwkStatus {
    with_mover(mover, |mover| {
        mover.jump(finite("speed", speed)?, in_air.get("in_air")?);
        Ok(())
    })
}

/// How a move went. A call that fills one also takes NULL and 0.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FwkMoved {
    /// The size of this struct.
    pub struct_size: u32,
    /// How far the feet went.
    pub displacement: FwkVec3,
    /// The fraction of the move that was left when the ground ended, or when it landed. Pass that
    /// much on to the other kind of move. It is 0 if neither happened.
    pub remaining: f32,
    /// Whether a wall, slope or ceiling turned it. If not, `hit` is zero.
    pub has_hit: bool,
    /// The last that did. Its distance is 0.
    pub hit: FwkHit,
}

/// Moves by the horizontal part of `delta`: up and down slopes and steps, along walls, and snapped
/// to the ground. It stops where the ground ends, and in the air it does nothing.
#[ffi_export]
pub fn fwk_mover_move_on_ground(
    mover: FwkMoverId,
    delta: FwkVec3,
    moved: Out<'_, FwkMoved>,
    size: u32,
) -> FwkStatus {
    with_mover(mover, |mover| make_move(delta, moved, size, |delta| mover.move_on_ground(delta)))
}

/// Moves by `delta` as in a jump or a fall. It lands on walkable ground, catches the edge of a ledge
/// that it pushes into, and slides down anything steeper. Gravity is the mode's to add.
#[ffi_export]
pub fn fwk_mover_move_in_air(
    mover: FwkMoverId,
    delta: FwkVec3,
    moved: Out<'_, FwkMoved>,
    size: u32,
) -> FwkStatus {
    with_mover(mover, |mover| make_move(delta, moved, size, |delta| mover.move_in_air(delta)))
}

/// Moves by `delta`, sliding along floors, walls and ceilings alike, as in flight or in water. It
/// leaves the ground, and does not land.
#[ffi_export]
pub fn fwk_mover_move_and_slide(
    mover: FwkMoverId,
    delta: FwkVec3,
    moved: Out<'_, FwkMoved>,
    size: u32,
) -> FwkStatus {
    with_mover(mover, |mover| make_move(delta, moved, size, |delta| mover.move_and_slide(delta)))
}

/// Moves by `delta` through anything, and leaves the ground. Unless the character is a ghost, its
/// next step depenetrates it.
#[ffi_export]
pub fn fwk_mover_move_without_collision(mover: FwkMoverId, delta: FwkVec3) -> FwkStatus {
    with_mover(mover, |mover| {
        mover.move_without_collision(finite("delta", delta.into())?);
        Ok(())
    })
}

/// What the capsule would touch first in moving by `delta`. Nothing moves. `hit` may be NULL, and is
/// written only if `found` is true.
#[ffi_export]
pub fn fwk_mover_cast(
    mover: FwkMoverId,
    delta: FwkVec3,
    found: Out<'_, bool>,
    hit: Out<'_, FwkHit>,
) -> FwkStatus {
    with_mover(mover, |mover| report_hit(mover.cast(finite("delta", delta.into())?), found, hit))
}

/// The first surface on the line from `origin` to `origin + delta`. `hit` may be NULL, and is
/// written only if `found` is true.
#[ffi_export]
pub fn fwk_mover_cast_ray(
    mover: FwkMoverId,
    origin: FwkVec3,
    delta: FwkVec3,
    found: Out<'_, bool>,
    hit: Out<'_, FwkHit>,
) -> FwkStatus {
    with_mover(mover, |mover| {
        let (origin, delta) = (finite("origin", origin.into())?, finite("delta", delta.into())?);
        report_hit(mover.cast_ray(origin, delta), found, hit)
    })
}

/// Lets a built-in mode move it for `dt` seconds. The mode that it is set to does not change.
#[ffi_export]
pub fn fwk_mover_hand_over(
    mover: FwkMoverId,
    mode: Raw<FwkMovementMode>,
    intent: In<'_, FwkIntent>,
    dt: f32,
) -> FwkStatus {
    with_mover(mover, |mover| {
        let (mode, intent) =
            (MovementMode::from(mode.get("mode")?), intent.read_growable("intent")?);
        mode.tick(mover, &intent.checked("intent")?, finite("dt", dt)?);
        Ok(())
    })
}

/// Reports `FWK_CHARACTER_EVENT_KIND_CUSTOM` with a code of your choice.
#[ffi_export]
pub fn fwk_mover_emit(mover: FwkMoverId, code: u32) -> FwkStatus {
    with_mover(mover, |mover| {
        mover.emit(code);
        Ok(())
    })
}

/// The most bytes in the reason for which a mode fails.
#[ffi_export]
pub const FWK_MAX_REASON_BYTES: u32 = 400;

/// Fails the step with `FWK_STATUS_INVALID_ARGUMENT`, and with `reason` in its message.
#[ffi_export]
pub fn fwk_mover_fail(mover: FwkMoverId, reason: Text<'_>) -> FwkStatus {
    Loan::call(mover, |_, loan| {
        let reason = reason.text("reason", FWK_MAX_REASON_BYTES as usize)?;
        loan.fail(Failure::new(FwkStatus::InvalidArgument, format_args!("{reason}")).status());
        Ok(())
    })
}

growable!(FwkMoverInfo);
growable!(FwkMoved);

pub(super) fn with_mover(mover: FwkMoverId, body: impl FnOnce(&mut Mover) -> Result) -> FwkStatus {
    Loan::call(mover, |mover, _| body(mover))
}

fn make_move(
    delta: FwkVec3,
    moved: Out<'_, FwkMoved>,
    size: u32,
    make: impl FnOnce(Vec3) -> Moved,
) -> Result {
    let place =
        (!moved.is_null() || size != 0).then(|| moved.growable("moved", size)).transpose()?;
    let Moved { displacement, remaining, hit, .. } = make(finite("delta", delta.into())?);
    if let Some(place) = place {
        place.write(FwkMoved {
            struct_size: size,
            displacement: displacement.into(),
            remaining,
            has_hit: hit.is_some(),
            hit: hit.map(Into::into).unwrap_or_default(),
        });
    }
    Ok(())
}

impl FwkMoverInfo {
    fn of(mover: &Mover, character: FwkCharacterId) -> Self {
        let ground = mover.ground();
        Self {
            struct_size: size_of_struct::<Self>(),
            mode: mover.mode().into(),
            character,
            pose: mover.pose().into(),
            velocity: mover.velocity().into(),
            carrier_velocity: mover.carrier_velocity().into(),
            grounded: mover.is_grounded(),
            sliding: mover.steep_slope().is_some(),
            crouched: mover.is_crouched(),
            steep_slope: mover.steep_slope().unwrap_or_default().into(),
            ground_point: ground.map(|it| it.point.into()).unwrap_or_default(),
            ground_normal: ground.map(|it| it.normal.into()).unwrap_or_default(),
            ground_velocity: ground.map(|it| it.velocity.into()).unwrap_or_default(),
            ground_collider: ground.map(|it| it.collider.into()).unwrap_or_default(),
            mode_progress: mover.progress(),
        }
    }
}
