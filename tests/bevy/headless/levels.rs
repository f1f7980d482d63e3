//! Colliders from meshes and scenes, and the wait for them.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{MeshPlugin, PrimitiveTopology};
use bevy::prelude::*;
use bevy::world_serialization::WorldSerializationPlugin;
use bevy_footwork::prelude::*;

use crate::common::*;

pub(crate) fn app_with_assets() -> App {
    app_with_assets_and(|_| {})
}

pub(crate) fn app_with_assets_and(extend: impl FnOnce(&mut App)) -> App {
    app_with(TICK, |app| {
        app.add_plugins((AssetPlugin::default(), MeshPlugin, WorldSerializationPlugin))
            .register_type::<Transform>()
            .register_type::<GlobalTransform>()
            .register_type::<TransformTreeChanged>()
            .register_type::<Mesh3d>();
        extend(app);
    })
}

pub(crate) fn meshes(app: &mut App) -> Mut<'_, Assets<Mesh>> {
    app.world_mut().resource_mut()
}

fn square(topology: PrimitiveTopology, corners: &[[f32; 2]]) -> Mesh {
    let positions: Vec<_> = corners.iter().map(|&[x, z]| [x, 1.0, z]).collect();
    Mesh::new(topology, RenderAssetUsages::all())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
}

#[test]
fn a_mesh_needs_no_indices_and_may_be_a_strip() {
    let [a, b, c, d] = [[0.0, 0.0], [4.0, 0.0], [0.0, 4.0], [4.0, 4.0]];
    for mesh in [
        square(PrimitiveTopology::TriangleList, &[a, b, c, b, c, d]),
        square(PrimitiveTopology::TriangleStrip, &[a, b, c, d]),
    ] {
        let mut app = app_with_assets();
        let mesh = Mesh3d(meshes(&mut app).add(mesh));
        spawn(&mut app, (mesh, FootworkCollider::from_mesh()));
        run(&mut app, 1);
        assert_height(&mut app, [3.0, 3.0], 1.0);
    }
}

#[test]
fn a_collider_follows_its_mesh_as_it_is_edited_or_swapped() {
    let mut app = app_with_assets();
    let mesh = meshes(&mut app).add(Cuboid::from_length(2.0));
    let entity = spawn(&mut app, (Mesh3d(mesh.clone()), FootworkCollider::from_mesh()));
    run(&mut app, 1);
    meshes(&mut app).get_mut(&mesh).unwrap().translate_by(Vec3::Y);
    run(&mut app, 2);
    assert_height(&mut app, [0.0, 0.0], 2.0);

    let other = Mesh3d(meshes(&mut app).add(Cuboid::from_length(8.0)));
    app.world_mut().entity_mut(entity).insert(other);
    run(&mut app, 1);
    assert_height(&mut app, [0.0, 0.0], 4.0);
}

#[test]
fn a_mesh_that_has_left_for_the_render_world_is_still_solid_or_else_named() {
    let mut app = app_with_assets();
    let [early, late] = [(); 2].map(|()| meshes(&mut app).add(Cuboid::from_length(2.0)));
    let entity = spawn(&mut app, FootworkCollider::new(early.clone()));
    run(&mut app, 1);
    for mesh in [&early, &late] {
        meshes(&mut app).get_mut_untracked(mesh).unwrap().take_gpu_data().unwrap();
    }
    place(&mut app, entity).scale = Vec3::splat(3.0);
    run(&mut app, 1);
    assert_height(&mut app, [0.0, 0.0], 3.0);

    spawn(&mut app, FootworkCollider::new(late));
    assert!(update(&mut app).unwrap_err().to_string().contains("MAIN_WORLD"));
}

#[test]
fn a_character_waits_for_a_scene_and_then_stands_on_it() {
    let mut app = app_with_assets();
    let scene = app.world().resource::<Assets<WorldAsset>>().reserve_handle();
    let collider = FootworkCollider::from_scene();
    let level = spawn(
        &mut app,
        (WorldAssetRoot(scene.clone()), collider, Transform::from_xyz(0.0, 1.0, 0.0)),
    );
    let player = spawn(&mut app, walker([0.0, 4.01, 0.0], Vec2::ZERO));
    run(&mut app, 30);
    assert!(controller(&app, player).is_waiting());
    assert_eq!(translation(&app, player).y, 4.01);

    let mut contents = World::new();
    let wire = square(PrimitiveTopology::LineList, &[[0.0, 0.0], [1.0, 1.0]]);
    contents.spawn(Mesh3d(meshes(&mut app).add(wire)));
    let floor = Mesh3d(meshes(&mut app).add(Cuboid::from_length(2.0)));
    contents.spawn((floor, Transform::from_xyz(0.0, 2.0, 0.0)));
    let mut scenes = app.world_mut().resource_mut::<Assets<WorldAsset>>();
    scenes.insert(&scene, WorldAsset::new(contents)).unwrap();
    run(&mut app, 5);
    assert!(controller(&app, player).is_grounded());
    assert_near(translation(&app, player), Vec3::Y * 4.0, 0.01);
    assert_eq!(take_messages::<Landed>(&mut app), []);

    app.world_mut().entity_mut(level).remove::<FootworkCollider>();
    run(&mut app, 1);
    assert!(app.world().resource::<CollisionWorld>().is_empty());
}

#[test]
fn a_level_that_fails_to_load_is_named_and_ends_the_wait() {
    let mut app = app_with_assets();
    let scene = app.world().resource::<AssetServer>().load("missing.glb#Scene0");
    let level = spawn(&mut app, (WorldAssetRoot(scene), FootworkCollider::from_scene()));
    let error = (0..20_000).find_map(|_| {
        std::thread::yield_now();
        update(&mut app).err()
    });
    let error = error.expect("no error was reported");
    assert!(error.entity == level && error.to_string().contains("missing.glb"), "{error}");
    assert!(app.world().resource::<CollisionWorld>().is_ready());
}
