//! The crosshair, the keys, the camera mode, the frame rate, and the nearest exhibit's hint.

use bevy::prelude::*;

use super::{ACCENT, FAINT, INK, floating, plate, show, text, write};
use crate::exhibits::Exhibit;
use crate::player::Status;

const KEYS: [(&str, &str); 10] = [
    ("WASD", " move  "),
    ("Space", " jump  "),
    ("Shift", " sprint  "),
    ("C", " crouch  "),
    ("F", " fly\n"),
    ("V", " camera  "),
    ("L", " debug lines  "),
    ("P", " pause  "),
    ("Backspace", " restart  "),
    ("Esc", " menu"),
];

/// Text that changes.
#[derive(Component)]
enum Readout {
    CameraMode,
    FrameRate,
    Title,
    Hint,
}

#[derive(Component)]
struct Caption;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, update);
}

fn spawn(mut commands: Commands) {
    let centered = |y| UiTransform::from_translation(Val2::percent(-50, y));
    let dot = Node { width: px(5), height: px(5), border_radius: BorderRadius::MAX, ..floating() };
    commands.spawn((
        Node { left: percent(50), top: percent(50), ..dot },
        centered(-50),
        BackgroundColor(INK),
        Outline::new(px(1), px(0), Color::BLACK.with_alpha(0.6)),
        Pickable::IGNORE,
    ));
    commands.spawn((
        plate(Node { right: px(12), top: px(12), column_gap: px(14), ..floating() }),
        children![
            (Readout::CameraMode, text("", 13.0, INK)),
            (Readout::FrameRate, text("-- fps", 13.0, FAINT)),
        ],
    ));
    let span =
        |words, color| (TextSpan::new(words), TextFont::from_font_size(12.0), TextColor(color));
    let spans = KEYS.into_iter().flat_map(move |(key, does)| [span(key, ACCENT), span(does, INK)]);
    commands.spawn((
        plate(Node { right: px(12), bottom: px(12), ..floating() }),
        children![(
            text("", 12.0, INK),
            TextLayout::justify(Justify::Right),
            Children::spawn(SpawnIter(spans))
        )],
    ));
    let column = Node {
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        ..floating()
    };
    commands.spawn((
        Caption,
        plate(Node { left: percent(50), bottom: px(70), ..column }),
        centered(0),
        children![
            (Readout::Title, text("", 16.0, ACCENT)),
            (
                Readout::Hint,
                text("", 13.0, INK),
                TextLayout::new(Justify::Center, LineBreak::NoWrap)
            ),
        ],
    ));
}

fn update(
    status: Res<Status>,
    (real, game): (Res<Time<Real>>, Res<Time<Virtual>>),
    exhibits: Query<&Exhibit>,
    mut readouts: Query<(&Readout, &mut Text)>,
    mut caption: Single<&mut Visibility, With<Caption>>,
    mut counted: Local<(f32, f32)>,
) {
    let nearness =
        |exhibit: &Exhibit| exhibit.label.xz().distance(status.feet.xz()) / exhibit.reach;
    let near = exhibits.iter().filter(|exhibit| status.locked && nearness(exhibit) < 1.0);
    let (title, hint) = match near.min_by(|a, b| nearness(a).total_cmp(&nearness(b))) {
        _ if !status.ready => ("Loading", "The player waits for the level."),
        _ if game.is_paused() => ("Paused", "Press P to go on."),
        Some(exhibit) => (exhibit.name, exhibit.hint),
        None => ("", ""),
    };
    show(&mut caption, !title.is_empty());

    let (frames, seconds) = &mut *counted;
    *frames += 1.0;
    *seconds += real.delta_secs();
    let rate = (*seconds >= 0.5 && *frames >= 10.0)
        .then(|| std::mem::take(frames) / std::mem::take(seconds));
    for (readout, mut text) in &mut readouts {
        match (readout, rate) {
            (Readout::CameraMode, _) => write(&mut text, &status.camera_mode),
            (Readout::FrameRate, Some(rate @ ..10.0)) => {
                write(&mut text, &format!("{rate:.1} fps"))
            }
            (Readout::FrameRate, Some(rate)) => write(&mut text, &format!("{rate:.0} fps")),
            (Readout::FrameRate, None) => {}
            (Readout::Title, _) => write(&mut text, title),
            (Readout::Hint, _) => write(&mut text, hint),
        }
    }
}
