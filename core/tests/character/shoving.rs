//! Characters that part, push and are pushed.

use footwork::Vec3;
use footwork::character::{CharacterConfig, RootMotion, TimedMove};
use footwork::collision::Collider;
use footwork::glam::vec3;

use crate::crowd_rig::*;
use crate::rig::*;

fn pusher(mass: f32) -> CharacterConfig {
    person().with_pushes(true).with_mass(mass)
}

/// Along X, a little apart.
fn row(level: Vec<Collider>, configs: &[CharacterConfig]) -> Crowd {
    let place = |(index, &config)| (config, Vec3::X * 0.65 * index as f32);
    Crowd::new([floor()].into_iter().chain(level), configs.iter().enumerate().map(place))
}

fn first_walks(index: usize, _: Vec3) -> Order {
    Order::Walk(if index == 0 { right() } else { idle() })
}

/// Walls that keep a row from squeezing out sideways.
fn lane() -> Vec<Collider> {
    vec![block([-9.0, 0.0, 0.31], [99.0, 3.0, 1.0]), block([-9.0, 0.0, -1.0], [99.0, 3.0, -0.31])]
}

fn ram() -> Collider {
    block([-1.0, 0.0, -5.0], [-0.4, 3.0, 5.0])
}

#[test]
fn those_put_in_one_place_part_smoothly() {
    for (count, seconds) in
        [(2, 1.0), (3, 1.0), (5, 2.0), (8, 3.0), (16, 3.0), (40, 6.0), (100, 10.0)]
    {
        let crowd = Crowd::at(vec![Vec3::ZERO; count]);
        for mut crowd in crowd.everywhere().into_iter().take(if count > 16 { 1 } else { 3 }) {
            for _ in 0..(seconds / TICK) as usize {
                let before: Vec<_> = (0..count).map(|it| crowd.feet(it)).collect();
                crowd.tick(stand);
                assert!((0..count).all(|it| crowd.feet(it).distance(before[it]) < 2.5 * TICK));
            }
            assert!(crowd.overlap() < 0.005, "{count}: {}", crowd.overlap());
            let is_near =
                |feet: Vec3| feet.y.abs() < 0.01 && feet.length() < 0.6 * (count as f32).sqrt();
            assert!((0..count).map(|it| crowd.feet(it)).all(is_near), "{count}");
            assert!(!crowd.was_crushed);
        }
    }
}

#[test]
fn a_pile_in_a_corner_parts_on_its_own_side_of_the_walls() {
    let walls =
        [block([0.31, 0.0, -9.0], [0.32, 3.0, 9.0]), block([-9.0, 0.0, 0.31], [9.0, 3.0, 0.32])];
    let mut crowd =
        Crowd::new(walls.into_iter().chain([floor()]), vec![(person(), Vec3::ZERO); 30]);
    crowd.run(10.0, stand);
    assert!(crowd.overlap() < 0.02, "{}", crowd.overlap());
    assert!((0..30).all(|it| crowd.feet(it).max_element() < 0.015));
}

#[test]
fn a_guard_keeps_its_place_when_others_are_put_on_it() {
    let guard = (person().with_immovable(true), Vec3::ZERO);
    for count in [1, 12] {
        let mut crowd =
            Crowd::new([floor()], [guard].into_iter().chain(vec![(person(), Vec3::ZERO); count]));
        crowd.run(4.0, stand);
        at(crowd.feet(0), [0.0; 3], 1e-4);
        assert!(crowd.overlap() < 0.005);
    }
}

#[test]
fn a_wall_pushes_a_whole_queue_along() {
    for (count, speed) in [(5, 0.2), (5, 1.0), (20, 3.0)] {
        let mut crowd = row([lane(), vec![ram()]].concat(), &vec![person(); count]);
        crowd.driven = Vec3::X * speed;
        for mut crowd in crowd.everywhere() {
            let overlap = crowd.run(3.0, stand);
            assert!(overlap < speed * TICK + 0.01, "{count} at {speed}: {overlap}");
            near(crowd.feet(0).x, 3.0 * speed - 0.1, 0.01);
            assert!(!crowd.was_crushed);
        }
    }
}

#[test]
fn a_queue_with_nowhere_to_go_reports_a_crush_before_it_merges() {
    let guard = person().with_immovable(true);
    let against_wall = row([lane(), vec![wall(2.3), ram()]].concat(), &[person(); 4]);
    let against_guard = row([lane(), vec![ram()]].concat(), &[person(), person(), person(), guard]);
    for mut crowd in [against_wall, against_guard].into_iter().flat_map(Crowd::everywhere) {
        crowd.driven = Vec3::X;
        while !crowd.was_crushed {
            assert!(crowd.overlap() < 0.1, "{}", crowd.overlap());
            crowd.tick(stand);
        }
        assert!(crowd.feet(0).x > 0.15 && crowd.feet(3).x < 2.005);
    }
}

