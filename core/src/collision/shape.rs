//! The shapes that a collider can have.

use alloc::sync::Arc;

use glam::{Vec2, Vec3};

use super::bounds::Bounds;
use super::surface::{Grid, Surface};
use crate::error::{Error, Result, check};

/// A shape in its own coordinates. Cloning is cheap, and clones share their triangles.
///
/// Boxes, spheres, capsules and planes are solid. Meshes and height fields are surfaces with two
/// sides and no inside.
#[derive(Clone)]
pub struct Shape(pub(super) Geometry);

#[derive(Clone)]
pub(super) enum Geometry {
    Cuboid {
        half_extents: Vec3,
    },
    /// A sphere, if `half_length` is 0.
    Capsule {
        half_length: f32,
        radius: f32,
    },
    Plane,
    Surface(Arc<Surface>),
}

impl Shape {
    /// The most triangles in a mesh, and the most heights in a height field.
    pub const MAX_TRIANGLES: usize = 1 << 25;

    /// The most vertices in a mesh.
    pub const MAX_VERTICES: usize = 3 * Self::MAX_TRIANGLES;

    /// A box around the origin. A half extent of 0 makes it flat.
    #[doc(alias = "box")]
    pub fn cuboid(half_extents: Vec3) -> Result<Self> {
        for half_extent in half_extents.to_array() {
            check::non_negative("half_extents", half_extent)?;
        }
        Ok(Self(Geometry::Cuboid { half_extents }))
    }

    /// A ball around the origin.
    pub fn sphere(radius: f32) -> Result<Self> {
        Self::capsule(radius, 0.0)
    }

    /// A capsule along Y, with the centres of its caps `half_length` above and below the origin.
    pub fn capsule(radius: f32, half_length: f32) -> Result<Self> {
        Ok(Self(Geometry::Capsule {
            radius: check::positive("radius", radius)?,
            half_length: check::non_negative("half_length", half_length)?,
        }))
    }

    /// Everything below Y = 0, without end. A collider's pose tilts it.
    #[doc(alias("half-space", "halfspace"))]
    pub fn plane() -> Self {
        Self(Geometry::Plane)
    }

    /// Triangles by index. They need not be welded, wound one way, distinct or of any area.
    #[doc(alias = "trimesh")]
    pub fn mesh(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Result<Self> {
        check::count("vertices", vertices.len(), Self::MAX_VERTICES)?;
        if check::count("triangles", triangles.len(), Self::MAX_TRIANGLES)? == 0 {
            return Err(Error::Invalid { field: "mesh", reason: "has no triangles" });
        }
        for &vertex in vertices {
            check::point("vertex", vertex)?;
        }
        for &index in triangles.as_flattened() {
            check::index("a triangle's vertex index", index as usize, vertices.len())?;
        }
        let corners = |triangle: usize| triangles[triangle].map(|index| vertices[index as usize]);
        Ok(Self::surface(Surface::mesh(triangles.len(), corners)))
    }

    /// Terrain: `heights[z * columns + x]` is the height at `(x * cell.x, z * cell.y)`. Each cell
    /// is split from (x, z) to (x + 1, z + 1).
    #[doc(alias("heightfield", "heightmap", "terrain"))]
    pub fn height_field(heights: &[f32], columns: usize, cell: Vec2) -> Result<Self> {
        check::count("heights", heights.len(), Self::MAX_TRIANGLES)?;
        let invalid = |reason| Err(Error::Invalid { field: "height field", reason });
        if columns < 2 || heights.len() / 2 < columns {
            return invalid("needs at least two rows and two columns");
        }
        if !heights.len().is_multiple_of(columns) {
            return invalid("has a last row that is shorter than the others");
        }
        check::positive("cell", cell.x)?;
        check::positive("cell", cell.y)?;
        let far = Vec2::new((columns - 1) as f32, (heights.len() / columns - 1) as f32) * cell;
        check::coordinate("the height field's size", far.max_element())?;
        for &height in heights {
            check::coordinate("height", height)?;
        }
        Ok(Self::surface(Surface::height_field(Grid { heights: heights.to_vec(), columns, cell })))
    }

    /// This shape, stretched or mirrored along its own axes. A mesh or a height field is copied,
    /// unless the scale is 1. A sphere or a capsule must be scaled equally on all three axes.
    pub fn scaled(&self, scale: Vec3) -> Result<Self> {
        let size = check::point("scale", scale)?.abs();
        let invalid = |reason| Err(Error::Invalid { field: "scale", reason });
        match &self.0 {
            _ if scale == Vec3::ONE => Ok(self.clone()),
            Geometry::Cuboid { half_extents } => Self::cuboid(*half_extents * size),
            Geometry::Capsule { .. } if size.min_element() < 0.999 * size.max_element() => {
                invalid("must be the same on every axis for a sphere or a capsule; use a mesh")
            }
            Geometry::Capsule { half_length, radius } => {
                Self::capsule(radius * size.x, half_length * size.y)
            }
            Geometry::Plane if scale.y < 0.0 => invalid("cannot mirror a plane; turn it over"),
            Geometry::Plane => Ok(Self::plane()),
            Geometry::Surface(surface) => {
                check::point("a scaled vertex", surface.bounds().low * scale)?;
                check::point("a scaled vertex", surface.bounds().high * scale)?;
                Ok(Self::surface(surface.scaled(scale)))
            }
        }
    }

    fn surface(surface: Surface) -> Self {
        Self(Geometry::Surface(Arc::new(surface)))
    }

    pub(super) fn bounds(&self) -> Bounds {
        match &self.0 {
            Geometry::Cuboid { half_extents } => Bounds::around(Vec3::ZERO, *half_extents),
            Geometry::Capsule { half_length, radius } => {
                Bounds::around(Vec3::ZERO, Vec3::Y * half_length + radius)
            }
            Geometry::Plane => Bounds::around(Vec3::ZERO, Vec3::splat(1e12)),
            Geometry::Surface(surface) => surface.bounds(),
        }
    }
}

impl core::fmt::Debug for Shape {
    fn fmt(&self, formatter: &mut core::fmt::Formatter) -> core::fmt::Result {
        match &self.0 {
            Geometry::Cuboid { half_extents } => write!(formatter, "Shape::cuboid({half_extents})"),
            Geometry::Capsule { half_length, radius } => {
                write!(formatter, "Shape::capsule({radius}, {half_length})")
            }
            Geometry::Plane => formatter.write_str("Shape::plane()"),
            Geometry::Surface(_) => formatter.write_str("Shape::mesh(..)"),
        }
    }
}
