//! Click to lock the pointer, then walk with WASD and jump with Space. Escape lets go.

use bevy::prelude::*;
use bevy_footwork::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, FootworkPlugins::default()))
        .add_systems(Startup, setup)
        .run()
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    let player = commands.spawn((Player, Transform::from_xyz(0.0, 0.0, 6.0))).id();
    commands.spawn((Camera3d::default(), Follows(player)));
    commands.spawn((
        DirectionalLight::default(),
        Transform::from_xyz(1.0, 3.0, 2.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));

    // A glTF level is one entity: a `WorldAssetRoot` with `FootworkCollider::from_scene()`.
    let material =
        MeshMaterial3d::<StandardMaterial>(assets.add(Color::srgb(0.5, 0.6, 0.7).into()));
    for (width, top) in [(40.0, 0.0), (6.0, 0.3), (4.0, 0.6), (2.0, 0.9)] {
        let mesh = Mesh3d(assets.add(Cuboid::new(width, 1.0, width).into()));
        let place = Transform::from_xyz(0.0, top - 0.5, 0.0);
        commands.spawn((mesh, material.clone(), place, FootworkCollider::from_mesh()));
    }
}
