//! Hiding the jump that a rollback makes.

use bevy::prelude::*;
use footwork::player::Correction;

use super::CharacterController;

/// When a rollback changes where its character is, that glides to its new place in the
/// [`CharacterView`](super::CharacterView), and so for its camera and its
/// [`CharacterModel`](crate::kinematics::CharacterModel). Do not roll this component back.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, Reflect)]
#[reflect(opaque, Component, Clone, Debug, Default, PartialEq)]
#[require(CharacterController)]
#[doc(alias("error smoothing", "reconciliation", "visual correction"))]
pub struct CorrectionSmoothing {
    #[deref]
    correction: Correction,
    /// The latest step that has been drawn, and where that left the feet.
    pub(super) drawn: (u32, Vec3),
}

impl From<Correction> for CorrectionSmoothing {
    fn from(correction: Correction) -> Self {
        Self { correction, ..default() }
    }
}

impl CorrectionSmoothing {
    pub(super) fn note_step(&mut self, controller: &CharacterController) {
        if controller.steps == self.drawn.0 {
            _ = self.correction.add(self.drawn.1, controller.feet());
            self.drawn.1 = controller.feet();
        }
    }

    /// The offset to draw this frame with.
    pub(super) fn advance(&mut self, controller: &CharacterController, dt: f32) -> Vec3 {
        self.drawn = (controller.steps, controller.feet());
        self.correction.advance(dt).unwrap_or_default()
    }
}
