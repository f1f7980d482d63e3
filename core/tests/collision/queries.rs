//! Every query against every shape, at any pose.

use footwork::Vec3;
use footwork::collision::{Capsule, Collider, Collision, Filter, Ray, Shape, Sweep, World};

use crate::model::{Model, Piece};
use crate::random::{Kind, Random};
use crate::{contacts, sweep, world_of};

const SEEDS: u64 = 250;

/// A point in or on one of the pieces, for queries to gather round.
fn focus(model: &Model, random: &mut Random) -> Vec3 {
    let local = match model.pieces[random.source.usize(..model.pieces.len())] {
        Piece::Triangle([a, b, c]) => a.lerp(b, 0.5).lerp(c, 0.25),
        _ => random.point(1.0).as_dvec3(),
    };
    model.to_world.transform_point3(local).as_vec3()
}

fn check(kind: Kind, seed: u64) -> Result<bool, String> {
    let (mut random, mut world, filter) = (Random::new(seed), World::new(), Filter::default());
    let ((shape, pieces), pose) = (random.shape(kind), random.pose(20.0));
    world.add(Collider::new(shape).with_pose(pose)).unwrap();
    let model = Model::new(pieces, pose);
    let (target, direction) = (focus(&model, &mut random), random.direction());

    let origin = target - direction * random.between(0.0, 5.0);
    let down = Ray::new(target + Vec3::Y * 3.0, Vec3::NEG_Y, 5.0).unwrap();
    for ray in [Ray::new(origin, direction, random.between(1.0, 9.0)).unwrap(), down] {
        let hit = world.cast_ray(&ray, &filter);
        model.check_ray(&ray, hit).map_err(|fault| format!("{fault}: {ray:?} {hit:?}"))?;
    }
    let below = world.cast_ray(&down, &filter).map(|hit| hit.point.y);
    assert_eq!(world.ground_height(down.origin(), 5.0, &filter), Ok(below));

    let check_sweep = |capsule: Capsule, direction: Vec3| {
        let sweep = Sweep::new(capsule, direction, 5.0).unwrap();
        let hit = world.sweep(&sweep, &filter);
        model.check_sweep(&sweep, hit).map_err(|fault| format!("{fault}: {sweep:?} {hit:?}"))?;
        Ok::<_, String>(hit)
    };
    let [far, near] = [origin, target].map(|center| {
        let center = center + random.point(0.6);
        random.capsule(center)
    });
    let hit = check_sweep(far, direction)?;
    check_sweep(near, random.direction())?;
    if let Some(hit) = hit {
        // From where it touches: any way at all, and along the surface.
        let moved = direction * hit.distance;
        let touching = Capsule::new(far.start() + moved, far.end() + moved, far.radius()).unwrap();
        check_sweep(touching, random.direction())?;
        check_sweep(touching, hit.normal.any_orthonormal_vector())?;
    }

    let found = contacts(&world, &near, &filter);
    model.check_contacts(&near, &found).map_err(|fault| format!("{fault}: {near:?} {found:?}"))?;
    assert_eq!(world.overlaps(&near, &filter), !found.is_empty());
    Ok(hit.is_some_and(|hit| hit.distance > 0.0))
}

fn agrees_with_the_oracle(kind: Kind) {
    let (mut hits, mut faults) = (0, Vec::new());
    for seed in 0..SEEDS {
        match check(kind, seed) {
            Ok(hit) => hits += u64::from(hit),
            Err(fault) => faults.push(format!("seed {seed}: {fault}")),
        }
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
    assert!(hits > SEEDS / 8, "only {hits} sweeps hit anything");
}

#[test]
fn boxes() {
    agrees_with_the_oracle(Kind::Cuboid);
}

#[test]
fn spheres() {
    agrees_with_the_oracle(Kind::Sphere);
}

#[test]
fn capsules() {
    agrees_with_the_oracle(Kind::Capsule);
}

#[test]
fn planes() {
    agrees_with_the_oracle(Kind::Plane);
}

#[test]
fn meshes() {
    agrees_with_the_oracle(Kind::Mesh);
}

#[test]
fn dirty_meshes() {
    agrees_with_the_oracle(Kind::DirtyMesh);
}

#[test]
fn height_fields() {
    agrees_with_the_oracle(Kind::HeightField);
}

#[test]
fn height_fields_with_holes() {
    agrees_with_the_oracle(Kind::HoledField);
}

#[test]
fn a_hosts_height_field_lies_where_the_host_has_it() {
    use footwork::math::{Axes, HostSpace};
    let (heights, holes) = ([1.0, 2.0, 4.0, 3.0, 9.0, 5.0], [false, true]);
    for axes in [Axes::YUp, Axes::ZUp, Axes::Unity, Axes::Unreal] {
        let space = HostSpace::new(axes).with_units_per_meter(4.0).unwrap();
        let cell = footwork::Vec2::new(8.0, 16.0);
        let world =
            world_of(Shape::height_field_from_host(&heights, 3, cell, &holes, space).unwrap());
        let height_at = |column: f32, row: f32| {
            let (x, across) = (column * cell.x, row * cell.y);
            let is_y_up = matches!(axes, Axes::YUp | Axes::Unity);
            let above =
                if is_y_up { Vec3::new(x, 20.0, across) } else { Vec3::new(x, across, 20.0) };
            let ray = Ray::new(space.point_from_host(above), Vec3::NEG_Y, 9.0).unwrap();
            world.cast_ray(&ray, &Filter::default()).map(|hit| space.length_to_host(hit.point.y))
        };
        // One point on each side of the first cell's diagonal, and one in the hole.
        assert!((height_at(0.75, 0.25).unwrap() - 3.5).abs() < 1e-4, "{axes:?}");
        assert!((height_at(0.25, 0.75).unwrap() - 4.0).abs() < 1e-4, "{axes:?}");
        assert_eq!(height_at(1.5, 0.5), None);
    }
}

#[test]
fn hulls() {
    agrees_with_the_oracle(Kind::Hull);
}

#[test]
fn a_start_that_touches_or_overlaps_blocks_only_motion_into_the_surface() {
    let slab = Shape::cuboid(Vec3::new(9.0, 0.0, 9.0)).unwrap();
    let terrain = Shape::height_field(&[0.0; 4], 2, footwork::Vec2::splat(9.0)).unwrap();
    for world in [Shape::plane(), slab, terrain].map(world_of) {
        for height in [0.5, 0.25] {
            let ball = Capsule::sphere(Vec3::new(6.0, height, 1.0), 0.5).unwrap();
            let hit = sweep(&world, ball, Vec3::new(1.0, -0.01, 0.0)).unwrap();
            assert_eq!((hit.distance, hit.normal), (0.0, Vec3::Y));
            assert_eq!([Vec3::X, Vec3::Y].map(|way| sweep(&world, ball, way)), [None; 2]);
        }
    }
}

#[test]
fn an_endless_sweep_from_far_away_stops_at_the_surface() {
    let ball = Capsule::sphere(Vec3::new(0.0, 5000.0, 0.0), 0.25).unwrap();
    for shape in [Shape::sphere(1.0), Shape::cuboid(Vec3::ONE), Shape::capsule(0.5, 0.5)] {
        let hit = sweep(&world_of(shape.unwrap()), ball, Vec3::NEG_Y).unwrap();
        assert!((hit.distance - 4998.75).abs() < 2e-3 && hit.normal.y > 0.9999, "{hit:?}");
    }
}
