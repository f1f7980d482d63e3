//! Closed meshes with an inside, as exporters write them.

use std::f32::consts::TAU;

use footwork::character::{Character, CharacterConfig, CharacterEvent};
use footwork::collision::{Capsule, Collider, ColliderKind, Collision, Filter, Shape, World};
use footwork::input::Intent;
use footwork::{Error, Pose, Vec2, Vec3};

use crate::model::cuboid_faces;
use crate::random::{Random, unwelded};
use crate::{cast, contacts, sweep, world_of};

type Triangles = Vec<[Vec3; 3]>;

fn block(low: [f32; 3], high: [f32; 3]) -> Triangles {
    let (low, high) = (Vec3::from(low), Vec3::from(high));
    let corner = |it: footwork::glam::DVec3| Vec3::select(it.cmpgt([0.0; 3].into()), high, low);
    cuboid_faces([1.0; 3].into()).map(|face| face.map(corner)).collect()
}

/// A ring about Y, of radii 2 and 0.75. The two sides of each seam differ in their last bits.
fn torus() -> Triangles {
    let at = |i: u8, j: u8| {
        let [around, tube] = [i, j].map(|it| Vec2::from_angle(TAU * f32::from(it) / 24.0));
        let out = around * (2.0 + 0.75 * tube.x);
        Vec3::new(out.x, 0.75 * tube.y, out.y)
    };
    let quad = |i, j| [at(i + 1, j), at(i, j + 1)].map(|side| [at(i, j), side, at(i + 1, j + 1)]);
    (0..24).flat_map(|i| (0..24).flat_map(move |j| quad(i, j))).collect()
}

fn is_inside(world: &World, point: Vec3) -> bool {
    world.overlaps(&Capsule::sphere(point, 1e-4).unwrap(), &Filter::default())
}

/// Checks points against `depth`, which is positive inside, with the mesh spoiled in many ways.
fn check_inside(triangles: &Triangles, margin: f32, depth: impl Fn(Vec3) -> f32) {
    for seed in 0..12 {
        let (mut random, mut triangles) = (Random::new(seed), triangles.clone());
        random.source.shuffle(&mut triangles);
        triangles.iter_mut().for_each(|corners| random.source.shuffle(corners));
        triangles.push([Vec3::ONE, Vec3::ONE, Vec3::ZERO]);
        let (scale, pose) =
            (random.point(1.0).signum() * Vec3::new(1.0, 2.0, 0.5), random.pose(9.0));
        let mesh = unwelded(&triangles);
        let shape = match seed % 2 {
            0 => mesh.filled().unwrap().scaled(scale),
            _ => mesh.scaled(scale).unwrap().filled(),
        };
        let (mut world, mut inside) = (World::new(), 0);
        world.add(Collider::new(shape.unwrap()).with_pose(pose)).unwrap();
        for local in (0..600).map(|_| random.point(3.0)).filter(|&it| depth(it).abs() > margin) {
            let (point, wanted) = (pose.transform_point(local * scale), depth(local) > 0.0);
            assert_eq!(is_inside(&world, point), wanted, "seed {seed}: {local}");
            assert!(!wanted || cast(&world, point, Vec3::ONE).is_none(), "seed {seed}: {local}");
            inside += u32::from(wanted);
        }
        assert!(inside > 5, "seed {seed}: only {inside} points were inside");
    }
}

fn depth_in(low: [f32; 3], high: [f32; 3], point: Vec3) -> f32 {
    (point - Vec3::from(low)).min(Vec3::from(high) - point).min_element()
}

#[test]
fn a_concave_mesh_with_seams_has_an_inside_with_one_side_or_two() {
    let depth = |it: Vec3| 0.75 - Vec2::new(it.with_y(0.0).length() - 2.0, it.y).length();
    check_inside(&torus(), 0.04, depth);
    check_inside(&[torus(), torus()].concat(), 0.04, depth);
}

#[test]
fn shells_that_are_apart_touch_or_overlap_are_united() {
    let first = ([-2.0; 3], [0.0, 1.0, 1.0]);
    for second in [
        ([1.0; 3], [2.5; 3]),
        ([-1.0; 3], [2.0; 3]),
        // With a face in common, with an edge, and with an edge while they overlap.
        ([0.0, -2.0, -2.0], [2.0, 1.0, 1.0]),
        ([0.0, 1.0, -2.0], [2.0, 2.0, 1.0]),
        ([-2.0; 3], [2.0, 1.0, -1.0]),
    ] {
        let triangles = [block(first.0, first.1), block(second.0, second.1)].concat();
        check_inside(&triangles, 0.01, |point| {
            depth_in(first.0, first.1, point).max(depth_in(second.0, second.1, point))
        });
    }
}

#[test]
fn a_shell_within_another_is_a_cavity_and_one_within_that_an_island() {
    let triangles = [2.75, 2.0, 1.25].map(|half| block([-half; 3], [half; 3])).concat();
    check_inside(&triangles, 0.01, |point| {
        let out = point.abs().max_element();
        (2.75 - out).min(out - 2.0).max(1.25 - out)
    });
}

