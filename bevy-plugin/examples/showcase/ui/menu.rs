//! The menu, which is open whenever the pointer is free.

use bevy::prelude::*;
use bevy::ui::FocusPolicy;
use bevy_footwork::prelude::*;

use super::{ACCENT, FAINT, INK, PANEL, floating, show, text, write};
use crate::player::{Restart, Status};
use crate::tour::BeginTour;

const BUTTON: Color = Color::srgb(0.16, 0.2, 0.26);
const SWITCHED_ON: Color = Color::srgb(0.1, 0.46, 0.5);

#[derive(Component)]
struct Menu;

/// What a button, or its key, does.
#[derive(Component, Message, Clone, Copy, PartialEq)]
enum Choice {
    Play,
    WatchTour,
    Pause,
    Restart,
    DebugLines,
    Sensitivity(f32),
    FieldOfView(f32),
}

/// The value of a live setting.
#[derive(Component)]
enum Reading {
    Sensitivity,
    FieldOfView,
    /// What is wrong with the settings file, if anything.
    Problem,
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Choice>()
        .add_systems(Startup, spawn)
        .add_systems(Update, (choose, obey, refresh, read_settings).chain());
}

fn spawn(mut commands: Commands) {
    let panel = Node {
        left: px(12),
        top: px(12),
        width: px(250),
        padding: UiRect::all(px(16)),
        row_gap: px(8),
        flex_direction: FlexDirection::Column,
        border_radius: BorderRadius::all(px(10)),
        ..floating()
    };
    commands.spawn((
        Menu,
        panel,
        BackgroundColor(PANEL),
        GlobalZIndex(1),
        // A click that misses a button still belongs to the menu, and does not take the lock.
        Interaction::None,
        FocusPolicy::Block,
        children![
            text("Footwork", 30.0, INK),
            text("Click the scene to walk.", 13.0, FAINT),
            (
                Node { column_gap: px(8), ..default() },
                children![button("Play", Choice::Play), button("Watch\ntour", Choice::WatchTour)],
            ),
            button("Pause", Choice::Pause),
            button("Restart", Choice::Restart),
            button("Debug lines", Choice::DebugLines),
            stepper(Reading::Sensitivity, Choice::Sensitivity),
            stepper(Reading::FieldOfView, Choice::FieldOfView),
            (
                Reading::Problem,
                text("", 12.0, ACCENT),
                TextLayout::linebreak(LineBreak::WordOrCharacter)
            ),
        ],
    ));
}

fn button(label: &str, choice: Choice) -> impl Bundle {
    let node = Node {
        height: px(if matches!(choice, Choice::Play | Choice::WatchTour) { 42 } else { 28 }),
        min_width: px(if choice == Choice::WatchTour { 72 } else { 28 }),
        flex_grow: if choice == Choice::Play { 1.0 } else { 0.0 },
        justify_content: JustifyContent::Center,
        align_items: AlignItems::Center,
        border_radius: BorderRadius::all(px(6)),
        ..default()
    };
    let (size, ink) = if choice == Choice::Play { (18.0, Color::BLACK) } else { (14.0, INK) };
    (
        Interaction::None,
        FocusPolicy::Block,
        choice,
        node,
        children![(text(label, size, ink), TextLayout::justify(Justify::Center))],
    )
}

fn stepper(reading: Reading, step: fn(f32) -> Choice) -> impl Bundle {
    let row = Node {
        justify_content: JustifyContent::SpaceBetween,
        align_items: AlignItems::Center,
        ..default()
    };
    (
        row,
        children![button("-", step(-1.0)), (reading, text("", 13.0, INK)), button("+", step(1.0))],
    )
}

fn choose(
    keys: Res<ButtonInput<KeyCode>>,
    buttons: Query<(&Interaction, &Choice), Changed<Interaction>>,
    mut choices: MessageWriter<Choice>,
) {
    let pressed = buttons.iter().filter(|(interaction, _)| **interaction == Interaction::Pressed);
    choices.write_batch(pressed.map(|(_, &choice)| choice));
    choices.write_batch(keys.get_just_pressed().filter_map(|key| match key {
        KeyCode::KeyP => Some(Choice::Pause),
        KeyCode::KeyL => Some(Choice::DebugLines),
        KeyCode::Backspace => Some(Choice::Restart),
        _ => None,
    }));
}

fn obey(
    mut choices: MessageReader<Choice>,
    (mut restarts, mut tours): (MessageWriter<Restart>, MessageWriter<BeginTour>),
    mut input: ResMut<PlayerInput>,
    mut time: ResMut<Time<Virtual>>,
    mut lines: ResMut<DebugLines>,
    mut camera: Single<&mut FootworkCamera>,
) -> Result {
    for choice in choices.read() {
        match *choice {
            Choice::Play | Choice::WatchTour => {
                restarts.write(Restart);
                tours.write_batch((*choice == Choice::WatchTour).then_some(BeginTour));
                input.request_lock();
            }
            Choice::Pause if time.is_paused() => time.unpause(),
            Choice::Pause => time.pause(),
            Choice::Restart => _ = restarts.write(Restart),
            Choice::DebugLines => {
                *lines = if lines.colliders { default() } else { DebugLines::ALL }
            }
            Choice::Sensitivity(step) => {
                let config = *input.config();
                let steps = (config.mouse_sensitivity * 5000.0).round() + step;
                input.set_config(config.with_mouse_sensitivity(steps.clamp(1.0, 50.0) / 5000.0))?;
            }
            Choice::FieldOfView(step) => {
                let config = *camera.config();
                let degrees = config.field_of_view.to_degrees().round() + 5.0 * step;
                let angle = degrees.clamp(30.0, 120.0).to_radians();
                camera.set_config(config.with_field_of_view(angle))?;
            }
        }
    }
    Ok(())
}

fn refresh(
    status: Res<Status>,
    (time, lines): (Res<Time<Virtual>>, Res<DebugLines>),
    mut menu: Single<&mut Visibility, With<Menu>>,
    mut buttons: Query<(&Interaction, &Choice, &mut BackgroundColor)>,
) {
    show(&mut menu, !status.locked);
    for (interaction, choice, mut background) in &mut buttons {
        let color = match choice {
            Choice::Play => ACCENT,
            Choice::Pause if time.is_paused() => SWITCHED_ON,
            Choice::DebugLines if lines.colliders => SWITCHED_ON,
            _ => BUTTON,
        };
        let hovered = *interaction != Interaction::None;
        background.set_if_neq(BackgroundColor(if hovered { color.lighter(0.06) } else { color }));
    }
}

fn read_settings(
    input: Res<PlayerInput>,
    camera: Single<&FootworkCamera>,
    file: Option<Res<SettingsFile>>,
    mut readings: Query<(&Reading, &mut Text, &mut Node)>,
) {
    if input.is_locked() {
        return;
    }
    for (reading, mut text, node) in &mut readings {
        let words = match reading {
            Reading::Sensitivity => format!("Sensitivity {:.4}", input.config().mouse_sensitivity),
            Reading::FieldOfView => {
                format!("Field of view {:.0}", camera.config().field_of_view.to_degrees())
            }
            Reading::Problem => {
                let error = file.as_ref().and_then(|file| file.error());
                error
                    .map(|error| format!("Settings are not being saved: {error}"))
                    .unwrap_or_default()
            }
        };
        let display = if words.is_empty() { Display::None } else { Display::Flex };
        node.map_unchanged(|node| &mut node.display).set_if_neq(display);
        write(&mut text, &words);
    }
}
