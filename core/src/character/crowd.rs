//! What a character remembers of pushing and steering from one step to the next.

use glam::Vec3;

use crate::collision::{Course, Press};
use crate::error::{Result, check};
use crate::math::MAX_COORDINATE;

/// Its vectors are in the character's own axes, and relative to its carrier.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct CrowdState {
    pub(super) press: Press,
    /// What pushing and being pushed added to its velocity in the last step.
    pub(super) jostle: Vec3,
    /// How often a wall has turned it on its way out of a pile.
    pub(super) bounces: u32,
    pub(super) course: Option<Course>,
    /// Whether the course is for the coming step. If not, the game has stopped steering.
    pub(super) is_course_new: bool,
}

impl CrowdState {
    /// Whether it differs from the default.
    #[inline]
    pub(super) fn is_pressed_or_steered(&self) -> bool {
        let Press { own, relayed, relayed_mass, forced } = self.press;
        let numbers = [own, relayed, forced, self.jostle].map(<[f32; 3]>::from);
        let bits = numbers.as_flattened().iter().fold(0, |bits, it| bits | it.to_bits());
        (bits | relayed_mass.to_bits()) << 1 != 0
            || self.bounces != 0
            || self.course.is_some()
            || self.is_course_new
    }

    #[inline]
    pub(super) fn end_step(&mut self, press: Press, jostle: Vec3) {
        let in_range =
            |it: Vec3| it.clamp(Vec3::splat(-MAX_COORDINATE), Vec3::splat(MAX_COORDINATE));
        (self.press, self.jostle) = (press.turned(in_range), in_range(jostle));
        if !core::mem::take(&mut self.is_course_new) {
            self.course = None;
        }
    }

    pub(super) fn validate(&self) -> Result<()> {
        let Press { own, relayed, relayed_mass, forced } = self.press;
        for vector in [own, relayed, forced, self.jostle] {
            check::point("the push", vector)?;
        }
        check::non_negative("the push's mass", relayed_mass)?;
        let Course { preferred, chosen } = self.course.unwrap_or_default();
        check::point("the course", preferred).and(check::point("the course", chosen)).map(drop)
    }
}
