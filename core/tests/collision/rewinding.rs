//! Keys, checkpoints and shifts of the origin, against copies of the world.

use fastrand::Rng;
use footwork::collision::{
    Capsule, Collider, ColliderId, ColliderKind, Collision, Filter, Material, Shape, World,
};
use footwork::math::quat;
use footwork::{Pose, Vec3};

use crate::{cast, contacts};

const KINDS: [ColliderKind; 3] =
    [ColliderKind::Solid, ColliderKind::Trigger, ColliderKind::Character];

fn place(rng: &mut Rng) -> Pose {
    Pose::new(Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 12.0, quat::from_yaw(rng.f32()))
}

fn ball(radius: f32) -> Collider {
    Collider::new(Shape::sphere(radius).unwrap())
}

/// Makes one change of any kind, and returns the id that it gave out.
fn change(world: &mut World, rng: &mut Rng) -> Option<ColliderId> {
    let ids: Vec<_> = world.colliders().map(|(id, _)| id).collect();
    let new = ball(0.5 + rng.f32()).with_pose(place(rng)).with_kind(KINDS[rng.usize(..3)]);
    match (rng.u8(..40), rng.choice(ids)) {
        (0..5, _) | (_, None) => return world.add(new).ok(),
        (5..12, _) => return world.add_keyed(rng.u64(..12), new).ok(),
        (12..21, Some(id)) => world.remove(id).map(drop),
        (21..29, Some(id)) => world.move_to(id, new.pose),
        (29..31, Some(id)) => world.teleport(id, new.pose),
        (31..33, Some(id)) => world.set_shape(id, new.shape),
        (33..35, Some(id)) => world.set_layers(id, rng.u32(..4)),
        (35..37, Some(id)) => world.set_material(id, Material::PLAIN.with_grip(rng.f32())),
        (37, Some(id)) => world.set_user_data(id, rng.u64(..)),
        (38, _) => world.shift_origin(new.pose.position - 6.0),
        _ => {
            world.forget_moves();
            Ok(())
        }
    }
    .unwrap();
    None
}

/// All that can be learnt from it.
fn survey(world: &World) -> String {
    let colliders: Vec<_> = world.colliders().map(|it| (it, world.last_move(it.0))).collect();
    let everything = Filter::default().with_triggers(true);
    let near = |center: Vec3| {
        let mut found = contacts(world, &Capsule::sphere(center, 5.0).unwrap(), &everything);
        found.sort_by_key(|it| it.collider);
        (found, cast(world, center, Vec3::ONE))
    };
    format!("{colliders:?} {} {:?}", world.len(), [0.0, 6.0, 12.0].map(Vec3::splat).map(near))
}

#[test]
fn a_rewind_is_like_going_back_to_a_copy() {
    for seed in 0..20 {
        let (mut rng, mut world, mut saved) = (Rng::with_seed(seed), World::new(), Vec::new());
        for _ in 0..60 {
            saved.push((world.clone(), world.checkpoint()));
            (0..rng.u8(..12)).for_each(|_| _ = change(&mut world, &mut rng));
            if rng.u8(..4) != 0 {
                continue;
            }
            let later = saved.split_off(saved.len() - rng.usize(..saved.len().min(5)));
            let (mut copy, checkpoint) = saved.last().cloned().unwrap();
            world.rewind(checkpoint).unwrap();
            assert_eq!(survey(&world), survey(&copy));
            assert!(later.iter().all(|&(_, it)| !world.can_rewind(it)));
            for _ in 0..8 {
                assert_eq!(change(&mut copy, &mut rng.clone()), change(&mut world, &mut rng));
            }
            assert_eq!(survey(&world), survey(&copy));
        }
    }
}

#[test]
fn a_shifted_world_answers_as_one_that_was_built_there() {
    let (mut rng, mut world) = (Rng::with_seed(1), World::new());
    for key in 0..200 {
        let collider = ball(0.4).with_pose(place(&mut rng)).with_kind(KINDS[key % 3]);
        world.add_keyed(key as u64, collider).unwrap();
    }
    // Each of these lies far from its own origin.
    let far = Vec3::splat(3e5);
    let sail = Shape::mesh(&Vec3::AXES.map(|axis| far + axis), &[[0, 1, 2]]).unwrap();
    for key in 200..250 {
        let sail = Collider::new(sail.clone()).with_pose(place(&mut rng).position - far);
        world.add_keyed(key, sail).unwrap();
    }
    for origin in [1e5, -3e4, -7e4].into_iter().chain([0.02, -0.01].repeat(30)) {
        world.shift_origin(Vec3::splat(origin)).unwrap();
        let mut built = World::new();
        for (key, (_, collider)) in (0..).zip(world.colliders()) {
            built.add_keyed(key, collider.clone()).unwrap();
        }
        assert_eq!(survey(&world), survey(&built));
    }
}

#[test]
fn a_key_gives_one_id_in_every_world_and_can_be_used_again() {
    let (mut old, mut new) = (World::new(), World::new());
    (0..50).for_each(|_| _ = change(&mut old, &mut Rng::with_seed(3)));
    for key in [77, u64::from(u32::MAX), u64::MAX] {
        let id = ColliderId::from_key(key);
        assert_eq!([&mut old, &mut new].map(|it| it.add_keyed(key, ball(1.0))), [Ok(id), Ok(id)]);
        let refusal = new.add_keyed(key, ball(2.0)).unwrap_err().to_string();
        assert_eq!(refusal, "key is another collider's");
        assert_eq!(new.remove(id).unwrap().shape, ball(1.0).shape);
        assert!(new.collider(id).is_err() && new.add_keyed(key, ball(2.0)) == Ok(id));
    }
    assert_eq!(new.len(), 3);
}

#[test]
fn only_the_latest_checkpoints_are_kept_and_a_refusal_changes_nothing() {
    let (mut rng, mut world) = (Rng::with_seed(2), World::new());
    world.keep_checkpoints(3).unwrap();
    let saved = [(); 5].map(|()| {
        (0..20).for_each(|_| _ = change(&mut world, &mut rng));
        (survey(&world), world.checkpoint())
    });
    assert!(world.rewind(saved[1].1).unwrap_err().to_string().contains("too old"));
    assert!(world.keep_checkpoints(World::MAX_CHECKPOINTS + 1).is_err());
    for origin in [f32::NAN, f32::INFINITY, 2e9] {
        assert!(world.shift_origin(Vec3::X * origin).unwrap_err().to_string().contains("origin"));
    }
    assert_eq!(survey(&world), saved[4].0);
    world.rewind(saved[2].1).unwrap();
    assert_eq!(survey(&world), saved[2].0);

    world.add(ball(1.0).with_pose(Vec3::X * 9e8)).unwrap();
    let before = survey(&world);
    assert!(world.shift_origin(Vec3::X * -9e8).is_err() && survey(&world) == before);
    world.keep_checkpoints(0).unwrap();
    let unkept = world.checkpoint();
    assert!(!world.can_rewind(saved[2].1) && !world.can_rewind(unkept));
}
