//! Boxes and planes in a query's space.

use glam::Vec3;

use super::aabb::{self, Aabb, Aabb4};
use super::culling::MovingBox;
use super::narrow::{Cast, Faces, Touch, Triangles, Upright, keep_nearer};
use super::space::Placement;
use crate::math;

/// Visits, as pairs of triangles, the parts of a box's faces that are within `region`.
///
/// Clipping them keeps a huge floor as precise as a small one.
#[inline]
pub(super) fn faces_within(
    solid: Aabb,
    placement: &Placement,
    region: Aabb,
    mut visit: impl FnMut([[Vec3; 3]; 2]),
) {
    // Far enough out that a clipped edge is never the nearest thing to the query.
    let region = placement.bounds_to_shape(region.grown(region.half_extents() * 0.125));
    let (low, high) = (solid.low().max(region.low()), solid.high().min(region.high()));
    if low.cmpgt(high).any() {
        return;
    }
    let corner = |x: Vec3, y: Vec3, z: Vec3| placement.point_to_query(Vec3::new(x.x, y.y, z.z));
    let mut quad = |a, b, c, d| visit([[a, b, c], [a, c, d]]);
    for (side, reached) in [(low, low.cmpeq(solid.low())), (high, high.cmpeq(solid.high()))] {
        let [x, y, z]: [bool; 3] = reached.into();
        if x {
            quad(
                corner(side, low, low),
                corner(side, high, low),
                corner(side, high, high),
                corner(side, low, high),
            );
        }
        if y {
            quad(
                corner(low, side, low),
                corner(high, side, low),
                corner(high, side, high),
                corner(low, side, high),
            );
        }
        if z {
            quad(
                corner(low, low, side),
                corner(high, low, side),
                corner(high, high, side),
                corner(low, high, side),
            );
        }
    }
}

fn as_faces([first, second]: [[Vec3; 3]; 2]) -> Faces {
    Faces::new(Triangles::from_lanes([first, second, second, second]))
}

pub(super) fn cuboid_contact(solid: Aabb, placement: &Placement, body: &Upright) -> Option<Touch> {
    let (base, top) = (placement.point_to_shape(body.base), placement.point_to_shape(body.top()));
    if aabb::clip_line(&solid, base, top - base)
        .is_some_and(|(enter, leave, _)| enter <= 1.0 && leave >= 0.0)
    {
        return Some(least_penetration(solid, placement, [base, top], body.radius));
    }
    let mut deepest = None;
    faces_within(solid, placement, body.bounds(), |quad| {
        as_faces(quad).contacts(0b11, body, |touch| _ = keep_nearer(&mut deepest, Some(touch)));
    });
    deepest
}

/// The face of least penetration, for a capsule whose axis is inside the box.
fn least_penetration(
    solid: Aabb,
    placement: &Placement,
    [base, top]: [Vec3; 2],
    radius: f32,
) -> Touch {
    let (forward, backward) = (solid.high() - base.min(top), base.max(top) - solid.low());
    let axis = forward.min(backward).min_position();
    let is_forward = forward[axis] <= backward[axis];
    let (mut normal, mut point) =
        (Vec3::ZERO, ((base + top) * 0.5).max(solid.low()).min(solid.high()));
    (normal[axis], point[axis]) =
        if is_forward { (1.0, solid.high()[axis]) } else { (-1.0, solid.low()[axis]) };
    Touch {
        distance: -(math::min(forward[axis], backward[axis]) + radius),
        point: placement.point_to_query(point),
        normal: placement.turn.apply(normal),
        on_face: true,
    }
}

pub(super) fn cuboid_sweep(solid: Aabb, placement: &Placement, cast: &Cast) -> Option<Touch> {
    // A long cast often passes a box whose AABB is in its own.
    let start = placement.bounds_to_shape(cast.body.bounds());
    let moving = MovingBox::new(start, placement.turn.undo(cast.direction));
    if moving.meet(&Aabb4::splat(solid.padded()), cast.reach).1 == 0 {
        return None;
    }
    if let Some(overlap) = cuboid_contact(solid, placement, &cast.body) {
        return cast.blocked_by(overlap);
    }
    let mut best = None;
    faces_within(solid, placement, cast.bounds(), |quad| {
        as_faces(quad).sweep(0b11, cast, &mut best)
    });
    best
}

/// In the box's own coordinates.
pub(super) fn cuboid_ray(solid: Aabb, origin: Vec3, direction: Vec3, reach: f32) -> Option<Touch> {
    let (enter, _, axis) = aabb::clip_line(&solid, origin, direction)?;
    let mut normal = Vec3::ZERO;
    normal[axis] = -direction[axis].signum();
    let touch =
        Touch { distance: enter.abs(), point: origin + direction * enter, normal, on_face: true };
    (0.0..=reach).contains(&enter).then_some(touch)
}

/// The nearest point of a plane, however far.
pub(super) fn plane_nearest(placement: &Placement, body: &Upright) -> Touch {
    let normal = placement.turn.apply(Vec3::Y);
    let end = if normal.y < 0.0 { body.top() } else { body.base };
    let height = placement.point_to_shape(end).y;
    Touch { distance: height - body.radius, point: end - normal * height, normal, on_face: true }
}

/// Sweeps toward the plane whose nearest point is `nearest`.
pub(crate) fn plane_sweep(nearest: Touch, cast: &Cast) -> Option<Touch> {
    if nearest.distance <= 0.0 {
        return cast.blocked_by(nearest);
    }
    let closing = -nearest.normal.dot(cast.direction);
    (nearest.distance <= closing * cast.reach).then(|| {
        let distance = math::min(nearest.distance / closing, cast.reach);
        let slide = cast.direction * distance + nearest.normal * nearest.distance;
        Touch { distance, point: nearest.point + slide, ..nearest }
    })
}
