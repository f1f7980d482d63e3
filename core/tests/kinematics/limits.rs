use std::f32::consts::PI;

use footwork::Vec3;
use footwork::kinematics::{Bend, ChainConfig, Joint, Limit, forward, reach};
use footwork::math::quat;
use proptest::prelude::*;

use crate::common::*;

/// Lengths, each with a way round its cone and a fraction of its angle that is often all of it.
fn bent_bones() -> impl Strategy<Value = Vec<(f32, f32, f32)>> {
    let bone = (prop_oneof![Just(1.0), 0.2f32..3.0], -PI..PI, 0f32..2.0);
    prop_oneof![prop::collection::vec(bone.clone(), 2..7), prop::collection::vec(bone, 2..33)]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_chain_of_cones_reaches_wherever_one_of_its_poses_does(
        shape in bent_bones(),
        cone in 0.05f32..2.8,
        curled in any::<bool>(),
        targets in prop::collection::vec(direction(), 3),
        pole in prop::option::of(direction()),
    ) {
        let lengths: Vec<f32> = shape.iter().map(|bone| bone.0).collect();
        let start = limited(straight(&lengths), Limit::cone(cone));
        let mut posed = start.clone();
        for (joint, &(_, way, fraction)) in posed.iter_mut().zip(&shape) {
            let way = quat::from_axis_angle(Vec3::X, if curled { 0.0 } else { way });
            let angle = cone * libm::fminf(fraction + f32::from(curled) * 0.7, 1.0);
            joint.rotation = quat::from_axis_angle(quat::rotate(way, Vec3::Z), angle);
        }
        forward(&mut posed, WORLD).unwrap();
        let (span, total) = (tip(&posed).length(), length(&start));
        let config = ChainConfig::default().with_bend(pole.map_or(Bend::Keep, Bend::Pole));
        let mut joints = start.clone();
        for (toward, distance) in targets.into_iter().zip([span, 0.5 * (span + total), span]) {
            let solution = reach(&mut joints, WORLD, toward * distance, &config).unwrap();
            assert_best(&start, &joints, toward * distance, solution);
            for pair in bones(&joints).windows(2) {
                prop_assert!(degrees(pair[0], pair[1]) <= cone.to_degrees() + 0.01);
            }
        }
    }

    #[test]
    fn a_robot_arm_reaches_wherever_one_of_its_poses_does(
        poses in prop::collection::vec(prop::array::uniform4(-1f32..1.0), 4),
    ) {
        let hinges = [(Vec3::Y, 0.0, 2.9), (Vec3::X, 0.0, 1.5), (Vec3::X, 1.0, 2.4), (Vec3::X, 0.8, 1.6)];
        let hinge = |(axis, offset, stop): (Vec3, f32, f32)| {
            Joint::new(Vec3::Y * offset, footwork::Quat::IDENTITY)
                .with_limit(Limit::hinge(axis, -0.3 * stop, stop))
        };
        let mut arm = hinges.map(hinge).to_vec();
        arm.push(Joint::new(Vec3::Y * 0.3, footwork::Quat::IDENTITY));
        for pose in poses {
            let mut posed = arm.clone();
            for ((joint, (axis, _, stop)), fraction) in posed.iter_mut().zip(hinges).zip(pose) {
                joint.rotation = quat::from_axis_angle(axis, stop * (0.35 + 0.65 * fraction));
            }
            forward(&mut posed, WORLD).unwrap();
            let solution = reach(&mut arm, WORLD, tip(&posed), &ChainConfig::default()).unwrap();
            prop_assert!(solution.reached, "missed by {}", solution.distance);
            for (joint, (axis, _, stop)) in arm.iter().zip(hinges) {
                let (along, w) = (joint.rotation.xyz().dot(axis), joint.rotation.w);
                prop_assert!((joint.rotation.xyz() - axis * along).length() < 1e-5);
                let angle = 2.0 * libm::atanf(along / w);
                prop_assert!((-0.3 * stop - 1e-4..=stop + 1e-4).contains(&angle));
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, ..seeded() })]

    #[test]
    fn cones_do_not_snap_as_the_target_winds_in_and_out(
        count in 3usize..13,
        curl in 1.5f32..4.5,
        pole in any::<bool>(),
    ) {
        let mut joints = limited(straight(&vec![1.0; count]), Limit::cone(curl / count as f32));
        let bend = if pole { Bend::Pole(Vec3::Y * 50.0) } else { Bend::Keep };
        for step in 0..360 {
            let before = joints.clone();
            let distance = 0.62 + 0.35 * libm::cosf(step as f32 * 0.035);
            let target = circling(step, distance * count as f32, 0.2);
            reach(&mut joints, WORLD, target, &ChainConfig::default().with_bend(bend)).unwrap();
            // The target moves by up to a fiftieth of the chain's length.
            for (was, is) in before.iter().zip(&joints).filter(|_| step > 0) {
                assert_near(is.position(), was.position(), 0.04 * count as f32);
            }
        }
    }
}

fn on_circle(degrees: f32) -> Vec3 {
    quat::rotate(quat::from_axis_angle(Vec3::Z, degrees.to_radians()), Vec3::X)
}

#[test]
fn a_hinge_rests_on_its_stop_while_the_target_passes_behind_it() {
    let mut joints = straight(&[1.0]);
    joints[0].limit = Limit::hinge(Vec3::Z, -1.0, 1.0);
    for angle in 60..200 {
        let solution = reach(&mut joints, WORLD, on_circle(angle as f32), &ChainConfig::default());
        assert!(!solution.unwrap().reached);
        assert!((joints[0].angle() - 1.0).abs() < 1e-4, "at {angle}°");
    }
}

#[test]
fn max_turn_takes_a_hinge_the_long_way_round_to_its_other_stop() {
    let mut joints = straight(&[1.0]);
    joints[0].limit = Limit::hinge(Vec3::Z, -2.5, 2.5);
    reach(&mut joints, WORLD, on_circle(140.0), &ChainConfig::default()).unwrap();
    let config = ChainConfig::default().with_max_turn(0.1);
    for step in 1..=49 {
        let before = joints[0].angle();
        let solution = reach(&mut joints, WORLD, on_circle(-140.0), &config).unwrap();
        assert!((0.0..=0.1001).contains(&(before - joints[0].angle())));
        assert_eq!(solution.reached, step == 49);
    }
}

#[test]
fn a_cone_on_the_root_is_measured_from_its_center() {
    let mut joints = straight(&[1.0, 1.0]);
    joints[0].limit = Limit::cone(0.5).with_center(quat::from_axis_angle(Vec3::Z, 0.5 * PI));
    let solution = reach(&mut joints, WORLD, Vec3::X * 50.0, &ChainConfig::default()).unwrap();
    assert!((degrees(bones(&joints)[0], Vec3::Y) - 0.5f32.to_degrees()).abs() < 0.01);
    assert!(degrees(bones(&joints)[1], Vec3::X * 50.0 - joints[1].position()) < 1.0);
    assert!(!solution.reached);
}

#[test]
fn a_straight_finger_curls_the_only_way_it_can() {
    for (min, max) in [(0.0, 1.5), (-1.5, 0.0)] {
        let mut joints = limited(straight(&[1.0; 3]), Limit::hinge(Vec3::Y, min, max));
        assert!(reach(&mut joints, WORLD, Vec3::X * 2.0, &ChainConfig::default()).unwrap().reached);
    }
}
