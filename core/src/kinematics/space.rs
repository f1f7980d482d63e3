use glam::{Quat, Vec3};

use super::geometry::{largest, shortened};
use crate::error::{Error, Result, check};
use crate::math::{self, MAX_COORDINATE, Pose};

/// Scales, alone or multiplied down a chain, stay within this factor of 1.
pub(super) const MAX_SCALE: f32 = 1e6;

/// Where a chain's parent is in the world: any affine transform, so it may be stretched, sheared
/// or mirrored.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Space {
    /// The local X, Y and Z axes in the world, each as long as its scale.
    pub axes: [Vec3; 3],
    /// The local origin in the world.
    pub origin: Vec3,
}

impl Space {
    /// The world itself: for a chain with no parent.
    pub const WORLD: Self = Self { axes: Vec3::AXES, origin: Vec3::ZERO };

    /// The space that is scaled, then turned, then moved.
    #[inline]
    pub fn new(translation: Vec3, rotation: Quat, scale: Vec3) -> Self {
        let ([x, y, z, w], twice) = (rotation.to_array(), rotation.xyz() * 2.0);
        let (xs, ys, zs, ws) = (twice * x, twice * y, twice * z, twice * w);
        let axes = [
            Vec3::new(1.0 - ys.y - zs.z, xs.y + ws.z, xs.z - ws.y) * scale.x,
            Vec3::new(xs.y - ws.z, 1.0 - xs.x - zs.z, ys.z + ws.x) * scale.y,
            Vec3::new(xs.z + ws.y, ys.z - ws.x, 1.0 - xs.x - ys.y) * scale.z,
        ];
        Self { axes, origin: translation }
    }

    /// The space of a child with this local transform.
    #[must_use]
    #[inline]
    pub fn child(&self, translation: Vec3, rotation: Quat, scale: Vec3) -> Self {
        self.transform_space(&Self::new(translation, rotation, scale))
    }

    /// A local space, in the world.
    #[must_use]
    #[inline]
    pub fn transform_space(&self, local: &Space) -> Self {
        let [x, y, z] = local.axes;
        let axes = [self.transform_vector(x), self.transform_vector(y), self.transform_vector(z)];
        Self { axes, origin: self.transform_point(local.origin) }
    }

    /// A local point, in the world.
    #[inline]
    pub fn transform_point(&self, point: Vec3) -> Vec3 {
        self.origin + self.transform_vector(point)
    }

    /// A point of the world, in local space. It is not finite if the space is flat.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn inverse_transform_point(&self, point: Vec3) -> Vec3 {
        self.inverse_transform_vector(point - self.origin)
    }

    /// A local vector, in the world.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn transform_vector(&self, vector: Vec3) -> Vec3 {
        self.axes[0] * vector.x + self.axes[1] * vector.y + self.axes[2] * vector.z
    }

    /// A vector of the world, in local space. It is not finite if the space is flat.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn inverse_transform_vector(&self, vector: Vec3) -> Vec3 {
        let [x, y, z] = self.axes;
        let per_volume = 1.0 / x.dot(y.cross(z));
        let along = |row: Vec3| (row * per_volume).dot(vector);
        Vec3::new(along(y.cross(z)), along(z.cross(x)), along(x.cross(y)))
    }

    /// A finite point in local space, moved nearer along its direction if its squared length would
    /// overflow.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn local_target(&self, point: Vec3) -> Vec3 {
        let local = self.inverse_transform_point(point);
        if local.abs().element_sum() <= 1e18 {
            return local;
        }
        self.far_target(point)
    }

    #[cold]
    fn far_target(&self, point: Vec3) -> Vec3 {
        shortened(self.inverse_transform_vector(shortened(point - self.origin, 1e24)), 1e18)
    }

    /// Multiplies by the transpose: a world-space force's component along each local axis.
    #[inline]
    pub(super) fn local_force(&self, pull: Vec3) -> Vec3 {
        Vec3::new(self.axes[0].dot(pull), self.axes[1].dot(pull), self.axes[2].dot(pull))
    }

    #[inline]
    pub(super) fn check(&self) -> Result<()> {
        let [x, y, z] = self.axes;
        let size = x.length_squared() + y.length_squared() + z.length_squared();
        // Such a volume leaves no axis under a thousandth of the others.
        let is_ordinary = (1e-4..=1e8).contains(&size)
            & (x.dot(y.cross(z)).abs() >= 1e-3 * size * math::sqrt(size))
            & (self.origin.abs().element_sum() <= MAX_COORDINATE);
        if is_ordinary { Ok(()) } else { self.check_unusual() }
    }

    fn check_unusual(&self) -> Result<()> {
        check::point("parent", self.origin)?;
        for axis in self.axes {
            let size = largest(check::point("parent", axis)?);
            let fits = (0.5 / MAX_SCALE..=MAX_SCALE).contains(&size);
            check::that("the parent's scale", size, fits, "between 1e-6 and 1e6")?;
        }
        let [x, y, z] = self.axes.map(|axis| axis / largest(axis));
        if x.dot(y.cross(z)).abs() < 1e-4 {
            return Err(Error::Invalid { field: "parent", reason: "has axes that lie in a plane" });
        }
        Ok(())
    }
}

impl Default for Space {
    fn default() -> Self {
        Self::WORLD
    }
}

impl From<Pose> for Space {
    fn from(pose: Pose) -> Self {
        Self::new(pose.position, pose.rotation, Vec3::ONE)
    }
}
