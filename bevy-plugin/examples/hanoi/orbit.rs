//! An orbit camera that starts at the classic viewpoint: drag to turn it, and scroll to zoom.

use bevy::input::mouse::{AccumulatedMouseScroll, MouseScrollUnit};
use bevy::prelude::*;
use bevy_footwork::footwork::camera::{CameraConfig, Mode, Orbit};
use bevy_footwork::footwork::input::Look;
use bevy_footwork::prelude::*;

const RADIANS_PER_PIXEL: f32 = 0.006;
const PIXELS_PER_NOTCH: f32 = 100.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, |mut commands: Commands| _ = commands.spawn(Camera3d::default()))
        .add_systems(Update, (frame_board, steer).chain().after(FootworkSystems::Animation));
}

/// Goes to the viewpoint of each new board.
fn frame_board(
    board: Single<(Entity, &HanoiGame), Changed<HanoiBoard>>,
    camera: Single<Entity, With<Camera3d>>,
    mut commands: Commands,
) -> Result {
    let (board, game) = *board;
    let viewpoint = game.playback().board().viewpoint();
    let distance = viewpoint.length();
    let orbit = Orbit::default()
        .with_distance(distance)
        .with_min_distance(0.6 * distance)
        .with_max_distance(4.0 * distance)
        .with_max_pitch(0.0);
    let config = CameraConfig::default().with_field_of_view(50f32.to_radians());
    let mut rig = FootworkCamera::new(config, [Mode::new("orbit", orbit).with_look_height(0.0)])?;
    rig.set_look(Look::along(-viewpoint)?)?;
    let lens = PerspectiveProjection { far: 6.0 * distance, ..default() };
    commands.entity(*camera).insert((
        rig.with_player_input(false),
        Follows(board),
        Projection::from(lens),
    ));
    Ok(())
}

fn steer(
    mut camera: Single<&mut FootworkCamera>,
    mut moves: MessageReader<CursorMoved>,
    buttons: Res<ButtonInput<MouseButton>>,
    scroll: Res<AccumulatedMouseScroll>,
) -> Result {
    let drag = moves.read().filter_map(|moved| moved.delta).sum::<Vec2>() * RADIANS_PER_PIXEL;
    // The move that brought the cursor to a click is no drag.
    if buttons.get_pressed().any(|&button| !buttons.just_pressed(button)) {
        let mut look = camera.look();
        (look.yaw, look.pitch) = (look.yaw - drag.x, look.pitch - drag.y);
        camera.set_look(look)?;
    }
    let notches = match scroll.unit {
        MouseScrollUnit::Line => scroll.delta.y,
        MouseScrollUnit::Pixel => scroll.delta.y / PIXELS_PER_NOTCH,
    };
    Ok(camera.zoom(0.1 * notches)?)
}
