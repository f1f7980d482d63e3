//! Characters that steer round one another.

use std::f32::consts::TAU;

use fastrand::Rng;
use footwork::character::{CharacterConfig, Goal};
use footwork::collision::Material;
use footwork::glam::vec3;
use footwork::{Error, Vec3};

use crate::crowd_rig::*;
use crate::rig::*;

fn go_to(point: Vec3) -> Order {
    Order::Steer(Goal::Point(point))
}

/// Whether `is_done` holds for all within `seconds`. Nobody may overlap by 2 cm on the way.
fn happens(
    crowd: &mut Crowd,
    seconds: u16,
    order: impl Fn(usize, Vec3) -> Order,
    is_done: impl Fn(usize, Vec3) -> bool,
) -> bool {
    (0..seconds).any(|_| {
        let overlap = crowd.run(1.0, &order);
        assert!(overlap < 0.02, "{overlap}");
        (0..crowd.people.len()).all(|it| is_done(it, crowd.feet(it)))
    })
}

fn all_arrive(crowd: &mut Crowd, goals: &[Vec3], seconds: u16) -> bool {
    happens(crowd, seconds, |it, _| go_to(goals[it]), |it, feet| feet.distance(goals[it]) < 0.05)
}

/// A shaken grid of places in front of a wall at X = 0, which has a door 1 m wide.
fn at_door(count: usize, config: CharacterConfig, depth: f32, rng: &mut Rng) -> Crowd {
    let level = [
        floor(),
        block([0.0, 0.0, 0.5], [depth, 3.0, 50.0]),
        block([0.0, 0.0, -50.0], [depth, 3.0, -0.5]),
    ];
    let place = |index: usize| {
        let shake = vec3(rng.f32(), 0.0, rng.f32()) * 0.3;
        (config, shake + vec3(-2.0 - (index / 7) as f32, 0.0, (index % 7) as f32 - 3.0))
    };
    Crowd::new(level, (0..count).map(place))
}

fn all_pass(crowd: &mut Crowd, depth: f32, seconds: u16) -> bool {
    let order = |index: usize, feet: Vec3| match feet.x {
        x if x < 0.0 => go_to(Vec3::X * 0.2),
        x if x < depth + 0.3 => go_to(Vec3::X * (depth + 1.0)),
        _ => go_to(vec3(depth + 4.0 + (index / 7) as f32, 0.0, (index % 7) as f32 - 3.0)),
    };
    happens(crowd, seconds, order, |_, feet| feet.x > depth + 0.3)
}

fn circle(
    count: usize,
    radius: f32,
    config: CharacterConfig,
    shake: f32,
    rng: &mut Rng,
) -> (Crowd, Vec<Vec3>) {
    let place = |index: usize| {
        let (sin, cos) = libm::sincosf(TAU * (index as f32 + shake * rng.f32()) / count as f32);
        vec3(cos, 0.0, sin) * radius
    };
    let places: Vec<_> = (0..count).map(place).collect();
    (
        Crowd::new([floor()], places.iter().map(|&it| (config, it))),
        places.iter().map(|&it| -it).collect(),
    )
}

#[test]
fn ten_pass_a_door_anywhere_and_at_any_pace() {
    for mut crowd in at_door(10, person(), 0.2, &mut Rng::with_seed(0)).everywhere() {
        assert!(all_pass(&mut crowd, 0.2, 8));
    }
    for seed in 1..5 {
        for (speed, hertz, depth) in [(1.5, 60.0, 0.2), (5.0, 20.0, 0.2), (8.0, 144.0, 2.0)] {
            let mut crowd =
                at_door(10, person().with_speed(speed), depth, &mut Rng::with_seed(seed));
            crowd.dt = 1.0 / hertz;
            assert!(all_pass(&mut crowd, depth, 15), "seed {seed} at {speed}");
        }
    }
}

#[test]
fn fifty_pass_a_door() {
    for (seed, depth) in [(0, 0.2), (1, 0.2), (2, 2.0)] {
        assert!(all_pass(&mut at_door(50, person(), depth, &mut Rng::with_seed(seed)), depth, 30));
    }
}

#[test]
fn two_groups_pass_one_door_from_opposite_sides() {
    for seed in 0..4 {
        let mut crowd = at_door(10, person(), 0.2, &mut Rng::with_seed(seed));
        for character in &mut crowd.people[5..] {
            character.teleport(character.feet() * vec3(-1.0, 1.0, 1.0)).unwrap();
            character.update_body(&mut crowd.world).unwrap();
        }
        let way = |index: usize| if index < 5 { Vec3::X } else { Vec3::NEG_X };
        let order = |index, feet: Vec3| match feet.dot(way(index)) {
            ..0.2 => go_to(way(index) * 0.4),
            _ => Order::Steer(Goal::Velocity(way(index) * 5.0)),
        };
        assert!(happens(&mut crowd, 15, order, |it, feet| feet.dot(way(it)) > 1.0), "seed {seed}");
    }
}

