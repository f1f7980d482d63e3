use footwork::Vec3;
use footwork::kinematics::{Bend, ChainConfig, Joint, Limit, two_bone};
use footwork::math::quat;
use proptest::prelude::*;

use crate::common::*;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_limb_is_solved_in_the_plane_of_its_pole(
        mut joints in prop_oneof![chain(2), Just(straight(&[0.3, 0.3]))],
        pole in direction(),
        hinged in any::<bool>(),
        targets in prop::collection::vec((direction(), prop_oneof![4 => 0f32..1.3, 1 => Just(0.0)]), 8),
    ) {
        if hinged {
            joints[1].limit = Limit::hinge(Vec3::Y, 0.0, std::f32::consts::PI);
        }
        let (start, total) = (joints.clone(), length(&joints));
        let config = ChainConfig::default().with_bend(Bend::Pole(pole * total));
        for (toward, distance) in targets {
            let target = toward * distance * total;
            let solution = two_bone(&mut joints, WORLD, target, &config).unwrap();
            assert_best(&start, &joints, target, solution);
            let axis = tip(&joints) / total;
            let (elbow, pole) = (axis.cross(joints[1].position() / total), axis.cross(pole));
            prop_assert!(elbow.dot(pole) > -1e-6 && elbow.cross(pole).length() < 1e-4);
        }
    }
}

#[test]
fn a_three_four_five_triangle_bends_either_way() {
    for plane in [None, Some(Vec3::Z)] {
        let mut joints = straight(&[3.0, 4.0]);
        for (bend, y) in
            [(Bend::Clockwise, 2.4), (Bend::CounterClockwise, -2.4), (Bend::Keep, -2.4)]
        {
            let config = ChainConfig::default().with_bend(bend).with_plane(plane);
            assert!(two_bone(&mut joints, WORLD, Vec3::X * 5.0, &config).unwrap().reached);
            assert_near(joints[1].position(), Vec3::new(1.8, y, 0.0), 1e-5);
        }
    }
}

#[test]
fn a_hinged_arm_never_flips_as_it_circles_in_and_out_of_reach() {
    for (min, max) in [(0.0, 2.6), (-2.6, 0.0)] {
        let mut joints = straight(&[0.3, 0.3]);
        joints[1].limit = Limit::hinge(Vec3::Z, min, max);
        let config = ChainConfig::default().with_bend(Bend::Pole(Vec3::NEG_Y));
        for step in 0..720 {
            let before = joints.clone();
            let radius = 0.45 + 0.2 * libm::sinf(step as f32 * 0.02);
            two_bone(&mut joints, WORLD, circling(step, radius, 0.2), &config).unwrap();
            assert!(step == 0 || widest_turn(&before, &joints) < 8.0, "at step {step}");
        }
    }
}

#[test]
fn softening_eases_into_full_reach_and_reports_the_shortfall() {
    let mut joints = straight(&[1.0, 1.0]);
    let config = ChainConfig::default().with_softening(0.1);
    assert!(two_bone(&mut joints, WORLD, Vec3::X * 1.79, &config).unwrap().reached);
    for step in 0..60 {
        let before = joints.clone();
        let target = Vec3::X * (1.8 + 0.01 * step as f32);
        let solution = two_bone(&mut joints, WORLD, target, &config).unwrap();
        assert!(widest_turn(&before, &joints) < 0.7 && tip(&joints).x > tip(&before).x);
        if step == 20 {
            assert!((solution.distance - 0.2 / std::f32::consts::E).abs() < 1e-4);
            assert!(!solution.reached);
        }
    }
}

#[test]
fn a_limit_on_the_elbow_stops_the_hand_short_but_in_line() {
    let right_angle = std::f32::consts::FRAC_PI_2;
    for limit in [Limit::cone(right_angle), Limit::hinge(Vec3::Z, 0.0, right_angle)] {
        let mut joints = limited(straight(&[3.0, 4.0]), limit);
        let solution =
            two_bone(&mut joints, WORLD, Vec3::Y * 2.0, &ChainConfig::default()).unwrap();
        assert_near(tip(&joints), Vec3::Y * 5.0, 1e-4);
        assert!(!solution.reached && (solution.distance - 3.0).abs() < 1e-4);
    }
}

#[test]
fn twist_bones_are_carried_along() {
    let twisted = quat::from_axis_angle(Vec3::X, 0.4);
    let mut joints = straight(&[0.2, 0.2, 0.15, 0.15]);
    (joints[1], joints[3]) =
        (Joint::new(Vec3::X * 0.2, twisted), Joint::new(Vec3::X * 0.15, twisted));
    let config = ChainConfig::default().with_middle(Some(2)).with_bend(Bend::Pole(Vec3::Z));
    assert!(two_bone(&mut joints, WORLD, Vec3::Y * 0.5, &config).unwrap().reached);
    assert_near(joints[2].position(), Vec3::new(0.0, 0.32, 0.24), 1e-5);
    assert_eq!([joints[1].rotation, joints[3].rotation], [twisted; 2]);
}

#[test]
fn an_elbow_does_not_jump_at_a_shoulder_cone() {
    let mut arm = [
        Joint::planar(0.0, 0.0).with_limit(Limit::cone(1.5)),
        Joint::planar(0.3, 0.6).with_limit(Limit::hinge(Vec3::Z, 0.0, 2.6)),
        Joint::planar(0.27, 0.0),
    ];
    let config = ChainConfig::default().with_bend(Bend::Pole(Vec3::NEG_Y));
    for frame in 0..3600 {
        let (wave, before) =
            (|rate: f32| libm::sinf(rate * frame as f32 / 60.0), arm[1].position());
        let toward = Vec3::new(1.0, 1.3 * wave(0.7), 1.3 * wave(0.43)).normalize();
        let target = toward * (0.4 + 0.085 * wave(0.3));
        assert!(two_bone(&mut arm, WORLD, target, &config).unwrap().reached);
        assert!(frame == 0 || arm[1].position().distance(before) < 0.05, "in frame {frame}");
    }
}

#[test]
fn a_scale_that_is_nearly_even_is_solved_exactly() {
    let scaled = |joint: Joint| joint.with_scale(Vec3::new(1.0, 1.001, 0.999));
    let mut arm: Vec<_> = straight(&[0.5, 0.5]).into_iter().map(scaled).collect();
    for degrees in (0..360).step_by(7) {
        let target = circling(degrees, 0.6, 0.4);
        assert!(
            two_bone(&mut arm, WORLD, target, &ChainConfig::default()).unwrap().distance < 2e-5
        );
    }
}
