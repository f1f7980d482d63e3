//! What characters wait for, and when they stop.

use std::time::Duration;

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy::scene::{ScenePatch, ScenePatchInstance, ScenePlugin};
use bevy_footwork::prelude::*;

use crate::common::*;
use crate::levels::{app_with_assets, app_with_assets_and, meshes};

fn floor_mesh(app: &mut App) -> Mesh3d {
    Mesh3d(meshes(app).add(Cuboid::from_length(2.0)))
}

/// `player` stays at Y = 1 until `arrive`, and then stands there.
#[track_caller]
fn assert_waits(app: &mut App, player: Entity, arrive: impl FnOnce(&mut App)) {
    run(app, 30);
    assert!(controller(app, player).is_waiting());
    assert_near(translation(app, player), Vec3::Y, 0.02);
    arrive(app);
    run(app, 10);
    assert!(!controller(app, player).is_waiting() && controller(app, player).is_grounded());
    assert_near(translation(app, player), Vec3::Y, 0.02);
}

#[test]
fn a_character_from_a_save_waits_as_a_new_one_does() {
    let mut app = app_with_assets();
    let floor = floor_mesh(&mut app);
    spawn(&mut app, (floor, FootworkCollider::from_mesh()));
    let player = spawn(&mut app, walker([0.0, 1.01, 0.0], Vec2::ZERO));
    run(&mut app, 5);
    let saved = serde_json::to_string(controller(&app, player)).unwrap();

    let mut app = app_with_assets();
    let mesh = meshes(&mut app).reserve_handle();
    spawn(&mut app, FootworkCollider::new(mesh.clone()));
    let loaded: CharacterController = serde_json::from_str(&saved).unwrap();
    let player = spawn(&mut app, (loaded, Transform::from_translation(Vec3::Y)));
    assert_waits(&mut app, player, |app| {
        meshes(app).insert(&mesh, Cuboid::from_length(2.0).into()).unwrap();
    });
}

#[test]
fn a_dynamic_world_is_waited_for() {
    let mut app = app_with_assets();
    let scene = app.world().resource::<Assets<DynamicWorld>>().reserve_handle();
    spawn(&mut app, (DynamicWorldRoot(scene.clone()), FootworkCollider::from_scene()));
    let player = spawn(&mut app, walker([0.0, 1.01, 0.0], Vec2::ZERO));
    assert_waits(&mut app, player, |app| {
        let mut contents = World::new();
        contents.spawn(floor_mesh(app));
        let registry = app.world().resource::<AppTypeRegistry>().clone();
        let level = DynamicWorld::from_world_with(&contents, &registry.read());
        app.world_mut().resource_mut::<Assets<DynamicWorld>>().insert(&scene, level).unwrap();
    });
}

#[test]
fn a_bsn_scene_is_waited_for() {
    let mut app = app_with_assets_and(|app| _ = app.add_plugins(ScenePlugin));
    let scene = app.world().resource::<Assets<ScenePatch>>().reserve_handle();
    spawn(&mut app, (ScenePatchInstance(scene.clone()), FootworkCollider::from_scene()));
    let player = spawn(&mut app, walker([0.0, 1.01, 0.0], Vec2::ZERO));
    assert_waits(&mut app, player, |app| {
        let floor = floor_mesh(app).0;
        let server = app.world().resource::<AssetServer>().clone();
        let mut patch = ScenePatch::load(&server, bsn! { Children [ Mesh3d({floor.clone()}) ] });
        patch.resolve(&server, app.world().resource()).unwrap();
        app.world_mut().resource_mut::<Assets<ScenePatch>>().insert(&scene, patch).unwrap();
        app.world_mut().write_message(AssetEvent::LoadedWithDependencies { id: scene.id() });
    });
}

#[test]
fn a_mesh_that_nothing_is_loading_is_named_and_ends_the_wait() {
    for (is_default, patience) in [(true, 0), (false, 64)] {
        let mut app = app_with_assets();
        app.world_mut().resource_mut::<CollisionWorld>().set_asset_timeout(Duration::from_secs(1));
        let mesh = if is_default { Handle::default() } else { meshes(&mut app).reserve_handle() };
        let level = spawn(&mut app, FootworkCollider::new(mesh));
        let player = spawn(&mut app, walker([0.0; 3], Vec2::ZERO));
        run(&mut app, patience);
        assert_eq!(update(&mut app).unwrap_err().entity, level);
        run(&mut app, 2);
        assert!(!controller(&app, player).is_waiting());
    }
}

#[test]
fn a_scenes_colliders_go_while_its_root_is_disabled() {
    let mut app = app_with_assets();
    let floor = floor_mesh(&mut app);
    let root = spawn(&mut app, (FootworkCollider::from_scene(), children![floor]));
    run(&mut app, 1);
    assert_height(&mut app, [0.0, 0.0], 1.0);
    app.world_mut().entity_mut(root).insert(Disabled);
    run(&mut app, 1);
    assert_eq!(height_at(&mut app, 0.0, 0.0), None);
    app.world_mut().entity_mut(root).remove::<Disabled>();
    run(&mut app, 1);
    assert_height(&mut app, [0.0, 0.0], 1.0);
}
