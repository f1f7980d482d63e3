//! What can be stood on, and what can be stepped onto.
//!
//! A ledge is judged by its height and by the slope of its tread, which short rays find, and never
//! by the normal where the round capsule touches it. So a character can stop anywhere on the way
//! up, and climbing needs no least speed.

use glam::Vec3;

use super::scene::Surface;
use super::{Step, gradient, level};
use crate::character::state::Support;
use crate::collision::Touch;
use crate::math;

/// Where a walking character is coming from.
#[derive(Clone, Copy)]
pub(super) struct Footing<'a> {
    pub(super) from: &'a Support,
    pub(super) start_height: f32,
    pub(super) climbed: bool,
}

/// The top of something low enough to step onto or over.
struct Ledge {
    top: f32,
    /// The normal of the walkable surface that starts at the touched edge, if one does.
    tread: Option<Vec3>,
}

impl Step<'_> {
    /// Lowers the capsule onto what is `below`, and by at most `depth`, if that holds it there.
    pub(super) fn rest_on(
        &mut self,
        below: Surface,
        depth: f32,
        footing: Option<Footing>,
    ) -> Option<Support> {
        let start = self.feet;
        let drop = below.touch.distance;
        if drop.abs() > 0.01 * self.skin {
            self.feet.y -= math::max(drop, -self.skin);
        }
        let from = footing.map(|footing| footing.from);
        let support = if self.is_walkable(below.touch.normal) {
            Some(self.stand_on(&below, from))
        } else {
            // A steep wall may only be in the way of the ground, or hold the capsule with another.
            let slip = math::clamp(depth - drop, 2.0 * self.skin, 0.25 * self.config.radius);
            footing
                .and_then(|footing| self.keep_climbing(&below, footing))
                .or_else(|| self.ride_step(&below))
                .or_else(|| self.slip_down(slip))
        };
        if support.is_none() {
            self.feet = start;
        }
        // What carried it a moment ago still does, for all that this step knows.
        support.map(|support| match from {
            Some(from) if from.collider == support.collider => {
                Support { pose: from.pose, velocity: from.velocity, ..support }
            }
            _ => support,
        })
    }

    /// The support that a contact with a walkable normal gives.
    #[inline]
    pub(super) fn stand_on(&mut self, surface: &Surface, from: Option<&Support>) -> Support {
        let Touch { point, normal, on_face, .. } = surface.touch;
        let level_normal = match (from, math::direction(level(-normal))) {
            _ if on_face => normal,
            (Some(from), _) if from.normal.abs_diff_eq(normal, 1e-4) => from.level_normal,
            (_, Some(inward)) => {
                let (nudge, reach) =
                    (self.nudge(), self.nudge() * (2.0 + self.tuning.max_gradient));
                let tread = self.scene.cast_ray(
                    point + inward * nudge + Vec3::Y * reach,
                    Vec3::NEG_Y,
                    2.0 * reach,
                );
                tread.map(|it| it.touch.normal).filter(|&it| self.is_walkable(it)).unwrap_or(normal)
            }
            (_, None) => normal,
        };
        support(surface, point, level_normal)
    }

    /// Rises to the top of the ledge that `touch` is on, as far as headroom allows, if it is one.
    pub(super) fn rise_over(&mut self, touch: &Touch, from: &Support) -> bool {
        let start = self.feet.y;
        if let Some(ledge) = self.ledge(touch, self.highest_ledge(from, touch.point))
            && ledge.top > start
        {
            _ = self.advance(Vec3::Y * (ledge.top - start));
        }
        self.feet.y > start + 0.1 * self.skin
    }

    /// The height of the highest ledge at `point` that can be stepped onto from `from`.
    #[inline]
    pub(super) fn highest_ledge(&self, from: &Support, point: Vec3) -> f32 {
        let uphill = gradient(from.level_normal).dot(point - from.level);
        from.level.y + math::max(uphill, 0.0) + self.config.step_height + 0.5 * self.skin
    }

    /// A steep contact holds a character that is on its way up a ledge, even one over a gap.
    fn keep_climbing(&mut self, surface: &Surface, footing: Footing) -> Option<Support> {
        let Footing { from, start_height, climbed } = footing;
        let is_holding_on =
            !self.is_walkable(from.normal) && self.feet.y > start_height - 0.1 * self.skin;
        if !(climbed || is_holding_on) {
            return None;
        }
        let ledge = self.ledge(&surface.touch, self.highest_ledge(from, surface.touch.point))?;
        Some(ledge.support(surface, from.level, from.level_normal))
    }

    /// A steep contact holds any character if it is part of a step, with ground at its foot.
    pub(super) fn ride_step(&mut self, surface: &Surface) -> Option<Support> {
        let Touch { point, normal, .. } = surface.touch;
        let (nudge, depth) = (self.nudge(), self.config.step_height + self.skin);
        let beside = point + math::direction(level(normal))? * nudge;
        let foot = [self.feet.with_y(point.y), beside].into_iter().find_map(|origin| {
            let foot = self.scene.cast_ray(origin, Vec3::NEG_Y, depth)?.touch;
            self.is_walkable(foot.normal).then_some(foot)
        })?;
        let ledge = self.ledge(&surface.touch, foot.point.y + depth)?;
        Some(ledge.support(surface, foot.point, foot.normal))
    }

    /// A falling character that pushes into the edge of a walkable surface catches it.
    pub(super) fn catch_edge(&mut self, surface: &Surface) -> Option<Support> {
        let Touch { point, normal, .. } = surface.touch;
        if normal.y < 0.3 || point.y > self.feet.y + self.config.step_height {
            return None;
        }
        let tread =
            self.ledge(&surface.touch, point.y + self.nudge() * self.tuning.max_gradient)?.tread?;
        Some(support(surface, point, tread))
    }

    /// What `touch` is on, if its top is no higher than `highest`.
    fn ledge(&mut self, touch: &Touch, highest: f32) -> Option<Ledge> {
        let (Touch { point, normal, .. }, nudge) = (*touch, self.nudge());
        if point.y > highest || normal.y < -0.5 {
            return None;
        }
        let (inward, lean) = (math::direction(level(-normal))?, level(normal).length());
        // How far in a sloping riser would have to go to become too high.
        let run = (highest - point.y) * math::max(normal.y, 0.0) / lean;
        let above = point.with_y(highest + nudge * (0.25 + self.tuning.max_gradient));
        let (behind, wanted) =
            (0.5 * lean * self.config.radius, math::min(run, 2.0 * self.config.radius) + nudge);
        let wall =
            self.scene.cast_ray(above - inward * behind, inward, behind + wanted + 0.5 * nudge);
        let room = wall.map_or(wanted, |wall| wall.touch.distance - behind - 0.5 * nudge);
        if room < 0.5 * nudge {
            return None;
        }

        let below = above.y - point.y + nudge * (1.0 + self.tuning.max_gradient);
        for (depth, is_edge) in [(math::min(nudge, room), true), (room, false)] {
            let Some(Surface { touch: top, .. }) =
                self.scene.cast_ray(above + inward * depth, Vec3::NEG_Y, below)
            else {
                // A rail or a ridge, with nothing on top.
                return Some(Ledge {
                    top: point.y + if is_edge { 0.0 } else { highest - point.y },
                    tread: None,
                });
            };
            // A tread that slopes up may pass the limit between its edge and the ray.
            let at_edge = top.point.y
                - math::max(gradient(top.normal).dot(inward), 0.0) * math::min(nudge, depth);
            if self.is_walkable(top.normal) && at_edge <= highest {
                return Some(Ledge {
                    top: math::max(top.point.y, point.y),
                    tread: is_edge.then_some(top.normal),
                });
            }
            if is_edge && top.point.y < point.y {
                return Some(Ledge { top: point.y, tread: None });
            }
        }
        None
    }

    /// How far past an edge a ray looks for its tread.
    fn nudge(&self) -> f32 {
        2.0 * self.skin
    }
}

impl Ledge {
    /// Only a tread raises the level that ledges are measured from, so a steep ridge is no ladder.
    fn support(&self, surface: &Surface, level: Vec3, level_normal: Vec3) -> Support {
        match self.tread {
            Some(tread) => support(surface, surface.touch.point, tread),
            None => support(surface, level, level_normal),
        }
    }
}

#[inline]
pub(super) fn support(surface: &Surface, level: Vec3, level_normal: Vec3) -> Support {
    let Touch { point, normal, .. } = surface.touch;
    Support {
        point,
        normal,
        level,
        level_normal,
        collider: surface.collider,
        pose: None,
        velocity: Vec3::ZERO,
    }
}
