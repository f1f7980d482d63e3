//! Where an entity is in the world, now.
//!
//! `GlobalTransform` is a frame old inside a tick, and taking it apart again gives different bits
//! on different machines, so transforms are composed here with the core's arithmetic.

use bevy::prelude::*;
use footwork::Pose;
use footwork::math::quat;

/// A pose, after a linear map that holds all the scaling, mirroring and shear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    pub(crate) pose: Pose,
    pub(crate) stretch: Mat3,
}

impl From<&Transform> for Placement {
    fn from(transform: &Transform) -> Self {
        Self {
            pose: Pose::new(transform.translation, transform.rotation),
            stretch: Mat3::from_diagonal(transform.scale),
        }
    }
}

impl Placement {
    /// `lookup` gives an entity's own transform and its parent.
    pub(crate) fn of<'a>(
        entity: Entity,
        lookup: impl Fn(Entity) -> Option<(&'a Transform, Option<&'a ChildOf>)>,
    ) -> Option<Self> {
        let (transform, mut parent) = lookup(entity)?;
        let mut placement = Self::from(transform);
        while let Some((transform, next)) = parent.and_then(|child_of| lookup(child_of.parent())) {
            (placement, parent) = (placement.inside(transform), next);
        }
        Some(placement)
    }

    fn inside(self, parent: &Transform) -> Self {
        let Pose { position, rotation } = self.pose;
        let scale = parent.scale;
        let stretch = if scale == Vec3::splat(scale.x) {
            self.stretch * scale.x
        } else {
            let scaled =
                |axis| quat::rotate(quat::inverse(rotation), quat::rotate(rotation, axis) * scale);
            let Mat3 { x_axis, y_axis, z_axis } = self.stretch;
            Mat3::from_cols(scaled(x_axis), scaled(y_axis), scaled(z_axis))
        };
        let parent = Pose::new(parent.translation, parent.rotation);
        Self { pose: parent.transform_pose(Pose::new(position * scale, rotation)), stretch }
    }

    /// A point of the world, in the entity's own space.
    pub(crate) fn inverse_transform_point(&self, point: Vec3) -> Vec3 {
        self.stretch.inverse() * self.pose.inverse_transform_point(point)
    }
}

/// Whether two stretches differ by no more than rounding.
pub(crate) fn same_stretch(a: Mat3, b: Mat3) -> bool {
    let size = a.x_axis.abs().max(a.y_axis.abs()).max(a.z_axis.abs()).max_element();
    a.abs_diff_eq(b, 1e-5 * size)
}

/// The scale along each axis, unless there is shear.
pub(crate) fn as_scale(stretch: Mat3) -> Option<Vec3> {
    let scale = Vec3::new(stretch.x_axis.x, stretch.y_axis.y, stretch.z_axis.z);
    same_stretch(stretch, Mat3::from_diagonal(scale)).then_some(scale)
}
