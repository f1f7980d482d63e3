//! From Bevy's primitives and meshes to the core's shapes.

use bevy::mesh::PrimitiveTopology;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use footwork::collision::Shape;

use super::collider::Source;
use crate::ErrorCause;
use crate::placement::as_scale;

/// Each mesh's shape, which its colliders share.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct MeshShapes(HashMap<AssetId<Mesh>, Shape>);

impl MeshShapes {
    pub(super) fn stretched(
        &mut self,
        id: AssetId<Mesh>,
        mesh: &Mesh,
        stretch: Mat3,
    ) -> Result<Shape, ErrorCause> {
        let Some(scale) = as_scale(stretch) else { return from_mesh(mesh, stretch) };
        if !self.contains_key(&id) {
            self.insert(id, from_mesh(mesh, Mat3::IDENTITY)?);
        }
        Ok(self[&id].scaled(scale)?)
    }
}

/// A primitive that cannot take its scale, such as a squashed sphere, becomes a mesh.
pub(super) fn from_primitive(source: &Source, stretch: Mat3) -> Result<Shape, ErrorCause> {
    let exact = match source {
        Source::Cuboid(cuboid) => Shape::cuboid(cuboid.half_size)?,
        Source::Sphere(sphere) => Shape::sphere(sphere.radius)?,
        Source::Capsule(capsule) => Shape::capsule(capsule.radius, capsule.half_length)?,
        Source::Cylinder(cylinder) => return from_mesh(&Mesh::from(*cylinder), stretch),
        Source::Plane => Shape::plane(),
        Source::Shape(shape) => shape.0.clone(),
        Source::OwnMesh | Source::Scene | Source::Mesh(_) => {
            return Err(ErrorCause::Setup("FootworkCollider::from_mesh needs a Mesh3d"));
        }
    };
    match (as_scale(stretch).map(|scale| exact.scaled(scale)), source) {
        (Some(Ok(shape)), _) => Ok(shape),
        _ if !stretch.is_finite() => Err(ErrorCause::Setup("its scale is not a finite number")),
        (_, Source::Cuboid(cuboid)) => from_mesh(&Mesh::from(*cuboid), stretch),
        (_, Source::Sphere(sphere)) => from_mesh(&Mesh::from(*sphere), stretch),
        (_, Source::Capsule(capsule)) => from_mesh(&Mesh::from(*capsule), stretch),
        (Some(Err(error)), _) => Err(error.into()),
        (None, _) => Err(ErrorCause::Setup(
            "it is turned inside a parent with an uneven scale, which shears it; use a mesh",
        )),
    }
}

/// Whether a mesh is made of triangles, rather than of lines or points.
pub(super) fn has_faces(mesh: &Mesh) -> bool {
    use PrimitiveTopology::{TriangleList, TriangleStrip};
    matches!(mesh.primitive_topology(), TriangleList | TriangleStrip)
}

/// `Mesh::triangles` is of no use here: it needs indices, and hides those that are out of range.
fn from_mesh(mesh: &Mesh, stretch: Mat3) -> Result<Shape, ErrorCause> {
    let unusable = |reason: &str| ErrorCause::Asset(format!("its mesh {reason}"));
    let moved = |_| unusable("has moved to the render world; add RenderAssetUsages::MAIN_WORLD");
    if !has_faces(mesh) {
        return Err(unusable("is made of lines or points"));
    }
    let positions = mesh.try_attribute_option(Mesh::ATTRIBUTE_POSITION).map_err(moved)?;
    let positions = positions.and_then(|values| values.as_float3());
    let positions = positions.ok_or_else(|| unusable("has no positions of type Float32x3"))?;
    let vertices: Vec<Vec3> = positions.iter().map(|&point| stretch * Vec3::from(point)).collect();
    let indices: Vec<u32> = match mesh.try_indices_option().map_err(moved)? {
        Some(indices) => indices.iter().map(|index| index as u32).collect(),
        None => (0..vertices.len() as u32).collect(),
    };
    if mesh.primitive_topology() == PrimitiveTopology::TriangleList {
        return Ok(Shape::mesh(&vertices, indices.as_chunks().0)?);
    }
    // The largest index of its type ends one strip and starts the next.
    let restart = match mesh.indices() {
        Some(bevy::mesh::Indices::U16(_)) => u32::from(u16::MAX),
        _ => u32::MAX,
    };
    let strips = indices.split(|&index| index == restart);
    let triangles: Vec<[u32; 3]> = strips.flat_map(<[u32]>::array_windows).copied().collect();
    Ok(Shape::mesh(&vertices, &triangles)?)
}
