use footwork::Vec3;
use footwork::character::{Character, CharacterConfig};
use footwork::collision::{Collider, Filter, Shape, World};
use footwork::input::Intent;
use footwork::kinematics::{
    self, AimConfig, Bend, ChainConfig, FeetConfig, Joint, Leg, Limit, Space, Stance,
};
use footwork::kinematics::{Inertializer, Limb};
use footwork::locomotion::Locomotion;
use footwork::{Pose, Quat, Vec2};
use footwork_ffi::{FwkJoint, FwkStatus, In, Out, OutArray, fwk_chain_reach};

fn chain(joints: usize) -> Vec<Joint> {
    vec![Joint::planar(0.4, 0.0).with_limit(Limit::cone(0.6)); joints]
}

#[test]
fn solvers_and_feet_do_not_allocate() {
    let (mut long, mut limb, parent) = (chain(12), chain(3), &Space::WORLD);
    let points: Vec<Vec3> = (0..12).map(|index| Vec3::Y * index as f32).collect();
    let mut world = World::default();
    world.add(Collider::new(Shape::cuboid(Vec3::new(9.0, 0.2, 9.0)).unwrap())).unwrap();
    let (mut stance, mut legs) = (Stance::default(), [Leg::new([limb[0]; 3], *parent); 2]);
    let config = ChainConfig::default().with_bend(Bend::Pole(Vec3::Z));
    let counted = allocation_counter::measure(|| {
        // In reach, behind the limits, and far away.
        for target in [Vec3::new(3.0, 1.0, 0.0), Vec3::NEG_X, Vec3::splat(1e4)] {
            kinematics::reach(&mut long, parent, target, &config).unwrap();
            kinematics::two_bone(&mut limb, parent, target, &config).unwrap();
            kinematics::aim(&mut limb, parent, target, &AimConfig::default()).unwrap();
            kinematics::drag(&mut long, parent, target, &config).unwrap();
            kinematics::follow_points(&mut long, parent, &points).unwrap();
            kinematics::forward(&mut long, parent).unwrap();
            let (filter, feet) = (Filter::default(), FeetConfig::default());
            stance.step(&world, &filter, &mut legs, Vec3::ZERO, &feet, 0.01).unwrap();
        }
    });
    assert_eq!(counted.count_total, 0);
    assert!(legs[0].ground_height > 0.1);
}

#[test]
fn an_animated_body_does_not_allocate() {
    let (mut arm, mut world) = (chain(7), World::default());
    world.add(Collider::new(Shape::plane())).unwrap();
    let mut character = Character::new(CharacterConfig::default(), Vec3::ZERO).unwrap();
    let (mut locomotion, mut target) = (Locomotion::default(), Inertializer::default());
    let mut limb = Limb::new(Pose::IDENTITY, Pose::at(Vec3::X), Vec3::X, Vec3::Z);
    let (mut stance, mut legs) = (Stance::default(), [Leg::new([arm[0]; 3], Space::WORLD); 2]);
    let (filter, feet) = (Filter::default(), FeetConfig::default().with_locking(true));
    let config = ChainConfig::default().with_orientation(Some(Quat::IDENTITY));
    let counted = allocation_counter::measure(|| {
        for _ in 0..20 {
            character.step(&world, &Intent::default().with_movement(Vec2::Y), 0.01).unwrap();
            locomotion.update(&character, &world, Quat::IDENTITY, 0.01).unwrap();
            locomotion.guide(&mut stance, 0.5);
            stance.step(&world, &filter, &mut legs, character.feet(), &feet, 0.01).unwrap();
            target.switch(0.2).unwrap();
            let goal = target.update(Pose::at(character.feet() + 1.0), 0.01).unwrap().position;
            limb.solve(goal, None).unwrap();
            kinematics::reach(&mut arm, &Space::WORLD, goal, &config).unwrap();
        }
    });
    assert_eq!(counted.count_total, 0);
    assert!(locomotion.velocity.length() > 1.0);
}

#[test]
fn c_allocates_only_for_the_first_long_chain() {
    let mut joints = vec![FwkJoint { translation: Vec3::X.into(), ..Default::default() }; 200];
    let mut allocations = |count: usize| {
        // SAFETY: no count below is above the array's.
        let array = unsafe { OutArray::new(&mut joints) };
        let solve = || fwk_chain_reach(array, count, In::NULL, Vec3::Y.into(), In::NULL, Out::NULL);
        allocation_counter::measure(|| assert_eq!(solve(), FwkStatus::Ok)).count_total
    };
    assert_eq!(allocations(65), 0);
    allocations(200);
    assert_eq!(allocations(200), 0);
}
