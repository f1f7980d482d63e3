//! From controller to model
//!
//! A locomotion watches a character. It measures what an animation graph asks for, places the
//! model's root so that stairs are a ramp to it, and tells foot placement when to let go.

use footwork::locomotion::Locomotion;
use safer_ffi::{derive_ReprC, ffi_export};

use crate::boundary::{Out, Raw, call, finite, growable, pool, size_of_struct};
use crate::character::CHARACTERS;
use crate::world::WORLDS;
use crate::{FwkCharacterId, FwkMovementMode, FwkQuat, FwkStance, FwkStatus, FwkVec3, FwkWorldId};

/// Names a locomotion.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FwkLocomotionId {
    /// Opaque.
    pub bits: u64,
}

/// Creates a locomotion that has seen no step.
#[ffi_export]
pub fn fwk_locomotion_create(locomotion: Out<'_, FwkLocomotionId>) -> FwkStatus {
    call(|| {
        locomotion.required("locomotion")?.write(LOCOMOTIONS.insert(Locomotion::default())?);
        Ok(())
    })
}

/// Destroys a locomotion.
#[ffi_export]
pub fn fwk_locomotion_destroy(locomotion: FwkLocomotionId) -> FwkStatus {
    call(|| LOCOMOTIONS.remove(locomotion))
}

/// Makes it the same as `source`: to save it for a rollback, to go back, or to start afresh.
#[ffi_export]
pub fn fwk_locomotion_copy(locomotion: FwkLocomotionId, source: FwkLocomotionId) -> FwkStatus {
    call(|| {
        let copy = *LOCOMOTIONS.read(source)?;
        LOCOMOTIONS.write(locomotion).map(|mut locomotion| *locomotion = copy)
    })
}

/// Takes in a character's step of `dt` seconds. `rotation` is its model's, in the world.
#[ffi_export]
pub fn fwk_locomotion_update(
    locomotion: FwkLocomotionId,
    character: FwkCharacterId,
    world: FwkWorldId,
    rotation: FwkQuat,
    dt: f32,
) -> FwkStatus {
    call(|| {
        let (mut locomotion, character) =
            (LOCOMOTIONS.write(locomotion)?, CHARACTERS.read(character)?);
        Ok(locomotion.update(&character, &WORLDS.read(world)?.collision(), rotation.into(), dt)?)
    })
}

/// What an animation needs to know of a character, in the world's axes.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkLocomotionInfo {
    /// The size of this struct.
    pub struct_size: u32,
    /// How it moved relative to what carries it, so zero while it stands on a platform or pushes at
    /// a wall. Root motion counts. On the ground it is horizontal.
    pub velocity: FwkVec3,
    /// How fast that changed in the last step.
    pub acceleration: FwkVec3,
    /// How fast the model turned to the left relative to its platform, in radians a second.
    pub turn_rate: f32,
    /// How long it has neither stood, held on to anything nor swum.
    pub air_time: f32,
    /// How it gets about.
    pub mode: Raw<FwkMovementMode>,
    /// Whether it stands on something.
    pub grounded: Raw<bool>,
}

/// What it has measured.
#[ffi_export]
pub fn fwk_locomotion_get_info(
    locomotion: FwkLocomotionId,
    info: Out<'_, FwkLocomotionInfo>,
    size: u32,
) -> FwkStatus {
    call(|| {
        info.growable("info", size)?.write((*LOCOMOTIONS.read(locomotion)?).into());
        Ok(())
    })
}

/// From the capsule's feet to the model's root, `alpha` of the way from the last tick but one to
/// the last. The root glides up and down stairs, where the feet jump.
#[ffi_export]
pub fn fwk_locomotion_get_root_offset(
    locomotion: FwkLocomotionId,
    alpha: f32,
    offset: Out<'_, FwkVec3>,
) -> FwkStatus {
    call(|| {
        let found = LOCOMOTIONS.read(locomotion)?.root_offset(finite("alpha", alpha)?);
        offset.required("offset")?.write(found.into());
        Ok(())
    })
}

/// Prepares foot placement for a frame that is drawn at `alpha`: the feet fade out while they do
/// not carry the character, and keep to a platform that is drawn between two ticks.
#[ffi_export]
pub fn fwk_locomotion_guide(
    locomotion: FwkLocomotionId,
    stance: Out<'_, FwkStance>,
    alpha: f32,
) -> FwkStatus {
    call(|| {
        let mut place = stance.in_place("stance")?;
        let mut stance = place.get(0)?.to_core()?;
        LOCOMOTIONS.read(locomotion)?.guide(&mut stance, finite("alpha", alpha)?);
        place.set(0, stance.into())
    })
}

pool!(LOCOMOTIONS, "locomotion", FwkLocomotionId => Locomotion);
growable!(FwkLocomotionInfo);

impl Default for FwkLocomotionInfo {
    fn default() -> Self {
        Locomotion::default().into()
    }
}

impl From<Locomotion> for FwkLocomotionInfo {
    fn from(locomotion: Locomotion) -> Self {
        Self {
            struct_size: size_of_struct::<Self>(),
            velocity: locomotion.velocity.into(),
            acceleration: locomotion.acceleration.into(),
            turn_rate: locomotion.turn_rate,
            air_time: locomotion.air_time,
            mode: FwkMovementMode::from(locomotion.mode).into(),
            grounded: locomotion.grounded.into(),
        }
    }
}
