//! The player and their camera.

use bevy::prelude::*;
use bevy_footwork::footwork::input::Look;

/// Where someone stands, and what they look at.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Viewpoint {
    pub(crate) feet: Vec3,
    pub(crate) target: Vec3,
}

/// Where the player begins, and begins again.
#[derive(Resource)]
pub(crate) struct Start(pub(crate) Viewpoint);

/// The player as of this frame, for the display, the trace, the tour and the exhibits.
#[derive(Resource, Default)]
pub(crate) struct Status {
    /// The level is loaded, and the player has entered it.
    pub(crate) ready: bool,
    pub(crate) locked: bool,
    pub(crate) grounded: bool,
    pub(crate) feet: Vec3,
    pub(crate) eye: Vec3,
    pub(crate) look: Look,
    pub(crate) camera_mode: String,
}

pub(crate) fn plugin(app: &mut App) {
    let start = Viewpoint { feet: vec3(0.0, 0.0, 12.0), target: vec3(0.0, 1.65, 0.0) };
    app.insert_resource(Start(start)).init_resource::<Status>().add_systems(Startup, spawn);
}

fn spawn(mut commands: Commands, start: Res<Start>, mut status: ResMut<Status>) {
    let Viewpoint { feet, target } = start.0;
    let eye = feet + Vec3::Y * 1.65;
    *status = Status { ready: true, feet, eye, camera_mode: "first person".into(), ..default() };
    commands.spawn((
        Camera3d::default(),
        Projection::from(PerspectiveProjection { fov: 1.1, ..default() }),
        Transform::from_translation(eye).looking_at(target, Vec3::Y),
    ));
}
