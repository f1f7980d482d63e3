//! Starts Bevy: in a window if one can be had, and otherwise without.

use std::panic::{self, AssertUnwindSafe};

use bevy::app::{PluginGroupBuilder, ScheduleRunnerPlugin};
use bevy::asset::UnapprovedPathMode;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::log::tracing::subscriber;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::time::TimeUpdateStrategy;
use bevy::winit::{EventLoopProxyWrapper, WinitPlugin, WinitSettings};

use crate::args::Args;
use crate::tour::LONGEST_FRAME;

/// An app with Bevy's plugins, and `args` as a resource. With no display, `--tour` is turned on.
pub(crate) fn start(mut args: Args) -> Result<App, String> {
    let mut app = match windowed(&args) {
        Ok(app) => app,
        Err(why) if args.takes_pictures() => {
            return Err(format!("no display to take a screenshot of ({why})"));
        }
        Err(why) => {
            args.tour = true;
            args.say(format_args!("No display ({why}): playing the tour without a window."));
            windowless(&args)
        }
    };
    app.insert_resource(args);
    Ok(app)
}

/// Runs the main world's systems on one thread. Nearly all of them take less time than handing them
/// to another thread does. The renderer keeps its own threads.
pub(crate) fn run_systems_in_turn(app: &mut App) {
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}

fn plugins(args: &Args) -> PluginGroupBuilder {
    let window = Window { title: "Footwork".into(), resolution: args.size.into(), ..default() };
    // The level's folder stands in for the assets folder, and its textures may be outside it.
    let level = args.level.as_ref().and_then(|level| std::path::absolute(level).ok());
    let folder = level.as_ref().and_then(|level| level.parent()?.to_str());
    let assets = AssetPlugin {
        file_path: folder.unwrap_or_default().into(),
        unapproved_path_mode: UnapprovedPathMode::Allow,
        ..default()
    };
    DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }).set(assets)
}

/// Runs `attempt` with panics silenced. Returns `None` if it ended in one.
pub(crate) fn quietly<T>(attempt: impl FnOnce() -> T) -> Option<T> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = panic::catch_unwind(AssertUnwindSafe(attempt));
    panic::set_hook(hook);
    result.ok()
}

fn windowed(args: &Args) -> Result<App, String> {
    let unset = |name| std::env::var_os(name).is_none_or(|value| value.is_empty());
    if cfg!(target_os = "linux") && unset("DISPLAY") && unset("WAYLAND_DISPLAY") {
        return Err("neither DISPLAY nor WAYLAND_DISPLAY is set".into());
    }
    // A screenshot must not be taken while shaders are still compiling.
    let synchronous_pipeline_compilation = args.takes_pictures();
    let plugins = plugins(args)
        .set(LogPlugin { level: Level::WARN, ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation, ..default() });

    // Bevy can report a display or a graphics driver that it cannot open only by panicking.
    let mut app = App::new();
    if quietly(|| _ = app.add_plugins(plugins)).is_none() {
        let reached = app.world().contains_resource::<EventLoopProxyWrapper>();
        // The log outlives this app, and the next one would fill it with its lack of a renderer.
        std::mem::forget(subscriber::set_default(subscriber::NoSubscriber::new()));
        return Err(if reached { "no graphics driver" } else { "no window system" }.into());
    }
    if args.tour {
        app.insert_resource(WinitSettings::continuous());
    }
    if args.record.is_some() {
        app.insert_resource(TimeUpdateStrategy::ManualDuration(LONGEST_FRAME));
    }
    Ok(app)
}

/// The same app with a window that exists only as an entity, running as fast as it can.
pub(crate) fn windowless(args: &Args) -> App {
    let render_creation = WgpuSettings { backends: None, ..default() }.into();
    let plugins = plugins(args).set(RenderPlugin { render_creation, ..default() });
    let mut app = App::new();
    app.add_plugins(plugins.disable::<WinitPlugin>().disable::<LogPlugin>())
        .add_plugins(ScheduleRunnerPlugin::default())
        .insert_resource(TimeUpdateStrategy::ManualDuration(LONGEST_FRAME));
    app
}
