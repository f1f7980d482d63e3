//! Cameras that the game directs.

use bevy::camera::ScalingMode;
use bevy::prelude::*;
use bevy_footwork::prelude::*;
use footwork::Pose;
use footwork::camera::{Fit, Tracking};
use footwork_tests::headless;

use crate::camera::Game;
use crate::common::translation;

/// Frames in a second.
const SECOND: usize = 144;

fn shot_from(position: Vec3) -> CameraMode {
    CameraMode::fixed(Pose::at(position)).with_blend_time(0.25)
}

fn zone(game: &mut Game, width: f32, shown_from: Vec3, priority: i32) -> Entity {
    let volume = FootworkCollider::new(Cuboid::from_length(width)).with_trigger(true);
    let zone = CameraZone::new(shot_from(shown_from), priority);
    game.app.world_mut().spawn((zone, Transform::default(), children![volume])).id()
}

fn teleport(game: &mut Game, feet: Vec3) {
    let player = game.player;
    game.app.world_mut().get_mut::<CharacterController>(player).unwrap().teleport(feet).unwrap();
}

#[track_caller]
fn assert_rests_at(game: &mut Game, position: Vec3) {
    let rest = game.run(SECOND);
    assert!(rest.distance(position) < 1e-3, "{rest}");
}

#[test]
fn the_highest_zone_rules_until_it_is_left_or_despawned() {
    let (mut game, [hall, alcove]) =
        (Game::started("orbit"), [vec3(0.0, 9.0, 0.0), Vec3::splat(3.0)]);
    let inner = zone(&mut game, 4.0, alcove, 1);
    let outer = zone(&mut game, 20.0, hall, 0);
    assert_rests_at(&mut game, alcove);
    game.tap(KeyCode::KeyV);
    teleport(&mut game, Vec3::X * 6.0);
    assert_rests_at(&mut game, hall);
    assert_eq!(game.rig().mode().name, "orbit");

    game.app.world_mut().get_mut::<CameraZone>(outer).unwrap().mode = shot_from(hall * 2.0);
    assert_rests_at(&mut game, hall * 2.0);
    game.rig().push_override(shot_from(Vec3::ONE), 5).unwrap();
    teleport(&mut game, Vec3::ZERO);
    assert_rests_at(&mut game, Vec3::ONE);
    game.rig().pop_override("fixed").unwrap();
    game.app.world_mut().despawn(inner);
    game.app.world_mut().despawn(outer);
    game.run(SECOND);
    assert_eq!(game.rig().overrides().count(), 0);
    assert_eq!(game.rig().weight("orbit").unwrap(), 1.0);
}

#[test]
fn a_zone_that_moves_takes_in_a_target_that_is_no_character() {
    let mut game = Game::started("chase");
    let cart = game.app.world_mut().spawn(Transform::from_xyz(30.0, 1.0, 0.0)).id();
    game.app.world_mut().entity_mut(game.camera).insert(Follows(cart));
    let zone = zone(&mut game, 4.0, vec3(30.0, 5.0, 5.0), 0);
    game.run(2 * SECOND);
    assert_eq!(game.rig().active_mode().name, "chase");
    game.app.world_mut().get_mut::<Transform>(zone).unwrap().translation.x = 30.0;
    assert_rests_at(&mut game, vec3(30.0, 5.0, 5.0));
}

#[test]
fn a_new_target_is_reached_smoothly_past_the_old_ones_collider() {
    let mut game = Game::started("chase");
    let [first, second] = [0.0, -30.0].map(|z| {
        let hull = FootworkCollider::new(Cuboid::from_length(4.0));
        game.app.world_mut().spawn((hull, Transform::from_xyz(20.0, 2.0, z))).id()
    });
    game.app.world_mut().entity_mut(game.camera).insert(Follows(first));
    let mut last = game.run(3 * SECOND);
    game.app.world_mut().entity_mut(game.camera).insert(Follows(second));
    // An eased move peaks at one and a half times its mean speed.
    let longest = 1.51 * 30.0 / (game.rig().config().target_blend_time * SECOND as f32);
    for _ in 0..3 * SECOND {
        let now = game.run(1);
        assert!(now.distance(std::mem::replace(&mut last, now)) < longest, "{now}");
    }
    assert!((last.z + 22.5).abs() < 0.01, "{last}");
}

