//! What can be stood on, and what can be stepped onto.
//!
//! A ledge is judged by its height and by the slope of its tread, which short rays find, and never
//! by the normal where the round capsule touches it. So a character can stop anywhere on the way
//! up, and climbing needs no least speed.

use glam::Vec3;

use super::scene::Surface;
use super::tolerances::*;
use super::{Mover, gradient, horizontal};
use crate::character::state::Support;
use crate::collision::{ColliderId, Touch};
use crate::math;

/// Unit normals that differ by no more than this touch the same place, whose tread is known.
const SAME_CONTACT: f32 = 1e-4;

/// A ray starts this far above the highest tread that counts, so that rounding cannot bury it.
const RAY_HEADROOM_PROBES: f32 = 0.25;

/// The geometry of a [`Support`], which is all that finding the ground needs.
#[derive(Clone, Copy)]
pub(super) struct Foothold {
    pub(super) point: Vec3,
    pub(super) normal: Vec3,
    pub(super) reference: Vec3,
    pub(super) reference_normal: Vec3,
    pub(super) collider: ColliderId,
}

/// Where a walking character is coming from.
#[derive(Clone, Copy)]
pub(super) struct Footing<'a> {
    pub(super) from: &'a Foothold,
    pub(super) start: Vec3,
    pub(super) climbed: bool,
}

/// The top of something low enough to step onto or over.
struct Step {
    top: f32,
    /// The normal of the walkable surface that starts at the touched edge, if one does.
    tread: Option<Vec3>,
}

