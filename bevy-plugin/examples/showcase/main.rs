//! A course, a warehouse and a yard in which all of Footwork meets. `--help` lists the flags.

#![allow(clippy::type_complexity, reason = "a system's queries are its signature")]
#![cfg_attr(
    bevy_0_20,
    allow(deprecated, reason = "the menu uses `Interaction`, as Bevy 0.19 does")
)]

mod args;
mod camera;
mod engine;
mod exhibits;
mod figure;
mod keys;
mod level;
mod lighting;
mod output;
mod player;
mod scenery;
mod tour;
mod ui;

use bevy::prelude::*;
use bevy_footwork::prelude::*;
use clap::Parser;

use args::Args;

fn main() -> AppExit {
    match build(Args::parse()) {
        Ok(mut app) => app.run(),
        Err(problem) => fail(problem),
    }
}

fn build(args: Args) -> Result<App, String> {
    let level = args.level.as_ref().map(|path| level::Level::check(path, &args)).transpose()?;
    let mut app = engine::start(args.clone())?;
    app.add_plugins(FootworkPlugins::default())
        .add_plugins((
            player::plugin,
            figure::plugin,
            keys::plugin,
            camera::plugin,
            lighting::plugin,
        ))
        .add_plugins((ui::plugin, tour::plugin, output::plugin))
        .init_resource::<scenery::Finishes>();
    match level {
        Some(level) => app.add_plugins(level),
        None => app.add_plugins((scenery::plugin, exhibits::plugin)),
    };
    if let Some(name) = &args.exhibit {
        exhibits::start_at(&mut app, name)?;
    }
    engine::run_systems_in_turn(&mut app);
    Ok(app)
}

/// Says in one line why the showcase cannot go on.
fn fail(problem: impl std::fmt::Display) -> AppExit {
    eprintln!("error: {problem}");
    AppExit::error()
}
