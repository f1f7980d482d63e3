//! The base, pegs and discs, as children of the board.

use bevy::prelude::*;
use footwork::Pose;
use footwork::hanoi::{BoardConfig, Part, Phase};

use super::HanoiGame;
use crate::collision::{FootworkCollider, Teleported};
use crate::error::Errors;

/// The base, a peg or a disc of the board that is this entity's parent. Replace its mesh or its
/// material to restyle it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Deref, Reflect)]
#[reflect(opaque, Component, Clone, Debug, PartialEq)]
#[require(Transform, Visibility)]
pub struct HanoiPart(Part);

/// Makes the base, pegs and discs of this entity's board colliders.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct HanoiColliders {
    /// The layers that they are on, one bit each. The default is the first alone.
    pub layers: u32,
}

impl Default for HanoiColliders {
    fn default() -> Self {
        Self { layers: 1 }
    }
}

impl HanoiColliders {
    /// Sets [`layers`](Self::layers).
    #[must_use]
    pub fn with_layers(self, layers: u32) -> Self {
        Self { layers }
    }
}

/// What the children were made for: the board, wherever it is, and how they collide.
#[derive(Component, Default, PartialEq)]
pub(super) struct Parts(Option<(BoardConfig, Option<HanoiColliders>)>);

pub(super) fn spawn_parts(
    mut games: Query<(Entity, &HanoiGame, &mut Parts, Option<&HanoiColliders>)>,
    parts: Query<(Entity, &ChildOf), With<HanoiPart>>,
    mut commands: Commands,
    mut errors: Errors,
) {
    for (entity, game, mut made, colliders) in &mut games {
        let board = game.playback().board();
        let config = board.config().with_pose(Pose::IDENTITY);
        if !made.set_if_neq(Parts(Some((config, colliders.copied())))) {
            continue;
        }
        for (old, _) in parts.iter().filter(|(_, child_of)| child_of.parent() == entity) {
            commands.entity(old).despawn();
        }
        for part in board.parts() {
            let name = Name::new(format!("{part:?}"));
            let mut child = commands.spawn((HanoiPart(part), name, ChildOf(entity)));
            if let Some(colliders) = colliders
                && let Some(shape) =
                    errors.check(entity, board.mesh(part).and_then(|mesh| mesh.shape()))
            {
                child.insert(FootworkCollider::new(shape).with_layers(colliders.layers));
            }
        }
    }
}

pub(super) fn place_parts(
    games: Query<&HanoiGame>,
    mut parts: Query<(Entity, &HanoiPart, &ChildOf, &mut Transform, Has<FootworkCollider>)>,
    mut commands: Commands,
) {
    for (entity, &HanoiPart(part), child_of, mut transform, collides) in &mut parts {
        let Ok(game) = games.get(child_of.parent()) else { continue };
        let Ok(Pose { position, rotation }) = game.playback().pose(part) else { continue };
        let moved =
            transform.set_if_neq(Transform { translation: position, rotation, ..*transform });
        let phase = game.playback().phase();
        let is_flying =
            matches!(phase, Phase::Traveling { step, .. } if part == Part::Disc(step.disc));
        // A tower that jumps back to its start must not sweep the board on its way.
        if moved && collides && !is_flying {
            commands.entity(entity).try_insert(Teleported);
        }
    }
}
