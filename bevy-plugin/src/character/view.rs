//! Where a character is drawn in this frame.

use bevy::prelude::*;
use footwork::character::Character;
use footwork::player::Drawn;

use super::{CharacterController, CorrectionSmoothing};

/// A character between its last two ticks, in world space: what a camera should follow.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct CharacterView {
    previous: Sample,
    current: Sample,
    shown: Sample,
    /// The translation that the last tick gave the entity.
    pub(crate) written: Vec3,
}

/// The core's [`Drawn`], with reflection.
#[derive(Clone, Copy, Debug, Default, Reflect)]
struct Sample {
    feet: Vec3,
    eye: Vec3,
    frame: Quat,
}

impl From<Drawn> for Sample {
    fn from(Drawn { feet, eye, frame }: Drawn) -> Self {
        Self { feet, eye, frame }
    }
}

impl From<Sample> for Drawn {
    fn from(Sample { feet, eye, frame }: Sample) -> Self {
        Self { feet, eye, frame }
    }
}

impl CharacterView {
    /// The capsule's lowest point.
    pub fn feet(&self) -> Vec3 {
        self.shown.feet
    }

    /// Where a first-person camera goes.
    pub fn eye(&self) -> Vec3 {
        self.shown.eye
    }

    /// The rotation that takes +Y to its up direction, and -Z to where yaw 0 faces.
    pub fn frame(&self) -> Quat {
        self.shown.frame
    }

    pub(crate) fn drawn(&self) -> Drawn {
        self.shown.into()
    }

    /// A view with no previous tick to interpolate from.
    pub(crate) fn at(character: &Character, written: Vec3) -> Self {
        let sample = Drawn::from(character).into();
        Self { previous: sample, current: sample, shown: sample, written }
    }

    pub(super) fn shift_origin(&mut self, origin: Vec3) {
        for sample in [&mut self.previous, &mut self.current, &mut self.shown] {
            *sample = Drawn::from(*sample).moved(-origin).into();
        }
    }

    /// The feet as the last tick left them.
    pub(super) fn last_feet(&self) -> Vec3 {
        self.current.feet
    }

    /// A tick outside the fixed loop is shown as it is. One inside it is interpolated afterwards.
    pub(super) fn advance(&mut self, character: &Character, written: Vec3, blend: bool) {
        let previous = self.current;
        *self = Self::at(character, written);
        if blend {
            self.previous = previous;
        }
    }
}

pub(super) fn interpolate(
    (time, frame): (Res<Time<Fixed>>, Res<Time<Virtual>>),
    mut views: Query<(
        &mut CharacterView,
        Option<(&CharacterController, &mut CorrectionSmoothing)>,
    )>,
) {
    let fraction = time.overstep_fraction();
    for (mut view, smoothing) in &mut views {
        let mut drawn = Drawn::from(view.previous).lerp(&view.current.into(), fraction);
        if let Some((controller, mut correction)) = smoothing {
            drawn = drawn.moved(correction.advance(controller, frame.delta_secs()));
        }
        view.shown = drawn.into();
    }
}
