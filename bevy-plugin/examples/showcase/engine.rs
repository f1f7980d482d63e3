//! Starts Bevy: in a window if one can be had, and otherwise without.

use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use bevy::app::{PluginGroupBuilder, ScheduleRunnerPlugin};
use bevy::asset::UnapprovedPathMode;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::time::TimeUpdateStrategy;
use bevy::winit::{WinitPlugin, WinitSettings};

use crate::args::Args;

/// An app with Bevy's plugins, and `args` as a resource. With no display, `--tour` is turned on.
pub(crate) fn start(mut args: Args) -> Result<App, String> {
    let mut app = match windowed(&args) {
        Ok(app) => app,
        Err(why) if args.screenshot.is_some() => {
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

fn plugins(args: &Args) -> PluginGroupBuilder {
    let window = Window { title: "Footwork".into(), resolution: args.size.into(), ..default() };
    DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        // The level is wherever the user keeps it, not in an assets folder.
        .set(AssetPlugin { unapproved_path_mode: UnapprovedPathMode::Allow, ..default() })
}

fn windowed(args: &Args) -> Result<App, String> {
    let unset = |name| std::env::var_os(name).is_none_or(|value| value.is_empty());
    if cfg!(target_os = "linux") && unset("DISPLAY") && unset("WAYLAND_DISPLAY") {
        return Err("neither DISPLAY nor WAYLAND_DISPLAY is set".into());
    }
    // A screenshot must not be taken while shaders are still compiling.
    let synchronous_pipeline_compilation = args.screenshot.is_some();
    let plugins = plugins(args)
        .set(LogPlugin { level: Level::WARN, ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation, ..default() });

    // Bevy can report a display or a graphics driver that it cannot open only by panicking.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let mut app = App::new();
    let opened = panic::catch_unwind(AssertUnwindSafe(|| {
        app.add_plugins(plugins);
    }));
    panic::set_hook(hook);
    match opened {
        Ok(()) if args.tour => app.insert_resource(WinitSettings::continuous()),
        Ok(()) => &mut app,
        Err(_) if app.is_plugin_added::<WinitPlugin>() => {
            return Err("no graphics driver was found".into());
        }
        Err(_) => return Err("the window system could not be reached".into()),
    };
    Ok(app)
}

/// The same app with a window that exists only as an entity, running as fast as it can.
fn windowless(args: &Args) -> App {
    let render_creation = WgpuSettings { backends: None, ..default() }.into();
    let plugins = plugins(args).set(RenderPlugin { render_creation, ..default() });
    let mut app = App::new();
    app.add_plugins(plugins.disable::<WinitPlugin>().disable::<LogPlugin>())
        .add_plugins(ScheduleRunnerPlugin::default())
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 32));
    app
}
