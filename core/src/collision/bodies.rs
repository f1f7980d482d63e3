//! What characters know of one another besides their capsules.
//!
//! A character publishes this when it updates its body. All of it follows from that character's
//! state and config, so a world's snapshot holds none of it.

use glam::Vec3;

use super::ColliderId;
use crate::math::Pose;

/// How a character presses on its neighbours. Each vector is a velocity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Press {
    /// How it tried to move, if it pushes.
    pub(crate) own: Vec3,
    /// How others pushed it, which it passes on.
    pub(crate) relayed: Vec3,
    /// The mass of all who move with `relayed`, its own included.
    pub(crate) relayed_mass: f32,
    /// How a solid pushed it, directly or through a queue. No mass resists that.
    pub(crate) forced: Vec3,
}

impl Press {
    pub(crate) fn turned(self, turn: impl Fn(Vec3) -> Vec3) -> Self {
        if self == Self::default() {
            return self;
        }
        let [own, relayed, forced] = [self.own, self.relayed, self.forced].map(turn);
        Self { own, relayed, forced, ..self }
    }

    /// Whether it can move a neighbour that it does not overlap.
    pub(crate) fn is_pushing(&self) -> bool {
        self.own != Vec3::ZERO || self.relayed != Vec3::ZERO
    }
}

/// What a character's steering decided. Both velocities are relative to its carrier.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Course {
    /// What it would take with nobody in its way.
    pub(crate) preferred: Vec3,
    pub(crate) chosen: Vec3,
}

impl Course {
    pub(crate) fn turned(self, turn: impl Fn(Vec3) -> Vec3) -> Self {
        Self { preferred: turn(self.preferred), chosen: turn(self.chosen) }
    }
}

/// A character as its neighbours see it, in the world's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Body {
    pub(crate) mass: f32,
    pub(crate) is_immovable: bool,
    pub(crate) press: Press,
    /// Its velocity through the world, and its carrier's part of that.
    pub(crate) velocity: Vec3,
    pub(crate) carrier_velocity: Vec3,
    pub(crate) course: Option<Course>,
    /// What it stands on or holds, and where that was.
    pub(crate) platform: Option<(ColliderId, Pose)>,
}

/// The body in each slot of a world.
#[derive(Clone, Debug, Default)]
pub(super) struct Bodies(alloc::vec::Vec<Option<Body>>);

impl Bodies {
    /// Makes a place for a new body, so that publishing it allocates nothing.
    pub(super) fn reserve(&mut self, slot: u32) {
        self.0.resize(self.0.len().max(slot as usize + 1), None);
    }

    pub(super) fn set(&mut self, slot: u32, body: Option<Body>) {
        if let Some(place) = self.0.get_mut(slot as usize) {
            *place = body;
        }
    }

    pub(super) fn of(&self, slot: u32) -> Option<&Body> {
        self.0.get(slot as usize)?.as_ref()
    }

    pub(super) fn shift_origin(&mut self, origin: Vec3) {
        for (_, pose) in self.0.iter_mut().flatten().filter_map(|body| body.platform.as_mut()) {
            pose.position -= origin;
        }
    }
}
