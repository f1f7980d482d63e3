//! Keeps the lock's state and the primary window's cursor in step.

use bevy::input::mouse::MouseButtonInput;
use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions, PrimaryWindow, WindowFocused};
use footwork::input::LockState;

use super::browser::BrowserLock;
use super::{Inputs, PlayerInput};

#[derive(Resource, Default)]
pub(crate) struct Pointer {
    /// The window has been told to grab the cursor.
    pub(super) grabbed: bool,
    pub(crate) over_ui: bool,
    /// A click in this frame asks for the lock.
    clicked: bool,
    /// On the web, where only the browser knows whether there is a lock.
    pub(super) browser: Option<BrowserLock>,
}

/// Learns what became of a request, and of a lock that was granted.
pub(super) fn follow_window(
    mut inputs: Inputs,
    mut pointer: ResMut<Pointer>,
    mut focus_changes: MessageReader<WindowFocused>,
    mut windows: Query<&mut CursorOptions, With<PrimaryWindow>>,
) {
    for change in focus_changes.read().filter(|change| windows.contains(change.window)) {
        inputs.all().for_each(|input| input.set_focused(change.focused));
    }
    let input = &mut inputs.shared;
    let Ok(mut cursor) = windows.single_mut() else {
        pointer.grabbed = false;
        input.lock_granted();
        return;
    };
    match pointer.browser.as_ref().and_then(BrowserLock::take_news) {
        // The request was given up in the meantime. Bevy releases the pointer on any write.
        Some(true) if !input.lock_granted() => cursor.grab_mode = CursorGrabMode::None,
        Some(false) => input.unlock(),
        Some(true) | None => {}
    }
    match (pointer.grabbed, cursor.grab_mode) {
        // Bevy answers a refusal by resetting the mode unannounced, and still hides the cursor.
        (true, CursorGrabMode::None) => {
            pointer.grabbed = false;
            cursor.visible = true;
            input.unlock();
        }
        (true, _) if pointer.browser.is_some() => {}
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

/// There is one cursor, so a change to any player's lock is a change to everyone's.
pub(super) fn share(mut inputs: Inputs) {
    let Inputs { shared, locals } = &mut inputs;
    for local in locals.iter().filter(|local| local.lock_state() != local.lock) {
        match local.lock_state() {
            LockState::Free => shared.unlock(),
            LockState::Requested | LockState::Locked | _ => _ = shared.request_lock(),
        }
    }
    let lock = shared.lock_state();
    for mut local in locals.iter_mut().filter(|it| it.lock != lock || it.lock_state() != lock) {
        local.unlock();
        if lock != LockState::Free {
            local.request_lock();
        }
        if lock == LockState::Locked {
            local.lock_granted();
        }
        local.lock = lock;
    }
}

/// It runs before the buttons are read, while a click that answers a rebinding prompt can be told.
pub(super) fn note_clicks(
    mut inputs: Inputs,
    mut pointer: ResMut<Pointer>,
    mut buttons: MessageReader<MouseButtonInput>,
    other_windows: Query<(), (With<Window>, Without<PrimaryWindow>)>,
) {
    let clicks = buttons.read().filter(|click| {
        click.button == MouseButton::Left
            && click.state.is_pressed()
            && !other_windows.contains(click.window)
    });
    let wants = |it: &mut PlayerInput| {
        it.lock_on_click && it.config().require_lock && it.rebinding().is_none()
    };
    pointer.clicked =
        clicks.count() > 0 && !pointer.over_ui && inputs.with(|devices| devices.mouse).any(wants);
}

pub(super) fn request_on_click(mut input: ResMut<PlayerInput>, pointer: Res<Pointer>) {
    if pointer.clicked {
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

#[cfg(test)]
mod tests {
    use bevy::input::ButtonState;

    use super::*;
    use crate::FootworkPlugins;

    /// Winit takes every grab for granted on the web, so the cursor's options never change back.
    struct Page {
        app: App,
        window: Entity,
        browser: BrowserLock,
    }

    impl Page {
        fn new() -> Self {
            let (mut app, browser) = (App::new(), BrowserLock::default());
            app.add_plugins((MinimalPlugins, FootworkPlugins::default()));
            app.world_mut().resource_mut::<Pointer>().browser = Some(browser.clone());
            let window = app.world_mut().spawn((Window::default(), PrimaryWindow)).id();
            Self { app, window, browser }
        }

        fn after_click(&mut self) -> (LockState, CursorGrabMode) {
            let (button, state, window) = (MouseButton::Left, ButtonState::Pressed, self.window);
            self.app.world_mut().write_message(MouseButtonInput { button, state, window });
            self.state()
        }

        fn after_event(&mut self, is_locked: bool) -> (LockState, CursorGrabMode) {
            self.browser.report(is_locked);
            self.state()
        }

        fn state(&mut self) -> (LockState, CursorGrabMode) {
            (0..3).for_each(|_| self.app.update());
            let cursor = self.app.world().get::<CursorOptions>(self.window).unwrap();
            (self.app.world().resource::<PlayerInput>().lock_state(), cursor.grab_mode)
        }
    }

    #[test]
    fn a_click_asks_again_after_the_browser_has_ended_or_refused_a_lock() {
        let mut page = Page::new();
        for is_granted in [true, false, true] {
            assert_eq!(page.after_click(), (LockState::Requested, CursorGrabMode::Locked));
            if is_granted {
                assert_eq!(page.after_event(true), (LockState::Locked, CursorGrabMode::Locked));
            }
            assert_eq!(page.after_event(false), (LockState::Free, CursorGrabMode::None));
        }
    }

    #[test]
    fn a_lock_that_comes_after_it_was_given_up_is_released() {
        let mut page = Page::new();
        page.after_click();
        page.app.world_mut().resource_mut::<PlayerInput>().unlock();
        page.state();
        let written = |page: &Page| {
            page.app.world().entity(page.window).get_ref::<CursorOptions>().unwrap().last_changed()
        };
        let before = written(&page);
        assert_eq!(page.after_event(true), (LockState::Free, CursorGrabMode::None));
        assert_ne!(written(&page), before);
    }
}
