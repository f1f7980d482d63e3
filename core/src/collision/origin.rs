//! Moving a world's origin.

use glam::Vec3;

use super::entry::Entry;
use super::{ColliderKind, World};
use crate::error::Result;
use crate::math::Shift;

/// A shift leaves a tree's AABBs a little larger. Refitting all of it would take five times as long as
/// the shift, so each does a sixteenth.
const REFIT_SPLITS: u32 = 4;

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
        let [solids, triggers, bodies] = &mut self.trees;
        let mut trees = [solids, triggers];
        trees.iter_mut().for_each(|tree| tree.shift_origin(origin));
        for (entry, bounds) in self.slots.entries.iter_mut().zip(&mut self.bounds) {
            let Some(entry) = entry else { continue };
            entry.collider.pose.position -= origin;
            // Characters know a move by its poses, so they would take a shifted one to be new.
            entry.last_move.from = entry.collider.pose;
            let within_leaf = bounds.shifted(origin);
            *bounds = entry.bounds_at(entry.collider.pose);
            // A shape that lies far from its own origin is rounded by more.
            if !within_leaf.contains(bounds)
                && let Some(tree) = trees.get_mut(entry.collider.kind as usize)
            {
                tree.remove(entry.slot());
                tree.insert(entry.slot(), *bounds);
            }
        }
        for tree in trees {
            tree.refit(REFIT_SPLITS, &|slot| self.bounds[slot as usize]);
        }
        self.summary.moved_region = None;
        self.stamps.note_change_to_all();
        self.bodies.shift_origin(origin);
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
