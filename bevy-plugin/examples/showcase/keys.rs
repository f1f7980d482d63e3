//! The showcase's own actions, and the names of the keys that actions are bound to.

use bevy::prelude::*;
use bevy_footwork::footwork::input::{Action, Bindings, Key};
use bevy_footwork::prelude::*;

pub(crate) const DASH: Action = Action::Custom0;
pub(crate) const DROP: Action = Action::Custom1;
pub(crate) const LOCK_ON: Action = Action::Custom2;
pub(crate) const HINT: Action = Action::Custom3;
pub(crate) const UNDO: Action = Action::Custom4;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PreStartup, declare);
}

fn declare(mut input: ResMut<PlayerInput>) -> Result {
    let bindings = input.bindings_mut();
    bindings.declare(DASH, "dash", &[Key::KeyX, Key::GamepadRightBumper])?;
    bindings.declare(DROP, "drop", &[Key::KeyZ, Key::GamepadLeftTrigger])?;
    bindings.declare(LOCK_ON, "lock_on", &[Key::KeyT, Key::GamepadRightTrigger])?;
    bindings.declare(HINT, "hint", &[Key::KeyH])?;
    Ok(bindings.declare(UNDO, "undo", &[Key::KeyU])?)
}

/// `text` with each `{action}` replaced by the key that does it now.
pub(crate) fn spell(text: &str, bindings: &Bindings) -> String {
    let parts = text.split(['{', '}']).enumerate();
    parts.map(|(at, part)| if at % 2 == 1 { key_of(part, bindings) } else { part }).collect()
}

fn key_of(action: &str, bindings: &Bindings) -> &'static str {
    let keys = bindings.named(action).map_or(&[][..], |it| bindings.keys(it));
    match keys.iter().min_by_key(|key| key.is_gamepad()).map(|key| key.name()) {
        None => "(no key)",
        Some("Escape") => "Esc",
        Some("ShiftLeft") => "Shift",
        Some("ControlLeft") => "Ctrl",
        Some(name) => {
            ["Key", "Digit", "Arrow"].iter().find_map(|it| name.strip_prefix(it)).unwrap_or(name)
        }
    }
}
