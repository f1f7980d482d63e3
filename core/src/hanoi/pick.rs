//! Which peg a pointer is over.

use glam::{DVec3, Vec3, Vec3Swizzles};

use super::{Board, Part, Position};
use crate::error::{Result, check};
use crate::math::quat;

impl Board {
    /// The peg that a ray points at, with the discs resting in `position`.
    ///
    /// That is the first peg or disc that it hits. If it hits none, the space round each peg
    /// counts, so a thin peg is easy to pick.
    pub fn peg_at(
        &self,
        position: &Position,
        origin: Vec3,
        direction: Vec3,
    ) -> Result<Option<usize>> {
        let config = self.config();
        position.check_size("position", config.pegs, config.discs)?;
        let origin = config.pose.inverse_transform_point(check::point("origin", origin)?);
        let direction = check::direction("direction", direction)?;
        let direction = quat::rotate(quat::inverse(config.pose.rotation), direction).as_dvec3();
        let hit = |foot: Vec3, size| enter_cylinder((origin - foot).as_dvec3(), direction, size);

        let (pole, width) = (self.size(Part::Peg(0))?, self.spacing() * config.scale);
        let (mut solid, mut space) = (Nearest::NONE, Nearest::NONE);
        for peg in 0..config.pegs {
            let mut foot = self.foot(peg);
            solid.offer(hit(foot, pole), peg);
            space.offer(hit(foot, Vec3::new(width, pole.y, width)), peg);
            for disc in position.stack(peg) {
                let size = self.size(Part::Disc(disc))?;
                solid.offer(hit(foot, size), peg);
                foot.y += size.y;
            }
        }
        Ok(solid.peg.or(space.peg))
    }
}

struct Nearest {
    distance: f64,
    peg: Option<usize>,
}

impl Nearest {
    const NONE: Self = Self { distance: f64::INFINITY, peg: None };

    fn offer(&mut self, distance: Option<f64>, peg: usize) {
        if let Some(distance) = distance.filter(|&distance| distance < self.distance) {
            *self = Self { distance, peg: Some(peg) };
        }
    }
}

/// How far a ray goes before it is in the upright cylinder of `size` that stands on the origin.
fn enter_cylinder(origin: DVec3, direction: DVec3, size: Vec3) -> Option<f64> {
    let (radius, half_height) = (0.5 * f64::from(size.x), 0.5 * f64::from(size.y));
    let (offset, heading) = (origin.xz(), direction.xz());
    let across =
        within(offset.length_squared(), offset.dot(heading), heading.length_squared(), radius)?;
    let (offset, heading) = (origin.y - half_height, direction.y);
    let along = within(offset * offset, offset * heading, heading * heading, half_height)?;
    let later = |a: f64, b: f64| if a > b { a } else { b };
    let enter = later(later(across.0, along.0), 0.0);
    (enter <= across.1 && enter <= along.1).then_some(enter)
}

/// The range of t in which |offset + t·heading| ≤ `radius`, from the vectors' dot products.
fn within(offset_squared: f64, dot: f64, heading_squared: f64, radius: f64) -> Option<(f64, f64)> {
    let outside = offset_squared - radius * radius;
    if heading_squared == 0.0 {
        return (outside <= 0.0).then_some((f64::NEG_INFINITY, f64::INFINITY));
    }
    let discriminant = dot * dot - heading_squared * outside;
    (discriminant >= 0.0).then(|| {
        let root = libm::sqrt(discriminant);
        ((-dot - root) / heading_squared, (-dot + root) / heading_squared)
    })
}
