use footwork::glam::{DAffine3, DQuat};
use footwork::kinematics::{
    Bend, ChainConfig, Joint, Space, drag, follow_points, forward, reach, two_bone,
};
use footwork::math::quat;
use footwork::{Quat, Vec3};
use proptest::prelude::*;

use crate::common::*;

fn scale(uneven: bool) -> impl Strategy<Value = Vec3> + Clone {
    let size =
        (0.7f32..1.4, prop::bool::weighted(0.2)).prop_map(|(s, flip)| if flip { -s } else { s });
    prop::array::uniform3(size).prop_map(move |s| if uneven { s.into() } else { Vec3::splat(s[0]) })
}

/// Bones along any axis, with any roll and scale.
fn skeleton() -> impl Strategy<Value = Vec<Joint>> {
    (any::<bool>(), prop_oneof![Just(3), 3usize..9]).prop_flat_map(|(uneven, count)| {
        let joint = (direction(), 0.3f32..1.0, rotation(), scale(uneven)).prop_map(
            |(along, length, rotation, scale)| {
                Joint::new(along * length, rotation).with_scale(scale)
            },
        );
        prop::collection::vec(joint, count)
    })
}

/// Stretched, sheared and perhaps mirrored.
fn parent() -> impl Strategy<Value = Space> {
    (direction(), rotation(), scale(true), rotation(), 0.01f32..100.0).prop_map(
        |(at, outer, scale, inner, size)| {
            Space::new(at * size, outer, scale * size).child(Vec3::ZERO, inner, Vec3::ONE)
        },
    )
}

/// Forward kinematics by glam's own matrices, in double precision.
fn oracle(joints: &[Joint], parent: &Space) -> Vec<Vec3> {
    let [x, y, z] = parent.axes.map(|axis| axis.as_dvec3());
    let compose = |space: &mut DAffine3, joint: &Joint| {
        let rotation = DQuat::from_array(joint.rotation.to_array().map(f64::from));
        let (scale, translation) = (joint.scale.as_dvec3(), joint.translation.as_dvec3());
        *space *= DAffine3::from_scale_rotation_translation(scale, rotation, translation);
        Some(space.translation.as_vec3())
    };
    joints.iter().scan(DAffine3::from_cols(x, y, z, parent.origin.as_dvec3()), compose).collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_rotations_give_the_joints_and_reach_the_target(
        start in skeleton(),
        parent in parent(),
        pose in prop::collection::vec(rotation(), 8),
        pole in prop::option::of(direction()),
    ) {
        let mut posed = start.clone();
        posed.iter_mut().zip(pose).for_each(|(joint, rotation)| joint.rotation = rotation);
        let target = oracle(&posed, &parent)[start.len() - 1];
        let config = ChainConfig::default().with_bend(pole.map_or(Bend::Keep, Bend::Pole));
        let solvers: [Solver; 3] = [reach, drag, two_bone];
        for (index, solve) in solvers.iter().enumerate().take(if start.len() == 3 { 3 } else { 2 }) {
            let mut joints = start.clone();
            let solution = solve(&mut joints, &parent, target, &config).unwrap();
            prop_assert!(solution.reached, "solver {index} missed by {}", solution.distance);
            for (joint, position) in joints.iter().zip(oracle(&joints, &parent)) {
                assert_near(joint.position(), position, 1e-5 * length(&joints));
            }
        }
    }

    #[test]
    fn points_give_rotations_that_give_the_points(
        mut joints in skeleton(),
        parent in parent(),
        pose in prop::collection::vec(rotation(), 8),
    ) {
        joints.iter_mut().for_each(|joint| joint.scale = Vec3::splat(joint.scale.x));
        let mut posed = joints.clone();
        posed.iter_mut().zip(pose).for_each(|(joint, rotation)| joint.rotation = rotation);
        let points = oracle(&posed, &parent);
        follow_points(&mut joints, &parent, &points).unwrap();
        for (joint, point) in joints.iter().zip(points) {
            assert_near(joint.position(), point, 1e-4 * length(&joints));
        }
    }
}

#[test]
fn planar_angles_give_pins_and_back() {
    let quarter = std::f32::consts::FRAC_PI_2;
    let mut joints =
        [Joint::planar(0.0, quarter), Joint::planar(2.0, -quarter), Joint::planar(3.0, 0.0)];
    forward(&mut joints, WORLD).unwrap();
    assert_near(tip(&joints), Vec3::new(3.0, 2.0, 0.0), 1e-6);
    let back = Joint::chain(&joints.map(|joint| joint.position())).unwrap();
    assert!((back[0].angle() - quarter).abs() < 1e-6 && (back[1].angle() + quarter).abs() < 1e-6);
}

#[test]
fn bones_do_not_wind_up_as_the_target_goes_round() {
    let mut joints = Joint::chain(&[Vec3::ZERO, Vec3::Y, Vec3::Y * 2.0, Vec3::Y * 3.0]).unwrap();
    for step in 0..3600 {
        reach(&mut joints, WORLD, circling(step, 2.0, 1.8), &ChainConfig::default()).unwrap();
        for joint in &joints {
            let roll = quat::mul(quat::inverse(joint.rest), joint.rotation).x;
            assert!(roll.abs() < 1e-2, "{roll} at step {step}");
        }
    }
}

#[test]
fn a_bone_does_not_spin_as_it_passes_opposite_its_rest() {
    let mut joints = straight(&[1.0]);
    for step in 0..720 {
        let before = joints.clone();
        reach(&mut joints, WORLD, circling(step, 1.0, 0.002), &ChainConfig::default()).unwrap();
        assert!(widest_turn(&before, &joints) < 2.5);
    }
}

#[test]
fn weight_blends_from_the_animated_pose_without_creeping() {
    let mut joints = straight(&[1.0]);
    for (weight, angle) in [(0.5, 45.0), (0.5, 45.0), (1.0, 90.0), (0.0, 0.0)] {
        let config = ChainConfig::default().with_weight(weight);
        let solution = reach(&mut joints, WORLD, Vec3::Y, &config).unwrap();
        assert!((joints[0].angle().to_degrees() - angle).abs() < 1e-3);
        assert_eq!(solution.reached, weight == 1.0);
    }
    assert_eq!(joints[0].rotation, Quat::IDENTITY);
}
