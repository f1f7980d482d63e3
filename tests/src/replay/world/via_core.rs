//! A scenario's colliders in the core's world.

use anyhow::{Context, Result};
use footwork::collision::{Collider, ColliderId, Shape, World};
use footwork::{Vec2, Vec3};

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
        let mut core = Self { world: World::new(), moving: Vec::new() };
        for (index, collider) in colliders.iter().enumerate() {
            core.add(index, collider, 0.0)?;
        }
        Ok(core)
    }

    /// Adds a collider as it is after `seconds`. An error names it by `index`.
    pub fn add(
        &mut self,
        index: usize,
        collider: &ColliderSpec,
        seconds: f64,
    ) -> Result<ColliderId> {
        let ColliderSpec { geometry, motion, material } = collider;
        let add = |shape| {
            let collider = Collider::new(shape).with_pose(motion.pose(seconds));
            Ok(self.world.add(collider.with_material(*material))?)
        };
        let id = geometry.shape().and_then(add).with_context(|| field(index))?;
        self.moving.extend(motion.moves().then_some((index, id, *motion)));
        Ok(id)
    }

    /// Removes a collider.
    pub fn remove(&mut self, collider: ColliderId) -> Result<()> {
        self.moving.retain(|&(_, id, _)| id != collider);
        Ok(self.world.remove(collider).map(drop)?)
    }

    /// Makes the point `origin` the new origin.
    pub fn shift_origin(&mut self, origin: Vec3) -> Result<()> {
        self.moving.iter_mut().for_each(|(_, _, motion)| motion.at -= origin.as_dvec3());
        Ok(self.world.shift_origin(origin)?)
    }

    /// Moves each collider to its pose after `seconds`.
    pub fn advance_to(&mut self, seconds: f64) -> Result<()> {
        self.moving.iter().try_for_each(|&(index, id, motion)| {
            self.world.move_to(id, motion.pose(seconds)).with_context(|| field(index))
        })
    }
}
