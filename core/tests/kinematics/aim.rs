use footwork::kinematics::{AimConfig, Joint, Limit, Space, aim};
use footwork::math::quat;
use footwork::{Quat, Vec3};
use proptest::prelude::*;

use crate::common::*;

fn spine(limit: Limit) -> [Joint; 3] {
    [Joint::new(Vec3::Y * 0.3, Quat::IDENTITY).with_limit(limit); 3]
}

fn head(joints: &[Joint]) -> Quat {
    joints.iter().fold(Quat::IDENTITY, |frame, joint| quat::mul(frame, joint.rotation))
}

fn to_the_left(degrees: f32) -> Vec3 {
    quat::rotate(quat::from_yaw(degrees.to_radians()), Vec3::new(0.0, 0.9, -10.0))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_line_of_sight_passes_through_the_target(
        rests in prop::array::uniform3(rotation()),
        (forward, eye, toward) in (direction(), direction(), direction()),
        upright in any::<bool>(),
        parent in rotation(),
    ) {
        let mut joints = rests.map(|rest| Joint::new(Vec3::Y * 0.3, rest));
        let parent = Space::new(Vec3::ONE, parent, Vec3::new(1.0, -1.5, 0.8));
        let up = upright.then(|| forward.any_orthonormal_vector());
        let config = AimConfig::default().with_forward(forward).with_up(up).with_offset(eye * 0.1);
        let target = toward * 6.0;
        prop_assert!(aim(&mut joints, &parent, target, &config).unwrap().reached);
        let head = joints.iter().fold(parent, |space, joint| {
            space.child(joint.translation, joint.rotation, joint.scale)
        });
        prop_assert!(degrees(head.inverse_transform_point(target) - eye * 0.1, forward) < 0.1);
    }
}

#[test]
fn joints_take_their_shares() {
    let mut joints = spine(Limit::Free);
    (joints[0].aim_share, joints[2].aim_share) = (0.0, 2.0);
    assert!(aim(&mut joints, WORLD, to_the_left(90.0), &AimConfig::default()).unwrap().reached);
    for (joint, share) in joints.iter().zip([0.0, 30.0, 60.0]) {
        assert!((turn_degrees(joint.rotation, Quat::IDENTITY) - share).abs() < 0.01);
    }
}

#[test]
fn others_make_up_for_a_limit_until_all_are_at_theirs() {
    let mut joints = spine(Limit::cone(40f32.to_radians()));
    joints[2].limit = Limit::cone(10f32.to_radians());
    assert!(aim(&mut joints, WORLD, to_the_left(85.0), &AimConfig::default()).unwrap().reached);
    let solution = aim(&mut joints, WORLD, to_the_left(120.0), &AimConfig::default()).unwrap();
    assert!(!solution.reached && (solution.distance - 5.0).abs() < 0.01, "{solution:?}");
}

#[test]
fn a_head_stays_upright_all_the_way_round() {
    let mut joints = spine(Limit::Free);
    for step in 0..360 {
        let solution = aim(&mut joints, WORLD, circling(step, 5.0, 3.0), &AimConfig::default());
        assert!(solution.unwrap().reached);
        assert!(quat::rotate(head(&joints), Vec3::X).y.abs() < 1e-3);
        assert!(quat::rotate(head(&joints), Vec3::Y).y > 0.8);
    }
}

#[test]
fn a_turret_yaws_on_its_base_and_pitches_its_barrel() {
    let mut turret = [
        Joint::default().with_limit(Limit::hinge(Vec3::Y, -3.1, 3.1)),
        Joint::new(Vec3::Y, Quat::IDENTITY).with_limit(Limit::hinge(Vec3::X, -0.2, 1.0)),
    ];
    let target = Vec3::new(-3.0, 6.0, 4.0);
    assert!(aim(&mut turret, WORLD, target, &AimConfig::default()).unwrap().reached);
    assert!(turn_degrees(turret[1].rotation, quat::from_yaw_pitch(0.0, 45f32.to_radians())) < 0.01);
}

#[test]
fn max_turn_swings_the_head_across_when_the_target_passes_behind() {
    let mut joints = spine(Limit::cone(0.4));
    let config = AimConfig::default().with_max_turn(2f32.to_radians());
    for angle in 0..360 {
        let before = head(&joints);
        aim(&mut joints, WORLD, to_the_left(angle as f32), &config).unwrap();
        assert!(turn_degrees(before, head(&joints)) < 6.01);
    }
    assert!(degrees(quat::rotate(head(&joints), Vec3::NEG_Z), Vec3::NEG_Z) < 1.01);
}

#[test]
fn a_neck_never_leans_far_past_its_cone() {
    for yaw in (0..360).step_by(5) {
        for height in [-5.0, -2.0, -0.5, 0.0, 0.5, 2.0, 5.0] {
            let joint =
                |y, angle| Joint::new(Vec3::Y * y, Quat::IDENTITY).with_limit(Limit::cone(angle));
            let mut neck = [joint(0.0, 0.3), joint(0.2, 0.9)];
            aim(&mut neck, WORLD, circling(yaw, 3.0, height), &AimConfig::default()).unwrap();
            assert!(degrees(neck[1].position(), Vec3::Y) < 20.0, "at {yaw}° and {height} m");
        }
    }
}

#[test]
fn a_turn_limit_only_delays_a_weighted_aim() {
    for hz in [20.0, 60.0, 240.0] {
        let config = AimConfig::default().with_weight(0.5).with_max_turn(6.0 / hz);
        let mut joints = [Joint::default()];
        (0..500)
            .for_each(|_| _ = aim(&mut joints, WORLD, circling(150, 3.0, 0.0), &config).unwrap());
        assert!((turn_degrees(joints[0].rotation, Quat::IDENTITY) - 30.0).abs() < 0.01);
    }
}
