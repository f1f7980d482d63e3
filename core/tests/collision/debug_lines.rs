//! The outlines of colliders.

use footwork::collision::{Collider, ColliderKind, DebugLine, DebugLineKind, Filter, Shape, World};
use footwork::math::quat;
use footwork::{Pose, Vec2, Vec3};

/// The lines of a posed shape, back in the shape's own space.
pub(crate) fn outline(shape: Shape) -> Vec<[Vec3; 2]> {
    let (mut world, mut lines) = (World::new(), Vec::new());
    let pose = Pose::new(Vec3::new(3.0, -2.0, 5.0), quat::from_yaw_pitch(0.7, 0.4));
    world.add(Collider::new(shape).with_pose(pose)).unwrap();
    world.debug_lines(&Filter::default(), |DebugLine { start, end, .. }| {
        lines.push([start, end].map(|point| pose.inverse_transform_point(point)));
    });
    lines
}

#[test]
fn a_box_is_its_twelve_edges() {
    let half = Vec3::new(1.0, 2.0, 3.0);
    // As a hull, of points that also lie inside it and on its faces and edges.
    let grid = (0..125).map(|it| [1, 5, 25].map(|step| (it / step % 5) as f32 / 2.0 - 1.0));
    let points: Vec<_> = grid.map(|it| Vec3::from(it) * half).collect();
    for shape in [Shape::cuboid(half), Shape::convex_hull(&points)] {
        let lines = outline(shape.unwrap());
        assert!(lines.as_flattened().iter().all(|end| end.abs().abs_diff_eq(half, 1e-5)));
        let length: f32 = lines.iter().map(|[start, end]| start.distance(*end)).sum();
        assert!(lines.len() == 12 && (length - 48.0).abs() < 1e-3);
    }
}

#[test]
fn other_outlines_lie_on_their_surfaces() {
    let capsule = outline(Shape::capsule(0.5, 1.0).unwrap());
    let from_axis = |end: &Vec3| end.distance(Vec3::Y * end.y.clamp(-1.0, 1.0));
    assert!(capsule.as_flattened().iter().all(|end| (from_axis(end) - 0.5).abs() < 1e-5));
    assert!([1.5, -1.5].iter().all(|tip| capsule.iter().any(|it| (it[0].y - tip).abs() < 1e-5)));

    let plane = outline(Shape::plane());
    assert!(!plane.is_empty() && plane.as_flattened().iter().all(|end| end.y.abs() < 1e-5));

    let terrain = outline(Shape::height_field(&[2.0; 12], 4, Vec2::ONE).unwrap());
    assert!(terrain.as_flattened().iter().all(|end| (end.y - 2.0).abs() < 1e-5));
    assert_eq!(terrain.len(), 3 * 2 * 6);
}

#[test]
fn the_filter_chooses_and_the_kind_is_told() {
    let (mut world, mut kinds) = (World::new(), Vec::new());
    let triangle = Collider::new(Shape::mesh(&Vec3::AXES, &[[0, 1, 2]]).unwrap());
    world.add(triangle.clone()).unwrap();
    world.add(triangle.with_kind(ColliderKind::Trigger)).unwrap();
    let triggers = Filter::default().with_solids(false).with_triggers(true);
    world.debug_lines(&triggers, |line| kinds.push(line.kind));
    assert_eq!(kinds, [DebugLineKind::Trigger; 3]);
}
