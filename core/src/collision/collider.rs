//! What a game adds to a world.

use super::{ColliderKind, Material, Shape};
use crate::math::Pose;

/// A shape with a place in a [`World`](super::World).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Collider {
    /// Its geometry.
    pub shape: Shape,
    /// Where it is. The default is the origin.
    pub pose: Pose,
    /// The layers that it is on, one bit each. The default is the first alone.
    #[doc(alias("collision group", "collision layer"))]
    pub layers: u32,
    /// What it is for. The default is [`ColliderKind::Solid`].
    pub kind: ColliderKind,
    /// Anything that the host wants to find again, such as an entity's id.
    pub user_data: u64,
    /// What it is like to a character.
    pub material: Material,
}

impl Collider {
    /// A solid at the origin, on the first layer.
    pub fn new(shape: Shape) -> Self {
        let (kind, material) = (ColliderKind::Solid, Material::PLAIN);
        Self { shape, pose: Pose::IDENTITY, layers: 1, kind, user_data: 0, material }
    }

    /// Sets [`pose`](field@Self::pose), from a pose or a position.
    #[must_use]
    pub fn with_pose(self, pose: impl Into<Pose>) -> Self {
        Self { pose: pose.into(), ..self }
    }

    /// Sets [`material`](field@Self::material). One with a volume also makes it a trigger.
    #[must_use]
    pub fn with_material(self, material: Material) -> Self {
        let kind = if material.volume.is_some() { ColliderKind::Trigger } else { self.kind };
        Self { material, kind, ..self }
    }

    setters! {
        with_layers => layers: u32,
        with_kind => kind: ColliderKind,
        with_user_data => user_data: u64,
    }
}
