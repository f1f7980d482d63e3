//! Each version of each snapshot opens, as bytes and through serde, and always will.
//!
//! The samples of version 1 hold a crouched rider at (2, 0.5, 0), in a trigger, on a deck that has moved by
//! (2, 0.5, 0) in half a second.

use footwork::animation::Easing;
use footwork::character::{
    Character, CharacterConfig, CharacterState, MovementMode, RootMotion, TimedMove,
};
use footwork::collision::{
    Collider, ColliderId, ColliderKind, Material, Shape, Volume, World, WorldState,
};
use footwork::input::Intent;
use footwork::{Vec2, Vec3};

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
fn version_1_opens_from_a_format_with_no_names_and_takes_only_its_own_bytes() {
    let bytes = [&include_bytes!("../samples/character-v1.postcard")[..], b"more"].concat();
    let (character, rest) = postcard::take_from_bytes(&bytes).unwrap();
    assert_eq!(rest, b"more");
    plays_on(&character, &serde_json::from_str(WORLD_JSON).unwrap());
}

/// A ladder that rises at 1 m/s, as it is after `ticks` ticks of 1/50 s.
fn ladder(ticks: u16) -> (World, ColliderId, Character) {
    let mut world = World::new();
    let rungs = Collider::new(Shape::cuboid(Vec3::new(1.0, 9.0, 0.2)).unwrap());
    let rungs = rungs.with_material(Material::PLAIN.with_volume(Some(Volume::Ladder)));
    let id = world.add(rungs.with_pose(Vec3::Y * 0.02 * f32::from(ticks))).unwrap();
    (
        world,
        id,
        Character::new(CharacterConfig::default().with_climb_speed(2.0), Vec3::Z * 0.4).unwrap(),
    )
}

/// The samples hold a climber who has been on that ladder for 25 ticks, with moves under way.
#[test]
fn version_2_opens_as_bytes_and_through_serde() {
    let state = CharacterState::from_bytes(include_bytes!("../samples/character-v2.bin")).unwrap();
    assert_eq!(state, serde_json::from_str(include_str!("../samples/character-v2.json")).unwrap());
    assert_eq!(
        state,
        postcard::from_bytes(postcard::to_slice(&state, &mut [0; 999]).unwrap()).unwrap()
    );

    let (mut world, rungs, mut climber) = ladder(25);
    climber.restore(&state).unwrap();
    let dash = TimedMove::new(RootMotion::new(Vec3::X).with_gravity(false), 2.0);
    assert_eq!(climber.timed_move(), Some(dash.with_easing(Easing::CubicOut)));
    assert_eq!(climber.root_motion(), Some(RootMotion::new(Vec3::Z).with_additive(true)));
    assert_eq!((climber.mode(), climber.anchor().unwrap().collider), (MovementMode::Ladder, rungs));
    assert!((climber.mode_progress() - 1.0).abs() < 1e-3 && climber.mode_data()[63] == 7);

    let before = climber.feet();
    world.move_to(rungs, Vec3::Y * 0.52).unwrap();
    climber.step(&world, &Intent::default().with_movement(Vec2::Y), 0.02).unwrap();
    assert!((climber.feet() - before).abs_diff_eq(Vec3::Y * 0.06, 1e-4));
}

#[test]
fn serde_refuses_a_newer_version() {
    let newer = |json: &str| json.replace("\"version\": 1", "\"version\": 99");
    let character = serde_json::from_str::<CharacterState>(&newer(CHARACTER_JSON)).unwrap_err();
    let world = serde_json::from_str::<WorldState>(&newer(WORLD_JSON)).unwrap_err();
    assert!([character, world].iter().all(|error| error.to_string().contains("newer")));
}
