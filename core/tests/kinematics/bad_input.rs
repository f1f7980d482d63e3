use footwork::kinematics::{
    AimConfig, Bend, ChainConfig, Joint, Limit, MAX_JOINTS, Space, aim, drag, follow_points, reach,
    two_bone,
};
use footwork::{Quat, Vec3};
use proptest::prelude::*;

use crate::common::*;

const SOLVERS: [Solver; 3] = [reach, two_bone, drag];

#[test]
fn each_fault_is_named_and_changes_nothing() {
    type Spoil = fn(&mut Vec<Joint>, &mut Space, &mut Vec3, &mut ChainConfig);
    let faults: [(&str, Spoil); 11] = [
        ("number of joints is 1", |joints, _, _, _| joints.truncate(1)),
        ("too many joints", |joints, _, _, _| joints.resize(MAX_JOINTS + 1, joints[1])),
        ("zero length", |joints, _, _, _| joints[2].translation = Vec3::ZERO),
        ("rotation", |joints, _, _, _| joints[1].rotation = Quat::from_xyzw(0.0, 0.0, 0.0, 0.0)),
        ("scale", |joints, _, _, _| joints[1].scale.y = 0.0),
        ("cone", |joints, _, _, _| joints[1].limit = Limit::cone(-1.0)),
        ("hinge's max", |joints, _, _, _| joints[1].limit = Limit::hinge(Vec3::X, 1.0, 0.0)),
        ("parent", |_, parent, _, _| parent.axes[0] = Vec3::Y),
        ("target", |_, _, target, _| target.y = f32::NAN),
        ("pole", |_, _, _, config| config.bend = Bend::Pole(Vec3::INFINITY)),
        ("weight", |_, _, _, config| config.weight = 2.0),
    ];
    for (solve, (cause, spoil)) in SOLVERS.iter().flat_map(|s| faults.map(|fault| (s, fault))) {
        let (mut joints, mut parent) = (straight(&[1.0, 1.0]), Space::WORLD);
        let (mut target, mut config) = (Vec3::Y, ChainConfig::default());
        spoil(&mut joints, &mut parent, &mut target, &mut config);
        let before = joints.clone();
        let error = solve(&mut joints, &parent, target, &config).unwrap_err().to_string();
        assert!(error.contains(cause), "`{error}` does not name {cause}");
        assert_eq!(joints, before);
    }
}

#[test]
fn a_huge_target_is_pointed_at_and_the_next_solve_is_right() {
    for solve in [reach, two_bone] {
        let mut joints = straight(&[1.0, 1.0]);
        let solution = solve(&mut joints, WORLD, Vec3::MAX, &ChainConfig::default()).unwrap();
        assert_near(tip(&joints), Vec3::ONE.normalize() * 2.0, 1e-5);
        assert!(!solution.reached && solution.distance > 1e36);
        assert!(solve(&mut joints, WORLD, Vec3::Y, &ChainConfig::default()).unwrap().reached);
    }
    assert!(drag(&mut straight(&[1.0]), WORLD, Vec3::MAX, &ChainConfig::default()).is_err());
}

fn joint() -> impl Strategy<Value = Joint> {
    let limit = prop_oneof![
        Just(Limit::Free),
        (float(), rotation()).prop_map(|(angle, center)| Limit::cone(angle).with_center(center)),
        (vector(), float(), float()).prop_map(|(axis, min, max)| Limit::hinge(axis, -min, max)),
    ];
    let scale = prop_oneof![3 => Just(Vec3::ONE), 1 => vector()];
    (vector(), rotation(), scale, limit, float()).prop_map(|(at, rotation, scale, limit, share)| {
        Joint::new(at, rotation).with_scale(scale).with_limit(limit).with_aim_share(share)
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_calls_give_an_error_or_a_finite_pose(
        mut joints in prop_oneof![prop::collection::vec(joint(), 3), prop::collection::vec(joint(), 0..6)],
        parent in prop::option::of((vector(), rotation(), vector())),
        calls in prop::collection::vec(
            (0usize..5, vector(), prop::array::uniform2(prop::option::of(vector())), [float(), float()]),
            12,
        ),
    ) {
        let parent = parent.map_or(Space::WORLD, |(at, turn, scale)| Space::new(at, turn, scale));
        for (call, target, [pole, plane], [share, turn]) in calls {
            let before = format!("{joints:?}");
            let result = match call {
                3 => {
                    let config = AimConfig::default().with_up(pole).with_max_turn(turn);
                    aim(&mut joints, &parent, target, &config.with_offset(plane.unwrap_or_default()))
                }
                4 => {
                    let points: Vec<_> = joints.iter().map(|joint| joint.position() + target * joint.aim_share).collect();
                    follow_points(&mut joints, &parent, &points).map(|()| Default::default())
                }
                _ => {
                    let config = ChainConfig::default().with_bend(pole.map_or(Bend::Keep, Bend::Pole));
                    let config = config.with_plane(plane).with_softening(share).with_max_turn(turn);
                    SOLVERS[call](&mut joints, &parent, target, &config)
                }
            };
            match result {
                Ok(solution) => {
                    prop_assert!(solution.distance.is_finite());
                    for joint in &joints {
                        prop_assert!(joint.position().is_finite() && joint.translation.is_finite());
                        let squares = joint.rotation.to_array().map(|part| part * part);
                        prop_assert!((squares.iter().sum::<f32>() - 1.0).abs() < 1e-4);
                    }
                }
                Err(_) => prop_assert_eq!(format!("{joints:?}"), before),
            }
        }
    }
}
