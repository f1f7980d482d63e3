//! Feet on the move, without locking.

use footwork::collision::{Collider, Filter, Material, Shape, World};
use footwork::kinematics::{FeetConfig, Joint, Leg, Stance};
use footwork::{Pose, Quat, Vec2, Vec3};

use crate::common::*;
use crate::walker::{Clip, Course, Gait, Walker};

const DT: f32 = 1.0 / 60.0;

/// Shows each leg that the clip has on the floor, under a model that follows the capsule's jumps.
fn walk(gait: Gait, speed: f32, course: Course, mut see: impl FnMut(usize, &Leg, bool)) {
    let (world, mut character) = (course.world(), Walker::new(&gait, speed, Vec3::Y * 0.05));
    let (mut stance, mut legs, mut counts) = (Stance::default(), [Leg::default(); 2], [0, 0]);
    for frame in 0..700 {
        character.tick(&world, DT);
        let feet = character.character.feet();
        let down = [0, 1].map(|side| gait.pose(&mut legs[side], side, speed * frame as f32 * DT));
        for leg in &mut legs {
            (leg.parent.origin, leg.toe) = (leg.parent.origin + feet, None);
        }
        stance
            .step(&world, &Filter::default(), &mut legs, feet, &FeetConfig::default(), DT)
            .unwrap();
        for side in (0..2).filter(|_| frame > 120) {
            counts[usize::from(legs[side].planted)] += u32::from(down[side]);
            see(side, &legs[side], down[side] && legs[side].planted);
        }
    }
    assert!(counts[1] > 4 * counts[0], "loose and planted in {counts:?} frames");
}

#[test]
fn a_planted_foot_is_on_the_slope_that_it_runs_down_or_up() {
    for course in [-25.0, 25.0].map(Course::Slope) {
        walk(Gait { stride: 0.9, hip: 0.85 }, 5.0, course, |_, leg, is_planted| {
            assert!(!is_planted || (course.above(tip(&leg.joints)) - 0.1).abs() < 0.003);
        });
    }
}

#[test]
fn a_planted_foot_does_not_bob_on_its_stair() {
    for course in [-0.17, 0.17].map(Course::Stairs) {
        walk(Gait { stride: 0.62, hip: 0.92 }, 1.4, course, |_, leg, is_planted| {
            let ankle = tip(&leg.joints);
            let on_either_side = [-0.001, 0.001].map(|z| course.above(ankle + Vec3::Z * z) - 0.1);
            assert!(!is_planted || on_either_side.iter().any(|it| it.abs() < 0.003), "{ankle}");
        });
    }
}

#[test]
fn a_knee_does_not_snap_straight_going_downstairs() {
    walk(Gait { stride: 0.75, hip: 0.9 }, 1.4, Course::Stairs(-0.17), |_, leg, _| {
        assert!(turn_degrees(leg.joints[1].rotation, Quat::IDENTITY) > 10.0);
    });
}

fn stand(world: &World, leg: Leg) -> Leg {
    let (mut legs, config) = ([leg], FeetConfig::default());
    Stance::default().step(world, &Filter::default(), &mut legs, Vec3::ZERO, &config, DT).unwrap();
    legs[0]
}

fn straight_leg(toe: Vec3) -> Leg {
    let bones = [0.0, -0.45, -0.45].map(|y| Joint::new(Vec3::Y * y, Quat::IDENTITY));
    Leg::new(bones, Pose::at(Vec3::Y).into()).with_toe(Some(toe * 0.2 - Vec3::Y * 0.1))
}

#[test]
fn a_straight_knee_bends_toward_its_pole_or_else_its_toes() {
    let mut world = World::new();
    world.add(Collider::new(Shape::plane()).with_pose(Vec3::Y * 0.3)).unwrap();
    for toward in (0..360).step_by(40).map(|degrees| circling(degrees, 1.0, 0.0)) {
        let by_pole = straight_leg(Vec3::X).with_pole(Some(toward * 3.0));
        for leg in [straight_leg(toward), by_pole].map(|leg| stand(&world, leg)) {
            assert!(degrees(leg.joints[1].position().with_y(0.0), toward) < 0.1 && leg.planted);
        }
    }
}

