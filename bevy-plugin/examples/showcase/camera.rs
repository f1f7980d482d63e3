//! The player's camera, its modes, and the file that remembers them.

use std::env::var_os;
use std::path::PathBuf;

use bevy::prelude::*;
use bevy_footwork::footwork::animation::Path;
use bevy_footwork::footwork::camera::Rig;
use bevy_footwork::prelude::*;

use crate::args::Args;
use crate::player::{Start, Status};

pub(crate) const MODE_COUNT: usize = 5;

/// The layer of what stops the player, and not the camera.
pub(crate) const SEE_THROUGH: u32 = 2;

/// Radians per second at which the body turns to where it is going.
const TURN_RATE: f32 = 12.0;

/// Down the aisle, out of the door, and on between the hill and the tunnel.
const WAREHOUSE_RAIL: [Vec3; 6] = [
    vec3(-3.2, 3.4, 13.0),
    vec3(-3.2, 3.4, 0.0),
    vec3(-2.8, 4.0, -14.0),
    vec3(-4.0, 5.0, -22.0),
    vec3(0.0, 8.0, -36.0),
    vec3(0.0, 9.0, -52.0),
];

pub(crate) fn plugin(app: &mut App) {
    let args = app.world().resource::<Args>();
    // The tour is the same for everyone, and must not change what they chose.
    if let Some(path) = settings_path(args).filter(|_| !args.tour) {
        app.insert_resource(SettingsFile::new(path));
    }
    app.add_systems(Startup, spawn)
        .add_systems(Update, (lay_rail.run_if(resource_changed::<Start>), suit_mode));
}

fn settings_path(args: &Args) -> Option<PathBuf> {
    let variable = |name| var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let usual = || {
        let folder = variable(if cfg!(windows) { "APPDATA" } else { "XDG_CONFIG_HOME" });
        let folder = folder.or_else(|| Some(std::env::home_dir()?.join(".config")))?;
        Some(folder.join("footwork").join("showcase.toml"))
    };
    args.settings.clone().or_else(|| variable("FOOTWORK_SETTINGS")).or_else(usual)
}

fn spawn(mut commands: Commands, args: Res<Args>, player: Single<Entity, With<Player>>) -> Result {
    let modes: [_; MODE_COUNT] = [
        CameraMode::first_person(),
        CameraMode::shoulder(),
        CameraMode::orbit(),
        CameraMode::chase(),
        CameraMode::rail(Path::catmull_rom(&WAREHOUSE_RAIL, false)?),
    ];
    let config = CameraConfig::default().with_relative_movement(true).with_layers(!SEE_THROUGH);
    let mut camera = FootworkCamera::new(config, modes)?;
    if args.level.is_none() {
        camera.set_mode("orbit")?;
    }
    commands.spawn((Camera3d::default(), camera, Follows(*player)));
    Ok(())
}

/// In a level of the user's, the rail is a straight line past the start.
fn lay_rail(args: Res<Args>, start: Res<Start>, mut camera: Single<&mut FootworkCamera>) -> Result {
    if args.level.is_some() {
        let ends = [100.0, -100.0].map(|z| start.0.feet + vec3(-4.0, 3.5, z));
        camera.insert_mode(CameraMode::rail(Path::polyline(&ends, false)?))?;
    }
    Ok(())
}

/// The body faces the look, unless the camera is free to go round it.
fn suit_mode(
    camera: Single<&FootworkCamera>,
    mut facing: Single<&mut Facing, With<Player>>,
    mut status: ResMut<Status>,
) {
    let free =
        !matches!(camera.active_mode().rig, Rig::FirstPerson | Rig::Shoulder(_) | Rig::Chase(_));
    facing.set_if_neq(if free { Facing::Movement(TURN_RATE) } else { Facing::Yaw });
    status.camera_mode.clone_from(&camera.mode().name);
}
