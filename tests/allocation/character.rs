//! A crowd that pushes and steers among moving colliders and triggers, saved and restored in every tick.

use std::hint::black_box;

use allocation_counter::measure;
use footwork::character::{Character, CharacterConfig, CharacterState, Goal, MovementMode};
use footwork::collision::{Collider, ColliderKind, Material, Shape, Volume, World};
use footwork::input::Intent;
use footwork::math::quat;
use footwork::{Pose, Vec2, Vec3};

#[test]
fn steps_bodies_and_snapshots_do_not_allocate() {
    let mut world = World::new();
    let terrain = Shape::height_field(&[0.0; 400], 20, Vec2::splat(2.0)).unwrap();
    world.add(Collider::new(terrain).with_pose(Vec3::new(-19.0, 0.0, -19.0))).unwrap();
    world.add(Collider::new(Shape::sphere(2.0).unwrap()).with_kind(ColliderKind::Trigger)).unwrap();
    let movers = [Vec3::new(3.0, 0.2, 3.0), Vec3::new(5.0, 2.0, 0.1)]
        .map(|half| world.add(Collider::new(Shape::cuboid(half).unwrap())).unwrap());
    let spawn = |index: u8| {
        let feet = Vec3::new(f32::from(index % 4), 1.0, 1.0 + f32::from(index / 4));
        let config = CharacterConfig::default().with_pushes(index.is_multiple_of(2));
        let mut character = Character::new(config, feet).unwrap();
        character.add_body(&mut world, 1).unwrap();
        character
    };
    let mut crowd: Vec<_> = (0..12).map(spawn).collect();
    let (mut bytes, mut events) = (vec![0; crowd[0].state().byte_len()], 0);

    let ticks = measure(|| {
        for tick in 0..240_u8 {
            let time = f32::from(tick) / 60.0;
            let pose = Pose::new(Vec3::X * time, quat::from_yaw(time));
            movers.iter().for_each(|&mover| world.move_to(mover, pose).unwrap());
            let intent = Intent::default().with_movement(Vec2::Y).with_yaw(3.0 * time);
            let intent = intent.with_jump(tick % 60 == 30).with_crouch(tick % 40 > 30);
            crowd[0].set_mode(if tick % 80 > 60 { MovementMode::Fly } else { MovementMode::Walk });
            crowd[1].add_impulse(Vec3::X * 0.1).unwrap();
            for (index, character) in crowd.iter_mut().enumerate() {
                let mut intent = intent;
                if index > 5 {
                    let goal = Goal::Point(pose.position);
                    intent = character.steer(&world, goal, &intent, 1.0 / 60.0).unwrap();
                }
                character.step(&world, &intent, 1.0 / 60.0).unwrap();
                events += character.events().len();
                character.debug_lines(|line| _ = black_box(line));
                character.state().write_bytes(&mut bytes).unwrap();
                character.restore(&CharacterState::from_bytes(&bytes).unwrap()).unwrap();
            }
            crowd.iter().for_each(|character| character.update_body(&mut world).unwrap());
        }
    });
    assert_eq!(ticks.count_total, 0);
    assert!(events > 50, "{events}");
}

#[test]
fn ledges_ladders_water_walls_and_decks_do_not_allocate() {
    use MovementMode::{Hang, Ladder, Mantle, Swim, WallSlide};
    let config = CharacterConfig::default().with_mantle_height(1.0).with_hang_height(2.0);
    let config = config.with_climb_speed(2.0).with_swim_speed(3.0).with_wall_slide_speed(1.0);
    let block = |x, y, z| Collider::new(Shape::cuboid(Vec3::new(x, y, z)).unwrap());
    for (mode, height, volume) in [
        (Mantle, 2.0, None),
        (Hang, 3.0, None),
        (WallSlide, 9.0, None),
        (Ladder, 2.0, Some(Volume::Ladder)),
        (Swim, 2.0, Some(Volume::Water)),
    ] {
        let (mut world, plain) = (World::new(), Material::PLAIN);
        let trigger = block(9.0, height, 1.0).with_kind(ColliderKind::Trigger);
        world.add(trigger.with_material(plain.with_volume(volume))).unwrap();
        world.add(block(9.0, height, 9.0).with_pose(Vec3::Z * -10.0)).unwrap();
        let deck = block(9.0, 1.0, 9.0).with_material(plain.with_one_way(true));
        world.add(deck.with_pose(Vec3::NEG_Y)).unwrap();
        let (mut player, mut was_in_mode) = (Character::new(config, Vec3::ZERO).unwrap(), false);
        let ticks = measure(|| {
            for tick in 0..120 {
                let intent = Intent::default().with_movement(Vec2::Y).with_jump_held(true);
                player.step(&world, &intent.with_jump(tick == 0), 1.0 / 60.0).unwrap();
                was_in_mode |= player.mode() == mode;
            }
        });
        assert_eq!((ticks.count_total, was_in_mode), (0, true), "{mode:?}");
    }
}
