//! Hands that meet the ledge or the rungs that their character holds.

use std::f32::consts::PI;

use bevy::prelude::*;
use bevy_footwork::footwork::character::MovementMode;
use bevy_footwork::prelude::*;

use super::{Figure, SIDES};
use crate::exhibits::RUNG_SPACING;

/// How far through a mantle the hands push off.
const LETTING_GO: f32 = 0.7;

/// Which hand it is.
#[derive(Component)]
pub(crate) struct Hand(usize);

pub(super) fn fit(commands: &mut Commands, figure: &Figure) {
    for (index, [.., wrist]) in figure.arms.into_iter().enumerate() {
        let elbow_out = Transform::from_xyz(SIDES[index], -0.4, 0.4);
        let pole = commands.spawn((elbow_out, ChildOf(figure.chest))).id();
        let mut chain = IkChain::two_bone(Vec3::ZERO).with_pole(pole);
        chain.config.weight = 0.0;
        commands.entity(wrist).insert((Hand(index), chain));
    }
}

/// The height of a hand or a foot that would like to be at `wanted`, and how far off the ladder it is on
/// its way to another rung. Each side takes every other one.
pub(super) fn rung(wanted: f32, side: usize) -> (f32, f32) {
    let pairs = (wanted / RUNG_SPACING - side as f32) / 2.0;
    let passing = ((pairs - pairs.floor() - 0.5) / 0.3 + 0.5).clamp(0.0, 1.0);
    ((2.0 * (pairs.floor() + passing) + side as f32) * RUNG_SPACING, (PI * passing).sin())
}

pub(super) fn hold(
    time: Res<Time>,
    player: Single<(&CharacterController, &Transform), With<Player>>,
    mut hands: Query<(&Hand, &mut IkChain)>,
) {
    let (character, place) = *player;
    let is_done =
        character.mode() == MovementMode::Mantle && character.mode_progress() > LETTING_GO;
    let anchor = character.anchor().filter(|_| !is_done);
    for (&Hand(index), mut chain) in &mut hands {
        let weight =
            chain.config.weight + time.delta_secs() * if anchor.is_some() { 12.0 } else { -7.0 };
        chain.config.weight = weight.clamp(0.0, 1.0);
        let Some(anchor) = anchor else { continue };
        let mut grip = anchor.point + Vec3::Y.cross(anchor.normal) * 0.22 * SIDES[index];
        if character.mode() == MovementMode::Ladder {
            let (level, lift) = rung(place.translation.y + 1.55, 1 - index);
            grip = grip.with_y(level) + anchor.normal * 0.1 * lift;
        }
        chain.target = (grip + Vec3::Y * 0.03).into();
    }
}
