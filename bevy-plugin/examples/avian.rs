//! A Footwork character walks on Avian's colliders, pushes its crates and tips a seesaw.
//!
//! `cargo run --example avian`, then click and walk with WASD.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_footwork::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, PhysicsPlugins::default(), FootworkPlugins::default()))
        .add_systems(Startup, setup)
        .run()
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    let player = commands.spawn((Player, AvianBody, Transform::from_xyz(0.0, 0.0, 4.0))).id();
    commands.spawn((Camera3d::default(), Follows(player)));
    commands.spawn((
        DirectionalLight { shadow_maps_enabled: true, illuminance: 4000.0, ..default() },
        Transform::from_xyz(1.5, 3.0, 2.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));

    let block = |size: Vec3, center: Vec3, color: Color| {
        (
            Mesh3d(assets.add(Cuboid::from_size(size).into())),
            MeshMaterial3d::<StandardMaterial>(assets.add(color.into())),
            Collider::cuboid(size.x, size.y, size.z),
            Transform::from_translation(center),
        )
    };
    let (stone, wood) = (Color::srgb(0.5, 0.55, 0.6), Color::srgb(0.75, 0.5, 0.25));
    commands.spawn((RigidBody::Static, block(vec3(40.0, 1.0, 40.0), Vec3::NEG_Y * 0.5, stone)));
    for step in [0.0, 1.0, 2.0, 3.0] {
        let center = vec3(4.0, 0.25 * step - 0.25, -3.0 - 0.5 * step);
        commands.spawn((RigidBody::Static, block(vec3(2.0, 1.0, 3.0), center, stone.lighter(0.3))));
    }
    for center in [vec3(0.0, 0.5, 0.0), vec3(-3.0, 0.5, -3.0), vec3(-3.1, 1.5, -3.1)] {
        let cargo = block(Vec3::ONE, center, wood);
        commands.spawn((RigidBody::Dynamic, ColliderDensity(30.0), TransformInterpolation, cargo));
    }
    let hinge = vec3(-6.0, 0.3, -3.0);
    let post = commands.spawn((RigidBody::Static, Transform::from_translation(hinge))).id();
    let plank = block(vec3(1.0, 0.1, 5.0), hinge, wood);
    let plank = commands
        .spawn((RigidBody::Dynamic, ColliderDensity(100.0), TransformInterpolation, plank))
        .id();
    commands.spawn(RevoluteJoint::new(post, plank).with_hinge_axis(Vec3::X));
}
