use footwork::Vec3;
use footwork::kinematics::{Bend, ChainConfig, Joint, reach};
use proptest::prelude::*;

use crate::common::*;

/// Distances in chain lengths, with the root and the edge of reach well covered.
fn distance() -> impl Strategy<Value = f32> {
    prop_oneof![4 => 0f32..1.3, 1 => 0f32..0.02, 1 => 0.99f32..1.001, 1 => Just(0.0), 1 => Just(1e6)]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_chain_gets_as_near_as_possible(
        mut joints in chain(64),
        targets in prop::collection::vec((prop::option::of(direction()), distance()), 8),
        flat in any::<bool>(),
    ) {
        let start = joints.clone();
        let flat = flat && start.iter().all(|joint| joint.position().z == 0.0);
        let config = ChainConfig::default().with_plane(flat.then_some(Vec3::Z));
        for (toward, distance) in targets {
            // Without a direction, the target is on the chain's own axis.
            let toward = toward.unwrap_or(tip(&joints).normalize_or(Vec3::X));
            let toward = if flat { toward.with_z(0.0) } else { toward };
            let target = toward * distance * length(&start);
            let solution = reach(&mut joints, WORLD, target, &config).unwrap();
            assert_best(&start, &joints, target, solution);
            prop_assert!(!flat || joints.iter().all(|joint| joint.position().z == 0.0));
        }
    }

    #[test]
    fn no_bone_turns_five_degrees_while_the_target_circles_overhead(
        mut joints in chain(64),
        radius in 0.02f32..0.9,
        height in 0.02f32..0.9,
        pole in any::<bool>(),
    ) {
        let total = length(&joints);
        let bend = if pole { Bend::Pole(Vec3::NEG_Y * total) } else { Bend::Keep };
        let config = ChainConfig::default().with_bend(bend);
        for step in 0..=360 {
            let before = joints.clone();
            // Below the root, the pole is in line with a target straight overhead.
            let radius = if pole { radius + 0.1 } else { radius };
            reach(&mut joints, WORLD, circling(step, radius, height) * total, &config).unwrap();
            let turn = widest_turn(&before, &joints);
            prop_assert!(step == 0 || turn <= 5.0, "a bone turned {turn}° at step {step}");
        }
    }

    #[test]
    fn the_first_joint_never_bends_away_from_the_pole(
        mut joints in chain(12),
        pole in direction(),
        targets in prop::collection::vec((direction(), distance()), 8),
    ) {
        let (start, total) = (joints.clone(), length(&joints));
        let config = ChainConfig::default().with_bend(Bend::Pole(pole * total));
        for (toward, distance) in targets {
            let target = toward * distance * total;
            let solution = reach(&mut joints, WORLD, target, &config).unwrap();
            assert_best(&start, &joints, target, solution);
            let axis = tip(&joints) / total;
            prop_assert!(axis.cross(joints[1].position() / total).dot(axis.cross(pole)) > -2e-5);
        }
    }
}

#[test]
fn one_bone_points_at_the_target() {
    let mut joints = straight(&[100.0]);
    for target in [Vec3::new(3.0, 4.0, 0.0), Vec3::new(-3e3, -4e3, 0.0), Vec3::Z] {
        let solution = reach(&mut joints, WORLD, target, &ChainConfig::default()).unwrap();
        assert_near(tip(&joints), target.normalize() * 100.0, 1e-3);
        assert!(!solution.reached);
    }
}

#[test]
fn a_target_that_passes_the_root_or_leaves_reach_moves_the_joints_smoothly() {
    for pole in [Bend::Keep, Bend::Pole(Vec3::Z * 9.0)] {
        let mut joints = straight(&[1.0; 8]);
        let config = ChainConfig::default().with_bend(pole);
        let miss_root_by = if pole == Bend::Keep { 0.01 } else { 1.0 };
        for step in -900..=900 {
            let before = joints.clone();
            let target = Vec3::new(step as f32 * -0.01, miss_root_by, 0.0);
            reach(&mut joints, WORLD, target, &config).unwrap();
            for (was, is) in before.iter().zip(&joints).filter(|_| step > -900) {
                assert_near(is.position(), was.position(), 0.25);
            }
        }
    }
}

#[test]
fn a_straight_chain_bends_into_an_even_arc_on_the_side_asked_for() {
    for plane in [None, Some(Vec3::Z)] {
        let mut joints = straight(&[1.0; 6]);
        let pole = Bend::Pole(Vec3::Y);
        for (bend, side) in [(Bend::Clockwise, 1.0), (Bend::CounterClockwise, -1.0), (pole, 1.0)] {
            let config = ChainConfig::default().with_bend(bend).with_plane(plane);
            assert!(reach(&mut joints, WORLD, Vec3::X * 5.0, &config).unwrap().reached);
            assert!(joints[3].position().y * side > 1.0, "{bend:?}");
            assert!(bones(&joints).windows(2).all(|pair| degrees(pair[0], pair[1]) < 25.0));
        }
    }
}

#[test]
fn a_chain_that_has_arrived_stays_still() {
    let mut joints = straight(&[1.0, 0.5, 2.0, 0.7]);
    let target = Vec3::new(1.0, 2.0, -0.5);
    reach(&mut joints, WORLD, target, &ChainConfig::default()).unwrap();
    let settled = joints.clone();
    for _ in 0..1000 {
        reach(&mut joints, WORLD, target, &ChainConfig::default()).unwrap();
    }
    assert!(widest_turn(&settled, &joints) < 0.05);
}

#[test]
fn sprites_on_different_layers_reach_in_their_plane() {
    let mut joints = [0.0, 50.0, 50.0, 50.0].map(|length| Joint::planar(length, 0.0));
    joints.iter_mut().for_each(|joint| joint.translation.z = 7.0);
    let config = ChainConfig::default().with_plane(Some(Vec3::Z));
    assert!(reach(&mut joints, WORLD, Vec3::new(-40.0, 30.0, 500.0), &config).unwrap().reached);
    assert_near(tip(&joints), Vec3::new(-40.0, 30.0, 28.0), 0.01);
}

#[test]
fn a_thousand_bones_arrive() {
    let start = straight(&[0.01; 1000]);
    let mut joints = start.clone();
    for target in [Vec3::X * 5.0, Vec3::ZERO, Vec3::new(-3.0, 7.0, 1.0), Vec3::Y * 20.0] {
        let solution = reach(&mut joints, WORLD, target, &ChainConfig::default()).unwrap();
        assert_best(&start, &joints, target, solution);
    }
}

#[test]
fn an_uneven_chain_does_not_flip_as_it_curls_up_toward_its_pole() {
    let short_first = [0.3, 0.4, 0.5, 2.0, 1.8, 1.9, 1.5, 1.6];
    for lengths in [short_first, [1.1, 1.2, 2.3, 2.2, 0.8, 0.7, 0.85, 0.85]] {
        let mut joints = straight(&lengths);
        let config = ChainConfig::default().with_bend(Bend::Pole(Vec3::Y * 20.0));
        for step in 0..440 {
            let before = joints.clone();
            let target = Vec3::X * (9.5 - 0.02 * step as f32);
            assert!(reach(&mut joints, WORLD, target, &config).unwrap().reached);
            assert!(step == 0 || widest_turn(&before, &joints) < 5.0, "at step {step}");
            assert!(joints[1].position().y > -1e-4);
        }
    }
}
