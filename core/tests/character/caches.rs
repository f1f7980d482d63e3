//! What a character keeps between steps for speed changes no result.

use fastrand::Rng;
use footwork::character::{Character, CharacterConfig, RootMotion, TimedMove};
use footwork::collision::{Collider, ColliderId, ColliderKind, Material, Shape, Volume, World};
use footwork::input::Intent;
use footwork::math::quat;
use footwork::{Pose, Vec2, Vec3};

fn hills(rng: &mut Rng) -> Shape {
    let heights: Vec<_> = (0..40 * 40).map(|_| 0.12 * rng.f32()).collect();
    Shape::height_field(&heights, 40, Vec2::splat(0.5)).unwrap()
}

fn point(rng: &mut Rng, size: f32) -> Vec3 {
    (Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0) * size
}

/// Steps `character`, and a new one with its state, which has nothing cached.
fn step_both(character: &mut Character, world: &World, intent: &Intent, dt: f32) {
    let mut fresh = Character::new(*character.config(), Vec3::ZERO).unwrap();
    fresh.set_body(character.body());
    fresh.set_ignored(character.ignored()).unwrap();
    fresh.restore(character.state()).unwrap();
    assert_eq!(character.step(world, intent, dt), fresh.step(world, intent, dt));
    let bytes = |it: &Character| {
        let mut bytes = vec![0; it.state().byte_len()];
        it.state().write_bytes(&mut bytes).map(|_| bytes)
    };
    assert_eq!(bytes(character), bytes(&fresh), "{:?}\n{:?}", character.state(), fresh.state());
    assert_eq!((character.events(), character.contacts()), (fresh.events(), fresh.contacts()));
}

/// One change to the world, near `feet` or far from it.
fn disturb(
    world: &mut World,
    ground: ColliderId,
    props: &mut Vec<ColliderId>,
    feet: Vec3,
    rng: &mut Rng,
) {
    let size = [0.6, 1.5, 6.0][rng.usize(..3)];
    let place = feet + Vec3::Y * 0.5 + point(rng, size);
    let prop = props.get(rng.usize(..props.len() + 1)).copied().unwrap_or(ground);
    let pose = world.collider(prop).unwrap().pose;
    let block = Collider::new(Shape::cuboid(point(rng, 0.6).abs()).unwrap()).with_pose(place);
    let water = Material::PLAIN.with_volume(Some(Volume::Water));
    match rng.u8(..9) {
        0 => props.push(world.add(block).unwrap()),
        1 => props
            .push(world.add(block.with_kind(ColliderKind::Trigger).with_material(water)).unwrap()),
        2 if prop != ground => {
            props.retain(|&it| it != prop);
            world.remove(prop).unwrap();
        }
        3 if prop != ground => world.teleport(prop, place).unwrap(),
        4 => {
            let turn = quat::mul(quat::from_yaw(0.01), pose.rotation);
            world.move_to(prop, Pose::new(pose.position + point(rng, 0.05), turn)).unwrap();
        }
        5 => world
            .set_material(prop, Material::PLAIN.with_belt(Vec3::X * rng.u8(..2) as f32))
            .unwrap(),
        6 => world.set_layers(prop, rng.u32(1..4) | u32::from(prop == ground)).unwrap(),
        7 => world.set_shape(ground, hills(rng)).unwrap(),
        _ => *world = world.clone(),
    }
}

#[test]
fn a_character_takes_the_steps_of_one_that_remembers_nothing() {
    let mut still_steps = 0;
    for seed in 0..30 {
        let (mut rng, mut world, mut props) = (Rng::with_seed(seed), World::new(), Vec::new());
        let ground = world.add(Collider::new(hills(&mut rng))).unwrap();
        let config =
            CharacterConfig::default().with_layers(1).with_damping(60.0).with_swim_speed(2.0);
        let mut crowd = [9.0, 10.0]
            .map(|x| Character::new(config.with_pushes(true), Vec3::new(x, 0.2, 10.0)).unwrap());
        if seed % 2 == 0 {
            crowd.iter_mut().for_each(|it| _ = it.add_body(&mut world, 1).unwrap());
        }
        let (mut intents, mut dt) = ([Intent::default(); 2], 1.0 / 60.0);
        let mut saved = (world.checkpoint(), props.clone());
        for _ in 0..1500 {
            let (who, feet) = (rng.usize(..2), crowd[0].feet());
            match rng.u16(..600) {
                0..12 => disturb(&mut world, ground, &mut props, feet, &mut rng),
                12..15 => {
                    intents[who] =
                        Intent::default().with_movement(Vec2::Y).with_yaw(7.0 * rng.f32())
                }
                15..55 => intents[who].movement = Vec2::ZERO,
                55 => intents[who].crouch ^= true,
                56 => crowd[who].add_impulse(point(&mut rng, 1.0)).unwrap(),
                57 => crowd[who].set_config(config.with_radius(0.25 + 0.1 * rng.f32())).unwrap(),
                58 => crowd[who].set_ignored(&props[..rng.usize(..=props.len())]).unwrap(),
                59 => crowd[who]
                    .start_move(TimedMove::new(RootMotion::new(point(&mut rng, 0.3)), 0.2))
                    .unwrap(),
                60 => crowd[who].step(&world, &intents[who], 0.0).unwrap(),
                61 => dt = 1.0 / rng.u8(30..120) as f32,
                62 => saved = (world.checkpoint(), props.clone()),
                63 => props = world.rewind(saved.0).map(|()| saved.1.clone()).unwrap(),
                64 => world.shift_origin(point(&mut rng, 0.05)).unwrap(),
                _ => {}
            }
            for (character, intent) in crowd.iter_mut().zip(&intents) {
                let before = *character.state();
                step_both(character, &world, intent, dt);
                still_steps += u32::from(before == *character.state());
            }
            crowd.iter().for_each(|it| it.update_body(&mut world).unwrap());
        }
    }
    assert!(still_steps > 25_000, "only {still_steps} steps were at rest");
}
