//! Leaves the keyboard to a text field.

use bevy::input_focus::InputFocus;
use bevy::prelude::*;
use bevy::text::EditableText;
use footwork::input::LockState;

use super::Inputs;

/// Suspends whoever has the keyboard while a text field has the focus. Asking for the lock takes
/// the focus from the field.
pub(super) fn yield_to_text_fields(
    mut inputs: Inputs,
    focus: Option<ResMut<InputFocus>>,
    fields: Query<(), With<EditableText>>,
    mut last_lock: Local<LockState>,
) {
    let Some(mut focus) = focus else { return };
    let mut in_field = focus.get().is_some_and(|entity| fields.contains(entity));
    let lock = inputs.shared.lock_state();
    let was_free = std::mem::replace(&mut *last_lock, lock) == LockState::Free;
    if in_field && was_free && lock == LockState::Requested {
        focus.clear();
        in_field = false;
    }
    if in_field {
        for input in inputs.with(|devices| devices.keyboard) {
            input.seen.was_suspended.get_or_insert(input.controls.is_suspended());
            input.set_suspended(true);
        }
    } else {
        for input in inputs.all() {
            if let Some(was_suspended) = input.seen.was_suspended.take() {
                input.set_suspended(was_suspended);
            }
        }
    }
}
