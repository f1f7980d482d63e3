//! Characters that head for a goal, round one another.

use bevy::prelude::*;
use footwork::character::Goal;

use super::{CharacterBody, CharacterIntent};
use crate::compat::OnRemove;

/// Makes a character head for a goal and go round other [`CharacterBody`]s. Each tick, it writes the
/// `movement` of the [`CharacterIntent`], and removing it stops the character. It knows nothing of
/// walls, so give it the next corner of a path.
#[derive(Component, Clone, Copy, Debug, PartialEq, Deref, DerefMut, Reflect)]
#[reflect(opaque, Component, Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serialize",
    derive(serde::Serialize, serde::Deserialize),
    reflect(Serialize, Deserialize)
)]
#[require(CharacterBody)]
#[doc(alias("avoidance", "ORCA", "RVO", "agent"))]
pub struct Steering(pub Goal);

pub(super) fn on_remove(removed: OnRemove<Steering>, mut intents: Query<&mut CharacterIntent>) {
    if let Ok(mut intent) = intents.get_mut(removed.entity) {
        intent.movement = Vec2::ZERO;
    }
}
