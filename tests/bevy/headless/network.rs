//! Keys, corrections and remote characters.

use std::time::Duration;

use avian3d::prelude::{Collider, RigidBody};
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_footwork::prelude::*;
use bevy_footwork::rollback::{Snapshot, run_tick};
use footwork::collision::ColliderId;

use crate::common::*;

fn entity_of(app: &mut App, id: ColliderId) -> Option<Entity> {
    app.world_mut().run_system_once(move |collision: CollisionQuery| collision.entity(id)).unwrap()
}

#[test]
fn a_key_names_a_collider_a_body_or_one_of_avians() {
    let mut app = with_avian(|_| {});
    let own = spawn(&mut app, (ground(), ColliderKey(0x8000_0001)));
    let place = Transform::from_xyz(9.0, 0.0, 0.0);
    let avian = spawn(
        &mut app,
        (RigidBody::Static, Collider::cuboid(2.0, 1.0, 2.0), place, ColliderKey(2)),
    );
    let body = spawn(
        &mut app,
        (walker([9.0, 0.5, 0.0], Vec2::ZERO), CharacterBody::default(), ColliderKey(3)),
    );
    run(&mut app, 4);
    for (key, entity) in [(0x8000_0001, own), (2, avian), (3, body)] {
        assert_eq!(entity_of(&mut app, ColliderId::from_key(key)), Some(entity));
    }
    assert_eq!(controller(&app, body).ground().unwrap().collider, ColliderId::from_key(2));

    for (key, entity) in [(4, own), (5, avian), (6, body)] {
        app.world_mut().entity_mut(entity).insert(ColliderKey(key));
        run(&mut app, 1);
        assert_eq!(entity_of(&mut app, ColliderId::from_key(key)), Some(entity));
    }
    app.world_mut().get_mut::<FootworkCollider>(own).unwrap().trigger = true;
    run(&mut app, 1);
    assert_eq!(app.world().resource::<CollisionWorld>().len(), 2);
    spawn(&mut app, (ground(), ColliderKey(4)));
    assert!(update(&mut app).unwrap_err().to_string().contains("key is another collider's"));
}

#[test]
fn a_scenes_meshes_get_the_same_ids_in_any_app() {
    let ids = |earlier: usize| {
        let mut app = with_avian(|_| {});
        (0..earlier).for_each(|_| _ = spawn(&mut app, ground()));
        let mesh = Mesh3d(app.world_mut().resource_mut::<Assets<Mesh>>().add(Cuboid::default()));
        let root = spawn(&mut app, (FootworkCollider::from_scene(), ColliderKey(1)));
        let mut parts = Vec::new();
        for _ in 0..3 {
            let node = spawn(&mut app, (mesh.clone(), ChildOf(root)));
            parts.extend([node, spawn(&mut app, (mesh.clone(), ChildOf(node)))]);
        }
        run(&mut app, 2);
        let world = app.world().resource::<CollisionWorld>();
        parts.into_iter().map(|part| world.collider_id(part).unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(ids(0), ids(5));
}

#[test]
fn a_correction_moves_the_character_at_once_and_what_is_drawn_slowly() {
    let mut app = app(TICK);
    spawn(&mut app, ground());
    let hero = spawn(&mut app, (walker([0.0; 3], Vec2::Y), CorrectionSmoothing::default()));
    let model = spawn(&mut app, (CharacterModel::default(), ChildOf(hero)));
    run(&mut app, 10);
    let mut saved = Snapshot::default();
    saved.save(app.world_mut());
    run(&mut app, 8);

    saved.restore(app.world_mut()).unwrap();
    app.world_mut()
        .get_mut::<CharacterController>(hero)
        .unwrap()
        .add_impulse(Vec3::X * 5.0)
        .unwrap();
    (0..8).for_each(|_| run_tick(app.world_mut()));
    let error = controller(&app, hero).feet().x;
    assert!(error > 0.3);
    let mut last = 0.0;
    for _ in 0..60 {
        run(&mut app, 1);
        let x = app.world().get::<CharacterView>(hero).unwrap().feet().x;
        assert!(x > last && x - last < 0.3 * error, "from {last} to {x}");
        assert!(
            (app.world().get::<GlobalTransform>(model).unwrap().translation().x - x).abs() < 1e-5
        );
        last = x;
    }
    assert!((last - controller(&app, hero).feet().x).abs() < 1e-3);
}

#[test]
fn a_remote_rider_is_drawn_on_its_spot_of_the_drawn_deck() {
    let mut app = app_with(TICK, |app| _ = app.add_systems(FixedUpdate, drift));
    set_frame_time(&mut app, Duration::from_secs(1) / 144);
    let ferry = Drift { velocity: Vec3::X * 6.0, spin: 0.5 };
    let deck = spawn(&mut app, (block([9.0, 1.0, 9.0], [0.0, -0.5, 0.0]), ferry));
    let rider = spawn(&mut app, walker([2.0, 0.0, 0.0], Vec2::ZERO));
    let remote = spawn(&mut app, RemoteCharacter::default());
    app.world_mut().get_mut::<RemoteCharacter>(remote).unwrap().delay = 0.25;
    run(&mut app, 9);
    let on_deck = |app: &App, entity| {
        let place = |entity| app.world().get::<GlobalTransform>(entity).unwrap();
        place(entity).reparented_to(place(deck)).translation
    };
    for frame in 0..200 {
        if frame % 9 == 0 {
            let state = *controller(&app, rider).state();
            let mut remote = app.world_mut().get_mut::<RemoteCharacter>(remote).unwrap();
            let time = remote.time;
            remote.push(time, &state, 0.0).unwrap();
        }
        run(&mut app, 1);
        assert_near(on_deck(&app, remote), on_deck(&app, rider), 1e-3);
    }
}
