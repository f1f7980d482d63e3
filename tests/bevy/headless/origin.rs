//! Shifts of the origin, against a twin app that has none.

use std::time::Duration;

use avian3d::prelude::{Collider, LinearVelocity, RigidBody};
use bevy::prelude::*;
use bevy_footwork::origin::shift_origin;
use bevy_footwork::prelude::*;
use footwork::animation::{Path, Tween, TweenConfig};

use crate::body::{Body, add_gaits};
use crate::common::*;
use crate::rewinding::spawn_scene;

const ORIGIN: Vec3 = vec3(300.3, -8.0, -512.0);

#[derive(Resource, Default)]
struct Shift(Option<Vec3>);

fn shift(world: &mut World) {
    if let Some(origin) = world.resource_mut::<Shift>().0.take() {
        shift_origin(world, origin).unwrap();
    }
}

fn game() -> App {
    let mut app = with_avian(|app| {
        app.init_resource::<Shift>()
            .add_systems(FixedPreUpdate, shift)
            .add_systems(FixedUpdate, drift);
        add_gaits(app);
    });
    set_frame_time(&mut app, Duration::from_secs(1) / 100);
    let [rider, ..] = spawn_scene(app.world_mut(), ());
    let mut camera = FootworkCamera::default();
    camera.set_mode("chase").unwrap();
    spawn(&mut app, (camera, Follows(rider)));

    Body::spawn(&mut app, [4.0, 0.5, 4.0], 1.0);
    Body::spawn(&mut app, [-40.0, 0.0, 0.0], 2.0);

    let barge =
        (RigidBody::Kinematic, Collider::cuboid(6.0, 1.0, 6.0), LinearVelocity(Vec3::X * 4.0));
    spawn(&mut app, (barge, Transform::from_xyz(0.0, 0.5, 20.0)));
    spawn(&mut app, walker([0.0, 1.0, 20.0], Vec2::ZERO));
    spawn(
        &mut app,
        (RigidBody::Static, Collider::cuboid(6.0, 1.0, 6.0), Transform::from_xyz(0.0, 0.5, -20.0)),
    );
    spawn(&mut app, walker([0.0, 1.0, -20.0], Vec2::X * 0.1));

    let pier = spawn(&mut app, Transform::from_xyz(30.1, 0.0, 0.3));
    spawn(&mut app, (block([6.0, 1.0, 6.0], [0.7, 0.5, 0.1]), ChildOf(pier)));
    spawn(&mut app, (walker([0.0, 1.0, 0.0], Vec2::Y * 0.1), ChildOf(pier)));
    spawn(
        &mut app,
        (walker([40.0, 0.0, 0.0], Vec2::ZERO), Steering(Goal::Point(vec3(43.0, 0.0, 0.0)))),
    );
    let path = Path::polyline(&[Vec3::Y * 9.0, Vec3::splat(9.0)], false).unwrap();
    spawn(&mut app, Motion::new(Tween::new(TweenConfig::new(9.0)).unwrap(), Track::Along(path)));
    app
}

fn places(app: &mut App) -> Vec<(Entity, Vec3)> {
    let world = app.world_mut();
    let origin = world.resource::<CollisionWorld>().origin().as_vec3();
    let mut places = world.query::<(Entity, &GlobalTransform)>();
    let mut places: Vec<_> =
        places.iter(world).map(|(it, at)| (it, at.translation() + origin)).collect();
    places.sort_by_key(|it| it.0);
    places
}

#[test]
fn nothing_that_is_drawn_moves_by_a_millimetre_and_no_event_fires() {
    let (mut app, mut twin) = (game(), game());
    for frame in 0..120 {
        if frame >= 40 && frame % 20 == 0 {
            app.insert_resource(Shift(Some(if frame % 40 == 0 { ORIGIN } else { -ORIGIN })));
        }
        [&mut app, &mut twin].into_iter().for_each(|it| run(it, 1));
        let (places, wanted) = (places(&mut app), places(&mut twin));
        for ((_, place), (entity, wanted)) in places.into_iter().zip(wanted) {
            assert!(
                place.distance(wanted) < 1e-3,
                "{entity} in frame {frame}: {place}, not {wanted}"
            );
        }
        let events = |app: &mut App| {
            (
                take_messages::<Landed>(app).len(),
                take_messages::<Stepped>(app).len(),
                take_messages::<Footstep>(app).len(),
            )
        };
        assert_eq!(events(&mut app), events(&mut twin), "frame {frame}");
    }
    let before = places(&mut app);
    assert!(shift_origin(app.world_mut(), Vec3::NAN).is_err() && places(&mut app) == before);
}
