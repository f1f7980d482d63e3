//! Finding a ledge to climb onto.
//!
//! Rays come down in front of the capsule to find tops. A top is a ledge if the capsule can go
//! out from under it, straight up beside it, and then across onto it.

use glam::Vec3;

use super::tolerances::*;
use super::{Mover, horizontal};
use crate::character::report::Anchor;
use crate::collision::{ColliderId, Hit, Touch};
use crate::math;

/// How far apart the rays come down, and the most there are.
const SPACING_RADII: f32 = 0.5;
const MAX_COLUMNS: usize = 32;
/// The most tops, one above another, that are tried under one ray.
const MAX_SHELVES: usize = 4;
/// An edge is found by halving, to within this many skins, so that the core can pass beside it.
const EDGE_SKINS: f32 = 0.5;
const MAX_HALVINGS: usize = 14;

/// The edge of a top that the character can climb onto.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ledge {
    /// The edge in front of the character, for the hands. Its Y is the ledge's height.
    pub edge: Vec3,
    /// A horizontal unit vector that points out from the edge.
    pub normal: Vec3,
    /// Where the feet would stand. The way is clear straight up by `rise`, and then across. If the
    /// edge is over a radius high, that is once the feet have backed off to a radius from it.
    pub feet: Vec3,
    /// How far the feet must rise before they go across.
    pub rise: f32,
    /// Whether it must crouch to get there.
    pub crouched: bool,
    /// What the top belongs to.
    pub collider: ColliderId,
}

