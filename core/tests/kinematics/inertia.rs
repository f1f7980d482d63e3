use footwork::kinematics::Inertializer;
use footwork::math::quat;
use footwork::{Pose, Vec3};
use proptest::prelude::*;

use crate::common::*;

/// Two sources that are apart, and move and turn at different speeds.
fn source(is_second: bool, time: f32) -> Pose {
    if is_second {
        Pose::new(Vec3::new(0.3, 0.2 - time, 0.0), quat::from_axis_angle(Vec3::X, 0.6 - time))
    } else {
        Pose::new(Vec3::Z * 2.0 * time, quat::from_yaw(3.0 * time))
    }
}

/// What is shown from 0.1 s before a switch that takes 0.3 s until 0.5 s after it.
fn switched(hz: i32) -> Vec<Pose> {
    let (mut bone, dt) = (Inertializer::default(), 1.0 / hz as f32);
    let show = |frame: i32| {
        if frame == 1 {
            bone.switch(0.3).unwrap();
        }
        bone.update(source(frame > 0, frame as f32 * dt), dt).unwrap()
    };
    (-hz / 10..=hz / 2).map(show).collect()
}

#[test]
fn a_switch_keeps_position_and_velocity_and_arrives() {
    let shown = switched(1000);
    assert_eq!(shown[100], source(false, 0.0));
    for three in shown.windows(3) {
        let moves = [0, 1].map(|at| three[at + 1].position - three[at].position);
        let turns =
            [0, 1].map(|at| quat::mul(three[at + 1].rotation, quat::inverse(three[at].rotation)));
        // A jump in velocity would be 2 mm, and 0.18°, in a frame.
        assert!(moves[0].distance(moves[1]) < 5e-4 && turn_degrees(turns[0], turns[1]) < 0.05);
    }
    assert_near(shown[400].position, source(true, 0.3).position, 0.005);
    assert!(turn_degrees(shown[600].rotation, source(true, 0.5).rotation) < 0.02);
}

#[test]
fn a_switch_is_alike_at_any_frame_rate() {
    let [slow, fast] = [60, 600].map(switched);
    for (slow, fast) in slow.iter().zip(fast.iter().step_by(10)) {
        assert_near(slow.position, fast.position, 0.05);
    }
}

#[test]
fn a_switch_can_be_interrupted_paused_or_instant() {
    let (mut bone, dt) = (Inertializer::default(), 1.0 / 60.0);
    let mut last = bone.update(Pose::IDENTITY, dt).unwrap();
    for frame in 0..200 {
        if frame % 7 == 0 {
            bone.switch(0.5).unwrap();
        }
        let target = Pose::at(circling(frame / 7 * 130, 1.0, 0.0));
        assert_near(bone.update(target, 0.0).unwrap().position, last.position, 1e-6);
        let shown = bone.update(target, dt).unwrap();
        assert_near(shown.position, last.position, 0.12);
        last = shown;
    }
    bone.switch(0.0).unwrap();
    assert_eq!(bone.update(Pose::at(Vec3::Y), dt), Ok(Pose::at(Vec3::Y)));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_calls_give_an_error_or_a_finite_pose(
        calls in prop::collection::vec((vector(), rotation(), float(), prop::option::of(float())), 12),
    ) {
        let mut bone = Inertializer::default();
        for (position, rotation, dt, duration) in calls {
            _ = duration.map(|duration| bone.switch(duration));
            let before = bone;
            match bone.update(Pose::new(position, rotation), dt) {
                Ok(pose) => {
                    prop_assert!(pose.position.is_finite() && pose.rotation.is_finite());
                    prop_assert!(bone.clone().update(Pose::IDENTITY, 0.01).is_ok(), "{bone:?}");
                }
                Err(_) => prop_assert_eq!(bone, before),
            }
        }
    }
}
