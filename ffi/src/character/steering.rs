//! Steering
//!
//! Local avoidance: it turns a goal into an intent that goes round other characters' bodies. It
//! knows nothing of walls, so give it the next corner of a path.

use footwork::character::Goal;
use safer_ffi::{derive_ReprC, ffi_export};

use super::edit;
use crate::boundary::{In, Out, Raw};
use crate::world::WORLDS;
use crate::{FwkCharacterId, FwkIntent, FwkStatus, FwkVec2, FwkVec3, FwkWorldId};

/// What a character steers for. The part along its up direction is ignored.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FwkGoalKind {
    /// To go at a velocity over the ground, or at its top speed if that is less.
    #[default]
    Velocity = 0,
    /// To stop with its feet at a point, without passing it. On a moving platform, move the point
    /// along.
    Point = 1,
}

/// The `movement` to give `intent`, so that it heads for `goal` and avoids the bodies nearby. Call it
/// before each step, with that step's `dt`. It only reads the world.
///
/// The character keeps the course that it chose, and its body shows that to the others. So those who
/// steer take turns, and they go round those who do not.
#[ffi_export]
pub fn fwk_character_steer(
    character: FwkCharacterId,
    world: FwkWorldId,
    kind: Raw<FwkGoalKind>,
    goal: FwkVec3,
    intent: In<'_, FwkIntent>,
    dt: f32,
    movement: Out<'_, FwkVec2>,
) -> FwkStatus {
    edit(character, |character| {
        let goal = match kind.get("kind")? {
            FwkGoalKind::Velocity => Goal::Velocity(goal.into()),
            FwkGoalKind::Point => Goal::Point(goal.into()),
        };
        let intent = intent.read_growable("intent")?.to_core()?;
        let (movement, world) = (movement.required("movement")?, WORLDS.read(world)?);
        movement.write(character.steer(&world.collision(), goal, &intent, dt)?.movement.into());
        Ok(())
    })
}
