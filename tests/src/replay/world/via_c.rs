//! A scenario's colliders in a world of the C interface.

use anyhow::{Context, Result};
use footwork_ffi::*;

use super::{ColliderSpec, Geometry, Motion, field};
use crate::ffi::{Owned, get, ok};

/// A world of the C interface, with the colliders that move.
#[derive(Debug)]
pub struct CWorld {
    /// The colliders, added in order.
    pub world: Owned<FwkWorldId>,
    moving: Vec<(usize, FwkColliderId, Motion)>,
}

impl CWorld {
    /// At time 0.
    pub fn new(colliders: &[ColliderSpec]) -> Result<Self> {
        let world = Owned::new(fwk_world_destroy, |world| fwk_world_create(world))?;
        let mut moving = Vec::new();
        for (index, collider @ ColliderSpec { motion, .. }) in colliders.iter().enumerate() {
            let id = add(world.id, collider).with_context(|| field(index))?;
            moving.extend(motion.moves().then_some((index, id, *motion)));
        }
        Ok(Self { world, moving })
    }

    /// Moves each collider to its pose after `seconds`.
    pub fn advance_to(&mut self, seconds: f64) -> Result<()> {
        self.moving.iter().try_for_each(|&(index, id, motion)| {
            ok(fwk_world_move_to(self.world.id, id, motion.pose(seconds).into()))
                .with_context(|| field(index))
        })
    }
}

fn add(
    world: FwkWorldId,
    ColliderSpec { geometry, motion, material }: &ColliderSpec,
) -> Result<FwkColliderId> {
    let shape = Owned::new(fwk_shape_destroy, |shape| create_shape(geometry, shape));
    let shape = shape.context(geometry.name())?;
    let config = FwkColliderConfig { pose: motion.pose(0.0).into(), ..Default::default() };
    let material = FwkMaterial::from(*material);
    get(|collider| {
        fwk_world_add_with_material(world, shape.id, (&config).into(), (&material).into(), collider)
    })
}

fn create_shape(geometry: &Geometry, shape: Out<'_, FwkShapeId>) -> FwkStatus {
    match geometry {
        Geometry::Cuboid(half_extents) => fwk_shape_create_cuboid((*half_extents).into(), shape),
        Geometry::Sphere(radius) => fwk_shape_create_sphere(*radius, shape),
        Geometry::Mesh(mesh) => {
            // SAFETY: the counts are the arrays' own, and the arrays outlive the call.
            let (vertices, indices) = unsafe {
                (InArray::new(&mesh.vertices).cast(), InArray::new(&mesh.triangles).cast())
            };
            let (vertex_count, triangle_count) = (mesh.vertices.len(), mesh.triangles.len());
            let mesh =
                FwkMesh { vertices, vertex_count, indices, triangle_count, ..Default::default() };
            fwk_shape_create_mesh((&mesh).into(), shape)
        }
        Geometry::Hull(points) => {
            // SAFETY: the count is the array's own, and both kinds of vector are three floats.
            let array = unsafe { InArray::new(points).cast() };
            fwk_shape_create_convex_hull(array, points.len(), shape)
        }
        Geometry::HeightField { cell, columns, heights } => {
            // SAFETY: the count is the array's own.
            let (array, count) = (unsafe { InArray::new(heights) }, heights.len());
            fwk_shape_create_height_field(
                array,
                count,
                *columns,
                FwkVec2 { x: *cell, y: *cell },
                shape,
            )
        }
    }
}
