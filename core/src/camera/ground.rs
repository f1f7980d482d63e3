//! How far the camera must rise to clear the ground.
//!
//! Meshes have no inside, so a surface above the camera may be a hill that it has sunk into or a
//! bridge that it is under. The ground is therefore found by walking out from the target, and
//! climbing only what that walk runs into.

use glam::Vec3;

use super::probe::Probe;
use crate::error::Result;
use crate::math;

const MAX_HOPS: usize = 32;
const BISECTIONS: usize = 14;
/// The least Y of a normal that counts as ground: a 60° slope if walls pull the camera in, and a
/// nearly vertical one if they do not.
const GROUND_IF_BLOCKED: f32 = 0.5;
const GROUND_IF_UNBLOCKED: f32 = 0.02;

pub(super) struct Ground<'a> {
    pub(super) probe: &'a Probe<'a>,
    pub(super) clearance: f32,
    /// Whether walls stop the camera.
    pub(super) blocked: bool,
}

impl Ground<'_> {
    /// The lift that a camera at `point` needs, looking only downward.
    pub(super) fn lift_at(&self, point: Vec3) -> Result<f32> {
        // Subtract a tolerance, so that rounding in a finished lift does not ask for another.
        Ok(math::max(self.lift_from(point, 0.0)? - 1e-4 * self.clearance, 0.0))
    }

    /// If a camera at `end` is too near the ground and one at `start` is not, a fraction of the way
    /// between them at which it is just clear.
    pub(super) fn clear_fraction(&self, start: Vec3, end: Vec3) -> Result<Option<f32>> {
        let is_clear = |fraction: f32| {
            Ok(self.lift_at(start + (end - start) * fraction)? <= 2e-3 * self.clearance)
        };
        if is_clear(1.0)? || !is_clear(0.0)? {
            return Ok(None);
        }
        let (mut clear, mut low) = (0.0, 1.0);
        for _ in 0..BISECTIONS {
            let middle = 0.5 * (clear + low);
            *(if is_clear(middle)? { &mut clear } else { &mut low }) = middle;
        }
        Ok(Some(clear))
    }

    /// The lift that a camera at `end` needs, on a boom from `start` that may enter the ground.
    pub(super) fn lift_along(&self, start: Vec3, end: Vec3) -> Result<f32> {
        let steepest = if self.blocked { GROUND_IF_BLOCKED } else { GROUND_IF_UNBLOCKED };
        let mut hop = math::max(self.clearance, start.distance(end) / 16.0);
        let skin = self.probe.skin(hop);
        let (mut walker, mut goal) = (start, end);
        for _ in 0..MAX_HOPS {
            let path = goal - walker;
            let Some((distance, normal)) = self.probe.ray(walker, path)? else {
                return self.lift_from(end, goal.y - end.y);
            };
            walker += path * (distance / path.length());
            if normal.y >= steepest {
                walker += normal * skin;
                walker.y += self.headroom(walker, hop)?;
                goal.y = math::max(goal.y, walker.y);
                hop *= 1.2;
            } else if self.blocked {
                break;
            } else {
                walker -= normal * skin;
            }
        }
        Ok(math::max(self.clearance - self.probe.height_over_terrain(end)?, 0.0))
    }

    /// The lift for `point`, given that the spot `raised` above it is in the open.
    fn lift_from(&self, point: Vec3, raised: f32) -> Result<f32> {
        let open = point + Vec3::Y * raised;
        let reach = raised + self.clearance;
        let hit = self.probe.ray(open, Vec3::NEG_Y * reach)?;
        let mut lift = hit.map_or(0.0, |(distance, _)| reach - distance);
        if lift > raised && !self.blocked {
            lift = raised + self.headroom(open, lift - raised)?;
        }
        Ok(math::max(lift, self.clearance - self.probe.height_over_terrain(point)?))
    }

    /// How much of a rise by `wanted` fits under whatever is above `point`.
    fn headroom(&self, point: Vec3, wanted: f32) -> Result<f32> {
        let roof = self.probe.ray(point, Vec3::Y * (1.25 * wanted))?;
        Ok(roof.map_or(wanted, |(distance, _)| 0.8 * distance))
    }
}
