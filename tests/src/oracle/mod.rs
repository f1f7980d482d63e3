//! Geometry in double precision that shares no code with the core, to check the core against.

// The core's own tests need these too, and its package can hold no file from outside.
#[path = "../../../core/tests/common/distance.rs"]
mod distance;
#[path = "../../../core/tests/common/hull.rs"]
mod hull;
mod solid;
mod triangle_grid;

pub use distance::{Segment, Triangle, segment_to_segment, segment_to_triangle};
pub use solid::Solid;
pub use triangle_grid::TriangleGrid;
