//! The classic Tower of Hanoi. It solves itself until you click on a peg.

mod controls;
mod orbit;

use bevy::light::{CascadeShadowConfig, CascadeShadowConfigBuilder};
use bevy::prelude::*;
use bevy_footwork::footwork::hanoi::{MAX_DISCS, MAX_PEGS, MIN_PEGS, Part};
use bevy_footwork::prelude::*;
use clap::Parser;
use clap::builder::RangedU64ValueParser;
use serde_json::json;

/// The classic Tower of Hanoi. It solves itself until you click on a peg.
#[derive(Parser)]
#[command(name = "hanoi")]
struct Args {
    /// How many discs, up to 64.
    #[arg(long, default_value_t = 5, value_parser = between(1, MAX_DISCS))]
    discs: usize,
    /// How many pegs, from 3 to 8.
    #[arg(long, default_value_t = 3, value_parser = between(MIN_PEGS, MAX_PEGS))]
    pegs: usize,
    /// Print the state of the game as a line of JSON each frame.
    #[arg(long)]
    trace: bool,
}

fn between(least: usize, most: usize) -> RangedU64ValueParser<usize> {
    (least as u64..=most as u64).into()
}

fn main() -> AppExit {
    let Args { discs, pegs, trace } = Args::parse();
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "linux") && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") {
        eprintln!("error: no display: neither DISPLAY nor WAYLAND_DISPLAY is set");
        return AppExit::error();
    }

    let window =
        Window { title: "Tower of Hanoi".into(), resolution: (960, 540).into(), ..default() };
    let board = HanoiBoard::classic().with_discs(discs).with_pegs(pegs);
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins((FootworkPlugins::default(), controls::plugin, orbit::plugin))
        .insert_resource(PlayerInput::default().with_lock_on_click(false))
        .insert_resource(ClearColor(Color::srgb_u8(32, 38, 48)))
        .insert_resource(GlobalAmbientLight { brightness: 500.0, ..default() })
        .add_systems(Startup, move |mut commands: Commands| {
            commands.spawn((board, HanoiPlayable::default()));
            let sun = Transform::from_xyz(-1.0, 2.0, 1.5).looking_at(Vec3::ZERO, Vec3::Y);
            commands.spawn((
                DirectionalLight { illuminance: 5000.0, shadow_maps_enabled: true, ..default() },
                sun,
            ));
        })
        .add_systems(PostUpdate, fit_shadows)
        .add_systems(Last, print_trace.run_if(move || trace))
        .run()
}

/// Bevy's shadows reach 150 units by default, and the board is several times as long.
fn fit_shadows(
    eye: Single<&Transform, With<Camera>>,
    mut shadows: Single<&mut CascadeShadowConfig>,
) {
    let maximum_distance = 2.0 * eye.translation.length() + 1.0;
    **shadows =
        CascadeShadowConfigBuilder { num_cascades: 1, maximum_distance, ..default() }.build();
}

fn print_trace(game: Single<&HanoiGame>, camera: Single<(&Camera, &GlobalTransform)>) {
    let (playback, position, (camera, eye)) = (game.playback(), game.position(), *camera);
    let pixel = |peg| {
        let foot = playback.pose(Part::Peg(peg)).ok()?.position;
        let middle = foot + Vec3::Y * playback.board().size(Part::Peg(peg)).ok()?.y / 2.0;
        camera.world_to_viewport(eye, middle).ok().map(|pixel| pixel.as_uvec2().to_array())
    };
    let line = json!({
        "discs": (0..position.discs()).map(|disc| position.peg_of(disc)).collect::<Vec<_>>(),
        "moves": game.move_count(),
        "selected": game.selected(),
        "refusal": game.refusal().map(|why| why.to_string()),
        "solving": game.is_solving(),
        "solved": game.is_solved(),
        "still": playback.is_finished(),
        "eye": eye.translation().to_array(),
        "peg_pixels": (0..position.pegs()).map(pixel).collect::<Vec<_>>(),
    });
    println!("{line}");
}
