//! A game's own actions, and the rebinding prompt.

use footwork::input::{Action, Bindings, Controls, InputConfig, Key};

use crate::locked;

const DASH: Action = Action::Custom0;

fn with_dash() -> Controls {
    let mut controls = locked(InputConfig::default());
    controls.bindings_mut().declare(DASH, "dash", &[Key::KeyX, Key::GamepadRightBumper]).unwrap();
    controls
}

#[test]
fn each_of_32_actions_reaches_one_tick_under_its_own_bit() {
    let mut controls = locked(InputConfig::default());
    let keys = &Key::ALL[..32];
    assert_eq!(Action::CUSTOM.len(), keys.len());
    for (slot, (&action, &key)) in Action::CUSTOM.iter().zip(keys).enumerate() {
        controls.bindings_mut().declare(action, &format!("skill_{slot}"), &[key]).unwrap();
    }
    for (slot, (&action, &key)) in Action::CUSTOM.iter().zip(keys).enumerate() {
        controls.key(key, true);
        let [first, second] = [(); 2].map(|()| controls.take_intent());
        assert_eq!((first.actions_pressed, first.actions_held), (1 << slot, 1 << slot));
        assert!(first.pressed(action) && second.held(action) && !second.pressed(action));
        controls.key(key, false);
        assert_eq!(controls.take_intent().actions_held, 0);
        assert_eq!(controls.bindings().named(&format!("skill_{slot}")), Some(action));
    }
}

#[test]
fn a_bad_declaration_names_its_cause_and_changes_nothing() {
    let before = with_dash().bindings().clone();
    for (action, name, cause) in [
        (Action::Jump, "hop", "built in"),
        (Action::Custom1, "jump", "another action"),
        (Action::Custom1, "dash", "another action"),
        (DASH, "dodge", "already declared"),
        (Action::Custom1, "", "1 to 64"),
        (Action::Custom1, "a = 1\n[b", "1 to 64"),
        (Action::Custom1, &"x".repeat(65), "1 to 64"),
    ] {
        let mut bindings = before.clone();
        let error = bindings.declare(action, name, &[Key::KeyZ]).unwrap_err().to_string();
        assert!(error.contains(cause) && bindings == before, "{name}: {error}");
    }
    assert!(Bindings::default().bind(DASH, &[Key::KeyZ]).is_err());
    assert!(Controls::default().start_rebind(DASH).is_err());
}

#[test]
fn the_answer_to_a_prompt_has_its_conflicts_and_does_nothing_else() {
    let mut controls = with_dash();
    controls.key(Key::Enter, true);
    controls.start_rebind(DASH).unwrap();
    controls.key(Key::Enter, true);
    assert_eq!((controls.rebinding(), controls.take_rebind()), (Some(DASH), None));

    controls.key(Key::Space, true);
    let answer = controls.take_rebind().unwrap();
    assert_eq!((answer.action, answer.key), (DASH, Key::Space));
    assert_eq!(answer.conflicts().collect::<Vec<_>>(), [Action::Jump]);
    assert_eq!(controls.take_rebind(), None);

    controls.bindings_mut().rebind(DASH, answer.key).unwrap();
    controls.bindings_mut().unbind(Action::Jump, answer.key);
    assert_eq!(controls.bindings().keys(DASH), [Key::Space, Key::GamepadRightBumper]);
    controls.key(Key::Space, true);
    assert!(!controls.take_intent().pressed(DASH), "the answer is still down");
    controls.key(Key::Space, false);
    controls.key(Key::Space, true);
    let intent = controls.take_intent();
    assert!(intent.pressed(DASH) && !intent.jump);
}

#[test]
fn a_prompt_works_in_a_menu_and_escape_cancels_it() {
    let mut controls = Controls::default();
    controls.set_suspended(true);
    controls.start_rebind(Action::Jump).unwrap();
    controls.key(Key::Escape, true);
    assert_eq!((controls.rebinding(), controls.take_rebind()), (None, None));
    controls.start_rebind(Action::Jump).unwrap();
    controls.key(Key::GamepadWest, true);
    assert_eq!(controls.take_rebind().map(|it| it.key), Some(Key::GamepadWest));
}

#[test]
fn an_action_with_no_key_is_pressed_once_however_often_it_is_reported() {
    let mut controls = Controls::default();
    let jumps = [true, true, false, true].map(|down| {
        controls.action(Action::Jump, down);
        controls.take_intent().jump
    });
    assert_eq!(jumps, [true, false, false, true]);
}
