use footwork::collision::{Collider, Filter, Shape, World};
use footwork::kinematics::{FeetConfig, Joint, Leg, Limit, Space, Stance};
use footwork::math::quat;
use footwork::{Pose, Quat, Vec3};
use proptest::prelude::*;

use crate::common::*;

/// Straight legs at x = ±0.1 that face +Z, with the ankles 0.1 above the floor.
fn legs() -> [Leg; 2] {
    [-0.1, 0.1].map(|x| {
        let offsets = [Vec3::X * x, Vec3::Y * -0.45, Vec3::Y * -0.45];
        let mut joints = offsets.map(|offset| Joint::new(offset, Quat::IDENTITY));
        joints[1].limit = Limit::hinge(Vec3::X, 0.0, 2.6);
        Leg::new(joints, Pose::at(Vec3::Y).into())
    })
}

/// Cubes of side 2, by the middles of their tops.
fn blocks(tops: &[Pose]) -> World {
    let mut world = World::default();
    for top in tops {
        let pose = top.transform_pose(Pose::at(Vec3::NEG_Y));
        world.add(Collider::new(Shape::cuboid(Vec3::ONE).unwrap()).with_pose(pose)).unwrap();
    }
    world
}

fn stairs(left: f32, right: f32) -> World {
    blocks(&[Vec3::new(-1.0, left, 0.0).into(), Vec3::new(1.0, right, 0.0).into()])
}

fn step(stance: &mut Stance, world: &World, legs: &mut [Leg], dt: f32) {
    stance.step(world, &Filter::default(), legs, Vec3::ZERO, &FeetConfig::default(), dt).unwrap();
}

fn stand(world: &World, legs: &mut [Leg]) -> Stance {
    let mut stance = Stance::default();
    step(&mut stance, world, legs, 0.0);
    stance
}

fn sole_normal(leg: &Leg) -> Vec3 {
    leg.joints.iter().rev().fold(Vec3::Y, |up, joint| quat::rotate(joint.rotation, up))
}

#[test]
fn a_flat_floor_or_none_leaves_the_animation_as_it_is() {
    for (world, planted) in [(stairs(0.0, 0.0), true), (World::default(), false)] {
        let mut legs = legs();
        assert!(stand(&world, &mut legs).pelvis_drop < 1e-6);
        for (leg, x) in legs.iter().zip([-0.1, 0.1]) {
            assert_near(tip(&leg.joints), Vec3::new(x, 0.1, 0.0), 1e-5);
            assert_near(leg.joints[1].position(), Vec3::new(x, 0.55, 0.0), 1e-3);
            assert_eq!(leg.planted, planted);
        }
    }
}

#[test]
fn on_stairs_the_pelvis_drops_to_the_lower_foot_and_the_other_knee_bends_forward() {
    let mut legs = legs();
    assert!((stand(&stairs(0.1, -0.2), &mut legs).pelvis_drop - 0.2).abs() < 1e-5);
    assert_near(tip(&legs[0].joints), Vec3::new(-0.1, 0.2, 0.0), 1e-4);
    assert_near(tip(&legs[1].joints), Vec3::new(0.1, -0.1, 0.0), 1e-4);
    assert!(legs[0].joints[1].position().z > 0.3);
    assert!(legs.iter().all(|leg| leg.planted && degrees(sole_normal(leg), Vec3::Y) < 0.01));
}

#[test]
fn a_foot_lies_on_a_slope_up_to_its_greatest_tilt() {
    for (slope, tilt) in [(0.4, 0.4), (1.0, 0.7)] {
        let turn = |angle| quat::from_axis_angle(Vec3::Z, angle);
        let mut legs = legs().map(|leg| leg.with_toe(Some(Vec3::new(0.0, -0.1, 0.2))));
        stand(&blocks(&[Pose::new(Vec3::ZERO, turn(slope))]), &mut legs);
        let normal = quat::rotate(turn(tilt), Vec3::Y);
        for leg in &legs {
            assert!(leg.planted && degrees(sole_normal(leg), normal) < 0.01);
            assert!(slope != tilt || (tip(&leg.joints).dot(normal) - 0.1).abs() < 1e-4);
        }
    }
}

#[test]
fn a_lifted_foot_is_left_alone_unless_it_is_in_the_ground() {
    let mut legs = legs();
    legs[1].joints[0].rest = quat::from_axis_angle(Vec3::X, -0.8);
    legs[1].joints[1].rest = quat::from_axis_angle(Vec3::X, 1.6);
    assert!(stand(&stairs(0.0, -0.3), &mut legs).pelvis_drop < 1e-6);
    assert!(!legs[1].planted && legs[1].joints.iter().all(|joint| joint.rotation == joint.rest));
    stand(&stairs(0.0, 0.4), &mut legs);
    assert!((tip(&legs[1].joints).y - 0.5).abs() < 1e-4);
}

#[test]
fn toes_over_the_next_stair_lift_the_foot_onto_it() {
    let world = blocks(&[Vec3::ZERO.into(), Vec3::new(0.0, 0.15, 1.1).into()]);
    let mut legs = legs();
    legs[0].toe = Some(Vec3::new(0.0, -0.1, 0.2));
    stand(&world, &mut legs);
    assert!(
        (tip(&legs[0].joints).y - 0.25).abs() < 1e-4 && (tip(&legs[1].joints).y - 0.1).abs() < 1e-4
    );
}

#[test]
fn a_change_of_ground_is_followed_alike_at_any_frame_rate() {
    let after_a_tenth = [30, 240].map(|hz| {
        let (mut legs, lower) = (legs(), stairs(0.0, -0.2));
        let mut stance = stand(&stairs(0.0, 0.0), &mut legs);
        (0..hz / 10).for_each(|_| step(&mut stance, &lower, &mut legs, 1.0 / hz as f32));
        stance.pelvis_drop
    });
    assert!(after_a_tenth.iter().all(|drop| (drop - 0.2 * (1.0 - libm::expf(-2.0))).abs() < 1e-4));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_steps_give_an_error_or_a_finite_pose(
        steps in prop::collection::vec((prop::array::uniform9(float()), prop::array::uniform4(vector())), 8),
    ) {
        let (world, mut legs, mut stance) = (stairs(0.1, -0.2), legs(), Stance::default());
        for ([ankle, lift, rise, drop, tilt, damping, weight, dt, scale], [up, floor, toe, at]) in steps {
            let config = FeetConfig::default().with_up(up).with_ankle_height(ankle).with_lift_height(lift);
            let config = config.with_max_rise(rise).with_max_drop(drop).with_max_tilt(tilt);
            let config = config.with_damping(damping).with_weight(if weight > 0.4 && weight < 1.0 { 1.0 } else { weight }).with_locking(true);
            (legs[1].toe, legs[1].parent) = (Some(toe), Space::new(at, Quat::IDENTITY, Vec3::splat(scale)));
            let before = (stance, legs[0]);
            match stance.step(&world, &Filter::default(), &mut legs, floor, &config, dt) {
                Ok(()) => {
                    prop_assert!(stance.pelvis_drop.is_finite());
                    let finite = |joint: &Joint| joint.position().is_finite() && joint.rotation.is_finite();
                    prop_assert!(legs.iter().flat_map(|leg| &leg.joints).all(finite));
                }
                Err(_) => prop_assert_eq!((stance, legs[0]), before),
            }
        }
    }
}
