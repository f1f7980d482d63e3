use footwork::Vec2;
use footwork::input::{Action, InputConfig, Key};

use crate::locked;

#[test]
fn wasd_and_arrows_move_and_diagonals_are_no_faster() {
    for (keys, movement) in [
        (&[Key::KeyW, Key::ArrowUp][..], Vec2::Y),
        (&[Key::KeyS], -Vec2::Y),
        (&[Key::ArrowLeft], -Vec2::X),
        (&[Key::KeyA, Key::ArrowRight], Vec2::ZERO),
        (&[Key::KeyD, Key::ArrowDown], Vec2::new(1.0, -1.0).normalize()),
    ] {
        let mut controls = locked(InputConfig::default());
        keys.iter().for_each(|&key| controls.key(key, true));
        assert!(controls.take_intent().movement.abs_diff_eq(movement, 1e-6), "{keys:?}");
    }
}

#[test]
fn key_repeat_is_not_a_second_press() {
    let mut controls = locked(InputConfig::default());
    let jumps = [(); 3].map(|()| {
        controls.key(Key::Space, true);
        let intent = controls.take_intent();
        (intent.jump, intent.jump_held)
    });
    assert_eq!(jumps, [(true, true), (false, true), (false, true)]);
}

#[test]
fn a_press_shows_for_one_frame() {
    let mut controls = locked(InputConfig::default());
    controls.key(Key::KeyE, true);
    let seen = [(); 2].map(|()| {
        controls.update(0.01).unwrap();
        controls.pressed_this_frame(Action::Interact)
    });
    assert_eq!(seen, [true, false]);
}

#[test]
fn rebinding_moves_an_action_to_another_key() {
    let mut controls = locked(InputConfig::default());
    controls.bindings_mut().bind(Action::Jump, &[Key::MouseRight]).unwrap();
    assert!(controls.bindings_mut().bind(Action::Jump, &Key::ALL[..9]).is_err());
    controls.key(Key::Space, true);
    assert!(!controls.take_intent().jump);
    controls.key(Key::MouseRight, true);
    assert!(controls.take_intent().jump);
}

#[test]
fn names_and_codes_round_trip() {
    for &key in Key::ALL {
        assert_eq!(
            (Key::from_code(key.code()), Key::from_name(key.name())),
            (Some(key), Some(key))
        );
    }
    for &action in Action::ALL {
        assert_eq!(Action::from_code(action.code()), Action::from_name(action.name()));
    }
    assert_eq!(
        [Key::KeyW, Key::Space, Key::ArrowUp, Key::ShiftLeft].map(Key::code),
        [26, 44, 82, 225]
    );
}
