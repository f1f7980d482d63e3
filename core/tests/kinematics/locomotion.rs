//! What an animation learns of its character.

use footwork::character::{MovementMode, RootMotion};
use footwork::collision::{Collider, Shape, World};
use footwork::locomotion::Locomotion;
use footwork::math::quat;
use footwork::{Pose, Quat, Vec2, Vec3};

use crate::common::*;
use crate::hosted::with_collision;
use crate::walker::{Course, Gait, Walker};

const DT: f32 = 1.0 / 60.0;

fn walker(speed: f32, feet: Vec3) -> Walker {
    Walker::new(&Gait::at(speed), speed, feet)
}

fn root(walker: &Walker) -> Vec3 {
    walker.character.feet() + walker.locomotion.root_offset(1.0)
}

#[test]
fn speed_and_turn_are_relative_to_a_platform() {
    for is_hosted in [false, true] {
        let (mut world, mut walker) = (World::new(), walker(2.0, Vec3::X * 4.0));
        let slab = Collider::new(Shape::cuboid(Vec3::new(30.0, 1.0, 30.0)).unwrap());
        let id = world.add(slab.with_pose(Vec3::NEG_Y)).unwrap();
        walker.intent.movement = Vec2::ZERO;
        walker.tick(&world, DT);
        for tick in 1..=180 {
            let time = tick as f32 * DT;
            let pose = Pose::new(Vec3::new(3.0 * time, time - 1.0, 0.0), quat::from_yaw(time));
            world.move_to(id, pose).unwrap();
            if tick > 60 {
                walker.intent.movement = Vec2::Y;
                walker.rotation = quat::mul(quat::from_yaw(-0.5 * DT), walker.rotation);
            }
            with_collision(&world, is_hosted, |world| walker.tick(world, DT));
            let Locomotion { velocity, acceleration, turn_rate, .. } = walker.locomotion;
            assert!(walker.locomotion.root_offset(0.5).length() < 1e-3);
            if tick <= 60 {
                assert!(velocity.length() < 1e-3 && turn_rate.abs() < 1e-3, "{velocity}");
                assert!(acceleration.length() < 0.1 && walker.character.velocity().length() > 1.0);
            } else if tick > 150 {
                assert!((velocity.length() - 2.0).abs() < 0.03 && (turn_rate + 0.5).abs() < 1e-3);
            }
        }
    }
}

#[test]
fn acceleration_adds_up_to_the_velocity_which_a_wall_stops_and_root_motion_makes() {
    let (mut world, mut walker) = (Course::Slope(0.0).world(), walker(3.0, Vec3::ZERO));
    world
        .add(Collider::new(Shape::cuboid(Vec3::ONE * 2.0).unwrap()).with_pose(Vec3::Z * 7.0))
        .unwrap();
    walker.locomotion.update(&walker.character, &world, Quat::IDENTITY, 0.0).unwrap();
    let mut sum = Vec3::ZERO;
    for _ in 0..60 {
        walker.tick(&world, DT);
        sum += walker.locomotion.acceleration * DT;
    }
    assert_near(sum, Vec3::Z * 3.0, 0.01);
    (0..90).for_each(|_| walker.tick(&world, DT));
    assert_near(walker.locomotion.velocity, Vec3::ZERO, 1e-3);
    walker.character.set_root_motion(RootMotion::new(Vec3::X * 0.1)).unwrap();
    walker.tick(&world, DT);
    assert_near(walker.locomotion.velocity, Vec3::X * 6.0, 1e-3);
}

#[test]
fn air_time_counts_a_fall_and_the_mode_is_passed_on() {
    let (world, mut walker) = (Course::Slope(0.0).world(), walker(3.0, Vec3::Y * 3.0));
    (0..20).for_each(|_| walker.tick(&world, DT));
    let Locomotion { air_time, grounded, velocity, .. } = walker.locomotion;
    assert!((air_time - 20.0 * DT).abs() < 1e-5 && !grounded && velocity.y < -2.0);
    (0..60).for_each(|_| walker.tick(&world, DT));
    assert!(walker.locomotion.air_time == 0.0 && walker.locomotion.grounded);
    walker.character.set_mode(MovementMode::Fly);
    walker.tick(&world, DT);
    assert_eq!(walker.locomotion.mode, MovementMode::Fly);
}

#[test]
fn the_root_glides_over_stairs_and_stays_with_the_feet_on_a_slope() {
    for speed in [1.0, 3.0, 6.0] {
        for rise in [-0.25, -0.17, 0.17, 0.25] {
            let (world, mut walker) = (Course::Stairs(rise).world(), walker(speed, Vec3::ZERO));
            let ramp = (rise / 0.28 * speed * DT).abs();
            walker.tick(&world, DT);
            for _ in 0..240 {
                let before = root(&walker);
                walker.tick(&world, DT);
                let climb = (root(&walker) - before).y.abs();
                assert!(climb < 1.3 * ramp + 0.01, "{climb} in a frame, at {speed} on {rise}");
                assert!(walker.locomotion.root_offset(1.0).length() < 0.2);
            }
        }
        let (world, mut walker) = (Course::Slope(25.0).world(), walker(speed, Vec3::Y * 0.05));
        (0..120).for_each(|_| walker.tick(&world, DT));
        assert!(walker.locomotion.root_offset(1.0).length() < 1e-3);
    }
}

#[test]
fn the_root_takes_a_tall_step_gently_and_ends_on_it() {
    let (mut world, mut walker) = (Course::Slope(0.0).world(), walker(4.5, Vec3::ZERO));
    let block = Collider::new(Shape::cuboid(Vec3::new(2.0, 0.3, 20.0)).unwrap());
    world.add(block.with_pose(Vec3::Z * 23.0)).unwrap();
    for _ in 0..120 {
        let before = root(&walker).y;
        walker.tick(&world, DT);
        let after = root(&walker).y;
        assert!((after - before).abs() < 0.07 && after < 0.34, "from {before} to {after}");
    }
    assert!((root(&walker).y - 0.3).abs() < 1e-3);
}

#[test]
fn a_teleport_is_no_velocity_and_bad_input_changes_nothing() {
    let (world, mut walker) = (Course::Slope(0.0).world(), walker(3.0, Vec3::ZERO));
    (0..30).for_each(|_| walker.tick(&world, DT));
    walker.character.teleport(Vec3::X * 20.0).unwrap();
    walker.tick(&world, DT);
    assert!(walker.locomotion.velocity.length() < 1.0);
    let before = walker.locomotion;
    for (rotation, dt) in [(Quat::NAN, DT), (Quat::IDENTITY, -1.0), (Quat::IDENTITY, f32::NAN)] {
        assert!(walker.locomotion.update(&walker.character, &world, rotation, dt).is_err());
        assert_eq!(walker.locomotion, before);
    }
}
