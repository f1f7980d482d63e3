//! Feet that stay on their spots.

use footwork::collision::{Collider, ColliderId, Collision, Material, Shape, World};
use footwork::kinematics::{Leg, LegMemory, StanceMemory};
use footwork::math::quat;
use footwork::{Pose, Quat, Vec2, Vec3};

use crate::common::*;
use crate::hosted::with_collision;
use crate::walker::{Course, Faults, Gait, Walker};

const DT: f32 = 1.0 / 60.0;

#[test]
fn on_any_course_a_planted_foot_neither_slides_nor_sinks_and_its_knee_is_calm() {
    for course in Course::ALL {
        for (speed, pace) in
            [(1.0, 1.2), (2.0, 1.7), (3.0, 3.0), (4.0, 5.0), (5.0, 4.2), (6.0, 6.0)]
        {
            let gait = Gait::at(speed);
            let walker = Walker { pace, ..Walker::new(&gait, speed, Vec3::Y * 0.05) };
            let faults = Faults::of(walker, &gait, course, 4);
            let Faults { slide, sink, knee, jolt, loose, deep } = faults;
            let holds = slide < 0.003 && sink < 0.003 && knee < 10.0;
            let is_natural = loose < 0.15 && deep < 0.03 && jolt < 0.03 + 0.035 * speed;
            assert!(holds && is_natural, "{course:?} at {speed}: {faults:?}");
        }
    }
}

#[test]
fn without_locking_a_foot_slides_when_the_clip_is_off_pace() {
    let gait = Gait::at(1.0);
    let mut walker = Walker { pace: 0.8, ..Walker::new(&gait, 1.0, Vec3::ZERO) };
    walker.config.locking = false;
    assert!(Faults::of(walker, &gait, Course::Slope(0.0), 3).slide > 0.12);
}

fn deck(belt: Vec3) -> (World, ColliderId) {
    let (mut world, slab) = (World::new(), Shape::cuboid(Vec3::new(40.0, 1.0, 40.0)).unwrap());
    let slab = Collider::new(slab).with_material(Material::PLAIN.with_belt(belt));
    let id = world.add(slab.with_pose(Vec3::NEG_Y)).unwrap();
    (world, id)
}

/// A deck that sails, heaves and turns.
fn voyage(time: f32) -> Pose {
    let heave = 0.8 * libm::sinf(2.0 * time) - 1.0;
    Pose::new(Vec3::new(3.0 * time, heave, 0.0), quat::from_yaw(0.7 * time))
}

fn foot_rotation(leg: &Leg, body: Quat) -> Quat {
    leg.joints.iter().fold(body, |frame, joint| quat::mul(frame, joint.rotation))
}

/// Checks that planted feet keep their poses on something, and counts them.
#[derive(Default)]
struct Spots([Option<Pose>; 2], u32);

impl Spots {
    #[track_caller]
    fn check(&mut self, legs: &[Leg; 2], body: Quat, ground: Pose) {
        for (spot, leg) in self.0.iter_mut().zip(legs) {
            let rotation = quat::mul(quat::inverse(ground.rotation), foot_rotation(leg, body));
            let now = Pose::new(ground.inverse_transform_point(tip(&leg.joints)), rotation);
            *spot = leg.planted.then(|| spot.unwrap_or(now));
            let Some(spot) = spot else { continue };
            assert_near(now.position, spot.position, 0.003);
            assert!(turn_degrees(now.rotation, spot.rotation) < 0.5);
            self.1 += 1;
        }
    }
}

