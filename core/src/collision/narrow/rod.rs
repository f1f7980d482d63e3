//! Spheres and capsules as colliders.

use glam::Vec3;

use super::edges::Edges;
use super::{Cast, Touch, Upright};
use crate::math;

/// The points within `radius` of a segment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rod {
    pub(crate) start: Vec3,
    pub(crate) end: Vec3,
    pub(crate) radius: f32,
}

impl Rod {
    pub(crate) fn nearest(&self, body: &Upright) -> Touch {
        self.on_skin(self.axis().nearest(&self.widen(body), self.fallback()))
    }

    pub(crate) fn sweep(&self, cast: &Cast) -> Option<Touch> {
        let widened = Cast { body: self.widen(&cast.body), ..*cast };
        Some(self.on_skin(self.axis().sweep(&widened, cast.reach, self.fallback())?))
    }

    pub(crate) fn cast_ray(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<Touch> {
        let body = Upright { base: origin, length: 0.0, radius: 0.0 };
        let touch = self.sweep(&Cast { body, direction, reach })?;
        (touch.distance > 0.0 || self.nearest(&body).distance >= 0.0).then_some(touch)
    }

    fn axis(&self) -> Edges {
        Edges::single(self.start, self.end)
    }

    fn widen(&self, body: &Upright) -> Upright {
        Upright { radius: body.radius + self.radius, ..*body }
    }

    /// A way out for a capsule whose axis meets this one's: square to both.
    fn fallback(&self) -> Vec3 {
        math::direction((self.end - self.start).cross(Vec3::Y)).unwrap_or(Vec3::X)
    }

    fn on_skin(&self, on_axis: Touch) -> Touch {
        Touch { point: on_axis.point + on_axis.normal * self.radius, on_face: true, ..on_axis }
    }
}
