//! Meshes with a pile of long diagonal triangles, which have a tree of their own.

use footwork::Vec3;
use footwork::collision::{Collider, Collision, Filter, Ray, Shape, Sweep, World};

use crate::model::{Model, Piece};
use crate::random::{Random, unwelded};
use crate::{cast, contacts, world_of};

/// Side by side for even seeds, and every way for odd ones.
fn ropes(seed: u64, random: &mut Random) -> Vec<[Vec3; 3]> {
    let rope = |_| {
        let way =
            if seed.is_multiple_of(2) { Vec3::new(0.6, 0.5, -0.6) } else { random.direction() };
        let (middle, half) = (random.point(2.0), way * 9.0 + random.point(0.5));
        [
            middle - half,
            middle + half,
            middle + half * random.between(-1.0, 1.0) + random.point(0.05),
        ]
    };
    (0..150).map(rope).collect()
}

#[test]
fn every_query_agrees_with_the_oracle() {
    let (filter, mut hits) = (Filter::default(), 0);
    for seed in 0..16 {
        let mut random = Random::new(seed);
        let (scale, pose) = (Vec3::new(1.0, -0.5, 2.0), random.pose(20.0));
        let triangles = ropes(seed, &mut random);
        let mut world = World::new();
        world
            .add(Collider::new(unwelded(&triangles).scaled(scale).unwrap()).with_pose(pose))
            .unwrap();
        let scaled: Vec<_> = triangles.iter().map(|it| it.map(|corner| corner * scale)).collect();
        let pieces = scaled.iter().map(|it| Piece::Triangle(it.map(|corner| corner.as_dvec3())));
        let model = Model::new(pieces.collect(), pose);

        for &[a, b, c] in &scaled[..30] {
            let target = pose.transform_point(a.lerp(b, random.between(0.0, 1.0)).lerp(c, 0.3));
            let direction = random.direction();
            let origin = target - direction * random.between(0.0, 8.0);
            let ray = Ray::new(origin, direction, 9.0).unwrap();
            assert_eq!(model.check_ray(&ray, world.cast_ray(&ray, &filter)), Ok(()), "{seed}");
            let sweep = Sweep::new(random.capsule(origin), direction, 9.0).unwrap();
            let hit = world.sweep(&sweep, &filter);
            assert_eq!(model.check_sweep(&sweep, hit), Ok(()), "{seed}: {sweep:?} {hit:?}");
            hits += u32::from(hit.is_some_and(|hit| hit.distance > 0.0));
            let capsule = random.capsule(target);
            let found = contacts(&world, &capsule, &filter);
            assert_eq!(
                model.check_contacts(&capsule, &found),
                Ok(()),
                "{seed}: {capsule:?} {found:?}"
            );
        }
    }
    assert!(hits > 100, "only {hits} sweeps hit anything");
}

#[test]
fn a_tube_of_slivers_can_be_filled() {
    const SIDES: u32 = 200;
    let (axis, (u, v)) = (Vec3::ONE * 5.0, Vec3::ONE.normalize().any_orthonormal_pair());
    let rim = |side: u32| {
        let (sin, cos) = (std::f32::consts::TAU * side as f32 / SIDES as f32).sin_cos();
        [u * cos + v * sin - axis, u * cos + v * sin + axis]
    };
    let vertices: Vec<_> = (0..SIDES).flat_map(rim).chain([-axis, axis]).collect();
    let side = |side: u32| {
        let (a, b) = (2 * side, 2 * ((side + 1) % SIDES));
        [[a, b, a + 1], [b, b + 1, a + 1], [a, b, 2 * SIDES], [a + 1, b + 1, 2 * SIDES + 1]]
    };
    let tube = Shape::mesh(&vertices, &(0..SIDES).flat_map(side).collect::<Vec<_>>()).unwrap();
    let world = world_of(tube.filled().unwrap());
    for along in [-0.9, 0.1, 0.7] {
        assert_eq!(cast(&world, axis * along + v * 0.5, u), None);
        let hit = cast(&world, axis * along - u * 3.0, u).unwrap();
        assert!((hit.distance - 2.0).abs() < 1e-3, "{hit:?}");
    }
}