#[test]
fn a_foot_keeps_its_spot_on_a_moving_platform_that_is_drawn_between_ticks() {
    const TICK: f32 = 1.0 / 30.0;
    for (is_hosted, movement) in [(false, Vec2::Y), (true, Vec2::Y), (true, Vec2::ZERO)] {
        let ((mut world, id), gait, mut spots) =
            (deck(Vec3::ZERO), Gait::at(2.0), Spots::default());
        let mut walker =
            Walker { pace: 2.3 * movement.y, ..Walker::new(&gait, 2.0, Vec3::X * 3.0) };
        walker.intent.movement = movement;
        walker.tick(&world, TICK);
        for tick in 1..120 {
            let from = Pose::new(walker.character.feet(), walker.rotation);
            let decks = [tick - 1, tick].map(|tick| voyage(tick as f32 * TICK));
            world.move_to(id, decks[1]).unwrap();
            with_collision(&world, is_hosted, |world| {
                walker.tick(world, TICK);
                for alpha in [0.25, 0.5, 0.75, 1.0] {
                    let pose = from
                        .interpolate(Pose::new(walker.character.feet(), walker.rotation), alpha);
                    walker.draw(world, &gait, (pose, alpha), 0.25 * TICK);
                    spots.check(&walker.legs, pose.rotation, decks[0].interpolate(decks[1], alpha));
                    assert!(walker.stance.pelvis_drop.abs() < 0.08);
                }
            });
        }
        assert!(spots.1 > 430, "only {} feet were planted", spots.1);
    }
}

#[test]
fn a_foot_rides_a_belt() {
    let belt = Vec3::new(1.5, 0.0, -1.0);
    let ((world, _), gait, mut spots) = (deck(belt), Gait::at(2.0), Spots::default());
    let mut walker = Walker::new(&gait, 2.0, Vec3::ZERO);
    for frame in 0..240 {
        walker.frame(&world, &gait, DT);
        spots.check(&walker.legs, walker.rotation, Pose::at(belt * (frame as f32 * DT)));
    }
    assert!(spots.1 > 200, "only {} feet were planted", spots.1);
}

#[test]
fn turning_on_the_spot_the_feet_hold_and_then_step_smoothly_in_turn() {
    let ((world, _), gait, mut spots) =
        (deck(Vec3::ZERO), Gait { stride: 0.3, hip: 0.95 }, Spots::default());
    let mut walker = Walker { pace: 0.0, ..Walker::new(&gait, 1.0, Vec3::ZERO) };
    walker.intent.movement = Vec2::ZERO;
    walker.frame(&world, &gait, DT);
    let mut footsteps = 0;
    for frame in 0..300 {
        let before = walker.legs;
        walker.rotation = quat::from_yaw(0.015 * frame as f32);
        walker.frame(&world, &gait, DT);
        spots.check(&walker.legs, walker.rotation, Pose::IDENTITY);
        assert!(walker.legs.iter().any(|leg| leg.planted));
        for (leg, was) in walker.legs.iter().zip(&before) {
            assert_near(tip(&leg.joints), tip(&was.joints), 0.03);
            footsteps += u32::from(leg.footstep.is_some());
        }
    }
    assert!((8..=14).contains(&footsteps) && spots.1 > 400, "{footsteps} steps, {}", spots.1);
}

#[test]
fn a_foot_lets_go_of_a_platform_that_vanishes_and_of_a_body_that_is_teleported() {
    let ((mut world, id), gait) = (deck(Vec3::ZERO), Gait { stride: 0.3, hip: 0.95 });
    world.add(Collider::new(Shape::plane()).with_pose(Vec3::Y * -0.01)).unwrap();
    let mut walker = Walker { pace: 0.0, ..Walker::new(&gait, 1.0, Vec3::ZERO) };
    walker.intent.movement = Vec2::ZERO;
    walker.frame(&world, &gait, DT);
    let ankle = tip(&walker.legs[0].joints);
    world.remove(id).unwrap();
    for _ in 0..40 {
        walker.frame(&world, &gait, DT);
        assert_near(tip(&walker.legs[0].joints), ankle, 0.02);
    }
    assert!(walker.legs[0].planted);
    walker.character.teleport(Vec3::new(50.0, -0.01, 0.0)).unwrap();
    walker.frame(&world, &gait, DT);
    assert_near(tip(&walker.legs[0].joints), ankle + Vec3::X * 50.0, 0.02);
}

