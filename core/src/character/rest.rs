//! Skipping the step of a character that stands still where nothing changes.
//!
//! A step follows from the character, its input and the colliders around it. So once a step has
//! changed no bit, the same step will change none until one of those does.

use core::ops::{Deref, DerefMut};

use glam::{Vec2, Vec3};

use super::mode::MovementMode;
use super::state::CharacterState;
use super::{Character, snapshot};
use crate::collision::{Aabb, Filter, Space, Watch, World};
use crate::input::Intent;

/// No query of a step at rest goes further from the capsule than this, and two step heights up or
/// down. The furthest are those for moves and for a ledge's tread.
const REACH_RADII: f32 = 3.5;

/// A value that knows whether it may have been changed.
#[derive(Clone, Debug)]
pub(super) struct Tracked<T> {
    value: T,
    is_touched: bool,
}

impl<T> Tracked<T> {
    pub(super) fn new(value: T) -> Self {
        Self { value, is_touched: true }
    }
}

impl<T> Deref for Tracked<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Tracked<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        self.is_touched = true;
        &mut self.value
    }
}

/// What the last idle step was made from.
#[derive(Clone, Debug, Default)]
pub(super) struct Rest {
    input: (Intent, f32),
    surroundings: Watch,
    /// Whether it changed nothing.
    is_asleep: bool,
}

impl Character {
    /// Whether it stands with no velocity, and is asked for none.
    #[inline(always)]
    pub(super) fn is_idle(&self, intent: &Intent) -> bool {
        intent.movement == Vec2::ZERO
            && self.state.velocity == Vec3::ZERO
            && self.state.support.as_ref().is_some_and(|it| it.velocity == Vec3::ZERO)
            && self.state.mode == MovementMode::Walk
            && !(intent.jump || intent.drop)
    }

    /// Runs `step`, unless that is known to change neither the state nor the report.
    #[inline(never)]
    pub(super) fn step_idly(
        &mut self,
        world: &World,
        input: (Intent, f32),
        step: impl FnOnce(&mut Self) -> crate::Result<()>,
    ) -> crate::Result<()> {
        let is_repeat = !self.is_touched() && self.rest.input == input;
        let (state, config) = (&*self.state, &self.tuning.config);
        let region = || {
            let reach = (1.0 + REACH_RADII) * config.radius;
            let beyond = Vec3::new(reach, reach + 2.0 * config.step_height, reach);
            let around = Aabb::new(-beyond, beyond + Vec3::Y * config.height);
            Space::new(state.feet, state.frame).bounds_to_world(around)
        };
        if !is_repeat {
            self.rest.surroundings = Watch::default();
        }
        let everything = Filter::default().with_triggers(true).with_ignore(self.body.as_slice());
        let is_repeat = self.rest.surroundings.is_unchanged(world, region, &everything);
        if is_repeat && self.rest.is_asleep {
            return Ok(());
        }

        let before = *self.state;
        step(self)?;
        self.rest.input = input;
        self.rest.is_asleep = is_repeat && has_same_bits(&before, &self.state);
        // The region was that of the step's start.
        self.state.is_touched = before.feet != self.state.feet;
        (self.tuning.is_touched, self.body.is_touched) = (false, false);
        (self.ignored.is_touched, self.report.is_touched) = (false, false);
        Ok(())
    }

    fn is_touched(&self) -> bool {
        self.state.is_touched
            | self.tuning.is_touched
            | self.body.is_touched
            | self.ignored.is_touched
            | self.report.is_touched
    }
}

/// `==` alone takes -0 for 0.
fn has_same_bits(a: &CharacterState, b: &CharacterState) -> bool {
    let bytes = |state: &CharacterState| {
        let mut bytes = [0; snapshot::MAX_BYTES];
        state.write_bytes(&mut bytes).map(|_| bytes)
    };
    a == b && bytes(a) == bytes(b)
}
