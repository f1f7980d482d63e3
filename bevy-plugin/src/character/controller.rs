//! The components that make an entity a character.

use std::hash::{Hash, Hasher};

use bevy::prelude::*;
use footwork::character::{Character, CharacterConfig};
use footwork::input::Intent;

use super::CharacterView;
use crate::smoothing::Smoothed;

/// Makes its entity a character, and dereferences to the core's [`Character`].
///
/// The entity's translation is the feet. The character starts there once every collider is ready,
/// and writing the translation later teleports it. Root motion or a timed move that has not begun
/// is kept through both. One that is loaded from a save waits too, and then goes on from its state.
#[derive(Component, Clone, Debug, Deref, DerefMut, Reflect)]
#[reflect(opaque, Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "serialize",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "saved::Saved", try_from = "saved::Saved"),
    reflect(Serialize, Deserialize)
)]
#[require(Transform, Visibility, CharacterIntent, CharacterView, Facing, Smoothed, LastStep)]
#[doc(alias("kinematic character controller", "KCC"))]
pub struct CharacterController {
    #[deref]
    character: Character,
    pub(crate) started: bool,
    pub(crate) arrival: Arrival,
    /// How many steps it has taken, or 0 if it came from a save.
    pub(crate) steps: u32,
}

/// Equal ones have the same config and the same [checksum](footwork::character::CharacterState::checksum).
impl PartialEq for CharacterController {
    fn eq(&self, other: &Self) -> bool {
        (self.started, self.config(), self.ignored())
            == (other.started, other.config(), other.ignored())
            && self.state().checksum() == other.state().checksum()
    }
}

impl Hash for CharacterController {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.state().checksum());
    }
}

/// The controller's `steps` after its last one. A game cannot roll this back, so a difference shows
/// that the controller was.
#[derive(Component, Clone, Copy, Default)]
pub(crate) struct LastStep(pub(crate) u32);

pub(crate) fn was_rolled_back(characters: Query<(&CharacterController, &LastStep)>) -> bool {
    characters.iter().any(|(it, last)| last.0 != 0 && it.steps != last.0)
}

/// How far a character that has started is from its first step in this level.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Arrival {
    #[default]
    Arrived,
    /// It has been stood on the level, but a scene that was queued with it shows only a frame later.
    Placed,
    /// It came with a state, as from a save, so it is not placed again.
    Loaded,
    /// It came with a state, and the level is not ready.
    Held,
}

impl CharacterController {
    /// A character of this size and feel.
    pub fn new(config: CharacterConfig) -> footwork::Result<Self> {
        Character::new(config, Vec3::ZERO).map(Self::from)
    }

    /// Whether it is still waiting for the level's colliders to be made.
    pub fn is_waiting(&self) -> bool {
        !self.started || self.arrival == Arrival::Held
    }
}

impl Default for CharacterController {
    fn default() -> Self {
        Self::new(CharacterConfig::default()).expect("the default config is valid")
    }
}

/// Keeps its config, mode and up direction. Its place comes from the entity's transform.
impl From<Character> for CharacterController {
    fn from(character: Character) -> Self {
        Self { character, started: false, arrival: default(), steps: 0 }
    }
}

/// What a character wants in the next tick. Write it from AI or the network; for a
/// [`Player`](super::Player), the devices write all but `drop`, which is the game's to set. Each
/// tick clears the presses, which are `jump`, `drop` and `actions_pressed`, and keeps the rest.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Reflect)]
#[reflect(opaque, Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "serialize",
    derive(serde::Serialize, serde::Deserialize),
    reflect(Serialize, Deserialize)
)]
pub struct CharacterIntent(pub Intent);

/// Which way a character's transform points its -Z. It changes only what is drawn.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Facing {
    /// Along the intent's yaw, as in first person.
    #[default]
    Yaw,
    /// Where it is trying to go, as in third person, turning by at most so many radians a second.
    /// While it holds a ledge, a ladder or a wall, it faces that.
    Movement(f32),
    /// The rotation is left to the game.
    Free,
}

#[cfg(feature = "serialize")]
mod saved {
    use footwork::character::{CharacterConfig, CharacterState};

    use super::CharacterController;

    /// A controller as it is serialised. The format's version is inside the state.
    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(super) struct Saved {
        config: CharacterConfig,
        state: CharacterState,
        started: bool,
    }

    impl From<CharacterController> for Saved {
        fn from(controller: CharacterController) -> Self {
            let (config, state) = (*controller.config(), *controller.state());
            Self { config, state, started: controller.started }
        }
    }

    impl TryFrom<Saved> for CharacterController {
        type Error = footwork::Error;

        fn try_from(saved: Saved) -> footwork::Result<Self> {
            let mut controller = Self { started: saved.started, ..Self::new(saved.config)? };
            controller.restore(&saved.state).map(|()| controller)
        }
    }
}
