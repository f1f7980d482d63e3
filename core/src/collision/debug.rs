//! Lines that show colliders, for any renderer to draw.

use core::f32::consts::TAU;

use glam::Vec3;

use super::shape::Geometry;
use super::surface::Surface;
use super::{ColliderKind, Filter, World};
use crate::math::{self, Pose};

const CIRCLE_SEGMENTS: usize = 24;

/// A plane is drawn as a grid of this many unit squares on each side of its origin.
const PLANE_SQUARES: i16 = 10;

/// A line to draw, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DebugLine {
    /// One end.
    pub start: Vec3,
    /// The other end.
    pub end: Vec3,
    /// What it shows, to choose a colour by.
    pub kind: DebugLineKind,
}

/// What a [`DebugLine`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DebugLineKind {
    /// A solid collider.
    Solid,
    /// A trigger.
    Trigger,
    /// A character's capsule.
    Character,
    /// A contact's normal, from its point.
    Contact,
}

impl World {
    /// Calls `draw` with the outline of every collider that `filter` sees.
    pub fn debug_lines(&self, filter: &Filter, mut draw: impl FnMut(DebugLine)) {
        for (_, collider) in
            self.colliders().filter(|(id, it)| filter.accepts(*id, it.layers, it.kind))
        {
            let kind = match collider.kind {
                ColliderKind::Solid => DebugLineKind::Solid,
                ColliderKind::Trigger => DebugLineKind::Trigger,
                ColliderKind::Character => DebugLineKind::Character,
            };
            let mut pen = Pen { pose: collider.pose, kind, draw: &mut draw };
            match &collider.shape.0 {
                Geometry::Cuboid { half_extents } => pen.cuboid(*half_extents),
                Geometry::Capsule { half_length, radius } => pen.capsule(*radius, *half_length),
                Geometry::Plane => pen.plane(),
                Geometry::Surface(surface) => pen.triangles(surface),
                Geometry::Hull(hull) => hull.edges().for_each(|[start, end]| pen.line(start, end)),
                Geometry::Filled(filled) => pen.triangles(&filled.surface),
            }
        }
    }
}

/// Draws in the local space of `pose`.
pub(crate) struct Pen<'a> {
    pub(crate) pose: Pose,
    pub(crate) kind: DebugLineKind,
    pub(crate) draw: &'a mut dyn FnMut(DebugLine),
}

impl Pen<'_> {
    pub(crate) fn line(&mut self, start: Vec3, end: Vec3) {
        let (start, end) = (self.pose.transform_point(start), self.pose.transform_point(end));
        (self.draw)(DebugLine { start, end, kind: self.kind });
    }

    pub(crate) fn capsule(&mut self, radius: f32, half_length: f32) {
        let cap = Vec3::Y * half_length;
        for (center, up) in [(cap, Vec3::Y), (-cap, Vec3::NEG_Y)] {
            self.arc(center, Vec3::X * radius, Vec3::Z * radius, CIRCLE_SEGMENTS);
            self.arc(center, Vec3::X * radius, up * radius, CIRCLE_SEGMENTS / 2);
            self.arc(center, Vec3::Z * radius, up * radius, CIRCLE_SEGMENTS / 2);
        }
        for side in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
            self.line(side * radius - cap, side * radius + cap);
        }
    }

    fn arc(&mut self, center: Vec3, first: Vec3, quarter: Vec3, segments: usize) {
        let point = |index: usize| {
            let (sin, cos) = math::sin_cos(TAU * index as f32 / CIRCLE_SEGMENTS as f32);
            center + first * cos + quarter * sin
        };
        (0..segments).for_each(|index| self.line(point(index), point(index + 1)));
    }

    fn cuboid(&mut self, half_extents: Vec3) {
        for (a, b) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
            for (middle, along) in
                [([0.0, a, b], Vec3::X), ([a, 0.0, b], Vec3::Y), ([a, b, 0.0], Vec3::Z)]
            {
                self.line(
                    (Vec3::from(middle) - along) * half_extents,
                    (Vec3::from(middle) + along) * half_extents,
                );
            }
        }
    }

    fn triangles(&mut self, surface: &Surface) {
        surface.each_triangle(|[a, b, c]| {
            [(a, b), (b, c), (c, a)].into_iter().for_each(|(start, end)| self.line(start, end));
        });
    }

    fn plane(&mut self) {
        let edge = f32::from(PLANE_SQUARES);
        for offset in (-PLANE_SQUARES..=PLANE_SQUARES).map(f32::from) {
            self.line(Vec3::new(offset, 0.0, -edge), Vec3::new(offset, 0.0, edge));
            self.line(Vec3::new(-edge, 0.0, offset), Vec3::new(edge, 0.0, offset));
        }
    }
}
