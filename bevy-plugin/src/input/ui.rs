//! Leaves to the UI what is meant for it.

use bevy::input_focus::InputFocus;
use bevy::input_focus::tab_navigation::TabIndex;
use bevy::prelude::*;
use bevy::text::EditableText;
use bevy::ui::FocusPolicy;
use bevy::window::PrimaryWindow;
use footwork::input::LockState;

use super::PlayerInput;
use super::lock::Pointer;

/// Only nodes that take input count, so a crosshair or a label does not swallow a click.
pub(super) fn note_hover(
    input: Res<PlayerInput>,
    mut pointer: ResMut<Pointer>,
    window: Query<&Window, With<PrimaryWindow>>,
    interactions: Query<&Interaction>,
    nodes: Query<(
        (&ComputedNode, &UiGlobalTransform, &InheritedVisibility),
        (&FocusPolicy, Has<TabIndex>, Has<EditableText>),
    )>,
) {
    let hovered = || interactions.iter().any(|interaction| *interaction != Interaction::None);
    let covered = |cursor| {
        nodes.iter().any(|((node, transform, visible), (policy, focusable, editable))| {
            (*policy == FocusPolicy::Block || focusable || editable)
                && visible.get()
                && node.contains_point(*transform, cursor)
        })
    };
    let cursor = window.single().ok().and_then(Window::physical_cursor_position);
    pointer.over_ui = !input.is_locked() && (hovered() || cursor.is_some_and(covered));
}

#[derive(Default)]
pub(super) struct Typing {
    /// While a field has the focus: whether the game had suspended input before that.
    was_suspended: Option<bool>,
    lock: LockState,
}

/// Suspends input while a text field has the focus. Asking for the lock takes the focus from it.
pub(super) fn yield_to_text_fields(
    mut input: ResMut<PlayerInput>,
    focus: Option<ResMut<InputFocus>>,
    fields: Query<(), With<EditableText>>,
    mut typing: Local<Typing>,
) {
    let Some(mut focus) = focus else { return };
    let mut in_field = focus.get().is_some_and(|entity| fields.contains(entity));
    let was_free = std::mem::replace(&mut typing.lock, input.lock_state()) == LockState::Free;
    if in_field && was_free && input.lock_state() == LockState::Requested {
        focus.clear();
        in_field = false;
    }
    if in_field {
        typing.was_suspended.get_or_insert(input.is_suspended());
        input.set_suspended(true);
    } else if let Some(was_suspended) = typing.was_suspended.take() {
        input.set_suspended(was_suspended);
    }
}
