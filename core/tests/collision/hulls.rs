//! Building convex hulls, the way out of them, and the round shapes that are made of them.

use footwork::character::{Character, CharacterConfig};
use footwork::collision::{Capsule, Collider, Filter, Shape, World};
use footwork::input::Intent;
use footwork::{Vec2, Vec3};

use crate::debug_lines::outline;
use crate::random::Random;
use crate::{cast, contacts, world_of};

/// How far a point is outside, by a ray toward `center`; negative inside.
fn outside(world: &World, center: Vec3, point: Vec3) -> f32 {
    let origin = center + (point - center) * 2.0;
    let hit = cast(world, origin, center - origin).expect("a ray missed");
    (point - hit.point).dot(hit.normal)
}

fn on_sphere(random: &mut Random) -> Vec3 {
    Vec3::from([(); 3].map(|()| random.source.f32() - 0.5)).normalize()
}

#[test]
fn a_hull_holds_all_its_points_however_nearly_coplanar_they_are() {
    for seed in 0..60 {
        let mut random = Random::new(seed);
        let (pose, size) = (random.pose(30.0), random.point(3.0).abs() + 0.01);
        // On the faces, edges and corners of a box, and then rounded by the pose.
        let mut on_box = || random.point(2.0).clamp(Vec3::NEG_ONE, Vec3::ONE) * size;
        let points: Vec<_> = (0..400).map(|_| pose.transform_point(on_box())).collect();
        let world = world_of(Shape::convex_hull(&points).unwrap());
        for &point in points.iter().filter(|&&it| it.distance(pose.position) > 0.0) {
            let found =
                contacts(&world, &Capsule::sphere(point, 1e-4).unwrap(), &Filter::default());
            assert_eq!(found.len(), 1, "seed {seed}: {point} is left out");
        }
        let beyond = pose.transform_point(size.with_x(0.0) * 1.01 + Vec3::Y * 0.01);
        assert!(outside(&world, pose.position, beyond) > 0.0, "seed {seed}");
    }
}

#[test]
fn order_repeats_and_inner_points_do_not_change_a_hull() {
    for seed in 0..20 {
        let mut random = Random::new(seed);
        let mut points: Vec<_> = (0..60).map(|_| random.point(2.0)).collect();
        let plain = outline(Shape::convex_hull(&points).unwrap());
        points.extend(points.clone());
        points.extend((0..50).map(|_| random.point(0.2)));
        random.source.shuffle(&mut points);
        assert_eq!(outline(Shape::convex_hull(&points).unwrap()), plain, "seed {seed}");
    }
}

#[test]
fn a_hull_with_too_many_corners_keeps_those_that_matter() {
    let mut random = Random::new(1);
    let points: Vec<_> = (0..30_000).map(|_| on_sphere(&mut random)).collect();
    let shape = Shape::convex_hull(&points).unwrap();
    assert_eq!(outline(shape.clone()).len(), 3 * Shape::MAX_HULL_CORNERS - 6);
    let world = world_of(shape);
    for &point in &points[..500] {
        assert!((-1e-5..3e-3).contains(&outside(&world, Vec3::ZERO, point)), "{point}");
    }
}

#[test]
fn hulls_of_any_size_are_built() {
    for size in [1e-30, 1e-6, 1.0, 1e9] {
        let points = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_ONE].map(|it| it * size);
        let world = world_of(Shape::convex_hull(&points).unwrap());
        let found =
            contacts(&world, &Capsule::sphere(Vec3::ZERO, 0.1).unwrap(), &Filter::default());
        assert!(found.len() == 1 && found[0].depth.is_finite() && found[0].normal.is_normalized());
    }
}

#[test]
fn a_capsule_in_a_hull_leaves_by_the_shortest_way() {
    for seed in 0..200 {
        let mut random = Random::new(seed);
        let points: Vec<_> = (0..12).map(|_| random.point(2.0)).collect();
        let world = world_of(Shape::convex_hull(&points).unwrap());
        let capsule = random.capsule(points[..4].iter().sum::<Vec3>() / 4.0);
        let needed = |way: Vec3| {
            let furthest = points.iter().map(|it| it.dot(way)).fold(f32::MIN, f32::max);
            furthest - capsule.start().dot(way).min(capsule.end().dot(way)) + capsule.radius()
        };
        let [contact] = contacts(&world, &capsule, &Filter::default())[..] else {
            panic!("{seed}")
        };
        assert!((contact.depth - needed(contact.normal)).abs() < 1e-4, "seed {seed}: {contact:?}");
        let least = (0..500).map(|_| needed(on_sphere(&mut random))).fold(f32::MAX, f32::min);
        assert!(contact.depth < 1.002 * least, "seed {seed}: {contact:?}, not {least}");
    }
}

