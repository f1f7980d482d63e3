//! A notice that covers the window until the level is there and its shaders are compiled.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;
use bevy::render::render_resource::PipelineCache;
use bevy::render::{ExtractSchedule, RenderApp};

use super::{ACCENT, FAINT, PANEL, floating, text};
use crate::player::Status;

/// Each thing that is drawn for the first time can ask for more shaders.
const QUIET_FRAMES: u32 = 3;

#[derive(Component)]
pub(crate) struct LoadingNotice;

/// Whether the renderer is waiting for a shader. Both worlds have it.
#[derive(Resource, Clone, Default)]
struct Compiling(Arc<AtomicBool>);

pub(super) fn plugin(app: &mut App) {
    let compiling = Compiling::default();
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.insert_resource(compiling.clone()).add_systems(ExtractSchedule, watch);
    }
    app.insert_resource(compiling).add_systems(Startup, spawn).add_systems(Update, dismiss);
}

fn watch(pipelines: Res<PipelineCache>, compiling: Res<Compiling>) {
    compiling.0.store(pipelines.waiting_pipelines().next().is_some(), Ordering::Relaxed);
}

fn spawn(mut commands: Commands) {
    let cover = Node {
        width: percent(100),
        height: percent(100),
        row_gap: px(10),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..floating()
    };
    let lines = children![
        text("Loading", 34.0, ACCENT),
        text("Building the level, and compiling shaders.", 14.0, FAINT)
    ];
    commands.spawn((
        LoadingNotice,
        cover,
        BackgroundColor(PANEL),
        Pickable::IGNORE,
        GlobalZIndex(2),
        lines,
    ));
}

fn dismiss(
    mut commands: Commands,
    (status, compiling): (Res<Status>, Res<Compiling>),
    notice: Single<Entity, With<LoadingNotice>>,
    mut quiet: Local<u32>,
) {
    *quiet = if status.ready && !compiling.0.load(Ordering::Relaxed) { *quiet + 1 } else { 0 };
    if *quiet > QUIET_FRAMES {
        commands.entity(*notice).despawn();
    }
}
