//! A course east of the warehouse, with a star for each obstacle. It runs north, along -Z.

mod obstacles;
mod stars;

use bevy::prelude::*;
use bevy_footwork::footwork::character::MovementMode;
use bevy_footwork::footwork::input::Action;
use bevy_footwork::prelude::*;

pub(crate) use obstacles::RUNG_SPACING;
use obstacles::*;
pub(crate) use stars::Score;

use super::{AddExhibit, Exhibit};
use crate::keys::{DASH, DROP};
use crate::player::{Status, Viewpoint};
use crate::scenery::yard::COURSE_X as X;
use crate::tour::Stop;

pub(super) fn plugin(app: &mut App) {
    // Each with where it is seen from, as a height and a Z, and the Z of its middle.
    let exhibits = [
        ("Dash", "Jump, and press {dash} in the air.", (LOW, GAP[0] + 2.5), -10.0, dash()),
        (
            "Mantle",
            "Hold {jump} at the wall to climb it. Let go early, and you hang.",
            (LOW, GAP[1] - 2.2),
            WALL,
            mantle(),
        ),
        ("Belt", "It carries you back. {sprint} sprints.", (HIGH, WALL - 1.5), -23.0, belt()),
        (
            "Water",
            "Swim across. {crouch} dives, and {jump} rises.",
            (HIGH, POOL[0] + 0.4),
            -29.0,
            water(),
        ),
        ("Ladder", "Walk into it. {drop} lets go.", (HIGH - 1.7, POOL[1] + 2.0), POOL[1], ladder()),
        (
            "One-way decks",
            "Jump up through them. {drop} drops back down.",
            (TOWER, POOL[1] - 0.8),
            DECKS,
            decks(),
        ),
        ("Ice", "There is no stopping now.", (TOWER, SLIDE[0] + 0.6), -43.0, ice()),
    ];
    app.add_way(Stop::default().walk_to(X, 0.8));
    for (name, hint, (height, from), middle, stop) in exhibits {
        let feet = vec3(X, height, from);
        let viewpoint = Viewpoint { feet, target: feet + vec3(0.0, 0.4, -5.0) };
        let label = vec3(X, height + 3.4, middle);
        app.add_exhibit(
            Exhibit { name, hint, label, reach: 4.0, viewpoint, camera: "orbit" },
            stop,
        );
    }
    app.add_systems(Startup, build).add_systems(Update, run_belt).add_plugins(stars::plugin);
}

fn reach(goal: &str, note: &'static str, is_there: fn(&Status) -> bool) -> Stop {
    Stop::default().report_player(goal, move |player| is_there(player).then(|| note.into()))
}

fn dash() -> Stop {
    Stop::default()
        .press(Action::Forward)
        .until("reach the brink", |world, _| world.resource::<Status>().feet.z < GAP[0] + 0.5)
        .tap(Action::Jump)
        .wait(0.25)
        .tap(DASH)
        .then(reach("land", "dashed over the gap", |it| {
            it.grounded && it.feet.z < GAP[1] && it.feet.y > LOW - 0.1
        }))
        .release(Action::Forward)
}

fn mantle() -> Stop {
    Stop::default()
        .press(Action::Forward)
        .until("reach the wall", |world, _| world.resource::<Status>().feet.z < WALL + 1.2)
        .press(Action::Jump)
        .until("take hold", |world, _| world.resource::<Status>().mode == MovementMode::Mantle)
        .release(Action::Jump)
        .report("put the hands on the ledge", |world| grip(world, |height| (height - HIGH).abs()))
        .then(reach("get up", "stood on top", |it| it.grounded && it.feet.y > HIGH - 0.1))
        .release(Action::Forward)
}

/// Whether both hands are within a few centimetres of a hold, by how far `miss` says that they are.
fn grip(world: &mut World, miss: fn(f32) -> f32) -> Option<String> {
    let mut hands = world.query_filtered::<&GlobalTransform, With<crate::figure::Hand>>();
    let worst = hands.iter(world).map(|hand| miss(hand.translation().y)).fold(0.0, f32::max);
    (worst < 0.05).then(|| "held on with both hands".into())
}

fn belt() -> Stop {
    Stop::default()
        .walk_to(X, BELT[0] - 2.0)
        .wait(0.4)
        .report("be carried back", |world| {
            let player =
                world.query_filtered::<&CharacterController, With<Player>>().single(world).ok()?;
            (player.velocity().z > 2.0)
                .then(|| format!("was carried back at {:.1} m/s", player.velocity().z))
        })
        .press(Action::Sprint)
        .walk_to(X, BELT[1] + 0.5)
        .release(Action::Sprint)
}

fn water() -> Stop {
    Stop::default()
        .walk_to(X, POOL[0] - 2.5)
        .then(reach("swim", "swam", |it| it.mode == MovementMode::Swim))
}

fn ladder() -> Stop {
    let off_rung = |height: f32| (height - (height / RUNG_SPACING).round() * RUNG_SPACING).abs();
    Stop::default()
        .press(Action::Forward)
        .until("get on", |world, _| {
            let player = world.resource::<Status>();
            player.mode == MovementMode::Ladder && player.feet.y > HIGH
        })
        .report("put the hands on rungs", move |world| grip(world, off_rung))
        .then(reach("climb it", "climbed the tower", |it| it.grounded && it.feet.y > TOWER - 0.1))
        .release(Action::Forward)
}

fn decks() -> Stop {
    let on = |deck: f32| {
        move |world: &mut World, _| {
            let player = world.resource::<Status>();
            player.grounded && (player.feet.y - TOWER - deck * DECK_RISE).abs() < 0.1
        }
    };
    let mut stop = Stop::default().walk_to(X, DECKS);
    for (action, deck) in [(Action::Jump, 1.0), (Action::Jump, 2.0), (DROP, 1.0), (DROP, 0.0)] {
        stop = stop.tap(action).until(format!("stand on deck {deck}"), on(deck));
    }
    stop.then(reach("come down", "jumped up through two, and dropped back", |_| true))
}

fn ice() -> Stop {
    Stop::default()
        .walk_to(X, SLIDE[0] - 1.0)
        .then(reach("slide", "slid to the bottom", |it| it.feet.z < SLIDE[1]))
        .walk_to(X, FINISH - 1.0)
        .report("count the stars", |world| {
            Some(format!("has {} stars", world.resource::<Score>().stars))
        })
        .walk_to(X - 6.0, FINISH)
        .press(Action::Sprint)
        .walk_to(X - 6.0, -26.0)
        .release(Action::Sprint)
}
