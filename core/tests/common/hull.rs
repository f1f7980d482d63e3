//! Convex hulls by brute force, for up to a few hundred points.

use footwork::glam::DVec3;

type Triangle = [DVec3; 3];

/// The faces of a convex hull, by trying every three points.
pub(crate) fn hull_faces(points: &[DVec3]) -> Vec<Triangle> {
    let count = points.len();
    let triples = (0..count).flat_map(|i| (0..i).flat_map(move |j| (0..j).map(move |k| [i, j, k])));
    let both_ways = triples.flat_map(|[i, j, k]| [[i, j, k], [k, j, i]]);
    let is_face = |&face: &Triangle| points.iter().all(|&point| above(face, point) < 1e-10);
    both_ways.map(|corners| corners.map(|it| points[it])).filter(is_face).collect()
}

/// NaN for a triangle with no area.
fn above([a, b, c]: Triangle, point: DVec3) -> f64 {
    (b - a).cross(c - a).normalize().dot(point - a)
}

/// How far a point is above the face that it is furthest above; negative inside.
pub(crate) fn above_hull(faces: &[Triangle], point: DVec3) -> f64 {
    faces.iter().map(|&face| above(face, point)).fold(f64::NEG_INFINITY, f64::max)
}
