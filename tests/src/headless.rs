//! A Bevy app with no window, whose clock moves only when told to.

use std::time::Duration;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::MouseButtonInput;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_footwork::{FootworkError, FootworkPlugins};

/// An app in which each `update` is one frame and one tick, both of length `timestep`.
pub fn app(timestep: Duration) -> App {
    app_with(timestep, |_| {})
}

/// As [`app`], with more plugins and systems added by `extend`. Startup systems have run.
pub fn app_with(timestep: Duration, extend: impl FnOnce(&mut App)) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, FootworkPlugins::default()));
    extend(&mut app);
    start(&mut app, timestep);
    app
}

/// Makes an app that has its plugins behave as [`app`] does, on the calling thread alone.
pub fn start(app: &mut App, timestep: Duration) {
    app.insert_resource(Time::<Fixed>::from_duration(timestep))
        .insert_resource(Time::<Virtual>::from_max_delta(Duration::MAX));
    app.finish();
    app.cleanup();
    // Handing so little work to other threads costs more than doing it.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    // Bevy's first frame takes no time.
    app.update();
    set_frame_time(app, timestep);
}

/// Makes each later `update` last `frame`. The length of a tick stays.
pub fn set_frame_time(app: &mut App, frame: Duration) {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(frame));
}

/// The messages sent since the last call, or in the last two frames if that is fewer.
pub fn take_messages<M: Message>(app: &mut App) -> Vec<M> {
    app.world_mut().resource_mut::<Messages<M>>().drain().collect()
}

/// Runs one frame, and returns the first error that Footwork reports in it.
pub fn update(app: &mut App) -> Result<(), FootworkError> {
    app.update();
    take_messages(app).into_iter().next().map_or(Ok(()), Err)
}

/// Presses or releases a key.
pub fn key(app: &mut App, key_code: KeyCode, down: bool) {
    app.world_mut().write_message(KeyboardInput {
        key_code,
        logical_key: Key::Dead(None),
        state: if down { ButtonState::Pressed } else { ButtonState::Released },
        text: None,
        repeat: false,
        window: Entity::PLACEHOLDER,
    });
}

/// Presses and releases the left mouse button.
pub fn click(app: &mut App) {
    for state in [ButtonState::Pressed, ButtonState::Released] {
        let (button, window) = (MouseButton::Left, Entity::PLACEHOLDER);
        app.world_mut().write_message(MouseButtonInput { button, state, window });
    }
}
