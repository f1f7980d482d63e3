use footwork::Vec3;
use footwork::kinematics::{ChainConfig, Limit, drag};
use proptest::prelude::*;

use crate::common::*;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn each_bone_points_at_the_next_and_slides_to_it(
        mut joints in chain(64),
        moves in prop::collection::vec((direction(), 0f32..0.5), 8),
    ) {
        let total = length(&joints);
        for (toward, distance) in moves {
            let before = joints.clone();
            let target = tip(&joints) + toward * distance * total;
            prop_assert!(drag(&mut joints, WORLD, target, &ChainConfig::default()).unwrap().reached);
            for (index, bone) in bones(&before).into_iter().enumerate() {
                let pin = joints[index + 1].position();
                let toward = pin - before[index].position();
                let slack = 2e-5 * total * (1.0 + bone.length() / toward.length());
                assert_near(joints[index].position(), pin - toward.normalize() * bone.length(), slack);
            }
        }
    }

    #[test]
    fn cones_hold_while_dragged(
        joints in chain(32),
        cone in 0.02f32..3.0,
        moves in prop::collection::vec((direction(), 0f32..0.5), 8),
    ) {
        let mut joints = limited(joints, Limit::cone(cone));
        for (toward, distance) in moves {
            let target = tip(&joints) + toward * distance * length(&joints);
            prop_assert!(drag(&mut joints, WORLD, target, &ChainConfig::default()).unwrap().reached);
            for pair in bones(&joints).windows(2) {
                prop_assert!(degrees(pair[0], pair[1]) <= cone.to_degrees() + 0.05);
            }
        }
    }
}

#[test]
fn a_segment_can_be_pushed_even_onto_its_own_base() {
    let mut joints = straight(&[100.0]);
    drag(&mut joints, WORLD, Vec3::X * 60.0, &ChainConfig::default()).unwrap();
    assert_near(joints[0].position(), Vec3::X * -40.0, 1e-4);
    drag(&mut joints, WORLD, Vec3::X * -40.0, &ChainConfig::default()).unwrap();
    assert_near(joints[0].position(), Vec3::X * -140.0, 1e-4);
}

#[test]
fn a_flat_chain_of_hinges_stays_flat_and_within_its_stops() {
    let mut joints = limited(straight(&[50.0; 6]), Limit::hinge(Vec3::Z, -0.2, 0.4));
    let config = ChainConfig::default().with_plane(Some(Vec3::Z));
    for step in 0..200 {
        let target = circling(7 * step, 200.0, step as f32);
        assert!(drag(&mut joints, WORLD, target, &config).unwrap().reached);
        assert_near(tip(&joints), target.with_z(0.0), 1e-3);
        assert!(joints[1..].iter().all(|joint| (-0.2001..=0.4001).contains(&joint.angle())));
    }
}
