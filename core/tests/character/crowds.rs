//! Characters that block one another.

use footwork::character::Character;
use footwork::collision::World;
use footwork::glam::vec3;
use footwork::input::Intent;
use footwork::math::quat;
use footwork::{Pose, Vec3};

use crate::rig::*;

#[derive(Clone)]
struct Crowd(World, Vec<Character>);

impl Crowd {
    fn new(layers: u32, places: impl IntoIterator<Item = Vec3>) -> Self {
        let mut world = Rig::on_floor(person()).world;
        let spawn = |feet| {
            let mut character = Character::new(person().with_layers(0b011), feet).unwrap();
            character.add_body(&mut world, layers).unwrap();
            character
        };
        let characters = places.into_iter().map(spawn).collect();
        Self(world, characters)
    }

    fn tick(&mut self, intent: impl Fn(&Character) -> Intent) {
        self.1.iter_mut().for_each(|it| it.step(&self.0, &intent(it), TICK).unwrap());
        self.1.iter().for_each(|it| it.update_body(&mut self.0).unwrap());
    }

    fn least_gap(&self) -> f32 {
        let pairs = (0..self.1.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        pairs.map(|(a, b)| self.1[a].feet().distance(self.1[b].feet()) - 0.6).fold(9.0, libm::fminf)
    }
}

fn to_the_middle(character: &Character) -> Intent {
    idle()
        .with_movement(footwork::Vec2::Y)
        .with_yaw(character.yaw_toward(-character.feet()).unwrap())
}

fn grid() -> impl DoubleEndedIterator<Item = Vec3> {
    (0..25_u8).map(|it| vec3(f32::from(it % 5) - 2.1, 0.0, f32::from(it / 5) * 1.1 - 2.3))
}

#[test]
fn two_who_meet_head_on_stop_halfway() {
    let mut crowd = Crowd::new(0b010, [Vec3::X * -2.0, Vec3::X * 2.0]);
    (0..90).for_each(|_| crowd.tick(to_the_middle));
    at(crowd.1[0].feet(), [-0.3, 0.0, 0.0], 4e-3);
    at(crowd.1[1].feet(), [0.3, 0.0, 0.0], 4e-3);
    assert!(crowd.1[0].contacts().iter().any(|it| Some(it.collider) == crowd.1[1].body()));
}

#[test]
fn those_on_another_layer_pass_through() {
    let mut crowd = Crowd::new(0b100, [Vec3::X * -2.0, Vec3::X * 2.0]);
    let first = crowd.1[0].body();
    (0..60).for_each(|_| crowd.tick(|it| if it.body() == first { right() } else { idle() }));
    at(crowd.1[0].feet(), [covered(5.0, 10.0, 1.0) - 2.0, 0.0, 0.0], 1e-4);
}

#[test]
fn a_dense_crowd_never_overlaps_and_its_order_changes_no_bit() {
    let (mut crowd, mut reversed) = (Crowd::new(0b010, grid()), Crowd::new(0b010, grid().rev()));
    for _ in 0..120 {
        crowd.tick(to_the_middle);
        reversed.tick(to_the_middle);
        assert!(crowd.least_gap() > -0.01, "{}", crowd.least_gap());
        assert!(
            crowd.1.iter().map(Character::feet).eq(reversed.1.iter().rev().map(Character::feet))
        );
    }
    assert!(crowd.1.iter().all(|it| it.is_grounded() && it.feet().length() < 2.2));
}

#[test]
fn one_can_land_on_another_without_moving_it() {
    let mut crowd = Crowd::new(0b010, [Vec3::ZERO, Vec3::Y * 4.0]);
    (0..60).for_each(|_| crowd.tick(|_| idle()));
    at(crowd.1[0].feet(), [0.0; 3], 1e-4);
    at(crowd.1[1].feet(), [0.0, 1.8, 0.0], 4e-3);
}

#[test]
fn riders_of_one_platform_keep_their_places() {
    let places = [-0.65, 0.0, 0.65].map(|x| vec3(2.0 + x, 5.0, 0.0));
    let motions = [(Vec3::X * 20.0, 0.0), (Vec3::Y * 20.0, 0.0), (vec3(-3.0, -2.0, 9.0), 3.0)];
    for (velocity, spin) in motions {
        let mut crowd = Crowd::new(0b010, places);
        let deck = block([-9.0, 4.0, -9.0], [9.0, 5.0, 9.0]);
        let (start, deck) = (deck.pose.position, crowd.0.add(deck).unwrap());
        crowd.tick(|_| idle());
        for time in (1..=60_u8).map(|tick| f32::from(tick) * TICK) {
            let pose = Pose::new(start + velocity * time, quat::from_yaw(spin * time));
            crowd.0.move_to(deck, pose).unwrap();
            crowd.tick(|_| idle());
            for (rider, place) in crowd.1.iter().zip(places) {
                at(rider.feet(), pose.transform_point(place - start).into(), 1e-3);
            }
        }
    }
}
