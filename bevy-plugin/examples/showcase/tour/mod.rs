//! `--tour`: a scripted visit that drives the showcase as a person would, by keys and mouse.

pub(crate) mod hands;
mod stop;

use std::collections::VecDeque;
use std::ops::ControlFlow::Break;
use std::time::Duration;

use bevy::input::InputSystems;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;

pub(crate) use stop::Stop;

use crate::args::Args;
use crate::player::Status;

/// On a slower renderer the tour plays in slow motion, rather than overshoot every mark.
pub(crate) const LONGEST_FRAME: Duration = Duration::from_millis(50);

/// The stops that are still to come, by name.
#[derive(Resource, Default)]
pub(crate) struct Tour {
    pub(crate) stops: VecDeque<(&'static str, Stop)>,
    failed: bool,
}

impl Tour {
    /// How the tour ended, once it has.
    pub(crate) fn outcome(&self) -> Option<AppExit> {
        self.stops.is_empty().then(|| if self.failed { AppExit::error() } else { AppExit::Success })
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Tour>();
    if app.world().resource::<Args>().tour {
        app.add_systems(Startup, begin)
            .add_systems(PreUpdate, (hand_over, play).chain().before(InputSystems));
    }
}

fn begin(mut tour: ResMut<Tour>, mut time: ResMut<Time<Virtual>>) {
    time.set_max_delta(LONGEST_FRAME);
    let mut down = false;
    // A window that has only just opened may refuse the first request.
    let click_until_locked = move |world: &mut World, _| {
        let locked = world.resource::<Status>().locked;
        down = !down && !locked;
        hands::mouse_button(world, down);
        locked
    };
    let entrance = Stop::default()
        .until("enter the level", |world, _| world.resource::<Status>().ready)
        .until("lock the pointer", click_until_locked)
        .report_player("keep the lock", |_| Some("a click locked the pointer".into()));
    tour.stops.push_front(("Entrance", entrance));
}

/// Escape ends the tour, and leaves the user with the menu.
fn hand_over(
    mut keyboard: MessageReader<KeyboardInput>,
    mut keys: ResMut<ButtonInput<KeyCode>>,
    mut args: ResMut<Args>,
    mut tour: ResMut<Tour>,
) {
    if keyboard.read().any(|key| key.key_code == KeyCode::Escape) {
        args.tour = false;
        tour.stops.clear();
        keys.release_all();
    }
}

fn play(world: &mut World) {
    let dt = world.resource::<Time<Virtual>>().delta_secs();
    world.resource_scope(|world, mut tour: Mut<Tour>| {
        let Some((name, stop)) = tour.stops.front_mut() else { return };
        let Break(result) = stop.play(world, dt) else { return };
        match result {
            Ok(notes) if notes.is_empty() => {}
            Ok(notes) => world.resource::<Args>().say(format_args!("{name}: {notes}")),
            Err(problem) => {
                crate::fail(format_args!("{name}: {problem}"));
                tour.failed = true;
                return tour.stops.clear();
            }
        }
        tour.stops.pop_front();
        if tour.stops.is_empty() {
            let seconds = world.resource::<Time<Virtual>>().elapsed_secs();
            world.resource::<Args>().say(format_args!("The tour ended after {seconds:.0} s."));
        }
    });
}
