//! The characters that the devices drive.

use bevy::prelude::*;
use footwork::input::{Intent, Look};
use footwork::player::PlatformTurn;

use super::{CharacterController, CharacterIntent};
use crate::camera::{Steerable, steered_camera};
use crate::compat::OnAdd;
use crate::input::{Inputs, LocalInput, PlayerInput};

/// A character whose intent comes from its [`LocalInput`], or else from [`PlayerInput`]. If it is
/// spawned with a rotation, the view starts out facing that way.
///
/// Its intent is written in each tick. To change it, such as for a stun, add a system to
/// [`FootworkSystems::AdjustIntent`](crate::FootworkSystems::AdjustIntent).
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[require(CharacterController)]
pub struct Player;

pub(super) fn face_as_spawned(
    added: OnAdd<(Player, LocalInput)>,
    players: Query<(&Transform, &CharacterController), With<Player>>,
    mut inputs: If<Inputs>,
) {
    if let Ok((transform, controller)) = players.get(added.entity)
        && transform.rotation != Quat::IDENTITY
        && let Ok(look) =
            Look::along(controller.frame().inverse() * transform.rotation * Vec3::NEG_Z)
    {
        _ = match inputs.locals.get_mut(added.entity) {
            Ok(mut local) => local.set_look(look),
            Err(_) => inputs.shared.set_look(look),
        };
    }
}

/// Runs with no player too, so that a press does not wait for the next one to be spawned.
pub(super) fn take_intents(
    mut shared: If<ResMut<PlayerInput>>,
    mut locals: Query<(Entity, &mut LocalInput)>,
    mut players: Query<(&mut CharacterIntent, Has<LocalInput>), With<Player>>,
    has_input: Query<(), With<LocalInput>>,
    mut cameras: Query<Steerable>,
) {
    let mut oriented = |player: Option<Entity>, intent: Intent| {
        let steered = steered_camera(&mut cameras, player, |it| has_input.contains(it));
        steered.map_or(intent, |(_, mut camera)| camera.orient(intent))
    };
    // No key is bound to a drop, so the game asks for one.
    let give = |player: &mut CharacterIntent, new: Intent| player.0 = new.with_drop(player.drop);
    let intent = oriented(None, shared.begin_tick());
    for (mut player, _) in players.iter_mut().filter(|(_, is_local)| !is_local) {
        give(&mut player, intent);
    }
    for (entity, mut local) in &mut locals {
        let intent = oriented(Some(entity), local.begin_tick());
        if let Ok((mut player, _)) = players.get_mut(entity) {
            give(&mut player, intent);
        }
    }
}

impl PlayerInput {
    fn begin_tick(&mut self) -> Intent {
        self.turn_with_platform(1.0);
        self.platform_turn = PlatformTurn::default();
        self.take_intent()
    }

    fn turn_with_platform(&mut self, fraction: f32) {
        if self.turn_with_platforms {
            _ = self.platform_turn.apply(fraction, &mut self.controls);
        }
    }
}

pub(super) fn note_platform_turns(
    mut shared: If<ResMut<PlayerInput>>,
    first: Query<&CharacterController, (With<Player>, Without<LocalInput>)>,
    mut locals: Query<(&CharacterController, &mut LocalInput), With<Player>>,
) {
    shared.platform_turn = first.iter().next().map_or(default(), |it| (&**it).into());
    for (controller, mut local) in &mut locals {
        local.platform_turn = (&**controller).into();
    }
}

pub(super) fn turn_with_platforms(time: Res<Time<Fixed>>, mut inputs: If<Inputs>) {
    inputs.all().for_each(|input| input.turn_with_platform(time.overstep_fraction()));
}
