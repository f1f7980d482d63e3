//! The character that the devices drive.

use bevy::prelude::*;
use footwork::input::Look;

use super::{CharacterController, CharacterIntent};
use crate::input::PlayerInput;

/// A character whose intent comes from [`PlayerInput`]. If it is spawned with a rotation, the
/// view starts out facing that way.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[require(CharacterController)]
pub struct Player;

pub(super) fn face_as_spawned(
    added: On<Add, Player>,
    players: Query<(&Transform, &CharacterController)>,
    input: Option<ResMut<PlayerInput>>,
) {
    if let (Ok((transform, controller)), Some(mut input)) = (players.get(added.entity), input)
        && transform.rotation != Quat::IDENTITY
        && let Ok(look) =
            Look::along(controller.frame().inverse() * transform.rotation * Vec3::NEG_Z)
    {
        _ = input.set_look(look);
    }
}

/// Runs with no player too, so that a press does not wait for the next one to be spawned.
pub(super) fn take_intent(
    mut input: If<ResMut<PlayerInput>>,
    mut turn: ResMut<PlatformTurn>,
    mut players: Query<&mut CharacterIntent, With<Player>>,
) {
    turn.apply(1.0, &mut input);
    *turn = PlatformTurn::default();
    let intent = input.take_intent();
    for mut player in &mut players {
        // No key is bound to a drop, so the game asks for one.
        player.0 = intent.with_drop(player.drop);
    }
}

/// The last tick's turn of the player's platform. It is added to the view's yaw over that tick's
/// frames, to match the interpolated platform.
#[derive(Resource, Default)]
pub(super) struct PlatformTurn {
    angle: f32,
    applied: f32,
}

impl PlatformTurn {
    fn apply(&mut self, fraction: f32, input: &mut PlayerInput) {
        let due = self.angle * fraction - self.applied;
        if due != 0.0 && input.turn_with_platforms {
            let Look { yaw, pitch } = input.look();
            _ = input.set_look(Look::new(yaw + due, pitch));
        }
        self.applied += due;
    }
}

pub(super) fn note_platform_turn(
    mut turn: ResMut<PlatformTurn>,
    players: Query<&CharacterController, With<Player>>,
) {
    turn.angle = players.iter().next().map_or(0.0, |player| player.platform_turn());
}

pub(super) fn turn_with_platform(
    time: Res<Time<Fixed>>,
    mut input: If<ResMut<PlayerInput>>,
    mut turn: ResMut<PlatformTurn>,
) {
    turn.apply(time.overstep_fraction(), &mut input);
}
