//! A scenario's colliders in the core's world.

use anyhow::{Context, Result};
use footwork::Vec2;
use footwork::collision::{Collider, ColliderId, Shape, World};

use super::{ColliderSpec, Geometry, Motion, field};

impl Geometry {
    /// The core's shape.
    pub fn shape(&self) -> Result<Shape> {
        let shape = match self {
            Self::Cuboid(half_extents) => Shape::cuboid(*half_extents),
            Self::Sphere(radius) => Shape::sphere(*radius),
            Self::Mesh(mesh) => Shape::mesh(&mesh.vertices, &mesh.triangles),
            Self::Hull(points) => Shape::convex_hull(points),
            Self::HeightField { cell, columns, heights } => {
                Shape::height_field(heights, *columns, Vec2::splat(*cell))
            }
        };
        shape.context(self.name())
    }
}

/// The core's world, with the colliders that move.
#[derive(Clone, Debug)]
pub struct CoreWorld {
    /// The colliders, added in order.
    pub world: World,
    moving: Vec<(usize, ColliderId, Motion)>,
}

impl CoreWorld {
    /// At time 0.
    pub fn new(colliders: &[ColliderSpec]) -> Result<Self> {
        let (mut world, mut moving) = (World::new(), Vec::new());
        for (index, ColliderSpec { geometry, motion, material }) in colliders.iter().enumerate() {
            let add = |shape| {
                Ok(world.add(
                    Collider::new(shape).with_pose(motion.pose(0.0)).with_material(*material),
                )?)
            };
            let id = geometry.shape().and_then(add).with_context(|| field(index))?;
            moving.extend(motion.moves().then_some((index, id, *motion)));
        }
        Ok(Self { world, moving })
    }

    /// Moves each collider to its pose after `seconds`.
    pub fn advance_to(&mut self, seconds: f64) -> Result<()> {
        self.moving.iter().try_for_each(|&(index, id, motion)| {
            self.world.move_to(id, motion.pose(seconds)).with_context(|| field(index))
        })
    }
}
