//! What an animation needs to know of a character.

use bevy::prelude::*;
use footwork::locomotion::Locomotion;

use super::CharacterController;
use super::ignored::Ignoring;
use crate::collision::{CollisionQuery, Teleported};
use crate::error::Errors;
use crate::placement::Placement;
use crate::smoothing::TickPhase;

/// Measures its character after each tick, and dereferences to the core's [`Locomotion`]: the
/// velocity over the ground, acceleration, turn rate, time in the air and mode.
///
/// A character is given one when it has a [`CharacterModel`](crate::kinematics::CharacterModel) or
/// [`IkFeet`](crate::kinematics::IkFeet). The turn rate is that of the character's own transform.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[require(CharacterController)]
pub struct CharacterLocomotion {
    #[deref]
    #[reflect(ignore, clone)]
    pub(super) locomotion: Locomotion,
    /// Whether the last tick was in the fixed loop, and so is drawn part of the way.
    #[reflect(ignore, clone)]
    is_blended: bool,
}

impl CharacterLocomotion {
    /// How far this frame is drawn from the last tick but one to the last.
    pub(crate) fn alpha(&self, time: &Time<Fixed>) -> f32 {
        if self.is_blended { time.overstep_fraction() } else { 1.0 }
    }

    /// The same, drawn as its last tick left it.
    pub(crate) fn snapped(self) -> Self {
        Self { is_blended: false, ..self }
    }
}

pub(super) fn measure(
    (time, phase): (Res<Time>, Res<TickPhase>),
    mut characters: Query<(
        Entity,
        &mut CharacterController,
        &mut CharacterLocomotion,
        Has<Teleported>,
    )>,
    transforms: Query<(&Transform, Option<&ChildOf>)>,
    collision: CollisionQuery,
    mut ignoring: Ignoring,
    mut errors: Errors,
) {
    for (entity, mut controller, mut measured, was_teleported) in &mut characters {
        let placement = Placement::of(entity, |entity| transforms.get(entity).ok());
        let Some(placement) = placement.filter(|_| !controller.is_waiting()) else { continue };
        if was_teleported {
            measured.locomotion = default();
        }
        measured.is_blended = phase.in_fixed_loop;
        let (rotation, dt) = (placement.pose.rotation, time.delta_secs());
        let colliders = (&*collision.world, &collision.hosts);
        let updated = ignoring.during(entity, &mut controller, colliders, |character| {
            measured.locomotion.update(character, &collision, rotation, dt)
        });
        errors.check(entity, updated);
    }
}