#[test]
fn a_ray_from_a_hulls_surface_hits_only_if_it_goes_in() {
    let world = world_of(Shape::cylinder(1.0, 0.5).unwrap());
    let on_top = Vec3::new(0.2, 0.5, 0.1);
    let hit = cast(&world, on_top, Vec3::NEG_Y).unwrap();
    assert_eq!((hit.distance, hit.normal), (0.0, Vec3::Y));
    assert_eq!([cast(&world, on_top, Vec3::Y), cast(&world, Vec3::ZERO, Vec3::Y)], [None; 2]);
}

/// A step takes the fast path, which culls a hull's faces in ways of its own. `contacts` does not.
#[test]
fn a_character_that_presses_against_hulls_never_enters_one() {
    let mut touches = 0;
    for seed in 0..40 {
        let (mut random, mut world) = (Random::new(seed), world_of(Shape::plane()));
        let size = random.point(1.2).abs() + 0.05;
        let points: Vec<_> = (0..4 + seed).map(|_| random.point(1.0) * size).collect();
        let round = [Shape::cylinder(1.0, 1.0), Shape::sphere(1.0)].map(|it| it?.scaled(size));
        for shape in round.into_iter().chain([Shape::convex_hull(&points)]).flatten() {
            world.add(Collider::new(shape).with_pose(random.pose(1.5))).unwrap();
        }
        let config = CharacterConfig::default().with_speed(random.between(2.0, 30.0));
        let mut character = Character::new(config, Vec3::Z * 5.0).unwrap();
        for tick in 0..300 {
            let toward = random.point(1.0) - character.feet();
            let movement = Vec2::new(toward.x, -toward.z);
            let intent = Intent::default().with_movement(movement).with_jump(tick % 70 == 69);
            character.step(&world, &intent, 1.0 / 60.0).unwrap();
            let [base, top] = [0.3, 1.5].map(|height| character.feet() + Vec3::Y * height);
            let found =
                contacts(&world, &Capsule::new(base, top, 0.31).unwrap(), &Filter::default());
            assert!(found.iter().all(|it| it.depth < 0.02), "seed {seed}, tick {tick}: {found:?}");
            touches += found.iter().filter(|it| it.normal != Vec3::Y).count();
        }
    }
    assert!(touches > 1000, "only {touches} touches");
}

fn stated_error(radius: f32) -> f32 {
    0.005_f32.clamp(0.001 * radius, 0.02 * radius)
}

#[test]
fn a_cylinder_has_exact_ends_and_a_side_within_the_stated_error() {
    let mut random = Random::new(1);
    for radius in [0.01, 0.25, 0.6, 2.0, 5.0, 80.0] {
        let scale = Vec3::new(-radius, 3.0, radius);
        let scaled = Shape::cylinder(1.0, 0.5).unwrap().scaled(scale);
        for world in [Shape::cylinder(radius, 1.5), scaled].map(|it| world_of(it.unwrap())) {
            for _ in 0..200 {
                let out = Vec2::from_angle(random.between(0.0, 7.0)) * radius;
                let side = Vec3::new(out.x, 0.0, out.y);
                let error = outside(&world, Vec3::ZERO, side);
                assert!(
                    (-1e-6 * radius..stated_error(radius)).contains(&error),
                    "{radius}: {error}"
                );
                let top = cast(&world, (side * 0.97).with_y(2.0), Vec3::NEG_Y).unwrap();
                assert_eq!((top.distance, top.normal), (0.5, Vec3::Y));
            }
        }
    }
}

#[test]
fn unevenly_scaled_spheres_and_capsules_are_solid_and_within_the_stated_error() {
    for seed in 0..24 {
        let mut random = Random::new(seed);
        let radius = [0.05, 0.3, 1.0, 3.0, 40.0][seed as usize % 5];
        let half_length = if seed % 2 == 0 { 0.0 } else { 1.5 * radius };
        let scale = Vec3::new(random.between(0.2, 0.9), random.between(0.2, 2.0), -1.0);
        let world = world_of(Shape::capsule(radius, half_length).unwrap().scaled(scale).unwrap());
        let allowed = stated_error(radius * scale.abs().max_element());
        for _ in 0..300 {
            let way = on_sphere(&mut random);
            let point = (way * radius + Vec3::Y * half_length.copysign(way.y)) * scale;
            let error = outside(&world, Vec3::ZERO, point);
            assert!(
                (-1e-5 * radius..allowed).contains(&error),
                "seed {seed}: {error} of {allowed}"
            );
        }
        assert_eq!(cast(&world, Vec3::ZERO, Vec3::X), None);
    }
}
