//! Text fields, pauses, Escape and remote desktops.

use footwork::Vec2;
use footwork::input::{Action, Controls, InputConfig, Key};

use crate::locked;

#[test]
fn a_key_that_went_down_while_it_did_not_count_repeats_as_no_press() {
    let interruptions: [fn(&mut Controls, bool); 3] =
        [Controls::set_suspended, Controls::set_paused, |controls, begins| match begins {
            true => controls.unlock(),
            false => _ = controls.request_lock() && controls.lock_granted(),
        }];
    for interrupt in interruptions {
        let mut controls = locked(InputConfig::default());
        interrupt(&mut controls, true);
        controls.key(Key::Space, true);
        interrupt(&mut controls, false);
        controls.key(Key::Space, true);
        assert!(!controls.take_intent().jump);
        controls.key(Key::Space, false);
        controls.key(Key::Space, true);
        assert!(controls.take_intent().jump);
    }
}

#[test]
fn escape_releases_the_keyboard_and_leaves_the_gamepad() {
    let mut controls = locked(InputConfig::default());
    controls.sticks(Vec2::X, Vec2::ZERO).unwrap();
    for key in [Key::KeyW, Key::GamepadEast, Key::GamepadSouth, Key::Escape] {
        controls.key(key, true);
    }
    let intent = controls.take_intent();
    assert!(!controls.is_locked() && intent.crouch && intent.jump);
    assert_eq!(intent.movement, Vec2::X);
}

#[test]
fn a_pause_swallows_game_input_and_leaves_the_menu_its_keys() {
    let mut controls = locked(InputConfig::default());
    controls.set_paused(true);
    controls.sticks(Vec2::ZERO, Vec2::ONE).unwrap();
    controls.mouse_motion(Vec2::splat(20.0)).unwrap();
    controls.scroll(3.0).unwrap();
    controls.key(Key::Space, true);
    controls.key(Key::Space, false);
    controls.update(0.1).unwrap();
    assert!(controls.pressed_this_frame(Action::Jump));
    assert_eq!((controls.look(), controls.zoom()), Default::default());
    controls.set_paused(false);
    assert!(!controls.take_intent().jump);
}

/// The turn to the right that each report makes, in counts.
fn turns(reports: impl IntoIterator<Item = Vec2>) -> Vec<f32> {
    let mut controls = locked(InputConfig::default());
    controls.mouse_motion(Vec2::NEG_ONE).unwrap();
    let turn = |report| {
        controls.set_look(Default::default()).unwrap();
        controls.mouse_motion(report).unwrap();
        controls.update(1.0 / 60.0).unwrap();
        (-controls.look().yaw / controls.config().mouse_sensitivity).round()
    };
    reports.into_iter().map(turn).collect()
}

#[test]
fn positions_that_arrive_as_motions_turn_the_view_by_their_difference() {
    let sliding =
        |from: Vec2, step: f32| (0..9_u8).map(move |n| from + Vec2::X * step * f32::from(n));
    assert_eq!(turns(sliding(Vec2::new(960.0, 540.0), -5.0))[1..], [-5.0; 8]);
    assert_eq!(turns(sliding(Vec2::splat(32768.0), 160.0)), [0., 5., 5., 5., 5., 5., 5., 5., 5.]);
}

#[test]
fn a_hand_is_not_taken_for_a_remote_desktop() {
    let flick = [20.0, 80.0, 200.0, 400.0, 600.0, 610.0, 590.0, 300.0, 40.0];
    assert_eq!(turns(flick.map(|right| Vec2::new(right, 6.0))), flick);

    let positions = (0..9_u8).map(|n| Vec2::new(960.0 + f32::from(n), 540.0));
    let then_a_mouse = turns(positions.chain([Vec2::new(3.0, 1.0), Vec2::new(4.0, 1.0)]));
    assert_eq!(then_a_mouse[9..], [3.0, 4.0]);
}
