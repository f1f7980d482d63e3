use footwork::character::CharacterEvent;
use footwork::collision::{Collider, Shape};
use footwork::input::{Key, Look};
use footwork::math::quat;
use footwork::player::{Facing, Player, PlayerConfig};
use footwork::{Vec2, Vec3};

use crate::{Level, holding};

#[test]
fn the_drawn_feet_move_evenly_and_the_ticks_are_the_same_at_any_frame_rate() {
    let ends = [30_u16, 60, 144, 1000].map(|hertz| {
        let (mut level, mut player) = (Level::still(), holding(&[Key::KeyW]));
        let dt = 1.0 / f32::from(hertz);
        let frames: Vec<_> =
            (0..2 * hertz).map(|_| player.frame(&mut level, dt).unwrap()).collect();
        for pair in frames[frames.len() / 2..].windows(2) {
            let speed = (pair[0].feet.z - pair[1].feet.z) / dt;
            assert!((speed - 5.0).abs() < 0.01, "{speed} m/s at {hertz} Hz");
            assert!(pair[1].view.position.with_y(0.0).distance(pair[1].feet) < 1e-3);
        }
        frames.last().unwrap().feet.z
    });
    assert!(ends.iter().all(|end| (end - ends[0]).abs() < 1e-3), "{ends:?}");
}

#[test]
fn a_rider_and_the_view_keep_to_a_turning_deck_in_every_frame() {
    for is_hosted in [false, true] {
        let (mut level, mut player) = (Level::new(Vec3::X * 3.0, 1.0, is_hosted), holding(&[]));
        player.character.teleport(Vec3::Z * 2.0).unwrap();
        for frame in 0..400 {
            let drawn = player.frame(&mut level, 1.0 / 144.0).unwrap();
            let time = level.time - (1.0 - drawn.alpha) / 60.0;
            let turn = quat::from_yaw(time);
            let spot = Vec3::X * 3.0 * time + quat::rotate(turn, Vec3::Z * 2.0);
            if frame > 2 {
                assert!(drawn.feet.distance(spot) < 2e-3, "frame {frame}: {}", drawn.feet);
                assert!(drawn.view.forward().distance(quat::rotate(turn, Vec3::NEG_Z)) < 1e-3);
                assert!(quat::mul(drawn.rotation, quat::inverse(turn)).w.abs() > 0.999_99);
            }
        }
    }
}

#[test]
fn a_model_can_face_its_movement_and_the_view_can_ignore_the_deck() {
    let (mut level, mut player) = (Level::new(Vec3::ZERO, 0.5, false), holding(&[Key::KeyD]));
    let config = PlayerConfig::default().with_facing(Facing::Movement(10.0));
    player.driver.set_config(config.with_turn_with_platforms(false)).unwrap();
    let last = (0..60).map(|_| player.frame(&mut level, 1.0 / 60.0).unwrap()).last().unwrap();
    assert!(quat::rotate(last.rotation, Vec3::NEG_Z).distance(Vec3::X) < 0.02);
    assert_eq!(player.controls.look(), Look::default());
}

#[test]
fn a_long_frame_reports_the_events_of_all_its_ticks() {
    let (mut level, mut player) = (Level::still(), holding(&[Key::Space]));
    assert_eq!(player.frame(&mut level, 0.11).unwrap().ticks, 6);
    assert!(matches!(player.driver.events(), [CharacterEvent::Jumped { .. }]));
    player.frame(&mut level, 0.001).unwrap();
    assert_eq!(player.driver.events(), []);
}

#[test]
fn a_pause_and_a_bad_frame_time_change_nothing() {
    let (mut level, mut player) = (Level::still(), holding(&[Key::KeyW]));
    let before = player.frame(&mut level, 0.11).unwrap();
    for dt in [f32::NAN, -1.0, f32::INFINITY] {
        assert!(player.frame(&mut level, dt).unwrap_err().to_string().contains("dt"));
    }
    player.controls.set_paused(true);
    player.controls.key(Key::KeyV, true);
    player.controls.sticks(Vec2::ZERO, Vec2::X).unwrap();
    let paused = player.frame(&mut level, 0.1).unwrap();
    assert_eq!((paused.feet, paused.view, paused.ticks), (before.feet, before.view, 0));
}

#[test]
fn a_teleport_is_not_interpolated_and_the_camera_goes_along() {
    let (mut level, mut player) = (Level::still(), holding(&[]));
    player.camera.set_mode("chase").unwrap();
    player.camera.reset();
    let before = player.frame(&mut level, 0.02).unwrap();
    player.character.teleport(Vec3::X * 30.0).unwrap();
    let after = player.frame(&mut level, 0.001).unwrap();
    assert_eq!(after.feet, Vec3::X * 30.0);
    assert!((after.view.position - before.view.position).distance(after.feet) < 0.01);
}

#[test]
fn the_camera_passes_what_its_character_passes_and_keeps_its_own_list() {
    let (mut level, mut player) = (Level::still(), holding(&[]));
    let [cloak, pane] = [1.5, 3.0].map(|z| {
        let wall = Collider::new(Shape::cuboid(Vec3::new(9.0, 9.0, 0.1)).unwrap());
        level.world.0.add(wall.with_pose(Vec3::Z * z)).unwrap()
    });
    player.character.set_ignored(&[cloak]).unwrap();
    player.camera.set_ignored([pane]);
    player.camera.set_mode("orbit").unwrap();
    player.camera.reset();
    assert!(player.frame(&mut level, 0.02).unwrap().view.position.z > 4.9);
    assert_eq!(player.camera.ignored(), [pane]);
}

#[test]
fn players_together_share_their_ticks_and_meet_one_another() {
    for is_hosted in [false, true] {
        let mut level = Level::new(Vec3::Z, 0.0, is_hosted);
        let mut players = [holding(&[Key::KeyD]), holding(&[Key::KeyA])];
        for (player, x) in players.iter_mut().zip([-2.0, 2.0]) {
            player.character.teleport(Vec3::X * x).unwrap();
            player.character.add_body(&mut level.world.0, 1).unwrap();
        }
        for _ in 0..200 {
            Player::frame_together(&mut players, &mut level, 0.0101).unwrap();
        }
        assert_eq!(level.intents.len(), 2 * 121);
        let [left, right] = players.each_ref().map(|player| player.driver.frame().feet);
        let touching = 2.0 * players[0].character.config().radius;
        assert!((right.x - left.x - touching).abs() < 0.02, "{left} {right}");
        assert!((left.z - 2.0).abs() < 0.02 && (right.z - left.z).abs() < 1e-3);
    }
}
