use footwork::Vec2;
use footwork::input::{Controls, InputConfig, Key, LockState};

use crate::{counts_turned, locked};

#[test]
fn nothing_counts_until_the_lock_is_granted() {
    let mut controls = Controls::default();
    for state in [LockState::Free, LockState::Requested] {
        assert_eq!(controls.lock_state(), state);
        controls.key(Key::KeyW, true);
        assert_eq!(counts_turned(&mut controls, &[100.0; 300]), 0.0);
        assert_eq!(controls.take_intent().movement, Vec2::ZERO);
        assert!(controls.request_lock());
    }
    assert!(controls.lock_granted(), "a grant five seconds late still locks");
    assert!(!controls.request_lock());
}

#[test]
fn every_way_of_losing_the_lock_stops_the_player_until_the_next_click() {
    let ways: [fn(&mut Controls); 3] =
        [Controls::unlock, |it| it.set_focused(false), |it| it.key(Key::Escape, true)];
    for lose in ways {
        let mut controls = locked(InputConfig::default());
        controls.key(Key::KeyW, true);
        controls.key(Key::Space, true);
        lose(&mut controls);
        assert_eq!(controls.lock_state(), LockState::Free);
        assert_eq!(counts_turned(&mut controls, &[100.0]), 0.0);

        assert!(controls.request_lock() && controls.lock_granted());
        assert_eq!(controls.take_intent(), Default::default());
        controls.key(Key::KeyW, true);
        assert_eq!(controls.take_intent().movement, Vec2::Y);
    }
}

#[test]
fn a_grant_for_a_request_that_was_given_up_does_not_lock() {
    let mut controls = Controls::default();
    controls.request_lock();
    controls.set_focused(false);
    assert!(!controls.lock_granted());
    assert_eq!(controls.lock_state(), LockState::Free);
}

#[test]
fn a_warp_does_not_turn_the_view_but_a_real_first_motion_does() {
    let mut prompt = Controls::default();
    prompt.request_lock();
    prompt.lock_granted();
    assert_eq!(counts_turned(&mut prompt, &[40.0, 7.0]), 7.0);
    assert_eq!(counts_turned(&mut locked(InputConfig::default()), &[-640.0, 7.0]), 7.0);
    assert_eq!(counts_turned(&mut locked(InputConfig::default()), &[100.0, 640.0]), 740.0);
}

#[test]
fn without_require_lock_keys_count_and_a_drag_looks() {
    let mut controls = Controls::new(InputConfig::default().with_require_lock(false)).unwrap();
    controls.key(Key::KeyD, true);
    assert_eq!(controls.take_intent().movement, Vec2::X);
    assert_eq!(counts_turned(&mut controls, &[50.0]), 0.0);
    controls.key(Key::MouseRight, true);
    assert_eq!(counts_turned(&mut controls, &[50.0]), 50.0);
}

#[test]
fn a_text_field_gets_the_keys_to_itself() {
    let mut controls = locked(InputConfig::default());
    controls.key(Key::KeyW, true);
    controls.set_suspended(true);
    controls.key(Key::Space, true);
    controls.sticks(Vec2::Y, Vec2::X).unwrap();
    assert_eq!(counts_turned(&mut controls, &[50.0]), 0.0);
    controls.set_suspended(false);
    assert_eq!(controls.take_intent(), Default::default());
    assert!(controls.is_locked());
}
