//! A drone for the camera to lock on to.

use bevy::prelude::*;
use bevy_footwork::footwork::input::Action;
use bevy_footwork::prelude::*;

use super::{AddExhibit, Exhibit};
use crate::keys::LOCK_ON;
use crate::player::{Restart, Status, Viewpoint};
use crate::scenery::{Finish, Model, Scenery, circle, palette};
use crate::tour::Stop;

const HOVER: Vec3 = vec3(13.0, 2.0, -23.5);
/// A lock is taken within this distance, and lost beyond it.
const RANGE: f32 = 18.0;

#[derive(Component)]
struct Drone;

/// Shown round the drone while the camera is locked on to it.
#[derive(Component)]
struct Reticle;

pub(super) fn plugin(app: &mut App) {
    let exhibit = Exhibit {
        name: "Lock-on",
        hint: "Press {lock_on} to lock on to the drone, and walk round it.",
        label: HOVER + Vec3::Y * 1.8,
        reach: 9.0,
        viewpoint: Viewpoint { feet: vec3(20.0, 0.0, -23.0), target: HOVER },
        camera: "orbit",
    };
    let stop = Stop::default()
        .tap(LOCK_ON)
        .wait(0.6)
        .press(Action::Left)
        .wait(0.9)
        .release(Action::Left)
        .wait(0.6)
        .report("keep the drone in view", |world| {
            let drone =
                world.query_filtered::<&Transform, With<Drone>>().single(world).ok()?.translation;
            let camera = world.query::<&FootworkCamera>().single(world).ok()?;
            let off = camera.view().forward().angle_between(drone - camera.view().position);
            let is_locked = camera.active_mode().name == "lock_on";
            (is_locked && off < 0.4).then(|| "the camera kept the drone in view".into())
        })
        .tap(LOCK_ON);
    app.add_exhibit(exhibit, stop)
        .add_systems(Startup, build)
        .add_systems(Update, (fly, lock).chain());
}

fn build(mut scenery: Scenery) {
    let (mut body, mut reticle) = (Model::default(), Model::default());
    body.ball(Vec3::ZERO, vec3(0.4, 0.32, 0.4), palette::RED).ball(
        Vec3::NEG_Z * 0.3,
        Vec3::splat(0.15),
        palette::STEEL,
    );
    for rotor in circle(Vec3::Y * 0.2, 0.62, 3) {
        body.beam(Vec3::ZERO, rotor, 0.06, palette::STEEL).prism(
            &circle(rotor, 0.26, 10),
            Vec3::Y * 0.03,
            palette::WHITE,
        );
    }
    reticle.spire(&circle(Vec3::Y * 1.05, 0.2, 4), -0.4, Color::linear_rgb(4.0, 2.0, 0.1));
    let drone =
        scenery.decoration(Finish::Plain, &body).insert((Drone, CameraMember::new(0.9, 1.0))).id();
    scenery.decoration(Finish::Glowing, &reticle).insert((
        Reticle,
        Visibility::Hidden,
        ChildOf(drone),
    ));
}

fn fly(time: Res<Time>, player: Res<Status>, mut drone: Single<&mut Transform, With<Drone>>) {
    let now = time.elapsed_secs();
    drone.translation =
        HOVER + vec3(2.0 * (0.7 * now).sin(), 0.3 * (2.1 * now).sin(), (1.4 * now).sin());
    let watched = player.eye.with_y(drone.translation.y);
    drone.look_at(watched, Vec3::Y);
}

fn lock(
    mut commands: Commands,
    (input, player, mut restarts): (Res<PlayerInput>, Res<Status>, MessageReader<Restart>),
    camera: Single<(Entity, &mut FootworkCamera, Has<Frames>)>,
    drone: Single<Entity, With<Drone>>,
    mut reticle: Single<&mut Visibility, With<Reticle>>,
) -> Result {
    let (entity, mut camera, was_locked) = camera.into_inner();
    let can_lock = restarts.read().count() == 0 && player.feet.distance(HOVER) < RANGE;
    match (was_locked, can_lock && was_locked != input.pressed_this_frame(LOCK_ON)) {
        (false, true) => {
            commands.entity(entity).insert(Frames(vec![*drone]));
            camera.push_override(CameraMode::lock_on(), 0)?;
            **reticle = Visibility::Inherited;
        }
        (true, false) => {
            commands.entity(entity).remove::<Frames>();
            camera.pop_override("lock_on")?;
            **reticle = Visibility::Hidden;
        }
        _ => {}
    }
    Ok(())
}
