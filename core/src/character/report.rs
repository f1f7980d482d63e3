//! What a host can learn from a step.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::mode::MovementMode;
use crate::collision::{ColliderId, Material};

/// Something that happened in a step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum CharacterEvent {
    /// It jumped.
    #[non_exhaustive]
    Jumped {
        /// Whether that used up one of its air jumps.
        in_air: bool,
    },
    /// It landed.
    #[non_exhaustive]
    Landed {
        /// How fast it was falling at that moment, relative to the ground.
        impact_speed: f32,
    },
    /// It walked up or down a ledge.
    #[non_exhaustive]
    Stepped {
        /// The ledge's height; negative going down.
        height: f32,
    },
    /// A ceiling ended its rise.
    #[non_exhaustive]
    HeadBump,
    /// It is squeezed, with no way out. This repeats in every step for which it is true.
    #[non_exhaustive]
    Crushed,
    /// It started to overlap a trigger, or passed through one.
    TriggerEntered(ColliderId),
    /// It no longer overlaps a trigger, or the trigger is gone.
    TriggerLeft(ColliderId),
    /// A [timed move](super::TimedMove) has run its time.
    #[non_exhaustive]
    MoveEnded,
    /// A game's own mode [emitted](super::Mover::emit) this code.
    Custom(u32),
    /// It went from one mode to another within a step, as onto a ladder or into water.
    #[non_exhaustive]
    ModeChanged {
        /// The mode that has ended.
        from: MovementMode,
        /// The mode that has started.
        to: MovementMode,
    },
}

/// A surface that a character pressed on, or was pushed by, in a step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterContact {
    /// Where, in the world.
    pub point: Vec3,
    /// A unit vector from the surface toward the character.
    pub normal: Vec3,
    /// What was touched.
    pub collider: ColliderId,
    /// The surface's velocity through the world.
    pub velocity: Vec3,
}

impl CharacterContact {
    /// For a contact that a physics engine found, to pass to
    /// [`take_hit`](super::Character::take_hit).
    pub const fn new(point: Vec3, normal: Vec3, collider: ColliderId, velocity: Vec3) -> Self {
        Self { point, normal, collider, velocity }
    }
}

/// What a character stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// Where the capsule touches it.
    pub point: Vec3,
    /// The surface's unit normal. On the edge of a stair, that is the tread's.
    pub normal: Vec3,
    /// [`ColliderId::NONE`] for the config's floor height.
    pub collider: ColliderId,
    /// How fast it carries the character, a belt included.
    pub velocity: Vec3,
    /// What it is like.
    pub material: Material,
}

/// A place that a character holds on to: a ledge's edge, a ladder or a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Anchor {
    /// Where the hands go.
    pub point: Vec3,
    /// A unit vector from there toward the character's side.
    pub normal: Vec3,
    /// What is held.
    pub collider: ColliderId,
}

impl Anchor {
    /// For [`Mover::hold`](super::Mover::hold).
    pub const fn new(point: Vec3, normal: Vec3, collider: ColliderId) -> Self {
        Self { point, normal, collider }
    }
}

/// The most contacts that a step reports.
pub const MAX_CONTACTS: usize = 8;

/// The most events that a step reports.
pub const MAX_EVENTS: usize = 32;

/// The most triggers that a character is in at once. Past that, the lowest ids count.
pub const MAX_TRIGGERS: usize = 8;

/// The cosine of the angle, about 8°, within which two normals are of one surface.
pub(super) const SAME_SURFACE: f32 = 0.99;

#[derive(Clone, Debug, Default)]
pub(super) struct Report {
    pub(super) platform_turn: f32,
    pub(super) events: ArrayVec<CharacterEvent, MAX_EVENTS>,
    pub(super) contacts: ArrayVec<CharacterContact, MAX_CONTACTS>,
}

impl Report {
    pub(super) fn clear(&mut self) {
        self.platform_turn = 0.0;
        self.events.clear();
        self.contacts.clear();
    }

    /// Keeps space for the trigger events, which come last and must never be lost.
    pub(super) fn event(&mut self, event: CharacterEvent) {
        if self.events.remaining_capacity() > 2 * MAX_TRIGGERS {
            self.events.push(event);
        }
    }

    pub(super) fn event_once(&mut self, event: CharacterEvent) {
        if !self.events.contains(&event) {
            self.event(event);
        }
    }

    /// A later touch of the same surface replaces an earlier one.
    pub(super) fn contact(&mut self, contact: CharacterContact) {
        let same = |old: &&mut CharacterContact| {
            old.collider == contact.collider && old.normal.dot(contact.normal) > SAME_SURFACE
        };
        match self.contacts.iter_mut().find(same) {
            Some(old) => *old = contact,
            None => _ = self.contacts.try_push(contact),
        }
    }
}
