//! Shapes
//!
//! A shape never changes, and any number of colliders in any worlds can share it. Meshes and height
//! fields are surfaces with two sides. Every other shape is solid, and so is a filled mesh.

use std::ffi::c_void;

use footwork::collision::Shape;
use footwork::{Vec3, try_collect};
use safer_ffi::{derive_ReprC, ffi_export};

use crate::boundary::{
    Failure, In, InArray, Out, Raw, Result, call, growable, pool, size_of_struct,
};
use crate::{FwkAxes, FwkHostSpace, FwkStatus, FwkVec2, FwkVec3};

/// The most triangles in a mesh, and the most heights in a height field.
#[ffi_export]
pub const FWK_MAX_TRIANGLES: u32 = 33554432;

/// The most vertices in a mesh.
#[ffi_export]
pub const FWK_MAX_VERTICES: u32 = 100663296;

/// The most points that a convex hull is made from.
#[ffi_export]
pub const FWK_MAX_HULL_POINTS: u32 = 1048576;

/// The most corners that a convex hull keeps.
#[ffi_export]
pub const FWK_MAX_HULL_CORNERS: u32 = 4096;

/// The most separate shells in a filled mesh.
#[ffi_export]
pub const FWK_MAX_SHELLS: u32 = 4096;

/// Names a shape.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FwkShapeId {
    /// Opaque.
    pub bits: u64,
}

/// A box around the origin. A half extent of 0 makes it flat.
#[ffi_export]
pub fn fwk_shape_create_cuboid(half_extents: FwkVec3, shape: Out<'_, FwkShapeId>) -> FwkStatus {
    create(shape, || Ok(Shape::cuboid(half_extents.into())?))
}

/// A ball around the origin.
#[ffi_export]
pub fn fwk_shape_create_sphere(radius: f32, shape: Out<'_, FwkShapeId>) -> FwkStatus {
    create(shape, || Ok(Shape::sphere(radius)?))
}

/// A capsule along Y, with the centres of its caps `half_length` above and below the origin.
#[ffi_export]
pub fn fwk_shape_create_capsule(
    radius: f32,
    half_length: f32,
    shape: Out<'_, FwkShapeId>,
) -> FwkStatus {
    create(shape, || Ok(Shape::capsule(radius, half_length)?))
}

/// A cylinder along Y, with its flat ends `half_height` above and below the origin. The ends are
/// exact, and the facets of its side lie at most 5 mm inside the true one. A radius under 0.25 m has
/// 2% of the radius instead, and one over 5 m has 0.1%.
#[ffi_export]
pub fn fwk_shape_create_cylinder(
    radius: f32,
    half_height: f32,
    shape: Out<'_, FwkShapeId>,
) -> FwkStatus {
    create(shape, || Ok(Shape::cylinder(radius, half_height)?))
}

/// The smallest convex solid around `count` points, which may be repeated and in any order. Points
/// that are all in one plane are refused. Beyond `FWK_MAX_HULL_CORNERS` corners, those that stand
/// out least are left out.
#[ffi_export]
pub fn fwk_shape_create_convex_hull(
    points: InArray<'_, FwkVec3>,
    count: usize,
    shape: Out<'_, FwkShapeId>,
) -> FwkStatus {
    create(shape, || {
        Ok(Shape::convex_hull(points.vectors("points", count, Shape::MAX_HULL_POINTS)?)?)
    })
}

/// Everything below Y = 0, without end. A collider's pose tilts it.
#[ffi_export]
pub fn fwk_shape_create_plane(shape: Out<'_, FwkShapeId>) -> FwkStatus {
    create(shape, || Ok(Shape::plane()))
}

/// How a mesh's triangles name their vertices.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FwkIndexFormat {
    /// Three `uint32_t` each.
    Uint32 = 0,
    /// Three `uint16_t` each.
    Uint16 = 1,
    /// There are no indices: each three vertices are a triangle.
    None = 2,
}

