//! What the showcase leaves behind: `--trace`, `--screenshot` and `--record`.

use std::fmt::Display;
use std::io::{Write, stdout};
use std::path::Path;

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use serde_json::json;

use crate::args::Args;
use crate::player::Status;
use crate::tour::Tour;
use crate::ui::LoadingNotice;

/// Meshes, glyphs and shadows each reach the screen a frame or two after they are made.
const FRAMES_TO_SETTLE: u32 = 5;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Last, (trace.run_if(|args: Res<Args>| args.trace), finish, hurry, record));
}

impl Args {
    pub(crate) fn takes_pictures(&self) -> bool {
        self.screenshot.is_some() || self.record.is_some()
    }

    /// Prints a line for people, keeping it out of the trace.
    pub(crate) fn say(&self, line: impl Display) {
        if self.trace {
            eprintln!("{line}");
        } else {
            // A reader that has left, such as `head`, is no reason to panic.
            writeln!(stdout(), "{line}").ok();
        }
    }
}

fn trace(status: Res<Status>, time: Res<Time<Virtual>>, mut exit: MessageWriter<AppExit>) {
    let line = json!({
        "locked": status.locked,
        "yaw": status.look.yaw,
        "pitch": status.look.pitch,
        "feet": status.feet.to_array(),
        "grounded": status.grounded,
        "camera": status.camera_mode,
        "paused": time.is_paused(),
        "time": time.elapsed_secs(),
    });
    if writeln!(stdout(), "{line}").is_err() {
        exit.write(AppExit::Success);
    }
}

/// Leaves the scene undrawn on the way to a screenshot of the tour's end.
fn hurry(
    mut commands: Commands,
    args: Res<Args>,
    tour: Res<Tour>,
    camera: Single<Entity, With<Camera3d>>,
) {
    if args.screenshot.is_some() {
        let on_the_way = args.tour && tour.outcome().is_none();
        commands.entity(*camera).insert(if on_the_way { RenderLayers::none() } else { default() });
    }
}

/// Ends a run that was asked for a tour, a screenshot or both.
fn finish(
    mut commands: Commands,
    args: Res<Args>,
    tour: Res<Tour>,
    loading: Query<(), With<LoadingNotice>>,
    mut frames: Local<u32>,
) {
    let loaded = loading.is_empty().then_some(AppExit::Success);
    let outcome = if args.tour { tour.outcome() } else { loaded };
    let Some(outcome) = outcome else { return };
    let Some(path) = args.screenshot.clone() else {
        if args.tour {
            commands.write_message(outcome);
        }
        return;
    };
    *frames += 1;
    if *frames == FRAMES_TO_SETTLE {
        let save = move |shot: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| {
            exit.write(save(&shot.image, &path).err().unwrap_or(outcome.clone()));
        };
        commands.spawn(Screenshot::primary_window()).observe(save);
    }
}

fn record(
    mut commands: Commands,
    args: Res<Args>,
    loading: Query<(), With<LoadingNotice>>,
    mut frame: Local<u32>,
) {
    let Some(folder) = args.record.as_ref().filter(|_| loading.is_empty()) else { return };
    *frame += 1;
    let path = folder.join(format!("{:05}.png", *frame));
    let save = move |shot: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| {
        exit.write_batch(save(&shot.image, &path).err());
    };
    commands.spawn(Screenshot::primary_window()).observe(save);
}

fn save(picture: &Image, path: &Path) -> Result<(), AppExit> {
    let saved = match picture.clone().try_into_dynamic() {
        Ok(image) => image.to_rgb8().save(path).map_err(|error| error.to_string()),
        Err(error) => Err(error.to_string()),
    };
    saved.map_err(|why| crate::fail(format_args!("cannot save {}: {why}", path.display())))
}
