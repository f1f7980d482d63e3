//! What only meshes and height fields can get wrong: seams.

use footwork::collision::{Capsule, Collider, Shape, World};
use footwork::{Vec2, Vec3};

use crate::random::{Random, grid_triangles, unwelded};
use crate::{cast, sweep, world_of};

#[test]
fn no_ray_slips_through_an_edge_or_a_corner() {
    for seed in 0..12 {
        let mut random = Random::new(seed);
        let heights: Vec<_> = (0..81).map(|_| random.between(0.0, 1.0) * 0.1).collect();
        let triangles = grid_triangles(&heights, 9, Vec2::splat(0.7));
        let field = Shape::height_field(&heights, 9, Vec2::splat(0.7)).unwrap();
        for shape in [field, unwelded(&triangles)] {
            let (mut world, pose) = (World::new(), random.pose(100.0));
            world.add(Collider::new(shape).with_pose(pose)).unwrap();
            for &[a, b, c] in &triangles {
                let is_inner =
                    |point: &Vec3| [point.x, point.z].iter().all(|it| (0.1..5.5).contains(it));
                for target in [a, a.lerp(b, 0.3), a.lerp(c, 0.5)].into_iter().filter(is_inner) {
                    let side = if random.source.bool() { 3.0 } else { -3.0 };
                    let origin = target + random.point(1.0).with_y(side);
                    let [origin, target] = [origin, target].map(|it| pose.transform_point(it));
                    let hit = cast(&world, origin, target - origin).expect("a ray got through");
                    assert!(hit.point.distance(target) < 1e-3, "seed {seed}: {hit:?}");
                }
            }
        }
    }
}

#[test]
fn seams_in_a_flat_floor_do_not_tilt_a_normal() {
    let mut triangles = grid_triangles(&[0.0; 64], 8, Vec2::ONE);
    triangles.extend(triangles.clone().into_iter().map(|[a, b, c]| [c, b, a]));
    let world = world_of(unwelded(&triangles));
    for seed in 0..500 {
        let mut random = Random::new(seed);
        let center = (random.point(2.0) + 3.5).with_y(2.0);
        let direction = random.point(0.5).with_y(-1.0);
        let hit = sweep(&world, Capsule::sphere(center, 0.5).unwrap(), direction).unwrap();
        assert!((hit.distance - 1.5 * direction.length()).abs() < 1e-4, "seed {seed}: {hit:?}");
        assert!(hit.normal.abs_diff_eq(Vec3::Y, 2e-3), "seed {seed}: {hit:?}");
    }
}

#[test]
fn a_large_mesh_of_one_triangle_repeated_builds_and_answers() {
    let world = world_of(Shape::mesh(&[Vec3::ZERO, Vec3::X, Vec3::Z], &[[0, 1, 2]; 5000]).unwrap());
    assert_eq!(cast(&world, Vec3::new(0.25, 2.0, 0.25), Vec3::NEG_Y).unwrap().distance, 2.0);
}

#[test]
fn triangles_of_every_size_in_one_mesh_are_all_found() {
    let sizes = || (-40..50).map(|power| 1.4_f32.powi(power));
    let triangle =
        |size: f32| [Vec3::X, Vec3::X * 1.3, Vec3::new(1.0, 0.0, 0.3)].map(|it| it * size);
    let world = world_of(unwelded(&sizes().map(triangle).collect::<Vec<_>>()));
    for size in sizes() {
        let hit = cast(&world, Vec3::new(1.1, 1.0, 0.1) * size, Vec3::NEG_Y).unwrap();
        assert!((hit.distance / size - 1.0).abs() < 1e-5 && hit.normal == Vec3::Y, "{hit:?}");
    }
}
