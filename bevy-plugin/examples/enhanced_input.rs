//! `bevy_enhanced_input` reads the devices, and Footwork keeps the look. So the view still turns
//! with the platform, and the cameras still steer. WASD walks, Space jumps, V changes the camera.

use bevy::prelude::*;
use bevy_enhanced_input::prelude::*;
use bevy_footwork::footwork::input::Action as FootworkAction;
use bevy_footwork::prelude::*;

const RADIANS_PER_COUNT: f32 = 0.002;

#[derive(InputAction)]
#[action_output(Vec2)]
struct Walk;

#[derive(InputAction)]
#[action_output(Vec2)]
struct Turn;

#[derive(InputAction)]
#[action_output(bool)]
struct Jump;

#[derive(InputAction)]
#[action_output(bool)]
struct NextCamera;

#[derive(Component)]
struct Turntable;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, EnhancedInputPlugin, FootworkPlugins::default()))
        .add_input_context::<Player>()
        .add_systems(Startup, (spawn_level, spawn_player))
        .add_systems(PreUpdate, feed.after(EnhancedInputSystems::Apply))
        .add_systems(FixedUpdate, spin)
        .run()
}

fn spawn_player(mut commands: Commands) {
    let actions = actions!(Player[
        (Action::<Walk>::new(), Bindings::spawn((Cardinal::wasd_keys(), Axial::left_stick()))),
        (Action::<Turn>::new(), Negate::y(), bindings![Binding::mouse_motion()]),
        (Action::<Jump>::new(), bindings![KeyCode::Space, GamepadButton::South]),
        (Action::<NextCamera>::new(), bindings![KeyCode::KeyV, GamepadButton::North]),
    ]);
    // With no devices, it hears only what `feed` tells it.
    let input = LocalInput::new(Devices::NONE);
    let player = commands.spawn((Player, input, actions, Transform::from_xyz(0.0, 0.3, 2.0))).id();
    commands.spawn((Camera3d::default(), Follows(player)));
}

fn feed(
    mut input: Single<&mut LocalInput>,
    walk: Single<&Action<Walk>>,
    turn: Single<&Action<Turn>>,
    jump: Single<&Action<Jump>>,
    next_camera: Single<&Action<NextCamera>>,
) -> Result {
    input.sticks(***walk, Vec2::ZERO)?;
    input.action(FootworkAction::Jump, ***jump);
    input.action(FootworkAction::NextCamera, ***next_camera);
    if input.is_locked() {
        input.turn(***turn * RADIANS_PER_COUNT)?;
    }
    Ok(())
}

fn spin(time: Res<Time>, mut turntable: Single<&mut Transform, With<Turntable>>) {
    turntable.rotate_y(0.3 * time.delta_secs());
}

fn spawn_level(mut commands: Commands, assets: Res<AssetServer>) {
    let block = |size: Vec3, center: Vec3, color: Color| {
        (
            Mesh3d(assets.add(Cuboid::from_size(size).into())),
            MeshMaterial3d::<StandardMaterial>(assets.add(color.into())),
            Transform::from_translation(center),
            FootworkCollider::from_mesh(),
        )
    };
    let (grey, orange) = (Color::srgb(0.5, 0.6, 0.7), Color::srgb(0.9, 0.5, 0.2));
    commands.spawn(block(vec3(40.0, 1.0, 40.0), vec3(0.0, -0.5, 0.0), grey));
    commands.spawn(block(vec3(1.0, 4.0, 1.0), vec3(0.0, 2.0, -9.0), grey));
    commands.spawn((block(vec3(8.0, 0.3, 8.0), vec3(0.0, 0.15, 0.0), orange), Turntable));
    commands.spawn((
        DirectionalLight::default(),
        Transform::from_xyz(1.0, 3.0, 2.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
}
