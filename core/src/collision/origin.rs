//! Moving a world's origin.

use glam::Vec3;

use super::entry::Entry;
use super::{ColliderKind, World};
use crate::error::Result;
use crate::math::Shift;

impl World {
    /// Makes the point `origin` the new origin, by subtracting it from every position. Nothing
    /// counts as moved or teleported. Call it between ticks, and shift every character, camera and
    /// path with it.
    ///
    /// A multiple of a power of two, such as 1,024, adds no rounding to what comes nearer.
    #[doc(alias("floating origin", "world origin rebasing", "large world"))]
    pub fn shift_origin(&mut self, origin: Vec3) -> Result<()> {
        let shift = Shift::new(origin)?;
        self.entries().try_for_each(|entry| shift.check(entry.collider.pose.position))?;
        if self.history.is_recording() {
            (0..self.slots.entries.len() as u32).for_each(|slot| self.log(slot));
        }
        for (entry, bounds) in self.slots.entries.iter_mut().zip(&mut self.bounds) {
            let Some(entry) = entry else { continue };
            entry.collider.pose.position -= origin;
            // Characters know a move by its poses, so they would take a shifted one to be new.
            entry.last_move.from = entry.collider.pose;
            *bounds = entry.bounds_at(entry.collider.pose);
        }
        self.summary.moved_region = None;
        self.bodies.shift_origin(origin);

        let [solids, triggers, bodies] = &mut self.trees;
        for tree in [solids, triggers] {
            tree.refit(&|slot| self.bounds[slot as usize]);
        }
        self.neighbours.shift_origin(origin, bodies);
        if !bodies.is_empty() {
            let is_body = |entry: &&Entry| entry.collider.kind == ColliderKind::Character;
            for slot in self.slots.entries.iter().flatten().filter(is_body).map(Entry::slot) {
                self.neighbours.update(slot, self.bounds[slot as usize], Vec3::ZERO, bodies);
            }
        }
        Ok(())
    }
}