#[test]
fn a_filled_mesh_is_met_from_outside_and_left_by_the_nearest_side() {
    let world = world_of(unwelded(&block([-4.0; 3], [4.0; 3])).filled().unwrap());
    let hit = cast(&world, Vec3::Y * 6.0, Vec3::NEG_Y).unwrap();
    assert_eq!((hit.distance, hit.normal), (2.0, Vec3::Y));
    let above = Capsule::sphere(Vec3::Y * 6.0, 0.5).unwrap();
    assert_eq!(sweep(&world, above, Vec3::NEG_Y).unwrap().distance, 1.5);

    for (base, depth, normal) in [
        ([3.0, 0.0, 0.0], 1.5, Vec3::X),
        ([0.0, -3.0, 0.0], 2.5, Vec3::NEG_Y),
        ([0.0, 3.75, 0.0], 0.75, Vec3::Y),
    ] {
        let capsule = Capsule::new(base.into(), Vec3::from(base) + Vec3::Y, 0.5).unwrap();
        let [contact] = contacts(&world, &capsule, &Filter::default())[..] else {
            panic!("{base:?}")
        };
        assert!((contact.depth - depth).abs() < 1e-5 && contact.normal == normal, "{contact:?}");
        assert_eq!(sweep(&world, capsule, normal), None);
        assert_eq!(sweep(&world, capsule, -normal).unwrap().distance, 0.0);
    }
}

#[test]
fn an_open_mesh_is_refused_with_an_edge_of_its_gap() {
    let mut triangles = block([-1.0; 3], [1.0; 3]);
    triangles.retain(|corners| corners.iter().any(|it| it.y < 1.0));
    for triangles in [triangles.clone(), [triangles.clone(), triangles].concat()] {
        let error = unwelded(&triangles).filled().unwrap_err();
        let Error::OpenMesh { edges: 4, from, to, .. } = error else { panic!("{error}") };
        assert_eq!((from.y, to.y, from.distance(to)), (1.0, 1.0, 2.0));
        assert!(error.to_string().starts_with("the mesh is not closed: 4 of its edges"), "{error}");
    }
    let terrain = Shape::height_field(&[0.0; 4], 2, Vec2::ONE).unwrap();
    assert!(matches!(terrain.filled(), Err(Error::OpenMesh { edges: 4, .. })));
    let speck = unwelded(&[[Vec3::ZERO; 3]]).filled().unwrap_err();
    assert!(speck.to_string().contains("no triangles of any area"), "{speck}");
}

#[test]
fn too_many_shells_are_refused() {
    let at = |index: usize| [1, 17, 289].map(|step| (index / step % 17) as f32);
    let blocks = (0..=Shape::MAX_SHELLS).flat_map(|it| block(at(it), at(it).map(|low| low + 0.5)));
    let error = unwelded(&blocks.collect::<Vec<_>>()).filled().unwrap_err();
    assert!(error.to_string().contains("too many shells"), "{error}");
}

/// A character that walks toward -Z for four seconds: where it ends, and its enters (true) and leaves.
fn walk(shape: Shape, kind: ColliderKind, start: Vec3, pace: f32) -> (Vec3, Vec<bool>) {
    let (mut world, mut events) = (world_of(Shape::plane()), Vec::new());
    world.add(Collider::new(shape).with_pose(Pose::at(Vec3::Y)).with_kind(kind)).unwrap();
    let mut character = Character::new(CharacterConfig::default(), start).unwrap();
    for _ in 0..240 {
        character
            .step(&world, &Intent::default().with_movement(Vec2::Y * pace), 1.0 / 60.0)
            .unwrap();
        events.extend(character.events().iter().filter_map(|event| match event {
            CharacterEvent::TriggerEntered(_) => Some(true),
            CharacterEvent::TriggerLeft(_) => Some(false),
            _ => None,
        }));
    }
    (character.feet(), events)
}

fn roomy_volumes() -> [Shape; 4] {
    let moved: Triangles =
        torus().iter().map(|it| it.map(|at| (at - Vec3::X * 2.0) * 4.0)).collect();
    [
        unwelded(&block([-3.0; 3], [3.0; 3])).filled(),
        unwelded(&moved).filled(),
        Shape::cylinder(3.0, 3.0),
        Shape::sphere(3.0).unwrap().scaled(Vec3::new(1.0, 2.0, 1.0)),
    ]
    .map(Result::unwrap)
}

#[test]
fn a_walk_through_a_volume_enters_once_and_leaves_once() {
    for shape in roomy_volumes() {
        assert_eq!(walk(shape, ColliderKind::Trigger, Vec3::Z * 9.0, 1.0).1, [true, false]);
    }
}

#[test]
fn a_solid_volume_stops_a_character_and_puts_out_one_that_starts_inside() {
    for shape in roomy_volumes() {
        let (feet, _) = walk(shape, ColliderKind::Solid, Vec3::X * 2.0, 0.0);
        assert!((3.1..3.4).contains(&feet.x) && feet.y.abs() < 0.01, "{feet}");
    }
    for shape in [roomy_volumes()[0].clone(), Shape::cylinder(3.0, 3.0).unwrap()] {
        let (feet, _) = walk(shape, ColliderKind::Solid, Vec3::Z * 4.0, 0.1);
        assert!((feet.z - 3.3).abs() < 0.02, "{feet}");
    }
}