/// Triangles where your engine keeps them. They need not be welded, wound one way, distinct or
/// of any area.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkMesh {
    /// The size of this struct.
    pub struct_size: u32,
    /// What `indices` points at.
    pub index_format: Raw<FwkIndexFormat>,
    /// The first vertex's position: three floats, at any alignment.
    pub vertices: InArray<'static, c_void>,
    /// How many vertices there are.
    pub vertex_count: usize,
    /// The bytes from one position to the next; at least 12.
    pub vertex_stride: usize,
    /// Three for each triangle. Not read with `FWK_INDEX_FORMAT_NONE`.
    pub indices: InArray<'static, c_void>,
    /// How many triangles there are.
    pub triangle_count: usize,
    /// The axes and unit of the positions, which are converted to Footwork's.
    pub space: FwkHostSpace,
}

/// An empty mesh of packed positions in Footwork's axes and unit, with 32-bit indices.
#[ffi_export]
pub fn fwk_mesh_init(mesh: Out<'_, FwkMesh>, size: u32) -> FwkStatus {
    call(|| mesh.init("mesh", size))
}

/// A copy of a mesh, with a BVH over it for fast queries.
#[ffi_export]
pub fn fwk_shape_create_mesh(mesh: In<'_, FwkMesh>, shape: Out<'_, FwkShapeId>) -> FwkStatus {
    create(shape, || mesh.read_growable("mesh")?.to_shape())
}

/// Terrain: `heights[z * columns + x]` is the height at (x * cell.x, z * cell.y), and `count` is
/// how many there are in all. Each cell is split from (x, z) to (x + 1, z + 1).
#[ffi_export]
pub fn fwk_shape_create_height_field(
    heights: InArray<'_, f32>,
    count: usize,
    columns: usize,
    cell: FwkVec2,
    shape: Out<'_, FwkShapeId>,
) -> FwkStatus {
    create(shape, || {
        let heights = heights.slice("heights", count, Shape::MAX_TRIANGLES)?;
        Ok(Shape::height_field(heights, columns, cell.into())?)
    })
}

/// A height field without some of its cells. If `holes[z * (columns - 1) + x]` is not 0, the cell
/// from (x, z) to (x + 1, z + 1) is left out. `cell_count` is the length of `holes`: the number of
/// cells, or 0 for no holes.
#[ffi_export]
pub fn fwk_shape_create_height_field_with_holes(
    heights: InArray<'_, f32>,
    count: usize,
    columns: usize,
    cell: FwkVec2,
    holes: InArray<'_, u8>,
    cell_count: usize,
    shape: Out<'_, FwkShapeId>,
) -> FwkStatus {
    create(shape, || {
        let heights = heights.slice("heights", count, Shape::MAX_TRIANGLES)?;
        let holes = read_holes(holes, cell_count)?;
        Ok(Shape::height_field_with_holes(heights, columns, cell.into(), &holes)?)
    })
}

/// A height field with holes, as your engine keeps it: in its unit, with each row along its X, and
/// the rows following along its other horizontal axis.
#[ffi_export]
pub fn fwk_shape_create_height_field_from_host(
    heights: InArray<'_, f32>,
    count: usize,
    columns: usize,
    cell: FwkVec2,
    holes: InArray<'_, u8>,
    cell_count: usize,
    space: FwkHostSpace,
    shape: Out<'_, FwkShapeId>,
) -> FwkStatus {
    create(shape, || {
        let heights = heights.slice("heights", count, Shape::MAX_TRIANGLES)?;
        let (holes, space) = (read_holes(holes, cell_count)?, space.to_core()?);
        Ok(Shape::height_field_from_host(heights, columns, cell.into(), &holes, space)?)
    })
}

/// A closed mesh with an inside, for a trigger, water or a concave solid. It may be concave, wound
/// any way, two-sided, and split at seams. Shells that overlap are united, and one that lies wholly
/// within another is a cavity. A shape that is solid already stays as it is. An open mesh gives
/// `FWK_STATUS_INVALID_ARGUMENT`, and the message says where it is open.
#[ffi_export]
pub fn fwk_shape_create_filled(original: FwkShapeId, shape: Out<'_, FwkShapeId>) -> FwkStatus {
    create(shape, || {
        let original = SHAPES.read(original)?.clone();
        Ok(original.filled()?)
    })
}

