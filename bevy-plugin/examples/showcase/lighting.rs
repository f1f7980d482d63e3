//! Sun, sky and haze, and how much of them the renderer can afford.

use bevy::light::cluster::ClusterConfig;
use bevy::light::{CascadeShadowConfigBuilder, NotShadowCaster};
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;

use crate::args::{Args, Quality};

const HORIZON: Color = Color::srgb(0.84, 0.92, 1.0);
const ZENITH: Color = Color::srgb(0.26, 0.54, 1.0);
const SKY_RADIUS: f32 = 900.0;

pub(crate) fn plugin(app: &mut App) {
    let ambient =
        GlobalAmbientLight { color: Color::srgb(0.92, 0.95, 1.0), brightness: 1000.0, ..default() };
    app.insert_resource(ambient)
        .insert_resource(ClearColor(HORIZON))
        .add_systems(PostStartup, (light, sky));
}

fn light(
    mut commands: Commands,
    args: Res<Args>,
    adapter: Option<Res<RenderAdapterInfo>>,
    camera: Single<Entity, With<Camera3d>>,
) {
    // Bevy does not re-export the type of `device_type`.
    let software = adapter.is_none_or(|adapter| format!("{:?}", adapter.device_type) == "Cpu");
    let high = args.quality.map_or(!software || args.takes_pictures(), |q| q == Quality::High);

    let from = |direction: Vec3| Transform::default().looking_to(-direction, Vec3::Y);
    commands.spawn((
        DirectionalLight {
            color: Color::srgb(1.0, 0.93, 0.8),
            illuminance: if high { 4800.0 } else { 3600.0 },
            shadow_maps_enabled: high,
            ..default()
        },
        CascadeShadowConfigBuilder {
            num_cascades: 3,
            first_cascade_far_bound: 12.0,
            maximum_distance: 100.0,
            ..default()
        }
        .build(),
        from(vec3(0.45, 1.0, 0.4)),
    ));
    if high {
        // Stands in for the lamps, and for light that bounces.
        commands.spawn((
            DirectionalLight { illuminance: 1100.0, ..default() },
            from(vec3(-0.6, 0.8, 0.5)),
        ));
    }

    let falloff = FogFalloff::Linear { start: 30.0, end: 320.0 };
    commands.entity(*camera).insert((
        if high { Msaa::Sample4 } else { Msaa::Off },
        ClusterConfig::Single,
        DistanceFog { color: HORIZON, falloff, ..default() },
    ));
}

fn sky(
    mut commands: Commands,
    args: Res<Args>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let mut dome = Sphere::new(SKY_RADIUS).mesh().uv(16, 24);
    let normals = dome.attribute(Mesh::ATTRIBUTE_NORMAL).and_then(|normals| normals.as_float3());
    let color = |&[_, y, _]: &[f32; 3]| HORIZON.mix(&ZENITH, (1.8 * y).clamp(0.0, 1.0)).to_linear();
    let colors: Vec<_> =
        normals.into_iter().flatten().map(|up| (color(up) * 1.3).to_f32_array()).collect();
    dome.insert_attribute(Mesh::ATTRIBUTE_COLOR, colors);
    let material =
        StandardMaterial { unlit: true, fog_enabled: false, cull_mode: None, ..default() };
    commands.spawn((
        Mesh3d(meshes.add(dome)),
        MeshMaterial3d(materials.add(material)),
        Transform::from_translation(args.start.unwrap_or_default()),
        NotShadowCaster,
    ));
}