#[test]
fn thirty_cross_a_circle_however_evenly_they_stand() {
    for (seed, radius, shake) in [(0, 4.0, 0.0), (0, 10.0, 0.0), (1, 4.0, 0.15), (2, 10.0, 0.15)] {
        let (mut crowd, goals) = circle(30, radius, person(), shake, &mut Rng::with_seed(seed));
        assert!(all_arrive(&mut crowd, &goals, 30), "{radius}, {shake}");
    }
}

#[test]
fn two_who_meet_head_on_pass_on_the_right() {
    let goals = [Vec3::X * 5.0, Vec3::X * -5.0];
    for mut crowd in Crowd::at(goals.map(|it| -it)).everywhere() {
        crowd.run(1.1, |it, _| go_to(goals[it]));
        assert!(crowd.feet(0).z > 0.1 && crowd.feet(1).z < -0.1);
        assert!(all_arrive(&mut crowd, &goals, 3));
    }
}

#[test]
fn those_who_have_arrived_make_way_and_come_back() {
    let mut goals: Vec<_> =
        (0..25).map(|it| vec3((it % 5) as f32, 0.0, (it / 5) as f32) * 0.9).collect();
    let mut crowd = Crowd::at(goals.clone());
    Rng::with_seed(1).shuffle(&mut goals);
    assert!(all_arrive(&mut crowd, &goals, 30));
}

#[test]
fn it_goes_round_those_who_do_not_steer() {
    let row = [-0.7, 0.0, 0.7].map(|z| vec3(3.0, 0.0, z));
    for mut crowd in Crowd::at([Vec3::ZERO].into_iter().chain(row)).everywhere() {
        let goals = [Vec3::X * 6.0, row[0], row[1], row[2]];
        let order = |index, feet| if index == 0 { go_to(goals[0]) } else { stand(index, feet) };
        assert!(happens(&mut crowd, 4, order, |it, feet| feet.distance(goals[it]) < 0.01));
    }
}

#[test]
fn it_arrives_without_overshoot_on_any_ground_and_at_any_tick_rate() {
    let plain = Material::PLAIN;
    for material in [plain, plain.with_grip(0.1), plain.with_belt(Vec3::X * 2.0)] {
        for hertz in [5.0, 30.0, 144.0] {
            let level = [floor().with_material(material)];
            let mut crowd = Crowd::new(level, [(person(), Vec3::ZERO)]);
            crowd.dt = 1.0 / hertz;
            for _ in 0..12 * hertz as usize {
                crowd.tick(|_, _| go_to(Vec3::X * 6.0));
                assert!(crowd.feet(0).x < 6.001, "{material:?} at {hertz}: {}", crowd.feet(0));
            }
            at(crowd.feet(0), [6.0, 0.0, 0.0], 0.01);
        }
    }
}

#[test]
fn it_keeps_the_rest_of_the_intent_and_takes_any_yaw_and_up() {
    let mut rig = Rig::new(person(), [wall(0.3)]);
    rig.player.set_up(Vec3::NEG_X).unwrap();
    let given = idle().with_yaw(1.0).with_sprint(true);
    for _ in 0..120 {
        let goal = Goal::Velocity(vec3(9.0, 3.0, -6.0));
        let intent = rig.player.steer(&rig.world, goal, &given, TICK).unwrap();
        assert_eq!(intent.with_movement(given.movement), given);
        rig.player.step(&rig.world, &intent, TICK).unwrap();
    }
    at(rig.player.velocity(), [0.0, 3.0, -6.0], 0.01);
}

#[test]
fn a_bad_goal_is_named_and_changes_nothing() {
    let Rig { mut player, world, .. } = Rig::on_floor(person());
    let before = *player.state();
    for goal in [Goal::Point(Vec3::NAN), Goal::Velocity(Vec3::INFINITY)] {
        let refused = player.steer(&world, goal, &idle(), TICK);
        assert!(matches!(refused, Err(Error::NotFinite { field: "the goal", .. })));
    }
    assert!(player.steer(&world, Goal::Point(Vec3::X), &idle(), -1.0).is_err());
    assert_eq!(*player.state(), before);
}
