//! Many colliders that come, go and move.

use footwork::collision::{
    Capsule, Collider, ColliderId, ColliderKind, Collision, Filter, Hit, Ray, Shape, Sweep, World,
};
use footwork::{Error, Vec3};

use crate::random::{Kind, Random};
use crate::{cast, contacts};

const KINDS: [ColliderKind; 3] =
    [ColliderKind::Solid, ColliderKind::Trigger, ColliderKind::Character];
const SHAPES: [Kind; 5] =
    [Kind::Cuboid, Kind::Sphere, Kind::Capsule, Kind::Mesh, Kind::HeightField];

/// A world, and a list of what should be in it.
fn churned(random: &mut Random) -> (World, Vec<(ColliderId, Collider)>) {
    let (mut world, mut list) = (World::new(), Vec::<(ColliderId, Collider)>::new());
    for turn in 0..300 {
        let (pose, layers) = (random.pose(6.0), random.source.u32(..8));
        let (shape, _) = random.shape(SHAPES[turn % 5]);
        if list.is_empty() || random.source.u8(..3) == 0 {
            let collider = Collider::new(shape).with_pose(pose).with_layers(layers);
            let collider = collider.with_kind(KINDS[turn % 3]).with_user_data(turn as u64);
            list.push((world.add(collider.clone()).unwrap(), collider));
            continue;
        }
        let index = random.source.usize(..list.len());
        let (id, collider) = &mut list[index];
        match random.source.u8(..6) {
            0 => world.move_to(*id, pose).map(|()| collider.pose = pose),
            1 => world.teleport(*id, pose).map(|()| collider.pose = pose),
            2 => world.set_shape(*id, shape.clone()).map(|()| collider.shape = shape),
            3 => world.set_layers(*id, layers).map(|()| collider.layers = layers),
            4 => {
                collider.pose.position += pose.position * 0.05;
                world.move_to(*id, collider.pose)
            }
            _ => {
                world.remove(*id).map(|it| assert_eq!(it.user_data, list.remove(index).1.user_data))
            }
        }
        .unwrap();
    }
    (world, list)
}

/// Equal bits show too that no answer depends on how the tree grew.
#[test]
fn answers_equal_those_of_each_collider_alone() {
    let mut hits = 0;
    for seed in 0..6 {
        let mut random = Random::new(seed);
        let (world, list) = churned(&mut random);
        assert_eq!((world.len(), world.colliders().count()), (list.len(), list.len()));
        let alone = |(_, collider): &(ColliderId, Collider)| {
            let mut world = World::new();
            world.add(collider.clone().with_kind(ColliderKind::Solid).with_layers(1)).unwrap();
            world
        };
        let singles: Vec<World> = list.iter().map(alone).collect();
        for _ in 0..100 {
            let ignored = [(); 4].map(|()| list[random.source.usize(..list.len())].0);
            let (layers, seen) =
                (random.source.u32(1..8), KINDS.map(|_| random.source.u8(..4) > 0));
            let filter = Filter::default().with_layers(layers).with_ignore(&ignored);
            let filter =
                filter.with_solids(seen[0]).with_triggers(seen[1]).with_characters(seen[2]);
            let visible = list.iter().zip(&singles).filter(|((id, it), _)| {
                let is_seen = KINDS.into_iter().zip(seen).any(|pair| pair == (it.kind, true));
                is_seen && it.layers & layers != 0 && !ignored.contains(id)
            });
            let first = |ask: &dyn Fn(&World, &Filter) -> Option<Hit>| {
                let each = visible.clone().filter_map(|((id, _), single)| {
                    ask(single, &Filter::default())
                        .map(|it| Hit::new(it.distance, it.point, it.normal, *id))
                });
                let wanted = each.min_by_key(|hit| (hit.distance.to_bits(), hit.collider));
                assert_eq!(ask(&world, &filter), wanted, "seed {seed}");
                usize::from(wanted.is_some())
            };
            let (origin, direction) = (random.point(7.0), random.direction());
            let (ray, capsule) =
                (Ray::new(origin, direction, 12.0).unwrap(), random.capsule(origin));
            let sweep = Sweep::new(capsule, direction, 12.0).unwrap();
            hits += first(&|world, filter| world.cast_ray(&ray, filter));
            hits += first(&|world, filter| world.sweep(&sweep, filter));

            let mut found = contacts(&world, &capsule, &filter);
            for ((id, collider), single) in visible {
                let own = found.extract_if(.., |it| it.collider == *id && it.kind == collider.kind);
                assert_eq!(own.count(), contacts(single, &capsule, &Filter::default()).len());
            }
            assert_eq!(found, []);
        }
    }
    assert!(hits > 300, "{hits}");
}

#[test]
fn a_tie_goes_to_the_lower_id_whatever_has_moved() {
    let mut world = World::new();
    let crate_ = Collider::new(Shape::cuboid(Vec3::ONE).unwrap());
    let ids = [(); 9].map(|()| world.add(crate_.clone()).unwrap());
    for id in ids {
        world.teleport(id, Vec3::X * 50.0).unwrap();
        world.teleport(id, Vec3::ZERO).unwrap();
        for height in [1.0, 5.0] {
            assert_eq!(cast(&world, Vec3::Y * height, Vec3::NEG_Y).unwrap().collider, ids[0]);
        }
    }
}

#[test]
fn the_default_filter_sees_all_but_triggers() {
    let probe = Capsule::sphere(Vec3::ZERO, 1.0).unwrap();
    for (kind, is_seen) in KINDS.into_iter().zip([true, false, true]) {
        let mut world = World::new();
        world.add(Collider::new(Shape::plane()).with_kind(kind).with_layers(1 << 31)).unwrap();
        assert_eq!(world.overlaps(&probe, &Filter::default()), is_seen);
    }
}

#[test]
fn a_stale_id_is_refused_even_when_its_place_is_taken() {
    let mut world = World::new();
    let old = world.add(Collider::new(Shape::plane())).unwrap();
    world.remove(old).unwrap();
    let new = world.add(Collider::new(Shape::plane())).unwrap();
    for id in [old, ColliderId::NONE, ColliderId::from_bits(u64::MAX)] {
        let results = [
            world.move_to(id, Vec3::Y),
            world.teleport(id, Vec3::Y),
            world.set_layers(id, 0),
            world.set_shape(id, Shape::sphere(1.0).unwrap()),
            world.collider(id).map(drop),
            world.remove(id).map(drop),
        ];
        assert!(results.iter().all(|it| matches!(it, Err(Error::StaleId { .. }))), "{results:?}");
        assert_eq!(world.collider_pose(id), None);
    }
    let hit = cast(&world, Vec3::Y * 3.0, Vec3::NEG_Y).unwrap();
    assert_eq!((hit.collider, hit.distance, world.len()), (new, 3.0, 1));
}
