//! Triangles with an inside: convex hulls and filled meshes.
//!
//! From outside, a volume is its surface and is queried as any mesh is. What it adds is a test for
//! being inside, and the way out from there.

mod filled;
mod hull;
mod quickhull;
mod round;
mod shells;
mod weld;

pub(super) use filled::Filled;
pub(super) use hull::Hull;
pub(super) use quickhull::MAX_CORNERS;
pub(super) use round::{Ends, Round};
pub(super) use shells::MAX_SHELLS;

use super::narrow::{Touch, Upright, keep_nearer};
use super::space::Placement;
use super::surface::Surface;

/// The search for the nearest triangle starts at this fraction of the surface's size.
const FIRST_REACH: f32 = 1.0 / 256.0;

/// Enough doublings to get from there to beyond any point in the surface's AABB.
const MAX_DOUBLINGS: usize = 11;

/// The deepest of the contacts with a surface's triangles.
fn deepest_contact(surface: &Surface, placement: &Placement, body: &Upright) -> Option<Touch> {
    let mut deepest = None;
    surface.contacts(placement, body, &mut |touch| _ = keep_nearer(&mut deepest, Some(touch)));
    deepest
}

/// The point of a surface that is nearest to the axis of `body`, which must be in or at its AABB.
/// The distance is from the axis.
fn nearest_to_axis(surface: &Surface, placement: &Placement, body: &Upright) -> Option<Touch> {
    let first = FIRST_REACH * surface.bounds().half_extents().length();
    let reaches = core::iter::successors(Some(first), |reach| Some(2.0 * reach));
    reaches.take(MAX_DOUBLINGS).find_map(|radius| {
        let touch = deepest_contact(surface, placement, &Upright { radius, ..*body })?;
        Some(Touch { distance: touch.distance + radius, ..touch })
    })
}