#[test]
fn feet_in_a_crowd_stay_on_the_ground_while_their_bodies_are_jostled() {
    let ((mut world, _), gait) = (deck(Vec3::ZERO), Gait::at(2.0));
    let mut crowd: Vec<_> = (0..8)
        .map(|index| {
            let start = circling(45 * index, 2.0, 0.0);
            let mut walker = Walker::new(&gait, 2.0, start);
            walker.intent.yaw = walker.character.yaw_toward(-start).unwrap();
            walker.rotation = quat::between(Vec3::Z, -start.normalize());
            walker.character.add_body(&mut world, 1).unwrap();
            (walker, Spots::default())
        })
        .collect();
    for _ in 0..180 {
        for (walker, spots) in &mut crowd {
            walker.pace = walker.locomotion.velocity.length();
            walker.frame(&world, &gait, DT);
            spots.check(&walker.legs, walker.rotation, Pose::IDENTITY);
            assert!(walker.legs.iter().all(|leg| !leg.planted || tip(&leg.joints).y < 0.161));
        }
        crowd.iter().for_each(|(walker, _)| walker.character.update_body(&mut world).unwrap());
    }
    assert!(crowd.iter().all(|(it, spots)| spots.1 > 120 && it.locomotion.velocity.length() < 1.0));
}

#[test]
fn a_rollback_replays_to_the_same_bits_also_through_words() {
    let (world, gait) = (Course::Stairs(0.17).world(), Gait::at(3.0));
    let mut walker = Walker { pace: 2.5, ..Walker::new(&gait, 3.0, Vec3::ZERO) };
    let run = |walker: &mut Walker, world: &dyn Collision| {
        let mut frame =
            |_| (walker.frame(world, &gait, DT), walker.legs, walker.stance, walker.locomotion);
        (0..70).map(&mut frame).collect::<Vec<_>>()
    };
    run(&mut walker, &world);
    let mut saved = walker.clone();
    saved.stance.memory = StanceMemory::from_words(&saved.stance.memory.to_words()).unwrap();
    for leg in &mut saved.legs {
        leg.memory = LegMemory::from_words(&leg.memory.to_words()).unwrap();
    }
    assert_eq!(run(&mut walker, &world), run(&mut saved, &world));

    let mut words = saved.legs[0].memory.to_words();
    words[9] ^= 1;
    assert!(LegMemory::from_words(&words).is_err() && LegMemory::from_words(&[0; 64]).is_ok());
}

#[test]
fn a_shift_of_the_origin_leaves_a_foot_on_its_spot() {
    let origin = Vec3::new(64.0, -16.0, 32.0);
    for is_hosted in [false, true] {
        let ((mut world, id), gait, mut spots) =
            (deck(Vec3::ZERO), Gait::at(2.0), Spots::default());
        let mut walker = Walker { pace: 2.3, ..Walker::new(&gait, 2.0, Vec3::X * 3.0) };
        let mut shifted = Vec3::ZERO;
        for frame in 0..200 {
            if frame % 70 == 69 {
                world.shift_origin(origin).unwrap();
                walker.character.shift_origin(origin).unwrap();
                walker.locomotion.shift_origin(origin).unwrap();
                walker.stance.shift_origin(&world, &mut walker.legs, origin).unwrap();
                shifted += origin;
            }
            let mut deck = voyage(frame as f32 * DT);
            deck.position -= shifted;
            world.move_to(id, deck).unwrap();
            with_collision(&world, is_hosted, |world| walker.frame(world, &gait, DT));
            spots.check(&walker.legs, walker.rotation, deck);
            assert!(frame < 30 || walker.stance.pelvis_drop.abs() < 0.08);
        }
        assert!(spots.1 > 170, "only {} feet were planted", spots.1);
    }
}
