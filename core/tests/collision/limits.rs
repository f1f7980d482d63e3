//! Input that is refused, and the cause that is given.

use footwork::collision::{Capsule, Collider, Collision, Filter, Ray, Shape, Sweep, World};
use footwork::{Pose, Quat, Result, Vec2, Vec3};

use crate::random::Random;

#[track_caller]
fn refused<T: std::fmt::Debug>(result: Result<T>, cause: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn impossible_shapes_are_refused() {
    refused(Shape::cuboid(Vec3::NEG_X), "half_extents is -1");
    refused(Shape::sphere(0.0), "radius is 0");
    refused(Shape::capsule(1.0, f32::NAN), "half_length is not a finite");
    refused(Shape::mesh(&Vec3::AXES, &[]), "no triangles");
    refused(Shape::mesh(&Vec3::AXES, &[[0, 1, 3]]), "index is 3, but must be below 3");
    refused(Shape::mesh(&[Vec3::INFINITY], &[[0; 3]]), "vertex is not a finite");
    refused(Shape::cylinder(1.0, 0.0), "half_height is 0");
    refused(Shape::cylinder(f32::NAN, 1.0), "radius is not a finite");
    refused(Shape::height_field_with_holes(&[0.0; 6], 3, Vec2::ONE, &[true; 6]), "each cell");
    for columns in [0, 1, 4, usize::MAX] {
        refused(Shape::height_field(&[0.0; 6], columns, Vec2::ONE), "two rows and two columns");
    }
    refused(Shape::height_field(&[0.0; 7], 3, Vec2::ONE), "last row");
    refused(Shape::height_field(&[0.0; 4], 2, Vec2::X), "cell is 0");
    refused(Shape::height_field(&[0.0; 9], 3, Vec2::splat(1e9)), "size");
    refused(Shape::height_field(&[f32::NAN; 4], 2, Vec2::ONE), "height is not a finite");
}

#[test]
fn points_with_no_volume_make_no_hull() {
    refused(Shape::convex_hull(&[]), "has no points");
    refused(Shape::convex_hull(&[Vec3::ZERO; 9]), "in one place");
    refused(Shape::convex_hull(&[Vec3::ONE; 9]), "in one place");
    refused(Shape::convex_hull(&[Vec3::ZERO, Vec3::NAN]), "point is not a finite");
    // Turned and moved, so that they are flat only to within rounding.
    for seed in 0..100 {
        let mut random = Random::new(seed);
        let pose = random.pose(50.0);
        for (size, cause) in [(Vec3::X, "on one line"), (Vec3::new(1.0, 0.0, 1.0), "in one plane")]
        {
            let points = [(); 40].map(|()| pose.transform_point(random.point(5.0) * size));
            refused(Shape::convex_hull(&points), cause);
        }
    }
}

#[test]
fn too_much_is_refused_before_it_is_read() {
    let points = vec![Vec3::NAN; Shape::MAX_HULL_POINTS + 1];
    refused(Shape::convex_hull(&points), "too many points");
    let too_many = Shape::MAX_TRIANGLES + 1;
    refused(Shape::mesh(&Vec3::AXES, &vec![[0; 3]; too_many]), "too many triangles");
    refused(Shape::height_field(&vec![0.0; too_many], 3, Vec2::ONE), "too many heights");
}

#[test]
fn impossible_scales_are_refused() {
    refused(Shape::sphere(1.0).unwrap().scaled(Vec3::new(1.0, 0.0, 1.0)), "in one plane");
    refused(Shape::cylinder(9.0, 9.0).unwrap().scaled(Vec3::splat(1e9)), "a scaled vertex");
    refused(Shape::plane().scaled(Vec3::NEG_ONE), "cannot mirror");
    refused(Shape::plane().scaled(Vec3::NAN), "scale is not a finite");
    let mesh = Shape::mesh(&[Vec3::splat(10.0)], &[[0; 3]]).unwrap();
    refused(mesh.scaled(Vec3::splat(1e9)), "a scaled vertex");
}

#[test]
fn impossible_poses_change_nothing() {
    let mut world = World::new();
    let id = world.add(Collider::new(Shape::plane())).unwrap();
    let unturned = Pose::new(Vec3::ZERO, Quat::from_xyzw(0.0, 0.0, 0.0, 0.0));
    for (pose, cause) in [
        (Pose::at(Vec3::NAN), "position"),
        (Pose::at(Vec3::X * 2e9), "1e9"),
        (unturned, "quaternion"),
    ] {
        refused(world.add(Collider::new(Shape::plane()).with_pose(pose)), cause);
        refused(world.move_to(id, pose), cause);
        refused(world.teleport(id, pose), cause);
    }
    assert_eq!((world.len(), world.collider_pose(id)), (1, Some(Pose::IDENTITY)));
}

#[test]
fn impossible_queries_are_refused() {
    refused(Ray::new(Vec3::NAN, Vec3::X, 1.0), "origin");
    refused(Ray::new(Vec3::ZERO, Vec3::ZERO, 1.0), "direction has no length");
    refused(Ray::new(Vec3::ZERO, Vec3::X, f32::NAN), "max_distance");
    refused(Capsule::sphere(Vec3::ZERO, -1.0), "radius");
    refused(Sweep::new(Capsule::sphere(Vec3::ZERO, 1.0).unwrap(), Vec3::X, -1.0), "max_distance");
    refused(World::new().ground_height(Vec3::NAN, 1.0, &Filter::default()), "finite");
}
