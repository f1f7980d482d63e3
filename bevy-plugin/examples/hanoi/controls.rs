//! The counters, and a button and a key for each thing to do.

use bevy::prelude::*;
use bevy::ui::FocusPolicy;
use bevy_footwork::footwork::hanoi::{Game, IllegalMove, MAX_DISCS};
use bevy_footwork::prelude::*;

const BUTTON: Color = Color::srgb_u8(58, 68, 84);
const BUTTON_HOVERED: Color = Color::srgb_u8(84, 98, 120);

#[derive(Component, Clone, Copy)]
enum Action {
    AddDiscs(isize),
    Play(fn(&mut Game)),
}

#[derive(Component)]
struct Shortcut(KeyCode);

#[derive(Component)]
struct Counters;

const ACTIONS: [(&str, KeyCode, Action); 10] = [
    ("- disc", KeyCode::Minus, Action::AddDiscs(-1)),
    ("+ disc", KeyCode::Equal, Action::AddDiscs(1)),
    ("[N]ew", KeyCode::KeyN, Action::Play(Game::reset)),
    ("[U]ndo", KeyCode::KeyU, Action::Play(|game| _ = game.undo())),
    ("[R]edo", KeyCode::KeyR, Action::Play(|game| _ = game.redo())),
    ("[H]int", KeyCode::KeyH, Action::Play(|game| _ = game.hint())),
    ("[S]olve", KeyCode::KeyS, Action::Play(Game::solve)),
    ("[W]atch", KeyCode::KeyW, Action::Play(Game::watch)),
    ("[P]ause", KeyCode::KeyP, Action::Play(toggle_pause)),
    ("S[t]ep", KeyCode::KeyT, Action::Play(step)),
];

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(
        Update,
        (act.before(FootworkSystems::Animation), count.after(FootworkSystems::Animation)),
    );
}

fn toggle_pause(game: &mut Game) {
    let paused = game.playback().is_paused();
    game.playback_mut().set_paused(!paused);
}

fn step(game: &mut Game) {
    if !game.is_solving() {
        game.solve();
    }
    game.playback_mut().step();
}

fn spawn(mut commands: Commands) {
    commands.spawn((Counters, Text::default(), Node { margin: px(14).all(), ..default() }));
    let bar = Node {
        align_self: AlignSelf::End,
        width: percent(100),
        padding: px(12).all(),
        flex_wrap: FlexWrap::Wrap,
        justify_content: JustifyContent::Center,
        ..default()
    };
    commands.spawn(bar).with_children(|bar| {
        for (label, key, action) in ACTIONS {
            let (padding, margin) = (UiRect::axes(px(10), px(7)), px(3).all());
            let node =
                Node { padding, margin, border_radius: BorderRadius::all(px(5)), ..default() };
            bar.spawn((Interaction::None, FocusPolicy::Block, node, action, Shortcut(key)))
                .with_child((Text::new(label), TextFont::from_font_size(15.0)));
        }
    });
}

fn act(
    board: Single<(&mut HanoiBoard, &mut HanoiGame)>,
    keys: Res<ButtonInput<KeyCode>>,
    mut buttons: Query<(&Action, &Shortcut, Ref<Interaction>, &mut BackgroundColor)>,
) {
    let (mut board, mut game) = board.into_inner();
    for (&action, shortcut, interaction, mut color) in &mut buttons {
        color.0 = if *interaction == Interaction::None { BUTTON } else { BUTTON_HOVERED };
        let clicked = interaction.is_changed() && *interaction == Interaction::Pressed;
        match action {
            _ if !clicked && !keys.just_pressed(shortcut.0) => {}
            Action::AddDiscs(more) => {
                board.discs = board.discs.saturating_add_signed(more).clamp(1, MAX_DISCS)
            }
            Action::Play(play) => play(&mut game),
        }
    }
}

fn count(mut game: Single<&mut HanoiGame>, mut text: Single<&mut Text, With<Counters>>) {
    let advice = match (game.refusal(), game.shown_hint(), game.selected()) {
        (Some(IllegalMove::EmptyPeg { .. }), ..) => "That peg has no disc to take.",
        (Some(_), ..) => "A disc cannot go on a smaller one.",
        _ if game.is_solved() => "Solved!",
        _ if game.playback().is_paused() => "Paused.",
        _ if game.is_solving() => "Click on a peg to take over. Drag to orbit, and scroll to zoom.",
        (_, Some(hint), Some(peg)) if peg == hint.from => {
            "Move the outlined disc to the outlined peg."
        }
        (_, _, Some(_)) => "Click on the peg to move it to.",
        _ => "Click on a peg to pick up its top disc.",
    };
    let (discs, moves, left) = (game.position().discs(), game.move_count(), game.distance());
    text.set_if_neq(Text(format!("Discs: {discs}   Moves: {moves}   To go: {left}\n{advice}")));
}
