//! Leaves to the UI what is meant for it. Without the `ui` feature, nothing is.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use super::PlayerInput;
use super::lock::Pointer;
#[cfg(feature = "ui")]
pub(super) use super::ui_nodes::Ui;

pub(super) fn note_hover(
    input: Res<PlayerInput>,
    mut pointer: ResMut<Pointer>,
    window: Query<&Window, With<PrimaryWindow>>,
    ui: Ui,
) {
    let cursor = window.single().ok().and_then(Window::physical_cursor_position);
    pointer.over_ui =
        !input.is_locked() && (ui.is_hovered() || cursor.is_some_and(|cursor| ui.covers(cursor)));
}

#[cfg(not(feature = "ui"))]
#[derive(bevy::ecs::system::SystemParam)]
pub(super) struct Ui {}

#[cfg(not(feature = "ui"))]
impl Ui {
    fn is_hovered(&self) -> bool {
        false
    }

    pub(super) fn covers(&self, _: Vec2) -> bool {
        false
    }
}
