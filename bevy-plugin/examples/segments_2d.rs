//! Two chains of sprites follow the mouse: six segments are dragged, and an arm reaches.
//!
//! `cargo run --example segments_2d`

use bevy::prelude::*;
use bevy_footwork::prelude::*;

const SEGMENTS: usize = 6;
const LENGTH: f32 = 50.0;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, FootworkPlugins::default()))
        .insert_resource(ClearColor(Color::srgb_u8(24, 30, 40)))
        .add_systems(Startup, setup)
        .add_systems(Update, follow_mouse)
        .run()
}

fn setup(mut commands: Commands) {
    commands.spawn(Camera2d);
    commands.spawn((
        Text::new("Move the mouse.\nOrange is dragged; teal reaches from a fixed root."),
        TextFont::from_font_size(16.0),
        Node { margin: UiRect::all(px(12)), ..default() },
    ));
    let target = vec2(120.0, 60.0);
    let drag = IkChain::drag(SEGMENTS, target).in_2d();
    spawn_chain(&mut commands, vec3(-330.0, 60.0, 10.0), Color::srgb_u8(244, 116, 36), drag);
    let reach = IkChain::reach(SEGMENTS, target).in_2d();
    spawn_chain(&mut commands, vec3(0.0, -100.0, 0.0), Color::srgb_u8(38, 170, 180), reach);
}

/// Each joint is a child of the one before, and `chain` goes on the last: the tip.
fn spawn_chain(commands: &mut Commands, root: Vec3, color: Color, chain: IkChain) {
    let pin = || Sprite::from_color(Color::WHITE, Vec2::splat(5.0));
    let mut joint = commands.spawn((Transform::from_translation(root), pin())).id();
    for index in 0..SEGMENTS {
        let shade = color.darker(0.06 * (index % 2) as f32);
        let segment = Sprite::from_color(shade, vec2(LENGTH + 14.0, 18.0));
        commands.spawn((segment, Transform::from_xyz(LENGTH / 2.0, 0.0, -0.5), ChildOf(joint)));
        joint = commands.spawn((Transform::from_xyz(LENGTH, 0.0, 1.0), pin(), ChildOf(joint))).id();
    }
    commands.entity(joint).insert(chain);
}

fn follow_mouse(
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    mut chains: Query<&mut IkChain>,
) {
    let (camera, placement) = *camera;
    if let Some(cursor) = window.cursor_position()
        && let Ok(point) = camera.viewport_to_world_2d(placement, cursor)
    {
        for mut chain in &mut chains {
            chain.target = point.into();
        }
    }
}
