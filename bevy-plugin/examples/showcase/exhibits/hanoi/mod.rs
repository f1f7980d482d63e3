//! A Tower of Hanoi, played by a robot arm or by the player.

mod robot;

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_footwork::footwork::animation::Easing;
use bevy_footwork::footwork::hanoi::{Game, Phase, PlaybackConfig};
use bevy_footwork::footwork::input::Action;
use bevy_footwork::prelude::*;

use super::{AddExhibit, Exhibit, mark_floor};
use crate::keys::{HINT, UNDO};
use crate::player::{Restart, Status, Viewpoint};
use crate::scenery::{Finish, Model, Scenery, palette};
use crate::tour::Stop;

/// The middle of its floor. The aisle is to the west (-X).
const PLACE: Vec3 = vec3(5.8, 0.0, -2.8);
const TABLE_HEIGHT: f32 = 0.8;
const SCALE: f32 = 0.0025;
/// How near to the table the player must stand to play.
const REACH: f32 = 3.2;
/// The robot hurries when it has someone waiting.
const SERVING_SPEED: f32 = 2.0;

const KEYS: [(Action, fn(&mut Game)); 3] =
    [(HINT, |game| _ = game.hint()), (UNDO, |game| _ = game.undo()), (Action::Interact, hand_back)];

pub(super) fn plugin(app: &mut App) {
    let exhibit = Exhibit {
        name: "Tower of Hanoi",
        hint: "In first person, click one peg and then another to take over.\n{hint}: hint   {undo}: undo   {interact}: let the robot finish",
        label: PLACE + Vec3::Y * 3.2,
        reach: 4.5,
        viewpoint: Viewpoint { feet: PLACE.with_x(2.0), target: PLACE + Vec3::Y * 1.3 },
        camera: "first_person",
    };
    app.add_exhibit(exhibit, take_over())
        .add_systems(Startup, (mark_floor(PLACE + Vec3::X * 0.5, 4.6), build, robot::build))
        .add_systems(Update, restart.run_if(on_message::<Restart>))
        .add_systems(Update, let_player_play.before(FootworkSystems::Animation))
        .add_systems(Update, robot::carry_discs.after(FootworkSystems::Animation));
}

/// The exhibit's own space: the pegs stand along X, and the player comes from +Z.
fn space() -> Transform {
    Transform::from_translation(PLACE).with_rotation(Quat::from_rotation_y(-FRAC_PI_2))
}

fn build(mut scenery: Scenery, mut commands: Commands) {
    let mut table = Model::default();
    let under = TABLE_HEIGHT - 0.08;
    table.block([-1.4, under, -0.55], [1.4, TABLE_HEIGHT, 0.55], palette::WHITE).block(
        [-1.3, 0.0, -0.45],
        [1.3, under, 0.45],
        palette::TEAL,
    );
    scenery.solid(Finish::Plain, &table).insert(space());

    let timing = PlaybackConfig::default().with_wait(0.9).with_travel(1.5).with_rest(1.5);
    let board =
        HanoiBoard::default().with_scale(SCALE).with_timing(timing.with_easing(Easing::SineInOut));
    commands.spawn((
        board,
        HanoiColliders::default(),
        space() * Transform::from_xyz(0.0, TABLE_HEIGHT, 0.0),
    ));
}

fn let_player_play(
    board: Single<(Entity, &mut HanoiGame, Has<HanoiPlayable>)>,
    player: Res<Status>,
    input: Res<PlayerInput>,
    mut commands: Commands,
) -> Result {
    let (board, mut game, was_near) = board.into_inner();
    let is_near = player.locked && player.feet.distance(PLACE) < REACH;
    if is_near && !was_near {
        commands.entity(board).insert(HanoiPlayable::default());
    } else if was_near && !is_near {
        commands.entity(board).remove::<HanoiPlayable>();
    }
    for (_, act) in KEYS.iter().filter(|(action, _)| is_near && input.pressed_this_frame(*action)) {
        act(&mut game);
    }
    // A board that has been left is the robot's again.
    if player.feet.distance(PLACE) > 2.0 * REACH
        && !game.is_solving()
        && game.playback().is_finished()
    {
        hand_back(&mut game);
    }
    let speed = if game.is_solving() { 1.0 } else { SERVING_SPEED };
    Ok(game.playback_mut().set_speed(speed)?)
}

fn restart(mut game: Single<&mut HanoiGame>) {
    game.watch();
}

fn hand_back(game: &mut Game) {
    if game.is_solved() { game.watch() } else { game.solve() }
}

fn game(world: &mut World) -> Option<&Game> {
    world.query::<&HanoiGame>().single(world).ok().map(|game| &game.0)
}

/// Asks for a hint, and makes that move with the mouse.
fn take_over() -> Stop {
    let aim_at_hint = |world: &mut World, _| {
        let Some(hint) = game(world).and_then(Game::shown_hint) else { return false };
        let peg = vec3((hint.to as f32 - 1.0) * 320.0 * SCALE, TABLE_HEIGHT + 0.2, 0.0);
        crate::tour::hands::aim(world, space() * peg) < 0.02
    };
    Stop::default()
        .walk_to(PLACE.x - 2.0, PLACE.z)
        .until("find moves left to make", |world, _| {
            game(world).is_some_and(|game| game.move_count() < 28)
        })
        .tap(HINT)
        .until("let the disc in the air land", |world, _| {
            game(world).is_some_and(|game| game.playback().is_finished())
        })
        .until("aim at the hinted peg", aim_at_hint)
        .click()
        .report("have the robot make a move", |world| {
            let is_holding = robot::is_on_target(world);
            match game(world).filter(|game| is_holding && !game.is_solving())?.playback().phase() {
                Phase::Traveling { step, share, .. } if share > 0.4 => Some(format!(
                    "took over, and the robot carried disc {} to peg {}",
                    step.disc, step.to
                )),
                _ => None,
            }
        })
        .tap(Action::Interact)
        .until("hand back to the robot", |world, _| game(world).is_some_and(Game::is_solving))
        .walk_to(2.0, PLACE.z)
}
