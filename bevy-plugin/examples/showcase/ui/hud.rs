//! The crosshair, the keys, the score, the camera mode, the frame rate, and the nearest exhibit's hint.

use bevy::prelude::*;
use bevy_footwork::footwork::camera::Rig;
use bevy_footwork::footwork::input::Bindings;
use bevy_footwork::prelude::*;

use super::{ACCENT, FAINT, GOLD, INK, floating, plate, show, text, write};
use crate::exhibits::{Exhibit, Score};
use crate::keys::spell;
use crate::player::Status;
use crate::tour::Tour;

/// An `{action}` stands for its key.
const KEYS: [(&str, &str); 11] = [
    ("{forward} {left} {back} {right}", " move  "),
    ("{jump}", " jump  "),
    ("{dash}", " dash  "),
    ("{sprint}", " sprint  "),
    ("{crouch}", " crouch  "),
    ("{fly}", " fly\n"),
    ("{next_camera}", " camera  "),
    ("L", " debug lines  "),
    ("P", " pause  "),
    ("Backspace", " restart  "),
    ("{unlock}", " menu"),
];

/// One of [`KEYS`], or what it does.
#[derive(Component)]
struct KeyName(&'static str);

#[derive(Component)]
struct Crosshair;

/// Text that changes.
#[derive(Component)]
enum Readout {
    Score,
    CameraMode,
    FrameRate,
    Title,
    Hint,
}

#[derive(Component)]
struct Caption;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, (update, name_keys, aim));
}

fn spawn(mut commands: Commands, score: Option<Res<Score>>) {
    let centered = |y| UiTransform::from_translation(Val2::percent(-50, y));
    let dot = Node { width: px(5), height: px(5), border_radius: BorderRadius::MAX, ..floating() };
    commands.spawn((
        Crosshair,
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
    if score.is_some() {
        let top = Node { left: percent(50), top: px(12), ..floating() };
        commands.spawn((
            plate(top),
            centered(0),
            children![(Readout::Score, text("", 18.0, GOLD), TextLayout::no_wrap())],
        ));
    }
    let span = |words, color| {
        (KeyName(words), TextSpan::default(), TextFont::from_font_size(12.0), TextColor(color))
    };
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
    (status, input, tour, score): (Res<Status>, Res<PlayerInput>, Res<Tour>, Option<Res<Score>>),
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
        _ if game.is_paused() => ("Paused", "Press P to go on."),
        Some(exhibit) => (exhibit.name, exhibit.hint),
        None if tour.is_playing() => ("Tour", "Esc ends it."),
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
            (Readout::Hint, _) => write(&mut text, &spell(hint, input.bindings())),
            (Readout::Score, _) => {
                let Some(&Score { stars, seconds }) = score.as_deref() else { continue };
                let label = if stars == Score::ALL { "All stars!" } else { "Stars" };
                write(&mut text, &format!("{label} {stars}/{}  {seconds:.1} s", Score::ALL));
            }
        }
    }
}

fn name_keys(
    input: Res<PlayerInput>,
    mut names: Query<(&KeyName, &mut TextSpan)>,
    mut shown: Local<Option<Bindings>>,
) {
    if shown.as_ref() != Some(input.bindings()) {
        let bindings = shown.insert(input.bindings().clone());
        names.iter_mut().for_each(|(name, mut span)| span.0 = spell(name.0, bindings));
    }
}

/// From behind the hero, the middle of the view is the back of its head.
fn aim(camera: Single<&FootworkCamera>, mut crosshair: Single<&mut Visibility, With<Crosshair>>) {
    show(&mut crosshair, matches!(camera.active_mode().rig, Rig::FirstPerson | Rig::Shoulder(_)));
}
