//! Paths
//!
//! A path is travelled by arc length, and never changes once it is made. One that ends exactly
//! where it starts is closed.

use footwork::animation::{Path, PathPoint};
use safer_ffi::{derive_ReprC, ffi_export};

use crate::boundary::{Failure, InArray, Out, Raw, Result, call, finite, pool};
use crate::{FwkQuat, FwkStatus, FwkVec3};

/// The most points in one list, and the most curves in one path.
#[ffi_export]
pub const FWK_MAX_PATH_POINTS: u32 = 262144;

/// Names a path.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FwkPathId {
    /// Opaque.
    pub bits: u64,
}

pool!(PATHS, "path", FwkPathId => Path);

/// What the points of a path mean.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FwkPathKind {
    /// Corners, with straight lines between them.
    Polyline = 0,
    /// A start, then two control points and an end for each cubic Bezier curve.
    Bezier = 1,
    /// Points that a centripetal Catmull-Rom spline passes through.
    CatmullRom = 2,
    /// A start, then one control point and an end for each quadratic Bezier curve.
    Quadratic = 3,
}

/// A place on a path.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FwkPathPoint {
    /// Where it is.
    pub position: FwkVec3,
    /// The unit direction in which the path runs there.
    pub tangent: FwkVec3,
    /// Turns -Z to the tangent, with no roll unless the path is a rolling one.
    pub rotation: FwkQuat,
}

impl From<PathPoint> for FwkPathPoint {
    fn from(point: PathPoint) -> Self {
        let rotation = point.pose().rotation.into();
        Self { position: point.position.into(), tangent: point.tangent.into(), rotation }
    }
}

/// Creates a path from `count` points. If `closed`, it returns to its start: a spline smoothly, and
/// the others in a straight line.
#[ffi_export]
pub fn fwk_path_create(
    kind: Raw<FwkPathKind>,
    points: InArray<'_, FwkVec3>,
    count: usize,
    closed: Raw<bool>,
    path: Out<'_, FwkPathId>,
) -> FwkStatus {
    call(|| {
        let (points, id) =
            (points.vectors("points", count, Path::MAX_POINTS)?, path.required("path")?);
        let closed = closed.get("closed")?;
        let path = match kind.get("kind")? {
            FwkPathKind::Polyline => Path::polyline(points, closed)?,
            FwkPathKind::CatmullRom => Path::catmull_rom(points, closed)?,
            FwkPathKind::Bezier => join([Ok(Path::bezier(points)?)], closed)?,
            FwkPathKind::Quadratic => join([Ok(Path::quadratic(points)?)], closed)?,
        };
        id.write(PATHS.insert(path)?);
        Ok(())
    })
}

/// Creates one path from copies of several, of any kinds, with a straight line across each gap. If
/// `closed`, another leads back to the start.
#[ffi_export]
pub fn fwk_path_create_joined(
    parts: InArray<'_, FwkPathId>,
    count: usize,
    closed: Raw<bool>,
    path: Out<'_, FwkPathId>,
) -> FwkStatus {
    call(|| {
        let (parts, id) = (parts.slice("parts", count, Path::MAX_POINTS)?, path.required("path")?);
        let parts = parts.iter().map(|&part| Ok(PATHS.read(part)?.clone()));
        id.write(PATHS.insert(join(parts, closed.get("closed")?)?)?);
        Ok(())
    })
}

/// Creates a copy of `source` whose rotations roll smoothly through a vertical loop, where level ones
/// flip. They start level, and twist as little as they can.
#[ffi_export]
pub fn fwk_path_create_rolling(source: FwkPathId, path: Out<'_, FwkPathId>) -> FwkStatus {
    call(|| {
        let (id, rolling) = (path.required("path")?, PATHS.read(source)?.rolling());
        id.write(PATHS.insert(rolling)?);
        Ok(())
    })
}

/// Destroys a path.
#[ffi_export]
pub fn fwk_path_destroy(path: FwkPathId) -> FwkStatus {
    call(|| PATHS.remove(path))
}

/// A path's arc length.
#[ffi_export]
pub fn fwk_path_get_length(path: FwkPathId, length: Out<'_, f32>) -> FwkStatus {
    call(|| {
        length.required("length")?.write(PATHS.read(path)?.length());
        Ok(())
    })
}

/// The place `distance` along a path. A closed path goes round again, and an open one stops at its
/// ends.
#[ffi_export]
pub fn fwk_path_at_distance(
    path: FwkPathId,
    distance: f32,
    point: Out<'_, FwkPathPoint>,
) -> FwkStatus {
    call(|| {
        let found = PATHS.read(path)?.at_distance(finite("distance", distance)?);
        point.required("point")?.write(found.into());
        Ok(())
    })
}

/// The place at a fraction of a path's length: 0 is the start and 1 the end.
#[ffi_export]
pub fn fwk_path_at_fraction(
    path: FwkPathId,
    fraction: f32,
    point: Out<'_, FwkPathPoint>,
) -> FwkStatus {
    at_fraction(path, "fraction", fraction, point)
}

/// Another name for `fwk_path_at_fraction`.
#[ffi_export]
pub fn fwk_path_at_share(path: FwkPathId, share: f32, point: Out<'_, FwkPathPoint>) -> FwkStatus {
    at_fraction(path, "share", share, point)
}

fn at_fraction(
    path: FwkPathId,
    name: &str,
    fraction: f32,
    point: Out<'_, FwkPathPoint>,
) -> FwkStatus {
    call(|| {
        let found = PATHS.read(path)?.at_fraction(finite(name, fraction)?);
        point.required("point")?.write(found.into());
        Ok(())
    })
}

fn join(parts: impl IntoIterator<Item = Result<Path>>, closed: bool) -> Result<Path> {
    let mut parts = parts.into_iter();
    let first = parts.next().ok_or_else(|| Failure::invalid("parts", "is empty"))??;
    let mut path = Path::builder(first.at_fraction(0.0).position).then(&first);
    for part in parts {
        path = path.then(&part?);
    }
    Ok(if closed { path.close() } else { path }.build()?)
}

const _: () = assert!(FWK_MAX_PATH_POINTS as usize == Path::MAX_POINTS);