#[test]
fn a_stack_rides_a_platform() {
    let mut stack = Crowd::at([0.0, 1.8, 3.6].map(|y| Vec3::Y * y));
    stack.run(0.1, stand);
    for mut crowd in stack.everywhere() {
        crowd.driven = vec3(2.0, 1.0, 0.0);
        crowd.run(2.0, stand);
        for (index, height) in [0.0, 1.8, 3.6].into_iter().enumerate() {
            at(crowd.feet(index), [4.0, 2.0 + height, 0.0], 0.01);
        }
    }
}

#[test]
fn a_push_is_shared_by_mass() {
    for (mass, pushed, hertz) in [
        (80.0, 1, 60),
        (80.0, 1, 30),
        (80.0, 1, 144),
        (20.0, 1, 60),
        (720.0, 1, 60),
        (80.0, 3, 60),
        (400.0, 5, 60),
    ] {
        let mut crowd = row(lane(), &[vec![pusher(mass)], vec![person(); pushed]].concat());
        crowd.dt = 1.0 / hertz as f32;
        for mut crowd in crowd.everywhere() {
            let (overlap, start) = (crowd.run(1.5, first_walks), crowd.feet(0));
            crowd.run(1.0, first_walks);
            let speed = 5.0 * mass / (mass + 80.0 * pushed as f32);
            near(crowd.feet(0).x - start.x, speed, 0.03 * speed);
            for character in &crowd.people {
                near((character.velocity() - character.carrier_velocity()).x, speed, 0.03 * speed);
            }
            assert!(overlap < 0.004, "{overlap}");
        }
    }
}

#[test]
fn the_heavier_of_two_pushers_wins_and_equals_stand() {
    for (mass, speed) in [(80.0, 0.0), (120.0, 1.0), (240.0, 2.5)] {
        let meet =
            |index, _| Order::Walk(right().with_movement([1.0 - 2.0 * index as f32, 0.0].into()));
        for mut crowd in row(lane(), &[pusher(mass), pusher(80.0)]).everywhere() {
            let (overlap, start) = (crowd.run(1.0, meet), crowd.feet(0));
            crowd.run(1.0, meet);
            near(crowd.feet(0).x - start.x, speed, 0.03);
            assert!(overlap < 0.004, "{overlap}");
        }
    }
}

#[test]
fn nobody_moves_a_guard_or_is_pushed_into_the_level() {
    let guarded = row(lane(), &[pusher(1e6), person(), person().with_immovable(true)]);
    let walled = row([lane(), vec![wall(1.6)]].concat(), &[pusher(1e6), person(), person()]);
    for mut crowd in [guarded, walled].into_iter().flat_map(Crowd::everywhere) {
        assert!(crowd.run(2.0, first_walks) < 0.004 && !crowd.was_crushed);
        for (index, x) in [0.1, 0.7, 1.3].into_iter().enumerate() {
            at(crowd.feet(index), [x, 0.0, 0.0], 0.01);
            at(crowd.people[index].velocity(), crowd.people[index].carrier_velocity().into(), 0.02);
        }
    }
}

#[test]
fn a_player_shoves_through_a_crowd_that_blocks_a_walker() {
    let grid = (0..49_u8)
        .map(|it| vec3(1.0 + 0.7 * f32::from(it % 7), 0.0, 0.7 * f32::from(it / 7) - 2.3));
    for (player, is_through) in [(person(), false), (pusher(200.0), true)] {
        let people =
            [(player, Vec3::ZERO)].into_iter().chain(grid.clone().map(|it| (person(), it)));
        let mut crowd = Crowd::new([floor()], people);
        crowd.rolls_back = is_through;
        assert!(crowd.run(4.0, first_walks) < 0.01);
        assert_eq!(crowd.feet(0).x > 7.0, is_through, "{}", crowd.feet(0));
    }
}

#[test]
fn a_dash_shoves_too() {
    let mut crowd = row(lane(), &[pusher(1e6), person()]);
    crowd.people[0].start_move(TimedMove::new(RootMotion::new(Vec3::X * 4.0), 0.5)).unwrap();
    assert!(crowd.run(1.0, stand) < 0.004);
    near(crowd.feet(0).x, 3.85, 0.15);
}

#[test]
fn a_removed_body_blocks_nobody() {
    let mut crowd = row(vec![], &[person(); 2]);
    let mut gone = crowd.people.pop().unwrap();
    gone.remove_body(&mut crowd.world);
    assert_eq!((gone.body(), crowd.world.len()), (None, 2));
    crowd.run(1.0, first_walks);
    near(crowd.feet(0).x, covered(5.0, 10.0, 1.0), 1e-3);
}
