//! Characters that steer and push.

use avian3d::prelude::{Collider, LinearVelocity, RigidBody};
use bevy::prelude::*;
use bevy_footwork::prelude::*;
use bevy_footwork::rollback::{Snapshot, run_tick};

use crate::common::*;

/// Eight in a ring, each bound for the far side.
fn ring(app: &mut App) -> [(Entity, Vec3); 8] {
    std::array::from_fn(|index| {
        let feet =
            Quat::from_rotation_y(index as f32 * std::f32::consts::FRAC_PI_4) * Vec3::X * 3.0;
        (spawn(app, (Steering(Goal::Point(-feet)), Transform::from_translation(feet))), -feet)
    })
}

#[test]
fn a_ring_crosses_and_a_rollback_repeats_it() {
    for mut app in with_each_host() {
        spawn(&mut app, ground());
        let ring = ring(&mut app);
        run(&mut app, 40);
        let mut snapshot = Snapshot::default();
        snapshot.save(app.world_mut());
        let [first, again] = [(); 2].map(|()| {
            (0..20).for_each(|_| run_tick(app.world_mut()));
            let states = ring.map(|(entity, _)| *controller(&app, entity).state());
            snapshot.restore(app.world_mut()).unwrap();
            states
        });
        assert_eq!(first, again);
        run(&mut app, 400);
        ring.iter()
            .for_each(|&(entity, goal)| assert_near(controller(&app, entity).feet(), goal, 0.02));
    }
}

#[test]
fn a_bad_goal_is_reported_and_taking_steering_away_stops_a_character() {
    let mut app = app(TICK);
    spawn(&mut app, ground());
    let hero = spawn(&mut app, Steering(Goal::Velocity(Vec3::X * 2.0)));
    run(&mut app, 64);
    assert_near(controller(&app, hero).velocity(), Vec3::X * 2.0, 0.01);
    app.world_mut().entity_mut(hero).remove::<Steering>();
    run(&mut app, 64);
    assert_near(controller(&app, hero).velocity(), Vec3::ZERO, 0.01);
    app.world_mut().entity_mut(hero).insert(Steering(Goal::Point(Vec3::NAN)));
    assert!(update(&mut app).unwrap_err().to_string().contains("goal"));
}

#[test]
fn one_shoves_another_on_avians_fast_deck_as_on_a_parked_one() {
    let [parked, fast] = [0.0, -20.0].map(|speed| {
        let mut app = with_avian(|_| {});
        let deck = (RigidBody::Kinematic, Collider::cuboid(40.0, 1.0, 40.0));
        let deck = spawn(&mut app, (deck, Transform::from_xyz(0.0, -0.5, 0.0)));
        let pusher =
            CharacterController::new(CharacterConfig::default().with_pushes(true)).unwrap();
        let pusher = spawn(&mut app, (pusher, CharacterBody::default(), AvianBody));
        let other = (walker([1.0, 0.0, 0.0], Vec2::ZERO), CharacterBody::default(), AvianBody);
        let other = spawn(&mut app, other);
        run(&mut app, 3);
        app.world_mut().entity_mut(deck).insert(LinearVelocity(Vec3::X * speed));
        run(&mut app, 3);
        app.world_mut().get_mut::<CharacterIntent>(pusher).unwrap().movement = Vec2::X;
        run(&mut app, 64);
        controller(&app, other).feet() - Vec3::X * speed * 67.0 / 64.0
    });
    assert!(parked.x > 2.5, "{parked}");
    assert_near(fast, parked, 0.02);
}
