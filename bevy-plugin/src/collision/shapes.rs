//! From Bevy's primitives and meshes to the core's shapes.

use bevy::mesh::PrimitiveTopology;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use footwork::collision::{ColliderKind, Shape};
use footwork::try_collect;

use super::FootworkCollider;
use super::collider::{HeightField, Source};
use crate::ErrorCause;
use crate::placement::as_scale;

/// Each mesh's shapes, which its colliders share.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct MeshShapes(HashMap<AssetId<Mesh>, Forms>);

/// The shapes that one mesh has been asked for so far.
#[derive(Default)]
pub(super) struct Forms {
    surface: Option<Shape>,
    /// The surface again, if it is open.
    filled: Option<Shape>,
    hull: Option<Shape>,
}

impl MeshShapes {
    pub(super) fn stretched(
        &mut self,
        id: AssetId<Mesh>,
        mesh: &Mesh,
        collider: &FootworkCollider,
        kind: ColliderKind,
        stretch: Mat3,
    ) -> Result<Shape, ErrorCause> {
        let Forms { surface, filled, hull } = self.entry(id).or_default();
        let is_hull = matches!(collider.source, Source::OwnHull);
        let make =
            |stretch| if is_hull { hull_of(mesh, stretch) } else { from_mesh(mesh, stretch) };
        let Some(scale) = as_scale(stretch) else { return make(stretch) };
        let mut shape = match if is_hull { hull } else { surface } {
            Some(shape) => shape,
            missing => missing.insert(make(Mat3::IDENTITY)?),
        };
        if kind == ColliderKind::Trigger && !is_hull {
            shape = filled.get_or_insert_with(|| shape.filled().unwrap_or_else(|_| shape.clone()));
        }
        Ok(shape.scaled(scale)?)
    }
}

/// A primitive that is sheared becomes the hull of its mesh, and one that is flattened the mesh.
pub(super) fn from_primitive(source: &Source, stretch: Mat3) -> Result<Shape, ErrorCause> {
    if !stretch.is_finite() {
        return Err(ErrorCause::Setup("its scale is not a finite number"));
    }
    let exact = match source {
        Source::Cuboid(cuboid) => Shape::cuboid(cuboid.half_size)?,
        Source::Sphere(sphere) => Shape::sphere(sphere.radius)?,
        Source::Capsule(capsule) => Shape::capsule(capsule.radius, capsule.half_length)?,
        Source::Cylinder(cylinder) => return from_mesh(&Mesh::from(*cylinder), stretch),
        Source::SolidCylinder(cylinder) => Shape::cylinder(cylinder.radius, cylinder.half_height)?,
        Source::Hull(points) => {
            let points = try_collect(points.iter().map(|&point| stretch * point))?;
            return Ok(Shape::convex_hull(&points)?);
        }
        Source::HeightField(HeightField { heights, columns, cell, holes }) => {
            Shape::height_field_with_holes(heights, *columns, *cell, holes)?
        }
        Source::Plane => Shape::plane(),
        Source::Shape(shape) => shape.0.clone(),
        Source::OwnHull => {
            return Err(ErrorCause::Setup(
                "FootworkCollider::convex_hull_from_mesh needs a Mesh3d",
            ));
        }
        Source::OwnMesh | Source::Scene | Source::MarkedScene | Source::Mesh(_) => {
            return Err(ErrorCause::Setup("FootworkCollider::from_mesh needs a Mesh3d"));
        }
    };
    let mesh = match (as_scale(stretch).map(|scale| exact.scaled(scale)), source) {
        (Some(Ok(shape)), _) => return Ok(shape),
        (_, Source::Cuboid(cuboid)) => Mesh::from(*cuboid),
        (_, Source::Sphere(sphere)) => Mesh::from(*sphere),
        (_, Source::Capsule(capsule)) => Mesh::from(*capsule),
        (_, Source::SolidCylinder(cylinder)) => Mesh::from(*cylinder),
        (Some(Err(error)), _) => return Err(error.into()),
        (None, _) => {
            let reason =
                "it is turned inside a parent with an uneven scale, which shears it; use a mesh";
            return Err(ErrorCause::Setup(reason));
        }
    };
    hull_of(&mesh, stretch).or_else(|_| from_mesh(&mesh, stretch))
}

/// Whether a mesh is made of triangles, rather than of lines or points.
pub(super) fn has_faces(mesh: &Mesh) -> bool {
    use PrimitiveTopology::{TriangleList, TriangleStrip};
    matches!(mesh.primitive_topology(), TriangleList | TriangleStrip)
}

fn unusable(reason: &str) -> ErrorCause {
    ErrorCause::Asset(format!("its mesh {reason}"))
}

fn moved<E>(_: E) -> ErrorCause {
    unusable("has moved to the render world; add RenderAssetUsages::MAIN_WORLD")
}

fn vertices(mesh: &Mesh, stretch: Mat3) -> Result<Vec<Vec3>, ErrorCause> {
    let positions = mesh.try_attribute_option(Mesh::ATTRIBUTE_POSITION).map_err(moved)?;
    let positions = positions.and_then(|values| values.as_float3());
    let positions = positions.ok_or_else(|| unusable("has no positions of type Float32x3"))?;
    Ok(try_collect(positions.iter().map(|&point| stretch * Vec3::from(point)))?)
}

fn hull_of(mesh: &Mesh, stretch: Mat3) -> Result<Shape, ErrorCause> {
    Ok(Shape::convex_hull(&vertices(mesh, stretch)?)?)
}

/// `Mesh::triangles` is of no use here: it needs indices, and hides those that are out of range.
fn from_mesh(mesh: &Mesh, stretch: Mat3) -> Result<Shape, ErrorCause> {
    if !has_faces(mesh) {
        return Err(unusable("is made of lines or points"));
    }
    let vertices = vertices(mesh, stretch)?;
    let indices: Vec<u32> = match mesh.try_indices_option().map_err(moved)? {
        Some(indices) => try_collect(indices.iter().map(|index| index as u32))?,
        None => try_collect(0..vertices.len() as u32)?,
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
    let triangles: Vec<[u32; 3]> = try_collect(strips.flat_map(<[u32]>::array_windows).copied())?;
    Ok(Shape::mesh(&vertices, &triangles)?)
}
