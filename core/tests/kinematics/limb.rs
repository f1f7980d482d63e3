use footwork::kinematics::{Bend, ChainConfig, Joint, Limb, Limit, two_bone};
use footwork::{Pose, Quat, Vec3};
use proptest::prelude::*;

use crate::common::*;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_limb_ends_where_two_bone_does(
        (root, bend) in (rotation(), 0.1f32..2.5),
        (upper, lower, softening) in (0.2f32..1.0, 0.2f32..1.0, 0f32..0.1),
        (toward, distance, pole) in (direction(), 0.1f32..2.5, direction()),
    ) {
        prop_assume!(toward.cross(pole).length() > 0.05);
        let elbow = Joint::planar(upper, bend).with_limit(Limit::hinge(Vec3::Z, 0.0, 3.2));
        let mut joints = [Joint::new(Vec3::ONE, root), elbow, Joint::planar(lower, 0.0)];
        let middle = Pose::new(elbow.translation, elbow.rotation);
        let mut limb = Limb::new(Pose::new(Vec3::ONE, root), middle, Vec3::X * lower, Vec3::Z)
            .with_softening(softening);
        let (target, pole) = (Vec3::ONE + toward * distance, Vec3::ONE + pole);
        let config = ChainConfig::default().with_bend(Bend::Pole(pole)).with_softening(softening);
        let solution = two_bone(&mut joints, WORLD, target, &config).unwrap();
        prop_assert_eq!(limb.solve(target, Some(pole)), Ok(solution.reached));
        assert_near(limb.root.transform_point(limb.middle.position), joints[1].position(), 2e-3);
        assert_near(limb.root.transform_pose(limb.middle).transform_point(limb.tip), tip(&joints), 1e-4);
    }

    #[test]
    fn any_limb_gives_an_error_or_a_finite_pose(
        [at, upper, lower, axis, target, pole] in prop::array::uniform6(vector()),
        softening in float(),
    ) {
        let before = Limb::new(Pose::at(at), Pose::at(upper), lower, axis).with_softening(softening);
        let mut limb = before;
        let rotations = |limb: Limb| [limb.root.rotation, limb.middle.rotation];
        match limb.solve(target, Some(pole)) {
            Ok(_) => prop_assert!(rotations(limb).iter().all(|it| it.is_normalized())),
            Err(_) => prop_assert_eq!(rotations(limb), [Quat::IDENTITY; 2]),
        }
    }
}
