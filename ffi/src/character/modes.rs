//! A game's own movement modes
//!
//! A mode is a callback that moves its character with the `fwk_mover_` calls. Keep all that it
//! changes in the mode data, which is saved and restored with the character.
//!
//! It runs on the thread of the step, and must return normally: no exception, no `longjmp`. Besides
//! its mover's calls, it may make those that neither take nor create an object. Any other returns
//! `FWK_STATUS_BUSY`. That, or a mover's call that is refused, fails the step with the status and
//! the cause of the first such call, and leaves the character as it was. So a mode need not check
//! statuses, if it gives its outputs a value first.

use std::cell::Cell;
use std::ffi::c_void;

use footwork::character::{Character, MODE_DATA_BYTES, Mover};
use footwork::collision::Collision;
use footwork::input::Intent;
use safer_ffi::{derive_ReprC, ffi_export};

use super::{edit, inspect};
use crate::boundary::{Callback, In, InArray, Loan, OutArray, Result};
use crate::world::WORLDS;
use crate::{FwkCharacterId, FwkIntent, FwkStatus, FwkWorldId};

/// Names a mover, until the callback that was given it returns, and on that thread alone.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FwkMoverId {
    /// Opaque.
    pub bits: u64,
}

/// Moves a character for `dt` seconds. It is called once for each substep, of at most 1/59 s, and
/// only the first of a step has `intent->jump`, `intent->drop` and `intent->actions_pressed`.
pub type FwkMovementFn =
    unsafe extern "C" fn(user: *mut c_void, mover: FwkMoverId, intent: *const FwkIntent, dt: f32);

/// A game's own mode.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkMovement {
    /// Required.
    pub tick: Callback<FwkMovementFn>,
    /// Passed to `tick`.
    pub user: *mut c_void,
}

/// As `fwk_character_step`, with `movement` in place of the built-in mode.
#[ffi_export]
pub fn fwk_character_step_with(
    character: FwkCharacterId,
    world: FwkWorldId,
    movement: FwkMovement,
    intent: In<'_, FwkIntent>,
    dt: f32,
) -> FwkStatus {
    edit(character, |it| {
        let (mode, intent) = (GameMode::new(movement)?, intent.read_growable("intent")?);
        mode.step(character, it, &WORLDS.read(world)?.collision(), intent, dt)
    })
}

/// The size of a character's mode data.
#[ffi_export]
pub const FWK_MAX_MODE_DATA_BYTES: u32 = 64;

/// Copies out the first `size` bytes of its mode data: the game's own state, which starts as zeros.
#[ffi_export]
pub fn fwk_character_get_mode_data(
    character: FwkCharacterId,
    bytes: OutArray<'_, c_void>,
    size: usize,
) -> FwkStatus {
    inspect(character, |character| bytes.copy_from("bytes", size, character.mode_data()))
}

/// Replaces the first `size` bytes of its mode data. A struct's padding is saved too, so zero it if
/// you compare snapshots.
#[ffi_export]
pub fn fwk_character_set_mode_data(
    character: FwkCharacterId,
    bytes: InArray<'_, c_void>,
    size: usize,
) -> FwkStatus {
    edit(character, |character| bytes.copy_to("bytes", size, character.mode_data_mut()))
}

const _: () = assert!(FWK_MAX_MODE_DATA_BYTES as usize == MODE_DATA_BYTES);

/// An `FwkMovement` that has passed its checks.
pub(crate) struct GameMode {
    tick: FwkMovementFn,
    user: *mut c_void,
}

impl GameMode {
    pub(crate) fn new(movement: FwkMovement) -> Result<Self> {
        Ok(Self { tick: movement.tick.required("movement.tick")?, user: movement.user })
    }

    pub(crate) fn step(
        &self,
        id: FwkCharacterId,
        character: &mut Character,
        world: &dyn Collision,
        intent: FwkIntent,
        dt: f32,
    ) -> Result {
        let failure = Cell::new(None);
        let tick = |mover: &mut Mover, substep: &Intent, dt: f32| {
            // With the caller's size, a copy that an earlier program makes can be handed back.
            let substep = FwkIntent { struct_size: intent.struct_size, ..(*substep).into() };
            // SAFETY: the game vouches for its callback, and the pointer outlives the call.
            let run = |mover| unsafe { (self.tick)(self.user, mover, &substep, dt) };
            if let Some(refused) = Loan::lend(mover, id, run) {
                failure.set(Some(refused));
                mover.fail("made a call that was refused");
            }
        };
        let stepped = character.step_with(world, &tick, &intent.to_core()?, dt);
        match failure.take() {
            Some(refused) => Err(refused.raise("the movement mode failed: ")),
            None => Ok(stepped?),
        }
    }
}
