//! A scripted visit that drives the showcase as a person would: `--tour`, or "Watch tour".

pub(crate) mod hands;
mod stop;

use std::collections::VecDeque;
use std::ops::ControlFlow::Break;
use std::time::Duration;

use bevy::input::InputSystems;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use bevy_footwork::prelude::*;

pub(crate) use stop::Stop;

use crate::args::Args;
use crate::player::Status;

/// On a slower renderer the tour plays in slow motion, rather than overshoot every mark.
pub(crate) const LONGEST_FRAME: Duration = Duration::from_millis(50);

#[derive(Resource, Default)]
pub(crate) struct Tour {
    /// Every stop, by name.
    pub(crate) route: Vec<(&'static str, Stop)>,
    /// Those that are still to come.
    stops: VecDeque<(&'static str, Stop)>,
    /// The player's camera mode and the clock's limit, to put back afterwards.
    before: Option<(String, Duration)>,
    failed: bool,
}

/// Starts the tour from wherever the player is.
#[derive(Message)]
pub(crate) struct BeginTour;

impl Tour {
    pub(crate) fn is_playing(&self) -> bool {
        !self.stops.is_empty()
    }

    /// How the tour ended, once it has.
    pub(crate) fn outcome(&self) -> Option<AppExit> {
        (!self.is_playing()).then(|| if self.failed { AppExit::error() } else { AppExit::Success })
    }
}

pub(crate) fn plugin(app: &mut App) {
    let playing = (begin.run_if(on_message::<BeginTour>), hand_over, play, end);
    app.init_resource::<Tour>().add_message::<BeginTour>();
    app.add_systems(PreUpdate, playing.chain().before(InputSystems));
    if app.world().resource::<Args>().tour {
        app.world_mut().write_message(BeginTour);
    }
}

fn begin(mut tour: ResMut<Tour>, mut time: ResMut<Time<Virtual>>, camera: Single<&FootworkCamera>) {
    tour.before.get_or_insert_with(|| (camera.mode().name.clone(), time.max_delta()));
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
    tour.stops = [("Entrance", entrance)].into_iter().chain(tour.route.clone()).collect();
}

/// Escape ends the tour, and leaves the user with the menu.
fn hand_over(
    mut keyboard: MessageReader<KeyboardInput>,
    mut args: ResMut<Args>,
    mut tour: ResMut<Tour>,
) {
    if keyboard.read().any(|key| key.key_code == KeyCode::Escape) {
        args.tour = false;
        tour.stops.clear();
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

/// Gives the game back as it was. A run that is only a tour is about to exit, with its last view.
fn end(
    (mut tour, args): (ResMut<Tour>, Res<Args>),
    (mut input, mut time): (ResMut<PlayerInput>, ResMut<Time<Virtual>>),
    mut camera: Single<&mut FootworkCamera>,
) -> Result {
    let is_over = !tour.is_playing() && !args.tour;
    if let Some((mode, max_delta)) = tour.before.take_if(|_| is_over) {
        for action in input.bindings().all().collect::<Vec<_>>() {
            input.action(action, false);
        }
        input.unlock();
        time.set_max_delta(max_delta);
        camera.set_mode(&mode)?;
    }
    Ok(())
}
