//! A directed camera, where it meets the rest.

use footwork::Vec3;
use footwork::camera::{Member, Mode};
use footwork::character::Character;
use footwork::input::{Intent, Key};
use footwork::math::quat;

use crate::{Level, holding};

const DT: f32 = 1.0 / 60.0;

#[test]
fn a_lock_holds_its_member_from_a_turning_deck_in_a_crowd_and_over_a_host() {
    for is_hosted in [false, true] {
        let (mut level, mut player) = (Level::new(Vec3::X, 0.5, is_hosted), holding(&[Key::KeyD]));
        for x in [-3.0, 3.0] {
            let mut bystander = Character::new(Default::default(), Vec3::new(x, 0.0, 2.0)).unwrap();
            bystander.add_body(&mut level.world.0, u32::MAX).unwrap();
        }
        let foe = Member::new(1, Vec3::new(2.0, 1.0, -8.0));
        player.camera.push_override(Mode::lock_on(), 0).unwrap();
        player.camera.set_members(&[foe]).unwrap();
        for frame in 0..400 {
            let view = player.frame(&mut level, DT).unwrap().view;
            let off_axis =
                libm::acosf(view.forward().dot((foe.position - view.position).normalize()));
            assert!(frame < 60 || off_axis < 0.5, "{off_axis} in frame {frame}");
        }
    }
}

#[test]
fn movement_relative_to_the_view_replays_from_its_intents() {
    let (mut level, mut player) = (Level::still(), holding(&[Key::KeyW]));
    player.camera.set_config(player.camera.config().with_relative_movement(true)).unwrap();
    let from_the_side = footwork::Pose::new(Vec3::new(9.0, 2.0, 0.0), quat::from_yaw(1.5));
    player.camera.push_override(Mode::fixed(from_the_side), 0).unwrap();
    let mut replayed = player.character.clone();
    for _ in 0..120 {
        player.frame(&mut level, DT).unwrap();
    }
    assert!(player.character.feet().x < -5.0);
    for intent in &level.intents {
        replayed.step(&level.world.0, intent, DT).unwrap();
    }
    assert_eq!(replayed.feet(), player.character.feet());
}

#[test]
fn a_change_of_up_can_keep_the_facing() {
    let (yaw, mut character) = (0.7, Character::new(Default::default(), Vec3::ZERO).unwrap());
    let ahead = Intent::default().with_yaw(yaw).with_movement(footwork::Vec2::Y).heading();
    for up in [Vec3::NEG_Y, Vec3::new(0.3, 1.0, -0.2).normalize(), Vec3::X] {
        let before = quat::rotate(character.frame(), ahead);
        character.set_up_facing(up, yaw).unwrap();
        assert!(character.up().distance(up) < 1e-5);
        let expected = before.reject_from(up).normalize();
        assert!(quat::rotate(character.frame(), ahead).distance(expected) < 1e-5);
    }
    assert!(character.set_up_facing(Vec3::Y, f32::NAN).is_err());
    assert!(character.up().distance(Vec3::X) < 1e-5);
}