#[test]
fn a_foot_stays_under_a_seat_and_goes_onto_a_solid_step() {
    for (thickness, sole) in [(0.04, 0.0), (0.4, 0.4)] {
        for near_edge in [0.05, 0.15] {
            let (mut world, half) = (World::new(), Vec3::new(1.0, 0.5 * thickness, 0.25));
            world.add(Collider::new(Shape::plane())).unwrap();
            let middle = Vec3::new(0.0, 0.4 - half.y, near_edge + half.z);
            world.add(Collider::new(Shape::cuboid(half).unwrap()).with_pose(middle)).unwrap();
            let mut leg = straight_leg(Vec3::Z);
            leg.parent.origin.z = 0.1;
            assert!((tip(&stand(&world, leg).joints).y - 0.1 - sole).abs() < 1e-4);
        }
    }
}

#[test]
fn each_stride_makes_one_footstep_with_its_surface() {
    let mut world = World::new();
    let floors = [(7, -45.0), (9, 55.0)].map(|(tag, z)| {
        let slab = Collider::new(Shape::cuboid(Vec3::new(2.0, 1.0, 50.0)).unwrap());
        let slab = slab.with_material(Material::PLAIN.with_tag(tag));
        (tag, world.add(slab.with_pose(Vec3::new(0.0, -1.0, z))).unwrap())
    });
    for (speed, hz, locking) in [(1.0, 240, false), (3.0, 60, true), (6.0, 30, false)] {
        let gait = Gait::at(speed);
        let (mut walker, mut sides) = (Walker::new(&gait, speed, Vec3::ZERO), Vec::new());
        walker.config.locking = locking;
        while walker.distance < 20.3 * gait.stride {
            walker.frame(&world, &gait, 1.0 / hz as f32);
            for (side, leg) in walker.legs.iter().enumerate() {
                let Some(step) = leg.footstep else { continue };
                assert_eq!(
                    (step.material.tag, step.collider),
                    floors[usize::from(step.point.z > 5.0)]
                );
                assert!(step.point.distance(tip(&leg.joints)) < 0.25 && step.normal == Vec3::Y);
                sides.push(side);
            }
        }
        assert_eq!(sides, [1, 0].repeat(10), "at {speed} m/s");
    }
}

#[test]
fn feet_fade_out_in_a_jump_and_are_planted_again_after_it() {
    let (gait, course) = (Gait::at(1.0), Course::Slope(25.0));
    let (world, mut walker) = (course.world(), Walker::new(&gait, 1.0, Vec3::Y * 0.05));
    (walker.intent.movement, walker.pace) = (Vec2::ZERO, 0.0);
    (0..60).for_each(|_| walker.frame(&world, &gait, DT));
    assert!(walker.stance.pelvis_drop > 0.1 && walker.legs[0].planted);
    walker.intent = walker.intent.with_jump(true).with_jump_held(true);
    for _ in 0..20 {
        let before = walker.stance.pelvis_drop;
        walker.frame(&world, &gait, DT);
        walker.intent.jump = false;
        assert!(!walker.legs[0].planted && (walker.stance.pelvis_drop - before).abs() < 0.06);
    }
    assert!(walker.stance.pelvis_drop.abs() < 0.002);
    let is_animated = |joint: &Joint| turn_degrees(joint.rotation, joint.rest) < 1.0;
    assert!(walker.legs.iter().flat_map(|leg| &leg.joints).all(is_animated));
    let mut footsteps = 0;
    for _ in 0..90 {
        walker.frame(&world, &gait, DT);
        footsteps += walker.legs.iter().flat_map(|leg| leg.footstep).count();
    }
    assert!(walker.legs.iter().all(|leg| leg.planted) && footsteps == 2, "{footsteps}");
}
