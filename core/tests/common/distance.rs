//! Exact distances between segments and triangles.

use footwork::glam::DVec3;

/// Two ends, which may be equal.
pub type Segment = [DVec3; 2];

/// Three corners, which may be in line.
pub type Triangle = [DVec3; 3];

fn point_to_segment(point: DVec3, [start, end]: Segment) -> f64 {
    let along = end - start;
    let fraction = (point - start).dot(along) / along.length_squared();
    let fraction = if fraction.is_finite() { fraction.clamp(0.0, 1.0) } else { 0.0 };
    point.distance(start + along * fraction)
}

/// The shortest distance between two segments.
pub fn segment_to_segment(a: Segment, b: Segment) -> f64 {
    // The nearest points are an end of one, or else the feet of the common perpendicular.
    let ends = [(a[0], b), (a[1], b), (b[0], a), (b[1], a)];
    let from_ends = ends.map(|(end, other)| point_to_segment(end, other));
    let (along_a, along_b) = (a[1] - a[0], b[1] - b[0]);
    let across = along_a.cross(along_b);
    let foot = (b[0] - a[0]).cross(along_b).dot(across) / across.length_squared();
    let between = (0.0..=1.0).contains(&foot).then(|| point_to_segment(a[0] + along_a * foot, b));
    from_ends.into_iter().chain(between).fold(f64::INFINITY, f64::min)
}

/// The shortest distance between a segment and a triangle: 0 if it passes through.
pub fn segment_to_triangle(segment: Segment, [a, b, c]: Triangle) -> f64 {
    let edges = [[a, b], [b, c], [c, a]];
    let mut nearest = edges
        .map(|edge| segment_to_segment(segment, edge))
        .into_iter()
        .fold(f64::INFINITY, f64::min);
    let twice_area = (b - a).cross(c - a);
    if twice_area.length_squared() < 1e-28 {
        return nearest;
    }
    let normal = twice_area.normalize();
    let is_over_face = |point: DVec3| {
        edges.iter().all(|&[from, to]| normal.cross(to - from).dot(point - from) >= 0.0)
    };
    let heights = segment.map(|end| normal.dot(end - a));
    if heights[0] * heights[1] < 0.0
        && is_over_face(segment[0].lerp(segment[1], heights[0] / (heights[0] - heights[1])))
    {
        return 0.0;
    }
    for (end, height) in segment.into_iter().zip(heights) {
        if is_over_face(end) {
            nearest = nearest.min(height.abs());
        }
    }
    nearest
}

#[cfg(test)]
mod tests {
    use footwork::glam::dvec3;

    use super::*;

    #[test]
    fn each_part_of_a_triangle_can_be_the_nearest() {
        let floor = [DVec3::ZERO, DVec3::X * 4.0, DVec3::Z * 4.0];
        let cases = [
            ("through", [dvec3(1.0, -1.0, 1.0), dvec3(1.0, 1.0, 1.0)], 0.0),
            ("over the face", [dvec3(1.0, 2.0, 1.0), dvec3(1.0, 5.0, 1.0)], 2.0),
            ("past an edge", [dvec3(2.0, -1.0, -3.0), dvec3(2.0, 1.0, -3.0)], 3.0),
            ("along an edge", [dvec3(-9.0, 3.0, -4.0), dvec3(9.0, 3.0, -4.0)], 5.0),
            ("off a corner", [dvec3(7.0, 4.0, 0.0); 2], 5.0),
        ];
        for (name, segment, wanted) in cases {
            assert!((segment_to_triangle(segment, floor) - wanted).abs() < 1e-12, "{name}");
        }
    }

    #[test]
    fn a_triangle_with_no_area_is_its_edges() {
        let sliver = [DVec3::ZERO, DVec3::X, DVec3::X * 2.0];
        assert_eq!(segment_to_triangle([dvec3(1.0, 3.0, 0.0); 2], sliver), 3.0);
    }
}
