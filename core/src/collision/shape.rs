//! The shapes that a collider can have.

use alloc::sync::Arc;

use glam::{Vec2, Vec3};

use super::aabb::Aabb;
use super::surface::{Grid, Surface};
use super::volume::{self, Ends, Filled, Hull, Round};
use crate::error::{Error, Result, check};
use crate::math::HostSpace;
use crate::memory;

/// A scale whose least factor is this fraction of its greatest is even, and keeps a sphere exact.
const EVEN: f32 = 0.999;

/// A shape in its own coordinates. Cloning is cheap, and clones share their triangles.
///
/// Meshes and height fields are surfaces with two sides and no inside. Every other shape is solid,
/// and so is a closed mesh once it is [`filled`](Self::filled).
///
/// Building one that does not fit in memory is [`Error::OutOfMemory`].
#[derive(Clone)]
pub struct Shape(pub(super) Geometry);

/// Meshes, height fields and hulls are equal only to their own clones.
impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        use Geometry::*;
        match (&self.0, &other.0) {
            (Cuboid { half_extents: a }, Cuboid { half_extents: b }) => a == b,
            (Capsule { half_length: a, radius: r }, Capsule { half_length: b, radius: s }) => {
                (a, r) == (b, s)
            }
            (Plane, Plane) => true,
            (Surface(a), Surface(b)) => Arc::ptr_eq(a, b),
            (Hull(a), Hull(b)) => Arc::ptr_eq(a, b),
            (Filled(a), Filled(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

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
    Hull(Arc<Hull>),
    Filled(Arc<Filled>),
}

impl Shape {
    /// The most triangles in a mesh, and the most heights in a height field.
    pub const MAX_TRIANGLES: usize = 1 << 25;

    /// The most vertices in a mesh.
    pub const MAX_VERTICES: usize = 3 * Self::MAX_TRIANGLES;

    /// The most points that a convex hull is made from.
    pub const MAX_HULL_POINTS: usize = 1 << 20;

    /// The most corners that a convex hull keeps.
    pub const MAX_HULL_CORNERS: usize = volume::MAX_CORNERS;

    /// The most separate shells in a [`filled`](Self::filled) mesh.
    pub const MAX_SHELLS: usize = volume::MAX_SHELLS;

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

    /// A cylinder along Y, with its flat ends `half_height` above and below the origin.
    ///
    /// It is a convex hull. Its ends are exact, and the facets of its side lie at most 5 mm inside
    /// the true one. A radius under 0.25 m has 2% of the radius instead, and one over 5 m has 0.1%.
    pub fn cylinder(radius: f32, half_height: f32) -> Result<Self> {
        let radius = check::positive("radius", radius)?;
        let half_height = check::positive("half_height", half_height)?;
        Hull::of_round(Round::new(radius, half_height, Ends::Flat)).map(Self::hull)
    }

    /// The smallest convex solid around `points`, which may be repeated and in any order. Points
    /// that are all in one plane are an error.
    ///
    /// It is exact up to [`MAX_HULL_CORNERS`](Self::MAX_HULL_CORNERS) corners. Beyond that, those
    /// that stand out least are left out.
    ///
    /// ```
    /// use footwork::Vec3;
    /// use footwork::collision::Shape;
    ///
    /// assert!(Shape::convex_hull(&[Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z]).is_ok());
    /// let flat = Shape::convex_hull(&[Vec3::ZERO, Vec3::X, Vec3::Y]).unwrap_err();
    /// assert_eq!(flat.to_string(), "convex hull has no volume: its points are all in one plane");
    /// ```
    #[doc(alias("convex", "polytope", "brush"))]
    pub fn convex_hull(points: &[Vec3]) -> Result<Self> {
        check::count("points", points.len(), Self::MAX_HULL_POINTS)?;
        for &point in points {
            check::point("point", point)?;
        }
        Hull::of_points(points).map(Self::hull)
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
        Surface::mesh(triangles.len(), &corners).map(Self::surface)
    }

    /// Terrain: `heights[z * columns + x]` is the height at `(x * cell.x, z * cell.y)`. Each cell
    /// is split from (x, z) to (x + 1, z + 1).
    #[doc(alias("heightfield", "heightmap", "terrain"))]
    pub fn height_field(heights: &[f32], columns: usize, cell: Vec2) -> Result<Self> {
        Self::height_field_with_holes(heights, columns, cell, &[])
    }

    /// A [`height_field`](Self::height_field) without some of its cells, as at the mouth of a cave.
    /// `holes[z * (columns - 1) + x]` leaves out the cell from (x, z) to (x + 1, z + 1). An empty
    /// list leaves out none.
    pub fn height_field_with_holes(
        heights: &[f32],
        columns: usize,
        cell: Vec2,
        holes: &[bool],
    ) -> Result<Self> {
        Surface::height_field(Self::grid(heights, columns, cell, holes)?).map(Self::surface)
    }

    /// A [`height_field_with_holes`](Self::height_field_with_holes) as another engine keeps it: in
    /// its unit, with each row along its X, and the rows following along its other horizontal axis.
    pub fn height_field_from_host(
        heights: &[f32],
        columns: usize,
        cell: Vec2,
        holes: &[bool],
        space: HostSpace,
    ) -> Result<Self> {
        let mut grid = Self::grid(heights, columns, cell, holes)?;
        if space.direction_from_host(Vec3::X) != Vec3::X {
            grid = grid.transposed()?;
        }
        let field =
            Self::surface(Surface::height_field(grid.scaled(space.point_from_host(Vec3::ONE))?)?);
        field.check_scaled(Vec3::ONE).map(|()| field)
    }

    fn grid(heights: &[f32], columns: usize, cell: Vec2, holes: &[bool]) -> Result<Grid> {
        check::count("heights", heights.len(), Self::MAX_TRIANGLES)?;
        let invalid = |reason| Err(Error::Invalid { field: "height field", reason });
        if columns < 2 || heights.len() / 2 < columns {
            return invalid("needs at least two rows and two columns");
        }
        if !heights.len().is_multiple_of(columns) {
            return invalid("has a last row that is shorter than the others");
        }
        if !holes.is_empty() && holes.len() != (columns - 1) * (heights.len() / columns - 1) {
            let reason =
                "must have one entry for each cell: a row and a column fewer than the heights";
            return Err(Error::Invalid { field: "holes", reason });
        }
        check::positive("cell", cell.x)?;
        check::positive("cell", cell.y)?;
        let far = Vec2::new((columns - 1) as f32, (heights.len() / columns - 1) as f32) * cell;
        check::coordinate("the height field's size", far.max_element())?;
        for &height in heights {
            check::coordinate("height", height)?;
        }
        let heights = memory::collect(heights.iter().copied())?;
        let holes = memory::collect(holes.iter().copied())?;
        Ok(Grid { heights, columns, cell, holes })
    }

    /// This closed mesh with an inside, for a trigger, water or a concave solid. A shape that is
    /// solid already is returned as it is, and an open mesh is [`Error::OpenMesh`].
    ///
    /// The mesh may be concave, wound any way, two-sided, and split at seams: vertices within
    /// 1/100,000 of its size are joined. Shells that overlap are united, and one that lies wholly
    /// within another is a cavity.
    ///
    /// A ray from inside misses. A capsule whose axis has its middle or an end inside gets one
    /// contact, toward the nearest triangle; any other gets one for each triangle that it touches.
    #[doc(alias("closed mesh", "watertight", "volume"))]
    pub fn filled(&self) -> Result<Self> {
        match &self.0 {
            Geometry::Surface(surface) => {
                Ok(Self(Geometry::Filled(Arc::new(Filled::new(surface)?))))
            }
            _ => Ok(self.clone()),
        }
    }

    /// This shape, stretched or mirrored along its own axes. One that is made of triangles is
    /// copied, unless the scale is 1.
    ///
    /// An unevenly scaled sphere or capsule becomes a convex hull. That is as exact as a
    /// [`cylinder`](Self::cylinder) of its largest radius, and so is a scaled cylinder.
    #[doc(alias = "ellipsoid")]
    pub fn scaled(&self, scale: Vec3) -> Result<Self> {
        let size = check::point("scale", scale)?.abs();
        let invalid = |reason| Err(Error::Invalid { field: "scale", reason });
        match &self.0 {
            _ if scale == Vec3::ONE => Ok(self.clone()),
            Geometry::Cuboid { half_extents } => Self::cuboid(*half_extents * size),
            &Geometry::Capsule { half_length, radius }
                if size.min_element() < EVEN * size.max_element() =>
            {
                Hull::of_round(Round::new(radius, half_length, Ends::Domed).scaled(scale))
                    .map(Self::hull)
            }
            Geometry::Capsule { half_length, radius } => {
                Self::capsule(radius * size.x, half_length * size.y)
            }
            Geometry::Plane if scale.y < 0.0 => invalid("cannot mirror a plane; turn it over"),
            Geometry::Plane => Ok(Self::plane()),
            Geometry::Surface(surface) => {
                self.check_scaled(scale)?;
                surface.scaled(scale).map(Self::surface)
            }
            Geometry::Hull(hull) => hull.scaled(scale).map(Self::hull),
            Geometry::Filled(filled) => {
                self.check_scaled(scale)?;
                Ok(Self(Geometry::Filled(Arc::new(filled.scaled(scale)?))))
            }
        }
    }

    fn check_scaled(&self, scale: Vec3) -> Result<()> {
        check::point("a scaled vertex", self.bounds().low() * scale)?;
        check::point("a scaled vertex", self.bounds().high() * scale).map(drop)
    }

    fn hull(hull: Hull) -> Self {
        Self(Geometry::Hull(Arc::new(hull)))
    }

    fn surface(surface: Surface) -> Self {
        Self(Geometry::Surface(Arc::new(surface)))
    }

    pub(super) fn bounds(&self) -> Aabb {
        match &self.0 {
            Geometry::Cuboid { half_extents } => Aabb::around(Vec3::ZERO, *half_extents),
            Geometry::Capsule { half_length, radius } => {
                Aabb::around(Vec3::ZERO, Vec3::Y * half_length + radius)
            }
            Geometry::Plane => Aabb::around(Vec3::ZERO, Vec3::splat(1e12)),
            Geometry::Surface(surface) => surface.bounds(),
            Geometry::Hull(hull) => hull.surface.bounds(),
            Geometry::Filled(filled) => filled.surface.bounds(),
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
            Geometry::Hull(_) => formatter.write_str("Shape::convex_hull(..)"),
            Geometry::Filled(_) => formatter.write_str("Shape::mesh(..).filled()"),
        }
    }
}
