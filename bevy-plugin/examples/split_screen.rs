//! Two players share a window. The left one has the mouse, WASD and V for its camera: click first. The
//! right one has the arrows, right Shift to jump, Enter for its camera and / to recentre that, and the
//! first gamepad to press its south button.

use bevy::camera::Viewport;
use bevy::prelude::*;
use bevy_footwork::footwork::input::{Action, Bindings, Key};
use bevy_footwork::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, FootworkPlugins::default()))
        .add_systems(Startup, (spawn_level, spawn_players))
        .add_systems(Update, split_window)
        .add_observer(|changed: On<DevicesChanged>| info!("{:?}", changed.event()))
        .run()
}

fn spawn_players(mut commands: Commands, assets: Res<AssetServer>) -> Result {
    let mut left = LocalInput::new(Devices::DESKTOP);
    let mut right = LocalInput::new(Devices::WAITING.with_keyboard(true));
    share_keyboard(left.bindings_mut(), right.bindings_mut())?;

    let seats = [
        (left, Color::srgb(0.9, 0.4, 0.2), vec3(-1.0, 0.0, 9.0)),
        (right, Color::srgb(0.2, 0.5, 0.9), vec3(1.0, 0.0, 5.0)),
    ];
    let middle = seats[0].2.midpoint(seats[1].2);
    for (order, (input, color, feet)) in (0..).zip(seats) {
        let body = (
            Mesh3d(assets.add(Capsule3d::new(0.35, 1.1).into())),
            MeshMaterial3d::<StandardMaterial>(assets.add(color.into())),
            Transform::from_xyz(0.0, 0.9, 0.0),
            HideWhenInside::default(),
        );
        let place = Transform::from_translation(feet).looking_at(middle, Vec3::Y);
        let character = (Player, CharacterBody::default(), place, Visibility::default());
        let player = commands.spawn((character, input, children![body])).id();
        commands.spawn((Camera3d::default(), Camera { order, ..default() }, Follows(player)));
    }
    Ok(())
}

fn share_keyboard(left: &mut Bindings, right: &mut Bindings) -> Result {
    for &action in Action::ALL {
        let buttons: Vec<Key> =
            right.keys(action).iter().copied().filter(|key| key.is_gamepad()).collect();
        right.bind(action, &buttons)?;
    }
    for (action, key) in [
        (Action::Forward, Key::ArrowUp),
        (Action::Back, Key::ArrowDown),
        (Action::Left, Key::ArrowLeft),
        (Action::Right, Key::ArrowRight),
        (Action::Jump, Key::ShiftRight),
        (Action::NextCamera, Key::Enter),
        (Action::Recenter, Key::Slash),
    ] {
        right.rebind(action, key)?;
        Action::ALL.iter().for_each(|&other| left.unbind(other, key));
    }
    Ok(())
}

fn split_window(window: Single<&Window>, mut cameras: Query<&mut Camera>) {
    let size = (window.physical_size() / uvec2(2, 1)).max(UVec2::ONE);
    for mut camera in &mut cameras {
        let physical_position = uvec2(size.x * camera.order as u32, 0);
        camera.viewport = Some(Viewport { physical_position, physical_size: size, ..default() });
    }
}

fn spawn_level(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((
        DirectionalLight { shadow_maps_enabled: true, ..default() },
        Transform::from_xyz(3.0, 3.0, 1.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    let material =
        MeshMaterial3d::<StandardMaterial>(assets.add(Color::srgb(0.5, 0.6, 0.5).into()));
    for (width, top) in [(40.0, 0.0), (6.0, 0.3), (4.0, 0.6), (2.0, 0.9)] {
        let mesh = Mesh3d(assets.add(Cuboid::new(width, 1.0, width).into()));
        let place = Transform::from_xyz(0.0, top - 0.5, 0.0);
        commands.spawn((mesh, material.clone(), place, FootworkCollider::from_mesh()));
    }
}
