use footwork::Vec3;
use footwork::animation::Path;
use footwork::glam::{DVec3, vec3};
use footwork::math::quat;
use proptest::collection::vec;
use proptest::prelude::*;

/// Points of a cubic Bézier curve with their distance along it, by brute force.
fn surveyed(control: [Vec3; 4]) -> Vec<(f64, DVec3)> {
    let [a, b, c, d] = control.map(|point| point.as_dvec3());
    let mut survey = vec![(0.0, a)];
    for step in 1..=2000 {
        let t = f64::from(step) / 2000.0;
        let s = 1.0 - t;
        let point = a * s * s * s + b * 3.0 * s * s * t + c * 3.0 * s * t * t + d * t * t * t;
        let (distance, last) = survey[survey.len() - 1];
        survey.push((distance + point.distance(last), point));
    }
    survey
}

/// Few distinct values, so that repeated points, cusps and doubling back are common.
fn grid_point() -> impl Strategy<Value = Vec3> {
    (-2..3, -1..2, 0..2).prop_map(|(x, y, z)| vec3(x as f32, y as f32, z as f32 * 7.0))
}

proptest! {
    #![proptest_config(crate::seeded::with_seed(6))]

    #[test]
    fn a_bezier_is_travelled_by_arc_length(control in proptest::array::uniform4(grid_point())) {
        let (path, survey) = (Path::bezier(&control).unwrap(), surveyed(control));
        let length = survey[2000].0;
        let tolerance = 2e-4 * length + 1e-9;
        prop_assert!((f64::from(path.length()) - length).abs() <= tolerance);
        for &(distance, point) in survey.iter().step_by(50) {
            let found = path.at_distance(distance as f32);
            prop_assert!(found.position.as_dvec3().distance(point) <= tolerance);
            prop_assert!(found.tangent.is_normalized());
        }
    }

    #[test]
    fn a_spline_passes_through_its_points(points in vec(grid_point(), 1..6), closed: bool) {
        let path = Path::catmull_rom(&points, closed).unwrap();
        let samples: Vec<_> = (0..=500).map(|step| path.at_share(step as f32 / 500.0)).collect();
        let reach = path.length() / 500.0 * 1.01;
        for point in points {
            prop_assert!(samples.iter().any(|sample| sample.position.distance(point) <= reach));
        }
        for pair in samples.windows(2) {
            prop_assert!(pair[0].position.distance(pair[1].position) <= reach);
        }
    }

    #[test]
    fn any_input_gives_an_error_or_finite_points(
        points in vec(proptest::array::uniform3(prop_oneof![
            1 => proptest::num::f32::ANY, 9 => -1e9f32..1e9, 9 => -1e-38f32..1e-38,
        ]), 0..8),
        closed: bool,
        distance in proptest::num::f32::ANY,
    ) {
        let points: Vec<_> = points.into_iter().map(Vec3::from).collect();
        let paths =
            [Path::polyline(&points, closed), Path::bezier(&points), Path::catmull_rom(&points, closed)];
        for path in paths.into_iter().flatten() {
            for point in [path.at_distance(distance), path.at_share(distance)] {
                prop_assert!(point.position.is_finite() && point.tangent.is_normalized());
                prop_assert!(point.pose().rotation.is_finite());
            }
        }
    }
}

#[test]
fn tangents_follow_the_motion_round_a_closed_spline() {
    let points = [vec3(0.0, 0.0, 0.0), vec3(4.0, 1.0, 0.0), vec3(5.0, 2.0, 6.0), Vec3::Z * 3.0];
    let path = Path::catmull_rom(&points, true).unwrap();
    for step in -50..150 {
        let distance = path.length() * step as f32 / 100.0;
        let [before, here, after] = [-0.01, 0.0, 0.01].map(|by| path.at_distance(distance + by));
        assert!(((after.position - before.position) / 0.02).abs_diff_eq(here.tangent, 5e-3));
        let rotation = here.pose().rotation;
        assert!(quat::rotate(rotation, Vec3::NEG_Z).abs_diff_eq(here.tangent, 1e-5));
        assert!(quat::rotate(rotation, Vec3::X).y.abs() < 1e-5);
    }
}

#[test]
fn mixed_pieces_join_and_an_open_path_stops_at_its_ends() {
    let end = vec3(3.0, 0.0, 9.0);
    let path = Path::builder(Vec3::ZERO)
        .line_to(Vec3::X * 2.0)
        .quadratic_to(Vec3::X * 2.5, Vec3::X * 3.0)
        .catmull_rom_through(&[vec3(3.0, 0.0, 1.0), vec3(3.0, 0.0, 5.0)])
        .cubic_to(end, end, end)
        .build()
        .unwrap();
    assert!((path.length() - 12.0).abs() < 1e-5);
    assert!(path.at_distance(7.0).position.abs_diff_eq(vec3(3.0, 0.0, 4.0), 1e-5));
    assert_eq!((path.at_share(-1.0).position, path.at_share(-1.0).tangent), (Vec3::ZERO, Vec3::X));
    assert_eq!((path.at_share(2.0).position, path.at_share(2.0).tangent), (end, Vec3::Z));
}

#[test]
fn whole_paths_join_with_a_line_across_the_gap() {
    let part = Path::polyline(&[Vec3::X * 3.0, vec3(3.0, 4.0, 0.0)], false).unwrap();
    let path = Path::builder(Vec3::ZERO).then(&part).close().build().unwrap();
    assert_eq!((path.length(), path.is_closed()), (12.0, true));
    assert!(path.at_distance(17.0).position.abs_diff_eq(vec3(3.0, 2.0, 0.0), 1e-5));
}

#[test]
fn bad_points_are_named() {
    let message = |path: footwork::Result<Path>| path.unwrap_err().to_string();
    assert_eq!(message(Path::polyline(&[], false)), "points is empty");
    assert!(message(Path::bezier(&[Vec3::ZERO; 3])).contains("three for each"));
    let spline = Path::catmull_rom(&[Vec3::ZERO, Vec3::X, Vec3::NAN], false);
    assert_eq!(message(spline), "points is not a finite number");
    let many = vec![Vec3::ZERO; Path::MAX_POINTS + 1];
    assert!(message(Path::polyline(&many, false)).starts_with("too many points"));
}

#[test]
fn a_list_of_points_makes_quadratic_curves() {
    let points = [Vec3::ZERO, vec3(1.0, 2.0, 0.0), vec3(2.0, 0.0, 0.0)];
    let top = Path::quadratic(&points).unwrap().at_share(0.5).position;
    assert!(top.abs_diff_eq(vec3(1.0, 1.0, 0.0), 1e-5), "{top}");
    assert!(Path::quadratic(&points[..2]).is_err());
}