/// Another shape, stretched or mirrored along its own axes. An unevenly scaled sphere or capsule
/// becomes a convex hull, as exact as a cylinder of its largest radius.
#[ffi_export]
pub fn fwk_shape_create_scaled(
    original: FwkShapeId,
    scale: FwkVec3,
    shape: Out<'_, FwkShapeId>,
) -> FwkStatus {
    create(shape, || {
        let original = SHAPES.read(original)?.clone();
        Ok(original.scaled(scale.into())?)
    })
}

/// Releases the id. Colliders that use the shape keep it.
#[ffi_export]
pub fn fwk_shape_destroy(shape: FwkShapeId) -> FwkStatus {
    call(|| SHAPES.remove(shape))
}

pool!(SHAPES, "shape", FwkShapeId => Shape);
growable!(FwkMesh);

const _: () = assert!(FWK_MAX_TRIANGLES as usize == Shape::MAX_TRIANGLES);
const _: () = assert!(FWK_MAX_VERTICES as usize == Shape::MAX_VERTICES);
const _: () = assert!(FWK_MAX_HULL_POINTS as usize == Shape::MAX_HULL_POINTS);
const _: () = assert!(FWK_MAX_HULL_CORNERS as usize == Shape::MAX_HULL_CORNERS);
const _: () = assert!(FWK_MAX_SHELLS as usize == Shape::MAX_SHELLS);

fn create(shape: Out<'_, FwkShapeId>, build: impl FnOnce() -> Result<Shape>) -> FwkStatus {
    call(|| {
        shape.required("shape")?.write(SHAPES.insert(build()?)?);
        Ok(())
    })
}

fn read_holes(holes: InArray<'_, u8>, count: usize) -> Result<Vec<bool>> {
    let holes = holes.slice("holes", count, Shape::MAX_TRIANGLES)?;
    Ok(try_collect(holes.iter().map(|&hole| hole != 0))?)
}

impl Default for FwkMesh {
    fn default() -> Self {
        Self {
            struct_size: size_of_struct::<Self>(),
            index_format: FwkIndexFormat::Uint32.into(),
            vertices: InArray::NULL,
            vertex_count: 0,
            vertex_stride: size_of::<FwkVec3>(),
            indices: InArray::NULL,
            triangle_count: 0,
            space: FwkHostSpace { axes: FwkAxes::YUp.into(), units_per_meter: 1.0 },
        }
    }
}

impl FwkMesh {
    fn to_shape(self) -> Result<Shape> {
        let space = self.space.to_core()?;
        if self.vertex_stride < size_of::<FwkVec3>() {
            return Err(Failure::invalid("vertex_stride", "must be at least 12"));
        }
        // Nothing is read until both counts have been checked.
        let Self { vertex_count, vertex_stride, .. } = self;
        let positions =
            self.vertices.strided("vertices", vertex_count, vertex_stride, Shape::MAX_VERTICES)?;
        let triangles = self.triangles()?;
        let vertices =
            try_collect(positions.map(|it| space.point_from_host(Vec3::from_array(it))))?;
        Ok(Shape::mesh(&vertices, &triangles)?)
    }

    fn triangles(&self) -> Result<Vec<[u32; 3]>> {
        let (count, limit) = (self.triangle_count, Shape::MAX_TRIANGLES);
        Failure::check_count("triangles", count, limit)?;
        Ok(match self.index_format.get("index_format")? {
            FwkIndexFormat::Uint32 => {
                try_collect(self.indices.strided("indices", count, 12, limit)?)?
            }
            FwkIndexFormat::Uint16 => {
                let short = self.indices.strided::<u16, 3>("indices", count, 6, limit)?;
                try_collect(short.map(|triangle| triangle.map(u32::from)))?
            }
            FwkIndexFormat::None if 3 * count != self.vertex_count => {
                let reason = "must be three times triangle_count when there are no indices";
                return Err(Failure::invalid("vertex_count", reason));
            }
            FwkIndexFormat::None => {
                try_collect((0..count as u32).map(|at| [0, 1, 2].map(|it| 3 * at + it)))?
            }
        })
    }
}
