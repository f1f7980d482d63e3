//! A character between two ticks.

use glam::{Quat, Vec3};

use crate::camera::Target;
use crate::character::{Character, CharacterConfig};
use crate::math::quat;

/// What is needed to draw a character and to follow it. Keep one from each of the last two ticks,
/// and [`lerp`](Self::lerp) between them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Drawn {
    /// The capsule's lowest point.
    pub feet: Vec3,
    /// Where a first-person camera goes.
    pub eye: Vec3,
    /// The rotation that takes +Y to its up direction, and -Z to where yaw 0 faces.
    pub frame: Quat,
}

impl From<&Character> for Drawn {
    fn from(character: &Character) -> Self {
        Self { feet: character.feet(), eye: character.eye(), frame: character.frame() }
    }
}

impl Drawn {
    /// `fraction` of the way from this tick to the `next`.
    #[must_use]
    pub fn lerp(&self, next: &Self, fraction: f32) -> Self {
        Self {
            feet: self.feet + (next.feet - self.feet) * fraction,
            eye: self.eye + (next.eye - self.eye) * fraction,
            frame: turned(self.frame, next.frame, fraction),
        }
    }

    /// The same, `offset` further on.
    #[must_use]
    pub fn moved(&self, offset: Vec3) -> Self {
        Self { feet: self.feet + offset, eye: self.eye + offset, ..*self }
    }

    /// What a camera follows, for a character of this size.
    pub fn target(&self, config: &CharacterConfig) -> Target {
        Target::from_eye(self.eye, self.frame, config.eye_height).with_radius(config.radius)
    }
}

/// A rotation that has not changed keeps its bits.
pub(super) fn turned(from: Quat, to: Quat, fraction: f32) -> Quat {
    if from == to { to } else { quat::slerp(from, to, fraction) }
}
