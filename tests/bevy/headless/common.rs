//! What the headless tests share.

use std::io::{Read, Seek};
use std::sync::Arc;
use std::time::Duration;

use avian3d::prelude::{Collider, PhysicsPlugins, RigidBody};
use bevy::ecs::system::RunSystemOnce;
use bevy::log::tracing::subscriber::with_default;
use bevy::log::tracing_subscriber::fmt;
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy::world_serialization::WorldSerializationPlugin;
use bevy_footwork::collision::HostCollision;
use bevy_footwork::prelude::*;
use footwork::collision::Filter;
use footwork::input::Intent;
pub(crate) use footwork_tests::headless::*;

/// Bevy's default tick, which is exact in binary.
pub(crate) const TICK: Duration = Duration::from_micros(15_625);

/// Runs frames, none of which may report an error.
#[track_caller]
pub(crate) fn run(app: &mut App, frames: usize) {
    for _ in 0..frames {
        update(app).unwrap();
    }
}

/// Runs frames, and returns the cause of each error in them.
pub(crate) fn errors_in(app: &mut App, frames: usize) -> Vec<String> {
    let frame = |_| {
        app.update();
        take_messages::<FootworkError>(app)
    };
    (0..frames).flat_map(frame).map(|error| error.cause.to_string()).collect()
}

/// What `work` writes to the log on this thread.
pub(crate) fn log_of(work: impl FnOnce()) -> String {
    let (file, mut log) = (Arc::new(tempfile::tempfile().unwrap()), String::new());
    with_default(fmt().with_writer(file.clone()).finish(), work);
    (&*file).rewind().and_then(|()| (&*file).read_to_string(&mut log)).unwrap();
    log
}

/// An entity's own translation.
#[track_caller]
pub(crate) fn translation(app: &App, entity: Entity) -> Vec3 {
    app.world().get::<Transform>(entity).unwrap().translation
}

#[track_caller]
pub(crate) fn assert_near(got: Vec3, wanted: Vec3, within: f32) {
    assert!(got.distance(wanted) <= within, "{got} is not within {within} of {wanted}");
}

pub(crate) fn place(app: &mut App, entity: Entity) -> Mut<'_, Transform> {
    app.world_mut().get_mut::<Transform>(entity).unwrap()
}

pub(crate) fn spawn(app: &mut App, bundle: impl Bundle) -> Entity {
    app.world_mut().spawn(bundle).id()
}

/// A box with these full lengths.
pub(crate) fn block(size: [f32; 3], center: [f32; 3]) -> impl Bundle {
    let collider = FootworkCollider::new(Cuboid::from_size(size.into()));
    (collider, Transform::from_translation(center.into()))
}

/// A wide floor with its top at Y = 0.
pub(crate) fn ground() -> impl Bundle {
    block([100.0, 1.0, 100.0], [0.0, -0.5, 0.0])
}

/// A default character with its feet here, that wants to move so much right and forward.
pub(crate) fn walker(feet: [f32; 3], movement: Vec2) -> impl Bundle {
    let intent = CharacterIntent(Intent::default().with_movement(movement));
    (CharacterController::default(), intent, Transform::from_translation(feet.into()))
}

#[track_caller]
pub(crate) fn controller(app: &App, entity: Entity) -> &CharacterController {
    app.world().get(entity).unwrap()
}

/// The height of the first surface below Y = 50.
pub(crate) fn height_at(app: &mut App, x: f32, z: f32) -> Option<f32> {
    let ask = move |collision: CollisionQuery| {
        collision.ground_height(Vec3::new(x, 50.0, z), 100.0, &Filter::default()).unwrap()
    };
    app.world_mut().run_system_once(ask).unwrap()
}

#[track_caller]
pub(crate) fn assert_height(app: &mut App, [x, z]: [f32; 2], wanted: f32) {
    let got = height_at(app, x, z).expect("there is nothing below");
    assert!((got - wanted).abs() < 1e-3, "the height is {got}, not {wanted}");
}

/// Moves its entity in each tick, in an app that has [`drift`].
#[derive(Component)]
pub(crate) struct Drift {
    pub(crate) velocity: Vec3,
    pub(crate) spin: f32,
}

pub(crate) fn drift(time: Res<Time>, mut platforms: Query<(&mut Transform, &Drift)>) {
    for (mut transform, Drift { velocity, spin }) in &mut platforms {
        transform.translation += *velocity * time.delta_secs();
        transform.rotate_y(spin * time.delta_secs());
    }
}

/// An app with Avian's plugins.
pub(crate) fn with_avian(extend: impl FnOnce(&mut App)) -> App {
    app_with(TICK, |app| {
        app.add_plugins((AssetPlugin::default(), MeshPlugin, WorldSerializationPlugin))
            .add_plugins(PhysicsPlugins::default());
        extend(app);
    })
}

/// Apps that have [`drift`]: with no other collision, with a `HostCollision`, and with Avian.
pub(crate) fn with_each_host() -> [App; 3] {
    let add_drift = |app: &mut App| _ = app.add_systems(FixedUpdate, drift);
    let [alone, mut hosted] = [(); 2].map(|()| app_with(TICK, add_drift));
    hosted.insert_resource(HostCollision::new(footwork::collision::World::new()));
    let mut avian = with_avian(add_drift);
    let far = Transform::from_xyz(0.0, 500.0, 0.0);
    spawn(&mut avian, (RigidBody::Static, Collider::sphere(1.0), far));
    [alone, hosted, avian]
}

pub(crate) fn forbid_teleports(app: &mut App) {
    let hooks = app.world_mut().register_component_hooks::<Teleported>();
    hooks.on_insert(|_, context| panic!("{} was teleported", context.entity));
}