#[test]
fn a_lock_turns_to_its_member_and_lets_go_when_that_is_despawned() {
    let mut game = Game::started("orbit");
    let foe = (CharacterController::default(), Transform::from_xyz(9.0, 0.0, 0.0));
    let foe = game.app.world_mut().spawn(foe).id();
    game.app.world_mut().entity_mut(game.camera).insert(Frames(vec![foe]));
    game.rig().push_override(CameraMode::lock_on(), 0).unwrap();
    game.run(2 * SECOND);
    assert!(game.forward().x > 0.85, "{}", game.forward());
    headless::key(&mut game.app, KeyCode::KeyW, true);
    game.run(SECOND / 2);
    assert!(translation(&game.app, game.player).x > 1.0);

    headless::key(&mut game.app, KeyCode::KeyW, false);
    game.app.world_mut().despawn(foe);
    game.run(1);
    game.app.world_mut().resource_mut::<PlayerInput>().set_look(default()).unwrap();
    game.run(2 * SECOND);
    assert!(game.forward().z < -0.99, "{}", game.forward());
}

#[test]
fn a_group_sets_the_size_of_an_orthographic_projection() {
    let mut game = Game::started("orbit");
    let world = game.app.world_mut();
    let giant = world.spawn((CameraMember::new(9.0, 1.0), Transform::default())).id();
    let lens = Projection::Orthographic(OrthographicProjection::default_3d());
    world.entity_mut(game.camera).insert((lens, Frames(vec![giant])));
    let rig = Tracking::default().with_fit(Fit::OrthographicSize(2.0));
    game.rig().push_override(CameraMode::group().with_rig(rig), 0).unwrap();
    let height = |game: &mut Game| {
        game.run(4 * SECOND);
        match game.app.world().get::<Projection>(game.camera) {
            Some(Projection::Orthographic(OrthographicProjection {
                scaling_mode: ScalingMode::FixedVertical { viewport_height },
                ..
            })) => *viewport_height,
            other => panic!("{other:?}"),
        }
    };
    let filled = 18.0 / height(&mut game);
    assert!((0.75..0.9).contains(&filled), "{filled}");
    game.app.world_mut().entity_mut(game.camera).remove::<Frames>();
    assert!((height(&mut game) - 4.0).abs() < 0.01);
}

#[test]
fn occluders_are_listed_in_order_and_the_games_ignored_list_is_honoured() {
    let mut game = Game::started("chase");
    let [near, far] = [4.0, 2.0].map(|z| game.wall(z));
    game.app.world_mut().entity_mut(game.camera).insert(Occluders::default());
    assert!(game.run(10).z < 2.0);

    let id = game.app.world().resource::<CollisionWorld>().collider_id(far).unwrap();
    game.rig().set_ignored([id]);
    assert!((3.5..4.0).contains(&game.run(3 * SECOND).z));
    assert_eq!(game.rig().ignored(), [id]);

    game.rig().set_ignored([]);
    game.rig().insert_mode(CameraMode::chase().with_pulls_in(false)).unwrap();
    assert!(game.run(3 * SECOND).z > 7.0);
    assert_eq!(game.app.world().get::<Occluders>(game.camera).unwrap().entities(), [near, far]);
}

#[test]
fn forward_is_up_the_screen_and_holds_through_a_zones_cut() {
    let mut game = Game::started("orbit");
    let config = game.rig().config().with_relative_movement(true);
    game.rig().set_config(config).unwrap();
    let facing_back = Pose::new(vec3(0.0, 2.0, -30.0), Quat::from_rotation_y(std::f32::consts::PI));
    let corridor = FootworkCollider::new(Cuboid::new(9.0, 9.0, 40.0)).with_trigger(true);
    let zone = CameraZone::new(CameraMode::fixed(facing_back).with_blend_time(0.0), 0);
    game.app.world_mut().spawn((corridor, zone, Transform::from_xyz(0.0, 0.0, -22.0)));
    let press_forward = |game: &mut Game, frames: usize| {
        let from = translation(&game.app, game.player);
        headless::key(&mut game.app, KeyCode::KeyW, true);
        game.run(frames);
        headless::key(&mut game.app, KeyCode::KeyW, false);
        game.run(SECOND / 2);
        translation(&game.app, game.player).z - from.z
    };
    assert!(press_forward(&mut game, 2 * SECOND) < -7.0);
    assert!(press_forward(&mut game, SECOND / 2) > 1.0);
}

#[test]
fn a_camera_that_is_loaded_outside_its_zone_is_let_go() {
    let mut game = Game::started("orbit");
    zone(&mut game, 4.0, Vec3::splat(3.0), 0);
    game.run(SECOND);
    let saved = serde_json::to_string(&*game.rig()).unwrap();

    let mut game = Game::started("chase");
    *game.rig() = serde_json::from_str(&saved).unwrap();
    assert!((game.run(SECOND).z - 5.0).abs() < 1e-3);
}
