//! Cylinders, and unevenly scaled spheres and capsules, as points for a hull.

use alloc::vec::Vec;
use core::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::Vec3;

use crate::error::{Result, check};
use crate::math;

/// How far inside the true surface a facet may lie: half of what a person may sink into a wall.
const TOLERANCE: f32 = 0.005;

/// The bounds on that, as fractions of the radius. They keep a small shape round, and a large one
/// within a hull's limit on corners.
const FINEST: f32 = 0.001;
const COARSEST: f32 = 0.02;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ends {
    Flat,
    Domed,
}

/// A shape of revolution about Y, and then scaled.
#[derive(Clone, Copy)]
pub(crate) struct Round {
    radii: Vec3,
    half_length: f32,
    ends: Ends,
}

impl Round {
    pub(crate) fn new(radius: f32, half_length: f32, ends: Ends) -> Self {
        let rise = if ends == Ends::Domed { radius } else { 0.0 };
        Self { radii: Vec3::new(radius, rise, radius), half_length, ends }
    }

    pub(crate) fn scaled(self, scale: Vec3) -> Self {
        let size = scale.abs();
        Self { radii: self.radii * size, half_length: self.half_length * size.y, ..self }
    }

    /// Points of the true surface, in rings. They include its furthest points along each axis.
    pub(super) fn points(&self) -> Result<Vec<Vec3>> {
        check::point("a scaled vertex", self.radii + Vec3::Y * self.half_length)?;
        let steps = self.steps();
        let rings = if self.ends == Ends::Domed { steps } else { 0 };
        let mut points = Vec::new();
        for ring in 0..=rings {
            let (height, width) = quarter_turn(ring, steps);
            let count = (libm::ceilf(steps as f32 * width) as usize).max(1);
            for (z, x) in (0..=count).map(|index| quarter_turn(index, count)) {
                let point = Vec3::new(x * width, height, z * width) * self.radii;
                let point = point + Vec3::Y * self.half_length;
                let sign = |octant: u8, axis: u8| if octant >> axis & 1 == 0 { 1.0 } else { -1.0 };
                points.extend((0..8).map(|it| point * Vec3::from([0, 1, 2].map(|k| sign(it, k)))));
            }
        }
        Ok(points)
    }

    /// The facets in a quarter turn. A chord of angle a lies a²/8 of the radius deep, and a dome
    /// curves both ways, which doubles that.
    fn steps(&self) -> usize {
        let fraction = math::clamp(TOLERANCE / self.radii.max_element(), FINEST, COARSEST);
        let curves = if self.ends == Ends::Domed { 1.0 } else { 0.5 };
        libm::ceilf(FRAC_PI_4 * math::sqrt(curves / fraction)) as usize
    }
}

/// The sine and cosine at `index` of `count` steps through a right angle, exact at both ends.
fn quarter_turn(index: usize, count: usize) -> (f32, f32) {
    if index == count { (1.0, 0.0) } else { math::sin_cos(FRAC_PI_2 * index as f32 / count as f32) }
}
