//! Spheres and capsules as colliders.

use glam::Vec3;

use super::edges::Edges;
use super::{Cast, Touch, Upright};
use crate::math;

/// The points within `radius` of a segment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OrientedCapsule {
    pub(crate) start: Vec3,
    pub(crate) end: Vec3,
    pub(crate) radius: f32,
}

impl OrientedCapsule {
    pub(crate) fn nearest(&self, body: &Upright) -> Touch {
        self.on_surface(self.axis().nearest(&self.inflate(body), self.fallback()))
    }

    pub(crate) fn sweep(&self, cast: &Cast) -> Option<Touch> {
        let inflated = Cast { body: self.inflate(&cast.body), ..*cast };
        Some(self.on_surface(self.axis().sweep(&inflated, cast.reach, self.fallback())?))
    }

    pub(crate) fn cast_ray(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<Touch> {
        let body = Upright { base: origin, length: 0.0, radius: 0.0 };
        let touch = self.sweep(&Cast { body, direction, reach })?;
        (touch.distance > 0.0 || self.nearest(&body).distance >= 0.0).then_some(touch)
    }

    fn axis(&self) -> Edges {
        Edges::single(self.start, self.end)
    }

    fn inflate(&self, body: &Upright) -> Upright {
        Upright { radius: body.radius + self.radius, ..*body }
    }

    /// The normal to use when the two axes intersect: perpendicular to both.
    fn fallback(&self) -> Vec3 {
        math::direction((self.end - self.start).cross(Vec3::Y)).unwrap_or(Vec3::X)
    }

    fn on_surface(&self, on_axis: Touch) -> Touch {
        Touch { point: on_axis.point + on_axis.normal * self.radius, on_face: true, ..on_axis }
    }
}
