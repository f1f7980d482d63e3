//! Entering and leaving triggers.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::Mover;
use super::moving::Moving;
use super::planes::keep_lowest;
use crate::character::report::{CharacterEvent, MAX_TRIGGERS};
use crate::collision::{Cast, ColliderId, ColliderKind, Filter};
use crate::math;

/// The most places along one step at which a host is asked for triggers.
const MAX_SAMPLES: f32 = 32.0;

/// The triggers that have been met, lowest id first.
#[derive(Default)]
struct Met(ArrayVec<ColliderId, MAX_TRIGGERS>);

impl Met {
    fn add(&mut self, trigger: ColliderId) {
        if trigger != ColliderId::NONE && !self.0.contains(&trigger) {
            keep_lowest(&mut self.0, trigger, |&id| id);
        }
    }
}

impl Mover<'_> {
    /// Compares the triggers met on the way from `start` with those of the last step.
    #[inline]
    pub(super) fn note_triggers(&mut self, start: Vec3) {
        let may_meet = self.scene.world.is_none_or(|world| world.has(ColliderKind::Trigger));
        if may_meet || self.state.triggers[0] != ColliderId::NONE {
            let met = self.triggers_met(start).0;
            let before = self.state.triggers();
            let left = before.iter().filter(|id| !met.contains(id));
            let entered = met.iter().filter(|id| !before.contains(id));
            self.report.events.extend(left.copied().map(CharacterEvent::TriggerLeft));
            self.report.events.extend(entered.copied().map(CharacterEvent::TriggerEntered));
            self.state.triggers =
                core::array::from_fn(|index| met.get(index).copied().unwrap_or(ColliderId::NONE));
        }
    }

    /// Those that it is in, and those that it passed right through, which it leaves next step.
    #[inline(never)]
    fn triggers_met(&mut self, start: Vec3) -> Met {
        let mut met = Met::default();
        self.scene.contacts(&self.core(), only_triggers(), &mut |it, _| met.add(it.collider));

        let (motion, inside) = (self.feet - start, self.state.triggers);
        for index in 0..self.moving.len() {
            let Moving { collider, kind, displacement } = self.moving[index];
            if kind == ColliderKind::Trigger
                && !inside.contains(&collider)
                && let Some(cast) = self.cast_ending_here(motion - displacement)
                && self.scene.sweep_one(collider, kind, &cast).is_some()
            {
                met.add(collider);
            }
        }
        if let Some(cast) = self.cast_ending_here(motion) {
            let moving = self.moving.iter().map(|it| it.collider);
            self.scene.ignore(moving.chain(self.state.triggers().iter().copied()));
            self.pass_through_still_triggers(&cast, &mut met);
            self.scene.ignore([]);
        }
        met
    }

    fn pass_through_still_triggers(&mut self, cast: &Cast, met: &mut Met) {
        // A host's hit does not say what kind it is of, so each is confirmed by an overlap.
        for _ in 0..MAX_TRIGGERS {
            let Some(hit) = self.scene.cast_kinds(cast, only_triggers()) else { break };
            let mut there = cast.body.moved(cast.direction * hit.touch.distance);
            there.radius += self.skin;
            self.scene.contacts(&there, only_triggers(), &mut |it, _| {
                if it.collider == hit.collider {
                    met.add(it.collider);
                }
            });
            self.scene.ignore_also(hit.collider);
        }
        // A host's sweep may not see triggers at all.
        if self.scene.world.is_none() {
            let samples = math::min(cast.reach / cast.body.radius, MAX_SAMPLES) as u32;
            for sample in 1..=samples {
                let distance = cast.reach * sample as f32 / (samples + 1) as f32;
                let there = cast.body.moved(cast.direction * distance);
                self.scene.contacts(&there, only_triggers(), &mut |it, _| met.add(it.collider));
            }
        }
    }

    fn cast_ending_here(&self, motion: Vec3) -> Option<Cast> {
        let direction = math::direction(motion)?;
        Some(Cast { body: self.core().moved(-motion), direction, reach: motion.length() })
    }
}

pub(super) fn only_triggers() -> Filter<'static> {
    Filter::default().with_solids(false).with_characters(false).with_triggers(true)
}
