//! Finding a ledge to climb onto.
//!
//! Rays come down in front of the capsule to find tops. A top is a ledge if the capsule can go
//! straight up beside it and then across onto it.

use glam::Vec3;

use super::tolerances::*;
use super::{Mover, horizontal};
use crate::collision::{ColliderId, Hit};
use crate::math;

/// How far apart the rays come down, and the most there are.
const SPACING_RADII: f32 = 0.5;
const MAX_COLUMNS: usize = 32;
/// The most tops, one above another, that are tried under one ray.
const MAX_SHELVES: usize = 4;
/// Halvings that find an edge between two rays to within a skin.
const EDGE_HALVINGS: usize = 6;

/// The edge of a top that the character can climb onto.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ledge {
    /// The edge in front of the character, for the hands. Its Y is the ledge's height.
    pub edge: Vec3,
    /// A horizontal unit vector that points out from the edge.
    pub normal: Vec3,
    /// Where the feet would stand. The way is clear straight up by `rise`, and then across.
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
        let is_sound = self.accepts("the ledge's reach", reach)
            && self.accepts("the ledge's max_height", Vec3::Y * max_height);
        let ahead = is_sound.then(|| math::direction(horizontal(reach)))??;
        let (radius, probe) = (self.config.radius, self.tread_probe());
        let furthest = radius + horizontal(reach).length() + probe;

        // A fence may be thinner than the spacing, so one ray comes down just behind any wall.
        let wall = self.look(ahead, furthest - radius).map(|wall| wall.touch.point - self.feet);
        let behind_wall = wall.map(|point| horizontal(point) + ahead * probe);
        let spacing = math::max(SPACING_RADII * radius, furthest / MAX_COLUMNS as f32);
        let columns = (1..=(furthest / spacing) as u32 + 1)
            .map(|index| ahead * math::min(index as f32 * spacing, furthest));
        behind_wall.into_iter().chain(columns).find_map(|it| self.ledge_under(it, max_height))
    }

    /// The highest top at the horizontal offset `column` that is a ledge.
    fn ledge_under(&mut self, column: Vec3, max_height: f32) -> Option<Ledge> {
        let mut ceiling = max_height + self.tread_probe() * (1.0 + self.tuning.max_gradient);
        for _ in 0..MAX_SHELVES {
            let top =
                self.cast_ray(column.with_y(ceiling), Vec3::NEG_Y * math::max(ceiling, 0.0))?;
            if top.point.y < LOWEST_STEP_RADII * self.config.radius {
                return None;
            }
            if self.is_walkable(top.normal)
                && let Some(edge) = self.edge_of(top.point, top.normal)
                && edge.y <= max_height + self.skin
                && let Some(ledge) = self.way_onto(edge, &top)
            {
                return Some(ledge);
            }
            ceiling = top.point.y - self.tread_probe();
        }
        None
    }

    /// Follows the plane of a top back toward the capsule, to where the top ends.
    fn edge_of(&mut self, top: Vec3, normal: Vec3) -> Option<Vec3> {
        let (back, slope) = (math::direction(horizontal(-top))?, super::gradient(normal));
        let along = back.with_y(slope.dot(back));
        let probe = Vec3::Y * self.tread_probe();
        let mut is_on_top =
            |distance: f32| self.cast_ray(top + along * distance + probe, -2.0 * probe).is_some();
        let (mut on, mut off) = (0.0, horizontal(top).length());
        if is_on_top(off) {
            return None;
        }
        for _ in 0..EDGE_HALVINGS {
            let middle = 0.5 * (on + off);
            *(if is_on_top(middle) { &mut on } else { &mut off }) = middle;
        }
        Some(top + along * on)
    }

    fn way_onto(&mut self, edge: Vec3, top: &Hit) -> Option<Ledge> {
        let toward = math::direction(horizontal(edge))?;
        let below_edge = Vec3::Y * (edge.y - self.skin);
        let face = self.cast_ray(below_edge, horizontal(edge) + toward * self.tread_probe());
        let normal = face.and_then(|it| math::direction(horizontal(it.normal))).unwrap_or(-toward);

        let (start, was_crouched) = (self.feet, self.state.crouched);
        // A narrow top has room only right at its edge.
        let depths = [self.config.radius, self.tread_probe()];
        let mut tries =
            [was_crouched, true].into_iter().flat_map(|it| depths.map(|depth| (it, depth)));
        let found = tries.find_map(|(crouched, depth)| {
            (self.feet, self.state.crouched) = (start, crouched);
            // On a top that slopes, the round capsule stands higher than the edge.
            let uphill = math::max(super::gradient(top.normal).dot(-normal), 0.0) * depth;
            let height = edge.y + uphill + self.config.radius * (1.0 / top.normal.y - 1.0);
            let across = horizontal(edge) - normal * depth;
            let rise = [self.skin, self.config.step_height].into_iter().find_map(|clearance| {
                self.feet = start;
                self.climb(height, clearance, across)
            })?;
            Some(Ledge {
                edge,
                normal,
                feet: self.feet - start,
                rise,
                crouched,
                collider: top.collider,
            })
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
