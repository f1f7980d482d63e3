//! The player's camera.

use bevy::prelude::*;

use crate::player::Status;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, follow);
}

fn spawn(mut commands: Commands, mut status: ResMut<Status>) {
    status.camera_mode = "first_person".into();
    commands.spawn((
        Camera3d::default(),
        Projection::from(PerspectiveProjection { fov: 1.1, ..default() }),
    ));
}

fn follow(status: Res<Status>, mut camera: Single<&mut Transform, With<Camera3d>>) {
    **camera = Transform::from_translation(status.eye).with_rotation(status.look.rotation());
}