impl Mover<'_> {
    /// Lowers the capsule onto what is `below`, and by at most `depth`, if that holds it there.
    pub(super) fn rest_on(
        &mut self,
        below: Surface,
        depth: f32,
        footing: Option<Footing>,
    ) -> Option<Foothold> {
        let start = self.feet;
        let drop = below.touch.distance;
        if drop > NO_DROP_SKINS * self.skin {
            self.feet.y -= drop;
        } else if drop < -NO_DROP_SKINS * self.skin {
            self.rise_out_of_skin(math::min(-drop, self.skin));
        }
        let from = footing.map(|footing| footing.from);
        let is_kept = footing.is_some_and(|it| {
            self.feet.y <= it.start.y
                && horizontal(below.touch.normal).dot(self.feet - it.start) >= 0.0
        }) && !below.touch.on_face
            && self.is_walkable(below.touch.normal + Vec3::Y * KEPT_NORMAL);
        let support = if is_kept || self.is_walkable(below.touch.normal) {
            Some(self.stand_on(&below, from))
        } else {
            // A steep wall may only be in the way of the ground, or hold the capsule with another.
            let longest = LONGEST_SLIP_RADII * self.config.radius;
            let slip = math::clamp(depth - drop, MOVED_ON_SKINS * self.skin, longest);
            let is_holding_on = footing.is_some_and(|footing| self.is_holding_on(footing));
            from.filter(|_| is_holding_on)
                .and_then(|from| self.keep_climbing(&below, from))
                .or_else(|| self.ride_step(&below))
                .or_else(|| self.slip_down(slip, is_holding_on))
        };
        if support.is_none() {
            self.feet = start;
        }
        support
    }

    /// Rises by the `depth` that it has sunk, but into no ceiling that is not crushing it already.
    #[inline(never)]
    fn rise_out_of_skin(&mut self, depth: f32) {
        if self.state.crusher.is_some() {
            self.feet.y += depth;
        } else {
            _ = self.advance(Vec3::Y * depth);
        }
    }

    /// Where it stands now.
    #[inline]
    pub(super) fn foothold(&self) -> Option<Foothold> {
        let Support { point, normal, reference, reference_normal, ref platform, .. } =
            *self.state.support.as_ref()?;
        Some(Foothold { point, normal, reference, reference_normal, collider: platform.collider })
    }

    /// Makes `foothold` its ground, and so its carrier.
    #[inline(always)]
    pub(super) fn stand(&mut self, foothold: Foothold) {
        let collider = foothold.collider;
        match &mut self.state.support {
            // Still on the same collider: keep its pose and velocity.
            Some(old) if old.platform.collider == collider => {
                (old.point, old.normal) = (foothold.point, foothold.normal);
                (old.reference, old.reference_normal) =
                    (foothold.reference, foothold.reference_normal);
            }
            _ => self.step_onto(foothold),
        }
    }

    #[inline(never)]
    fn step_onto(&mut self, foothold: Foothold) {
        let Foothold { point, normal, reference, reference_normal, collider } = foothold;
        self.state.support = Some(Support {
            point,
            normal,
            reference,
            reference_normal,
            platform: self.platform_of(collider),
            material: self.scene.material(collider),
            velocity: self.velocity_at(collider, reference_normal),
        });
        self.state.hold = None;
        (self.state.velocity.y, self.state.drift, self.state.steep_slope) = (0.0, Vec3::ZERO, None);
    }

    /// The support that a contact with a walkable normal gives.
    #[inline(always)]
    pub(super) fn stand_on(&mut self, surface: &Surface, from: Option<&Foothold>) -> Foothold {
        let Touch { point, normal, on_face, .. } = surface.touch;
        let reference_normal = match (from, math::direction(horizontal(-normal))) {
            _ if on_face => normal,
            (Some(from), _) if from.normal.abs_diff_eq(normal, SAME_CONTACT) => {
                from.reference_normal
            }
            (_, Some(inward)) => {
                let (probe, reach) =
                    (self.tread_probe(), self.tread_probe() * (2.0 + self.tuning.max_gradient));
                let tread = self.scene.cast_ray(
                    point + inward * probe + Vec3::Y * reach,
                    Vec3::NEG_Y,
                    2.0 * reach,
                );
                tread.map(|it| it.touch.normal).filter(|&it| self.is_walkable(it)).unwrap_or(normal)
            }
            (_, None) => normal,
        };
        support(surface, point, reference_normal)
    }

    /// Rises to the top of the ledge that `touch` is on, as far as headroom allows, if it is one.
    pub(super) fn rise_over(&mut self, touch: &Touch, from: &Foothold) -> bool {
        let start = self.feet.y;
        if let Some(ledge) = self.ledge(touch, self.highest_ledge(from, touch.point))
            && ledge.top > start
        {
            _ = self.advance(Vec3::Y * (ledge.top - start));
        }
        self.feet.y > start + SLIGHT_SKINS * self.skin
    }

    /// Whether it stands, and `touch` is on something too steep for it to go up or step onto.
    pub(super) fn is_wall_to_walker(&mut self, touch: &Touch) -> bool {
        let Some(from) = self.foothold() else { return false };
        !self.is_walkable(touch.normal)
            && self.ledge(touch, self.highest_ledge(&from, touch.point)).is_none()
    }

    /// The height of the highest ledge at `point` that can be stepped onto from `from`.
    #[inline]
    pub(super) fn highest_ledge(&self, from: &Foothold, point: Vec3) -> f32 {
        let uphill = gradient(from.reference_normal).dot(point - from.reference);
        // A tread counts only as far as the capsule has got onto it, or narrow ones would be a ladder.
        let reached = self.feet.y + self.config.radius * (1.0 - self.tuning.min_normal_y);
        math::min(from.reference.y, reached)
            + math::max(uphill, 0.0)
            + self.config.step_height
            + RESTING_SKINS * self.skin
    }

    /// Whether it is on its way up a ledge, or has stopped there.
    fn is_holding_on(&self, Footing { from, start, climbed }: Footing) -> bool {
        climbed
            || !self.is_walkable(from.normal) && self.feet.y > start.y - SLIGHT_SKINS * self.skin
    }

    /// A steep contact holds a character that is on its way up a ledge, even one over a gap.
    fn keep_climbing(&mut self, surface: &Surface, from: &Foothold) -> Option<Foothold> {
        let ledge = self.ledge(&surface.touch, self.highest_ledge(from, surface.touch.point))?;
        Some(ledge.support(surface, from.reference, from.reference_normal))
    }

    /// A steep contact holds any character if it is part of a step, with ground at its foot.
    pub(super) fn ride_step(&mut self, surface: &Surface) -> Option<Foothold> {
        let Touch { point, normal, .. } = surface.touch;
        let (probe, depth) = (self.tread_probe(), self.config.step_height + self.skin);
        let beside = point + math::direction(horizontal(normal))? * probe;
        let foot = [self.feet.with_y(point.y), beside].into_iter().find_map(|origin| {
            let foot = self.scene.cast_ray(origin, Vec3::NEG_Y, depth)?.touch;
            self.is_walkable(foot.normal).then_some(foot)
        })?;
        let ledge = self.ledge(&surface.touch, foot.point.y + depth)?;
        Some(ledge.support(surface, foot.point, foot.normal))
    }

    /// A falling character that pushes into the edge of a walkable surface catches it.
    pub(super) fn catch_edge(&mut self, surface: &Surface) -> Option<Foothold> {
        let Touch { point, normal, .. } = surface.touch;
        if normal.y < CATCH_NORMAL || point.y > self.feet.y + self.config.step_height {
            return None;
        }
        let tread = self
            .ledge(&surface.touch, point.y + self.tread_probe() * self.tuning.max_gradient)?
            .tread?;
        Some(support(surface, point, tread))
    }

    /// What `touch` is on, if its top is no higher than `highest`.
    fn ledge(&mut self, touch: &Touch, highest: f32) -> Option<Step> {
        let (Touch { point, normal, .. }, probe) = (*touch, self.tread_probe());
        if point.y > highest || normal.y < UNDERSIDE_NORMAL {
            return None;
        }
        let (inward, lean) = (math::direction(horizontal(-normal))?, horizontal(normal).length());
        // How far in a sloping riser would have to go to become too high.
        let run = (highest - point.y) * math::max(normal.y, 0.0) / lean;
        // The rays start above any walkable tread, and the first from inside the capsule.
        let above =
            point.with_y(highest + probe * (RAY_HEADROOM_PROBES + self.tuning.max_gradient));
        let (behind, wanted) = (
            0.5 * lean * self.config.radius,
            math::min(run, LONGEST_RISER_RADII * self.config.radius) + probe,
        );
        let wall =
            self.scene.cast_ray(above - inward * behind, inward, behind + wanted + 0.5 * probe);
        let clear = wall.map_or(wanted, |wall| wall.touch.distance - behind - 0.5 * probe);
        if clear < 0.5 * probe {
            return None;
        }

        let below = above.y - point.y + probe * (1.0 + self.tuning.max_gradient);
        for (depth, is_edge) in [(math::min(probe, clear), true), (clear, false)] {
            let Some(Surface { touch: top, .. }) =
                self.scene.cast_ray(above + inward * depth, Vec3::NEG_Y, below)
            else {
                // A rail or a ridge, with nothing on top.
                return Some(Step {
                    top: point.y + if is_edge { 0.0 } else { highest - point.y },
                    tread: None,
                });
            };
            // A tread that slopes up may pass the limit between its edge and the ray.
            let at_edge = top.point.y
                - math::max(gradient(top.normal).dot(inward), 0.0) * math::min(probe, depth);
            if self.is_walkable(top.normal) && at_edge <= highest {
                return Some(Step {
                    top: math::max(top.point.y, point.y),
                    tread: is_edge.then_some(top.normal),
                });
            }
            if is_edge && top.point.y < point.y {
                return Some(Step { top: point.y, tread: None });
            }
        }
        None
    }

    /// How far past an edge a ray looks for its tread.
    pub(super) fn tread_probe(&self) -> f32 {
        TREAD_PROBE_SKINS * self.skin
    }
}

impl Step {
    /// Only a tread raises the ground reference, so a steep ridge is no ladder.
    fn support(&self, surface: &Surface, reference: Vec3, reference_normal: Vec3) -> Foothold {
        match self.tread {
            Some(tread) => support(surface, surface.touch.point, tread),
            None => support(surface, reference, reference_normal),
        }
    }
}

#[inline]
pub(super) fn support(surface: &Surface, reference: Vec3, reference_normal: Vec3) -> Foothold {
    let Touch { point, normal, .. } = surface.touch;
    Foothold { point, normal, reference, reference_normal, collider: surface.collider }
}