impl Mover<'_> {
    /// The nearest ledge that is at most `max_height` above the feet, and no further from the
    /// capsule than the horizontal `reach`. There is room to get onto it, standing or crouched.
    pub fn find_ledge(&mut self, reach: Vec3, max_height: f32) -> Option<Ledge> {
        self.search_edges(reach, LOWEST_STEP_RADII * self.config.radius, max_height, Self::way_onto)
    }

    /// The nearest edge of a walkable top between two heights above the feet, and no further from
    /// the capsule than the horizontal `reach`. There may be room for no more than the hands.
    pub fn find_edge(&mut self, reach: Vec3, min_height: f32, max_height: f32) -> Option<Anchor> {
        self.search_edges(reach, min_height, max_height, |mover, edge, _| {
            // A top that it cannot see is behind a wall.
            let above = edge.point + Vec3::Y * mover.tread_probe();
            mover.cast_ray(Vec3::Y * above.y, horizontal(above)).is_none().then_some(edge)
        })
    }

    /// Offers `accept` each edge with its top's normal: the nearest first, and of those the highest.
    fn search_edges<T>(
        &mut self,
        reach: Vec3,
        lowest: f32,
        highest: f32,
        accept: impl Fn(&mut Self, Anchor, Vec3) -> Option<T>,
    ) -> Option<T> {
        let is_sound = self.accepts("the reach", reach)
            && self.accepts("the height to search", Vec3::new(lowest, highest, 0.0));
        let ahead =
            (is_sound && lowest <= highest).then(|| math::direction(horizontal(reach)))??;
        let (radius, probe) = (self.config.radius, self.tread_probe());
        let furthest = radius + horizontal(reach).length() + probe;

        // A fence may be thinner than the spacing, so one ray comes down just behind any wall.
        let wall = self.look(ahead, furthest - radius).map(|wall| wall.touch);
        let behind_wall = wall.and_then(|Touch { point, normal, .. }| {
            let (crest, out) = (self.crest(point - self.feet, normal, highest), horizontal(normal));
            let distance = crest.dot(out) / ahead.dot(out) + probe;
            (0.0..=furthest).contains(&distance).then(|| ahead * distance)
        });
        let spacing = math::max(SPACING_RADII * radius, furthest / MAX_COLUMNS as f32);
        let columns = (1..=(furthest / spacing) as u32 + 1)
            .map(|index| ahead * math::min(index as f32 * spacing, furthest));
        for column in behind_wall.into_iter().chain(columns) {
            // A top that slopes up is higher under the ray than at its edge.
            let mut ceiling = highest + probe + spacing * math::min(self.tuning.max_gradient, 1.0);
            for _ in 0..MAX_SHELVES {
                let depth = math::max(ceiling - lowest, 0.0);
                let Some(top) = self.cast_ray(column.with_y(ceiling), Vec3::NEG_Y * depth) else {
                    break;
                };
                if self.is_walkable(top.normal)
                    && !self.is_character(top.collider, top.point)
                    && let Some(edge) = self.edge_of(&top)
                    && (lowest..=highest + self.skin).contains(&edge.point.y)
                    && let Some(found) = accept(self, edge, top.normal)
                {
                    return Some(found);
                }
                ceiling = top.point.y - probe;
            }
        }
        None
    }

    /// A ray that starts inside a mesh wall's coping finds the top of the course below it.
    fn is_buried(&mut self, top: Vec3) -> bool {
        let above = self.config.step_height + self.skin;
        let depth = math::max(above - self.tread_probe(), 0.0);
        self.cast_ray(top + Vec3::Y * above, Vec3::NEG_Y * depth).is_some()
    }

    /// Follows the plane of a top back toward the capsule, to where the top ends.
    fn edge_of(&mut self, hit: &Hit) -> Option<Anchor> {
        let Hit { point: top, normal, collider, .. } = *hit;
        let (back, slope) = (math::direction(horizontal(-top))?, super::gradient(normal));
        let along = back.with_y(slope.dot(back));
        let (probe, run) = (self.tread_probe(), horizontal(top).length());
        let edge = self.end_of_surface(top, along * run, Vec3::Y)?;
        let face = self.cast_ray(Vec3::Y * (edge.y - self.skin), horizontal(edge) - back * probe);
        let normal = face.and_then(|it| math::direction(horizontal(it.normal))).unwrap_or(back);
        Some(Anchor::new(edge, normal, collider))
    }

    /// Where a wall that leans ends, if that is by the height `highest`. Otherwise `point`.
    fn crest(&mut self, point: Vec3, normal: Vec3, highest: f32) -> Vec3 {
        let (upward, rise) = (Vec3::Y - normal * normal.y, highest + self.tread_probe() - point.y);
        let leans = normal.y.abs() > SHEER_NORMAL && !self.is_walkable(normal.abs());
        let way = (leans && rise > 0.0).then(|| upward * (rise / upward.y));
        way.and_then(|way| self.end_of_surface(point, way, normal)).unwrap_or(point)
    }

    /// The last point from `start` along `way` that is still on a surface, as seen from `side`.
    /// There is none if the surface goes all the way.
    fn end_of_surface(&mut self, start: Vec3, way: Vec3, side: Vec3) -> Option<Vec3> {
        let (probe, exact) = (side * self.tread_probe(), EDGE_SKINS * self.skin);
        let mut is_on = |point: Vec3| {
            self.scene.cast_ray(self.feet + point + probe, -side, 2.0 * probe.length()).is_some()
        };
        let (mut on, mut off) = (start, start + way);
        if is_on(off) {
            return None;
        }
        for _ in 0..MAX_HALVINGS {
            if on.distance(off) <= exact {
                break;
            }
            let middle = 0.5 * (on + off);
            *(if is_on(middle) { &mut on } else { &mut off }) = middle;
        }
        Some(on)
    }

    fn way_onto(&mut self, anchor: Anchor, top: Vec3) -> Option<Ledge> {
        let Anchor { point: edge, normal, collider } = anchor;
        if self.is_buried(edge - normal * self.tread_probe()) {
            return None;
        }
        let (start, was_crouched) = (self.feet, self.state.crouched);
        // A narrow top has room only right at its edge.
        let depths = [self.config.radius, self.tread_probe()];
        let mut tries =
            [was_crouched, true].into_iter().flat_map(|it| depths.map(|depth| (it, depth)));
        let found = tries.find_map(|(crouched, depth)| {
            (self.feet, self.state.crouched) = (start, crouched);
            // On a top that slopes, the round capsule stands higher than the edge.
            let uphill = math::max(super::gradient(top).dot(-normal), 0.0) * depth;
            let height = edge.y + uphill + self.config.radius * (1.0 / top.y - 1.0);
            let rise = [self.skin, self.config.step_height].into_iter().find_map(|clearance| {
                self.feet = start;
                if edge.y > self.config.radius {
                    // The head may be under a lip, such as a jetty's.
                    _ = self
                        .advance(normal * math::max(self.config.radius + edge.dot(normal), 0.0));
                }
                self.climb(height, clearance, horizontal(start + edge - self.feet) - normal * depth)
            })?;
            Some(Ledge { edge, normal, feet: self.feet - start, rise, crouched, collider })
        });
        (self.feet, self.state.crouched) = (start, was_crouched);
        found
    }

    /// Goes up to `height` and by as much of `clearance` as it can, by `across`, and down onto
    /// walkable ground. Returns how high it rose.
    fn climb(&mut self, height: f32, clearance: f32, across: Vec3) -> Option<f32> {
        let start = self.feet.y;
        _ = self.advance(Vec3::Y * (height + clearance));
        let rise = self.feet.y - start;
        (rise >= height - self.skin && self.advance(across).is_ok()).then_some(())?;
        let ground = self.look(Vec3::NEG_Y, clearance + self.config.radius)?.touch;
        self.feet.y -= math::max(ground.distance, 0.0);
        self.is_walkable(ground.normal).then_some(rise)
    }
}
