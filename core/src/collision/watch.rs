//! Telling whether anything in a region of a world has changed.

use super::aabb::Aabb;
use super::serial::Stamps;
use super::{Filter, World};

/// What a region held when it was last looked at.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Watch {
    world: usize,
    clock: u64,
    colliders: usize,
}

impl Watch {
    /// Whether it holds the same colliders as at the last call, all as they were. The region and
    /// the filter must be those of that call.
    #[inline]
    pub(crate) fn is_unchanged(
        &mut self,
        world: &World,
        region: impl FnOnce() -> Aabb,
        filter: &Filter,
    ) -> bool {
        let Stamps { world: serial, clock, slots } = &world.stamps;
        let is_same_world = self.world == serial.number();
        if is_same_world && self.clock == *clock {
            return true;
        }
        // If none is newer, all were here before. If there are as many, none has left.
        let (mut colliders, mut latest) = (0, 0);
        world.near(region(), filter, |entry| {
            (colliders, latest) = (colliders + 1, slots[entry.slot() as usize].max(latest));
        });
        let before =
            core::mem::replace(self, Self { world: serial.number(), clock: *clock, colliders });
        is_same_world && colliders == before.colliders && latest <= before.clock
    }
}
