//! The model that shows a character.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::IkFeet;
use super::binding::{Fault, Reported};
use super::skeleton::Skeleton;
use crate::character::{CharacterController, CharacterLocomotion, CorrectionSmoothing};
use crate::error::Errors;

/// Marks the root of a character's model, on an entity below the character. The model then glides
/// up and down stairs, where the capsule jumps. Put [`IkFeet`] on the same entity.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Transform)]
#[doc(alias = "stair smoothing")]
pub struct CharacterModel {
    #[reflect(ignore, clone)]
    reported: Reported,
}

/// Finds the character that an entity belongs to.
#[derive(SystemParam)]
pub(super) struct Owners<'w, 's> {
    characters: Query<'w, 's, (&'static CharacterController, Option<&'static CharacterLocomotion>)>,
    parents: Query<'w, 's, &'static ChildOf>,
    time: Res<'w, Time<Fixed>>,
}

impl Owners<'_, '_> {
    /// The nearest character on or above `entity`.
    pub(super) fn character(&self, entity: Entity) -> Option<(Entity, &CharacterController)> {
        let mut lineage = [entity].into_iter().chain(self.parents.iter_ancestors(entity));
        lineage.find_map(|it| Some((it, self.characters.get(it).ok()?.0)))
    }

    /// Its locomotion, and how far between two ticks this frame is.
    pub(super) fn locomotion(&self, entity: Entity) -> Option<(&CharacterLocomotion, f32)> {
        let locomotion = self.characters.get(self.character(entity)?.0).ok()?.1?;
        Some((locomotion, locomotion.alpha(&self.time)))
    }
}

pub(super) fn add_locomotion(
    models: Query<Entity, Or<(With<CharacterModel>, With<IkFeet>)>>,
    owners: Owners,
    mut commands: Commands,
) {
    for model in models.iter().filter(|&model| owners.locomotion(model).is_none()) {
        if let Some((character, _)) = owners.character(model) {
            commands.entity(character).try_insert(CharacterLocomotion::default());
        }
    }
}

pub(super) fn glide(
    mut models: Query<(Entity, &mut CharacterModel)>,
    owners: Owners,
    corrections: Query<&CorrectionSmoothing>,
    mut skeleton: Skeleton,
    mut errors: Errors,
) {
    const MISPLACED: Fault = Fault::setup("a CharacterModel must be below a character");

    for (entity, mut model) in &mut models {
        let outcome = owners.character(entity).filter(|it| it.0 != entity).ok_or(MISPLACED);
        if model.bypass_change_detection().reported.note(entity, outcome.map(drop), &mut errors)
            && let Some((locomotion, alpha)) = owners.locomotion(entity)
        {
            let correction = owners.character(entity).and_then(|it| corrections.get(it.0).ok());
            let offset = correction.map_or(Vec3::ZERO, |it| it.offset());
            skeleton.shift(entity, locomotion.root_offset(alpha) + offset);
        }
    }
}
