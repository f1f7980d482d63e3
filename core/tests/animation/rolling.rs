//! Poses along a path that turn with no jump.

use std::f32::consts::TAU;

use footwork::Vec3;
use footwork::animation::Path;
use footwork::math::quat;

/// A vertical loop of radius 5 that sets off along -Z, and drifts sideways by `drift`.
fn vertical_loop(points: usize, drift: f32) -> Vec<Vec3> {
    let point = |share: f32| {
        let (sin, cos) = libm::sincosf(share * TAU);
        Vec3::new(drift * share, 5.0 - 5.0 * cos, -5.0 * sin)
    };
    (0..=points).map(|index| point(index as f32 / points as f32)).collect()
}

/// The furthest that an axis moves in a thousandth of the path.
fn largest_turn(path: &Path) -> f32 {
    let axis = |step: u16, axis| {
        quat::rotate(path.at_share(f32::from(step) / 1000.0).pose().rotation, axis)
    };
    let turn = |step| Vec3::AXES.map(|it| axis(step, it).distance(axis(step + 1, it)));
    (0..1000).flat_map(turn).fold(0.0, libm::fmaxf)
}

#[test]
fn a_rolling_path_goes_through_a_loop_where_a_level_one_flips() {
    for (drift, closed) in [(0.0, true), (0.0, false), (2.0, false)] {
        let level = Path::catmull_rom(&vertical_loop(16, drift), closed).unwrap();
        let rolling = level.rolling();
        assert!(largest_turn(&level) > 0.09 && largest_turn(&rolling) < 0.02);
        let top = rolling.at_share(0.5).pose();
        assert_eq!(top.position, level.at_share(0.5).position);
        assert!(quat::rotate(top.rotation, Vec3::Y).y < -0.95);
    }
}

#[test]
fn a_closed_rolling_path_meets_itself() {
    let knot = [[0., 0., 0.], [9., 1., 0.], [9., 8., 6.], [0., 9., -5.], [-6., 2., 7.]];
    let path = Path::catmull_rom(&knot.map(Vec3::from), true).unwrap().rolling();
    let [start, end] = [0.0, 1.0].map(|share| path.at_share(share).up.unwrap());
    assert!(start.distance(end) < 1e-4, "{start} and {end}");
    // It turns no faster than the tangent makes it, but for the twist that is spread along it.
    let tangent = |step: u16| path.at_share(f32::from(step) / 1000.0).tangent;
    let bend =
        (0..1000).map(|step| tangent(step).distance(tangent(step + 1))).fold(0.0, libm::fmaxf);
    assert!(largest_turn(&path) < bend + TAU / 1000.0, "{} for {bend}", largest_turn(&path));
}

#[test]
fn a_point_that_is_repeated_but_for_rounding_counts_as_a_repeat() {
    for origin in [Vec3::ZERO, Vec3::splat(300.0)] {
        let exact: Vec<_> = vertical_loop(8, 0.0)[..8].iter().map(|it| *it + origin).collect();
        let nudge = |point: Vec3| point + Vec3::new(1.0, -1.0, 1.0) * (5.0 + origin.x) * 2e-7;
        let mut rounded = exact.clone();
        rounded.push(nudge(exact[0]));
        rounded.insert(4, nudge(exact[3]));
        for make in [Path::catmull_rom, Path::polyline] {
            let [exact, rounded] = [&exact, &rounded].map(|points| make(points, true).unwrap());
            assert!(rounded.is_closed());
            for share in [0.0, 0.01, 0.37, 0.38, 0.99, 1.0] {
                let [a, b] = [&exact, &rounded].map(|path| path.at_share(share).tangent);
                assert!(a.distance(b) < 1e-3, "{a} and {b} at {share}");
            }
        }
    }
}
