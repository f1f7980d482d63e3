//! Saving a moment, and going back to it.
//!
//! A game can use a [`Snapshot`], or restore the components itself by cloning, as `bevy_ggrs` does.
//! The next tick then notices the older `CharacterController`s, and brings the collision world back.

mod columns;
mod entities;
pub(crate) mod resume;
mod snapshot;

use bevy::app::FixedMain;
use bevy::prelude::*;
pub use entities::Respawned;
pub use snapshot::Snapshot;

use crate::smoothing::TickPhase;

/// Runs Bevy's fixed schedules once more without using up any time, to catch up after
/// [`Snapshot::restore`]. Call it from outside the fixed loop. The tick neither reads the
/// player's input nor turns their view, so a `Player` keeps the intent that you give it.
pub fn run_tick(world: &mut World) {
    let mut tick = world.resource::<Time<Fixed>>().as_generic();
    tick.advance_by(world.resource::<Time<Fixed>>().timestep());
    let frame = std::mem::replace(&mut *world.resource_mut::<Time>(), tick);
    world.resource_mut::<TickPhase>().repeated = true;
    world.run_schedule(FixedMain);
    world.resource_mut::<TickPhase>().repeated = false;
    *world.resource_mut::<Time>() = frame;
}
