//! The first version of each snapshot opens, as bytes and through serde, and always will.
//!
//! The samples hold a crouched rider at (2, 0.5, 0), in a trigger, on a deck that has moved by
//! (2, 0.5, 0) in half a second.

use footwork::Vec3;
use footwork::character::{Character, CharacterConfig, CharacterState};
use footwork::collision::{Collider, ColliderId, ColliderKind, Shape, World, WorldState};
use footwork::input::Intent;

const CHARACTER_JSON: &str = include_str!("../samples/character-v1.json");
const WORLD_JSON: &str = include_str!("../samples/world-v1.json");

fn scene() -> (World, [ColliderId; 2], Character) {
    let mut world = World::new();
    let deck = Collider::new(Shape::cuboid(Vec3::new(2.0, 0.5, 2.0)).unwrap());
    let trigger = Collider::new(Shape::sphere(9.0).unwrap()).with_kind(ColliderKind::Trigger);
    let ids = [deck.with_pose(Vec3::Y * -0.5), trigger].map(|it| world.add(it).unwrap());
    (world, ids, Character::new(CharacterConfig::default(), Vec3::ZERO).unwrap())
}

fn plays_on(character: &CharacterState, poses: &WorldState) {
    let (mut world, [deck, trigger], mut rider) = scene();
    world.restore(poses).unwrap();
    rider.restore(character).unwrap();
    assert_eq!(world.collider(deck).unwrap().pose.position, Vec3::X * 2.0);
    assert!(rider.feet().abs_diff_eq(Vec3::new(2.0, 0.5, 0.0), 1e-5));
    assert!(rider.velocity().abs_diff_eq(Vec3::new(4.0, 1.0, 0.0), 1e-4));
    assert_eq!((rider.ground().unwrap().collider, rider.triggers()), (deck, &[trigger][..]));
    assert!(rider.is_crouched());

    world.move_to(deck, Vec3::X * 2.25).unwrap();
    rider.step(&world, &Intent::default(), 0.05).unwrap();
    assert!(rider.feet().abs_diff_eq(Vec3::new(2.25, 0.5, 0.0), 1e-5) && rider.events().is_empty());
}

#[test]
fn version_1_opens_as_bytes() {
    let character = CharacterState::from_bytes(include_bytes!("../samples/character-v1.bin"));
    let mut poses = WorldState::default();
    poses.read_bytes(include_bytes!("../samples/world-v1.bin")).unwrap();
    plays_on(&character.unwrap(), &poses);
}

#[test]
fn version_1_opens_through_serde() {
    plays_on(
        &serde_json::from_str(CHARACTER_JSON).unwrap(),
        &serde_json::from_str(WORLD_JSON).unwrap(),
    );
}

#[test]
fn serde_refuses_a_newer_version() {
    let newer = |json: &str| json.replace("\"version\": 1", "\"version\": 2");
    let character = serde_json::from_str::<CharacterState>(&newer(CHARACTER_JSON)).unwrap_err();
    let world = serde_json::from_str::<WorldState>(&newer(WORLD_JSON)).unwrap_err();
    assert!([character, world].iter().all(|error| error.to_string().contains("newer")));
}
