//! Keeps the lock's state and the primary window's cursor in step.

use bevy::input::mouse::MouseButtonInput;
use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions, PrimaryWindow, WindowFocused};
use footwork::input::LockState;

use super::PlayerInput;

#[derive(Resource, Default)]
pub(crate) struct Pointer {
    /// The window has been told to grab the cursor.
    pub(super) grabbed: bool,
    pub(crate) over_ui: bool,
}

/// Learns what became of a request, and of a lock that was granted.
pub(super) fn follow_window(
    mut input: ResMut<PlayerInput>,
    mut pointer: ResMut<Pointer>,
    mut focus_changes: MessageReader<WindowFocused>,
    mut windows: Query<&mut CursorOptions, With<PrimaryWindow>>,
) {
    for change in focus_changes.read().filter(|change| windows.contains(change.window)) {
        input.set_focused(change.focused);
    }
    let Ok(mut cursor) = windows.single_mut() else {
        pointer.grabbed = false;
        input.lock_granted();
        return;
    };
    match (pointer.grabbed, cursor.grab_mode) {
        // Bevy answers a refusal by resetting the mode unannounced, and still hides the cursor.
        (true, CursorGrabMode::None) => {
            pointer.grabbed = false;
            cursor.visible = true;
            input.unlock();
        }
        (true, _) => {
            input.lock_granted();
        }
        // The game has locked the cursor by itself.
        (false, CursorGrabMode::Locked) if cursor.is_changed() => {
            input.request_lock();
        }
        (false, _) => {}
    }
}

pub(super) fn request_on_click(
    mut input: ResMut<PlayerInput>,
    pointer: Res<Pointer>,
    mut buttons: MessageReader<MouseButtonInput>,
    other_windows: Query<(), (With<Window>, Without<PrimaryWindow>)>,
) {
    let clicks = buttons.read().filter(|click| {
        click.button == MouseButton::Left
            && click.state.is_pressed()
            && !other_windows.contains(click.window)
    });
    let wanted = input.lock_on_click && input.config().require_lock && !pointer.over_ui;
    if clicks.count() > 0 && wanted {
        input.request_lock();
    }
}

/// Bevy asks the system again on every write to the options, so they are written only on a change.
pub(super) fn update_cursor(
    input: Res<PlayerInput>,
    mut pointer: ResMut<Pointer>,
    mut cursor: Single<&mut CursorOptions, With<PrimaryWindow>>,
) {
    let grab = input.lock_state() != LockState::Free;
    if grab != pointer.grabbed {
        pointer.grabbed = grab;
        // `Confined` does nothing on macOS. Bevy falls back on it where `Locked` is missing.
        cursor.grab_mode = if grab { CursorGrabMode::Locked } else { CursorGrabMode::None };
        cursor.visible = !grab;
    }
}
