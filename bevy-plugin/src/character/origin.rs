//! Characters in a shift of the origin.

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::Allow;
use bevy::prelude::*;
use footwork::character::Goal;

use super::{
    CharacterController, CharacterLocomotion, CharacterView, CorrectionSmoothing, RemoteCharacter,
    Steering,
};
use crate::error::Errors;
use crate::origin::OriginShifted;

type Parts<'a> = (
    Option<&'a mut CharacterLocomotion>,
    Option<&'a mut CorrectionSmoothing>,
    Option<&'a mut Steering>,
);

pub(super) fn shift_characters(
    shifted: On<OriginShifted>,
    mut characters: Query<
        (Entity, &mut CharacterController, &mut CharacterView, Has<ChildOf>, Parts),
        Allow<Disabled>,
    >,
    mut remotes: Query<(Entity, &mut RemoteCharacter), Allow<Disabled>>,
    mut errors: Errors,
) {
    let origin = shifted.origin;
    for (entity, mut controller, mut view, has_parent, parts) in &mut characters {
        if errors.check(entity, controller.shift_origin(origin)).is_none() {
            continue;
        }
        view.shift_origin(origin);
        if !has_parent {
            view.written -= origin;
        }
        let (locomotion, correction, steering) = parts;
        locomotion.into_iter().for_each(|mut it| _ = it.locomotion.shift_origin(origin));
        correction.into_iter().for_each(|mut it| it.drawn.1 -= origin);
        if let Some(Steering(Goal::Point(point))) = steering.map(Mut::into_inner) {
            *point -= origin;
        }
    }
    for (entity, mut remote) in &mut remotes {
        errors.check(entity, remote.shift_origin(origin));
    }
}
