//! Shapes with an inside: hulls, round solids, and triggers made of meshes.

use bevy::ecs::system::RunSystemOnce;
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy_footwork::prelude::*;
use footwork::collision::{Capsule, Filter};

use crate::common::*;

fn app_with_meshes() -> App {
    app_with(TICK, |app| _ = app.add_plugins((AssetPlugin::default(), MeshPlugin)))
}

fn add_mesh(app: &mut App, mesh: impl Into<Mesh>) -> Mesh3d {
    Mesh3d(app.world_mut().resource_mut::<Assets<Mesh>>().add(mesh))
}

fn is_solid_at(app: &mut App, point: Vec3) -> bool {
    let speck = Capsule::sphere(point, 1e-3).unwrap();
    let ask = move |collision: CollisionQuery| collision.overlaps(&speck, &Filter::default());
    app.world_mut().run_system_once(ask).unwrap()
}

#[derive(Resource, Default)]
struct Passages(Vec<&'static str>);

/// What a character enters and leaves as it walks from Z = 8 to beyond Z = -8.
fn walk_through(app: &mut App) -> Vec<&'static str> {
    app.init_resource::<Passages>()
        .add_observer(|_: On<TriggerEntered>, mut seen: ResMut<Passages>| seen.0.push("enter"))
        .add_observer(|_: On<TriggerLeft>, mut seen: ResMut<Passages>| seen.0.push("leave"));
    spawn(app, ground());
    spawn(app, walker([0.0, 0.0, 8.0], Vec2::Y));
    run(app, 220);
    app.world_mut().remove_resource::<Passages>().unwrap().0
}

#[test]
fn a_closed_mesh_trigger_is_entered_once_and_left_once() {
    let meshes: [Mesh; 8] = [
        Cuboid::from_length(6.0).into(),
        Cone::new(5.0, 8.0).into(),
        ConicalFrustum { radius_top: 2.0, radius_bottom: 4.0, height: 6.0 }.into(),
        Sphere::new(4.0).mesh().uv(32, 18),
        Capsule3d::new(3.0, 2.0).into(),
        Extrusion::new(Annulus::new(1.0, 9.0), 6.0).mesh().build().translated_by(Vec3::X * 5.0),
        Mesh::from(Torus::new(1.0, 7.0)).translated_by(Vec3::X * 4.0),
        Mesh::from(Sphere::new(4.0)).with_duplicated_vertices().with_computed_flat_normals(),
    ];
    for (index, mesh) in meshes.into_iter().enumerate() {
        let mut app = app_with_meshes();
        let mesh = add_mesh(&mut app, mesh);
        let mirrored = Transform::from_xyz(0.0, 1.0, 0.0).with_scale(Vec3::new(-1.0, 1.2, 1.0));
        spawn(&mut app, (mesh, FootworkCollider::from_mesh().with_trigger(true), mirrored));
        assert_eq!(walk_through(&mut app), ["enter", "leave"], "mesh {index}");
    }
}

#[test]
fn a_primitive_trigger_is_entered_once_and_left_once_even_if_it_is_sheared() {
    for collider in [
        FootworkCollider::new(Cylinder::new(3.0, 6.0)),
        FootworkCollider::cylinder(3.0, 6.0),
        FootworkCollider::new(Sphere::new(3.0)),
        FootworkCollider::new(Capsule3d::new(3.0, 1.0)),
        FootworkCollider::new(Cuboid::from_length(6.0)),
    ] {
        for tilt in [0.0, 0.5] {
            let mut app = app(TICK);
            let parent = spawn(&mut app, Transform::from_scale(Vec3::new(2.0, 1.5, 1.0)));
            let tilted = Transform::from_rotation(Quat::from_rotation_z(tilt));
            spawn(&mut app, (collider.clone().with_trigger(true), tilted, ChildOf(parent)));
            assert_eq!(walk_through(&mut app), ["enter", "leave"], "{collider:?} at {tilt}");
        }
    }
}

#[test]
fn an_open_mesh_trigger_warns_once_and_keeps_its_surface() {
    let mut app = app_with_meshes();
    let line = add_mesh(&mut app, Rectangle::from_length(6.0));
    let trigger = FootworkCollider::from_mesh().with_trigger(true);
    let entity = spawn(&mut app, (line, trigger, Name::new("Finish")));

    let log = log_of(|| {
        run(&mut app, 1);
        place(&mut app, entity).scale = Vec3::splat(2.0);
        assert_eq!(walk_through(&mut app), ["enter", "leave"]);
    });
    assert_eq!(log.matches("has no inside").count(), 1, "{log}");
    assert!(log.contains("Finish") && log.contains("4 of its edges"), "{log}");
}

#[test]
fn one_mesh_gives_a_hollow_solid_a_filled_trigger_and_a_hull() {
    let mut app = app_with_meshes();
    let ring = add_mesh(&mut app, Torus::new(1.0, 3.0));
    let at = |x| Transform::from_xyz(x, 0.0, 0.0);
    spawn(&mut app, (ring.clone(), FootworkCollider::from_mesh().with_trigger(true), at(-10.0)));
    spawn(&mut app, (ring.clone(), FootworkCollider::from_mesh(), at(0.0)));
    spawn(&mut app, (ring, FootworkCollider::convex_hull_from_mesh(), at(10.0)));
    run(&mut app, 1);
    assert!(!is_solid_at(&mut app, Vec3::X * 2.0) && is_solid_at(&mut app, Vec3::X * 10.0));
    assert_eq!(height_at(&mut app, 0.0, 0.0), None);
    assert_height(&mut app, [10.0, 0.0], 1.0);
}

#[test]
fn round_solids_stay_solid_under_an_uneven_scale_and_bevys_cylinder_stays_hollow() {
    for (collider, is_solid) in [
        (FootworkCollider::new(Sphere::new(1.0)), true),
        (FootworkCollider::new(Capsule3d::new(1.0, 1.0)), true),
        (FootworkCollider::cylinder(1.0, 2.0), true),
        (FootworkCollider::new(Cylinder::new(1.0, 2.0)), false),
    ] {
        let mut app = app(TICK);
        spawn(&mut app, (collider, Transform::from_scale(Vec3::new(3.0, 1.0, 1.0))));
        run(&mut app, 1);
        assert_eq!(is_solid_at(&mut app, Vec3::X * 2.9), is_solid);
        assert!(!is_solid_at(&mut app, Vec3::Z * 1.1));
    }
}

#[test]
fn terrain_has_its_holes() {
    let mut app = app(TICK);
    spawn(&mut app, FootworkCollider::height_field(vec![2.0; 6], 3, Vec2::ONE, vec![false, true]));
    run(&mut app, 1);
    assert_height(&mut app, [0.5, 0.5], 2.0);
    assert_eq!(height_at(&mut app, 1.5, 0.5), None);
}

#[test]
fn a_hull_that_cannot_be_made_is_an_error() {
    for (collider, cause) in [
        (FootworkCollider::convex_hull(Vec3::AXES), "in one plane"),
        (FootworkCollider::convex_hull_from_mesh(), "needs a Mesh3d"),
    ] {
        let mut app = app(TICK);
        spawn(&mut app, collider);
        let error = update(&mut app).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
