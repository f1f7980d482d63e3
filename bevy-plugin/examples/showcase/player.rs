//! The player: where they start, how they start again, and what the rest can know of them.

use bevy::prelude::*;
use bevy_footwork::footwork::character::MovementMode;
use bevy_footwork::footwork::input::{Action, Look};
use bevy_footwork::prelude::*;

use crate::args::Args;
use crate::keys::{DASH, DROP};
use crate::scenery::yard::COURSE_X;

/// A fall this far below the start has left the level.
const ABYSS: f32 = 500.0;

const DASH_DISTANCE: f32 = 4.0;
const DASH_TIME: f32 = 0.25;

/// Beside the course's start, with all of it and the crowd in sight.
const OPENING: Viewpoint =
    Viewpoint { feet: vec3(COURSE_X + 4.0, 0.0, 1.5), target: vec3(COURSE_X - 0.6, 0.3, -7.5) };

/// Where someone stands, and what they look at.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Viewpoint {
    pub(crate) feet: Vec3,
    pub(crate) target: Vec3,
}

impl Viewpoint {
    /// Looking straight along -Z.
    pub(crate) fn at(feet: Vec3) -> Self {
        Self { feet, target: Self::eye_over(feet) + Vec3::NEG_Z }
    }

    fn eye_over(feet: Vec3) -> Vec3 {
        feet + Vec3::Y * CharacterConfig::default().eye_height
    }

    fn look(self) -> Look {
        Look::along(self.target - Self::eye_over(self.feet)).unwrap_or_default()
    }
}

/// Where the player begins, and begins again.
#[derive(Resource)]
pub(crate) struct Start(pub(crate) Viewpoint);

/// Puts the player back at the [`Start`]. Exhibits that have a state read it too.
#[derive(Message)]
pub(crate) struct Restart;

/// The player as of this frame, for the display, the trace, the tour and the exhibits.
#[derive(Resource, Default)]
pub(crate) struct Status {
    /// The level is loaded, and the player has entered it.
    pub(crate) ready: bool,
    pub(crate) locked: bool,
    pub(crate) grounded: bool,
    pub(crate) mode: MovementMode,
    pub(crate) feet: Vec3,
    pub(crate) eye: Vec3,
    pub(crate) look: Look,
    pub(crate) camera_mode: String,
}

pub(crate) fn plugin(app: &mut App) {
    let start = app.world().resource::<Args>().start.map_or(OPENING, Viewpoint::at);
    app.insert_resource(Start(start))
        .init_resource::<Status>()
        .add_message::<Restart>()
        .add_systems(PreStartup, spawn)
        .add_systems(RunFixedMainLoop, observe.after(FootworkSystems::Interpolation))
        .add_systems(FixedPostUpdate, dash_or_drop.in_set(FootworkSystems::AdjustIntent))
        .add_systems(Update, (toggle_flight, catch_fall, restart).chain());
}

fn spawn(
    mut commands: Commands,
    args: Res<Args>,
    start: Res<Start>,
    mut input: ResMut<PlayerInput>,
) -> Result {
    let config = input.config().with_require_lock(!args.no_lock);
    input.set_config(config)?;
    let athlete = CharacterConfig::default()
        .with_mantle_height(1.6)
        .with_hang_height(1.8)
        .with_climb_speed(1.8)
        .with_swim_speed(2.5)
        .with_pushes(true);
    let body =
        (CharacterController::new(athlete)?, CharacterBody::default(), Visibility::default());
    commands.spawn((Player, body, Transform::from_translation(start.0.feet)));
    Ok(input.set_look(start.0.look())?)
}

fn observe(
    mut status: ResMut<Status>,
    input: Res<PlayerInput>,
    player: Single<(&CharacterController, &CharacterView, &Transform), With<Player>>,
) {
    let (controller, view, transform) = *player;
    status.ready = !controller.is_waiting();
    status.locked = input.is_locked();
    status.grounded = controller.is_grounded();
    status.mode = controller.mode();
    status.feet = transform.translation;
    status.eye = if status.ready { view.eye() } else { Viewpoint::eye_over(status.feet) };
    status.look = input.look();
}

/// There is one dash between two landings.
fn dash_or_drop(
    player: Single<(&mut CharacterController, &mut CharacterIntent, &Transform), With<Player>>,
    mut has_dashed: Local<bool>,
) -> Result {
    let (mut controller, mut intent, place) = player.into_inner();
    intent.drop |= intent.pressed(DROP);
    *has_dashed &= !controller.is_grounded() || controller.timed_move().is_some();
    if intent.pressed(DASH) && !*has_dashed && controller.mode() == MovementMode::Walk {
        let way = intent.heading().normalize_or(*place.forward());
        let dash = RootMotion::new(way * DASH_DISTANCE).with_gravity(false).with_additive(true);
        controller.start_move(TimedMove::new(dash, DASH_TIME))?;
        *has_dashed = true;
    }
    Ok(())
}

fn toggle_flight(
    input: Res<PlayerInput>,
    mut player: Single<&mut CharacterController, With<Player>>,
) {
    if input.pressed_this_frame(Action::Fly) {
        let walking = player.mode() != MovementMode::Fly;
        player.set_mode(if walking { MovementMode::Fly } else { MovementMode::Walk });
    }
}

fn catch_fall(status: Res<Status>, start: Res<Start>, mut restarts: MessageWriter<Restart>) {
    if status.feet.y < start.0.feet.y - ABYSS {
        restarts.write(Restart);
    }
}

fn restart(
    mut restarts: MessageReader<Restart>,
    start: Res<Start>,
    mut input: ResMut<PlayerInput>,
    mut time: ResMut<Time<Virtual>>,
    mut camera: Single<&mut FootworkCamera>,
    player: Single<(&mut CharacterController, &mut Transform), With<Player>>,
) -> Result {
    if restarts.read().count() > 0 {
        let (mut controller, mut transform) = player.into_inner();
        transform.translation = start.0.feet;
        controller.set_mode(MovementMode::Walk);
        controller.set_velocity(Vec3::ZERO)?;
        input.set_look(start.0.look())?;
        camera.reset();
        time.unpause();
    }
    Ok(())
}
