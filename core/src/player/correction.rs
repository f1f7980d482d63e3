//! Hiding the jump that a rollback makes.

use glam::Vec3;

use crate::error::{Result, check};
use crate::math;

/// What is left under this fraction of `max_distance` is dropped.
const NEGLIGIBLE: f32 = 1e-6;

/// An offset for what is drawn, which takes up each correction of a prediction and then fades. The
/// character itself is never moved by it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("error smoothing", "reconciliation", "visual correction"))]
pub struct Correction {
    damping: f32,
    max_distance: f32,
    offset: Vec3,
}

impl Default for Correction {
    /// A damping of 12, which fades 95% in a quarter of a second, and at most 2 m.
    fn default() -> Self {
        Self { damping: 12.0, max_distance: 2.0, offset: Vec3::ZERO }
    }
}

impl Correction {
    /// It fades at `damping` per second, and with 0 at once. An offset over `max_distance` would be
    /// drawn through walls, so it is a jump instead.
    pub fn new(damping: f32, max_distance: f32) -> Result<Self> {
        Ok(Self {
            damping: check::non_negative("damping", damping)?,
            max_distance: check::non_negative("max_distance", max_distance)?,
            offset: Vec3::ZERO,
        })
    }

    /// Takes up the difference between where a tick had left the character, and where that tick
    /// leaves it after the replay. Returns false if that is a jump.
    pub fn add(&mut self, predicted: Vec3, corrected: Vec3) -> Result<bool> {
        let error = check::point("predicted", predicted)? - check::point("corrected", corrected)?;
        let is_smoothed = (self.offset + error).length() <= self.max_distance;
        self.offset = if is_smoothed { self.offset + error } else { Vec3::ZERO };
        Ok(is_smoothed)
    }

    /// Fades for a frame of `dt` seconds, and returns the [`offset`](Self::offset).
    pub fn advance(&mut self, dt: f32) -> Result<Vec3> {
        self.offset *= 1.0 - math::damped_fraction(self.damping, check::non_negative("dt", dt)?);
        if self.damping == 0.0 || self.offset.length() < NEGLIGIBLE * self.max_distance {
            self.clear();
        }
        Ok(self.offset)
    }

    /// What to add to the feet and the eye when drawing.
    pub fn offset(&self) -> Vec3 {
        self.offset
    }

    /// Drops the offset, as at a teleport.
    pub fn clear(&mut self) {
        self.offset = Vec3::ZERO;
    }
}
