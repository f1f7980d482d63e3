//! Entering and leaving triggers.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::Step;
use super::planes::keep_lowest;
use crate::character::{CharacterEvent, MAX_TRIGGERS};
use crate::collision::{Cast, ColliderId, ColliderKind, Filter};
use crate::math;

/// The most places along one step at which a host is asked for triggers.
const MAX_LOOKS: f32 = 32.0;

impl Step<'_> {
    /// Compares the triggers met on the way from `start` with those of the last step.
    #[inline]
    pub(super) fn note_triggers(&mut self, start: Vec3) {
        let may_meet = self.scene.world.is_none_or(|world| world.has(ColliderKind::Trigger));
        if may_meet || self.state.triggers[0] != ColliderId::NONE {
            let met = self.triggers_met(start);
            let before = self.state.triggers;
            let left = before.iter().filter(|&id| *id != ColliderId::NONE && !met.contains(id));
            let entered = met.iter().filter(|id| !before.contains(id));
            self.report.events.extend(left.copied().map(CharacterEvent::TriggerLeft));
            self.report.events.extend(entered.copied().map(CharacterEvent::TriggerEntered));
            self.state.triggers =
                core::array::from_fn(|index| met.get(index).copied().unwrap_or(ColliderId::NONE));
        }
    }

    fn triggers_met(&mut self, start: Vec3) -> ArrayVec<ColliderId, MAX_TRIGGERS> {
        let mut met = ArrayVec::new();
        let mut meet = |trigger: ColliderId| {
            if trigger != ColliderId::NONE && !met.contains(&trigger) {
                keep_lowest(&mut met, trigger, |&id| id);
            }
        };
        let (body, motion) = (self.core(), self.feet - start);
        let wanted =
            Filter::default().with_solids(false).with_characters(false).with_triggers(true);
        self.scene.contacts(&body, wanted, &mut |surface, _| meet(surface.collider));

        // A fast character can pass right through a thin one. It leaves that in its next step.
        if let (Some(world), Some(direction)) = (self.scene.world, math::direction(motion)) {
            let cast = Cast { body: body.moved(-motion), direction, reach: motion.length() };
            let space = &self.scene.space;
            world.near(
                space.bounds_to_world(cast.bounds()),
                &wanted.with_layers(self.scene.layers),
                |entry| {
                    if !self.state.triggers.contains(&entry.id)
                        && entry.sweep_in(space, &cast, cast.reach).is_some()
                    {
                        meet(entry.id);
                    }
                },
            );
        } else {
            // A host's hit does not say what kind it is of, so look for overlaps along the way.
            let looks = math::min(motion.length() / body.radius, MAX_LOOKS) as u32;
            for look in 1..=looks {
                let passed = body.moved(motion * (look as f32 / -(looks as f32 + 1.0)));
                self.scene.contacts(&passed, wanted, &mut |surface, _| {
                    if !self.state.triggers.contains(&surface.collider) {
                        meet(surface.collider);
                    }
                });
            }
        }
        met
    }
}
