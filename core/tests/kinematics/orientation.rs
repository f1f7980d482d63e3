//! Goals with an orientation, and twist limits.

use footwork::kinematics::{ChainConfig, Joint, Limit, Space, forward, reach, two_bone};
use footwork::math::quat;
use footwork::{Quat, Vec3};
use proptest::prelude::*;

use crate::common::*;
use crate::robots::{self, Axis};

fn tip_rotation(joints: &[Joint]) -> Quat {
    joints.iter().fold(Quat::IDENTITY, |frame, joint| quat::mul(frame, joint.rotation))
}

fn posed(axes: &[Axis], mut fraction: impl FnMut() -> f32) -> Vec<Joint> {
    let joint = |&(at, center, [min, max]): &Axis| {
        let angle = quat::from_axis_angle(Vec3::Z, min + (max - min) * fraction());
        let limit = Limit::hinge(Vec3::Z, min, max).with_center(center);
        Joint::new(at, quat::mul(center, angle)).with_limit(limit)
    };
    let mut joints: Vec<_> = axes.iter().map(joint).collect();
    forward(&mut joints, WORLD).unwrap();
    joints
}

/// The swing away from `axis` and the twist about it, in radians.
fn swing_and_twist(turn: Quat, axis: Vec3) -> (f32, f32) {
    let turn = if turn.w < 0.0 { -turn } else { turn };
    let swing = degrees(quat::rotate(turn, axis), axis).to_radians();
    (swing, 2.0 * libm::atan2f(turn.xyz().dot(axis), turn.w))
}

#[test]
fn a_ur5_and_a_panda_meet_nearly_every_pose_that_they_can_within_their_limits() {
    for axes in [robots::ur5(), robots::panda()] {
        let (mut dice, mut solved) = (fastrand::Rng::with_seed(18), 0);
        for _ in 0..1000 {
            let (goal, mut arm) = (posed(&axes, || dice.f32()), posed(&axes, || 0.5));
            let config = ChainConfig::default().with_orientation(Some(tip_rotation(&goal)));
            reach(&mut arm, WORLD, tip(&goal), &config).unwrap();
            let angle = turn_degrees(tip_rotation(&arm), tip_rotation(&goal));
            solved += u32::from(tip(&arm).distance(tip(&goal)) < 1e-3 && angle < 1.0);
            for (joint, &(_, center, [min, max])) in arm.iter().zip(&axes) {
                let center = quat::mul(center, quat::from_axis_angle(Vec3::Z, 0.5 * (min + max)));
                let turn = quat::mul(quat::inverse(center), joint.rotation);
                let (swing, twist) = swing_and_twist(turn, Vec3::Z);
                assert!(swing < 1e-4 && twist.abs() < 0.5 * (max - min) + 1e-4);
            }
        }
        println!("{solved} of 1000 poses of {} joints", axes.len());
        assert!(solved >= 995);
    }
}

#[test]
fn the_weight_of_an_orientation_blends_without_creeping() {
    let (target, wanted) = (Vec3::new(1.2, 0.6, 0.3), quat::from_axis_angle(Vec3::X, 1.2));
    for solver in [two_bone, reach] as [Solver; 2] {
        let [none, half, all] = [0.0, 0.5, 1.0].map(|weight| {
            let config = ChainConfig::default().with_orientation(Some(wanted));
            let (mut arm, config) = (straight(&[1.0, 1.0]), config.with_orientation_weight(weight));
            (0..50).for_each(|_| _ = solver(&mut arm, WORLD, target, &config).unwrap());
            assert_near(tip(&arm), target, 1e-3);
            turn_degrees(tip_rotation(&arm), wanted)
        });
        assert!(
            none > 45.0 && (half - 0.5 * none).abs() < 1.0 && all < 0.01,
            "{none} {half} {all}"
        );
    }
}

#[test]
fn a_wrist_stops_at_its_twist_limit_and_the_solution_says_so() {
    for (roll, kept) in [(0.3, 0.3), (1.5, 0.5), (-1.5, -0.2)] {
        let mut arm = straight(&[1.0, 1.0]);
        arm[2].limit = Limit::cone(1.0).with_twist(-0.2, 0.5);
        let config =
            ChainConfig::default().with_orientation(Some(quat::from_axis_angle(Vec3::X, roll)));
        let solution = two_bone(&mut arm, WORLD, Vec3::X * 2.0, &config).unwrap();
        assert!((swing_and_twist(arm[2].rotation, Vec3::X).1 - kept).abs() < 1e-4);
        assert!((solution.angle - (roll - kept).abs()).abs() < 1e-3);
        assert_eq!(solution.reached, roll == kept);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_hand_takes_any_orientation_under_any_parent(
        (turn, wanted, toward) in (rotation(), rotation(), direction()),
        distance in 0.3f32..1.9,
    ) {
        let parent = Space::new(Vec3::ONE, turn, Vec3::splat(2.0));
        let config = ChainConfig::default().with_orientation(Some(wanted));
        for solver in [two_bone, reach] as [Solver; 2] {
            let mut arm = straight(&[0.5, 0.5]);
            let solution = solver(&mut arm, &parent, Vec3::ONE + toward * distance, &config).unwrap();
            prop_assert!(solution.reached && solution.angle < 1e-3);
            prop_assert!(turn_degrees(quat::mul(turn, tip_rotation(&arm)), wanted) < 0.05);
        }
    }

    #[test]
    fn no_solver_breaks_a_twist_limit(
        goals in prop::collection::vec((direction(), 0.2f32..2.5, rotation()), 4),
    ) {
        for solver in [two_bone, reach, footwork::kinematics::drag] as [Solver; 3] {
            let mut arm = limited(straight(&[1.0, 1.0]), Limit::cone(2.0).with_twist(-0.3, 0.6));
            for &(toward, distance, wanted) in &goals {
                let config = ChainConfig::default().with_orientation(Some(wanted));
                solver(&mut arm, WORLD, toward * distance, &config).unwrap();
                for joint in &arm[1..] {
                    let (swing, twist) = swing_and_twist(joint.rotation, Vec3::X);
                    prop_assert!(swing < 2.001 && (-0.301..0.601).contains(&twist), "{swing} {twist}");
                }
            }
        }
    }
}
