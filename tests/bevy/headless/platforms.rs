//! Platforms that move in fixed ticks, and rolling them back.

use bevy::prelude::*;
use bevy_footwork::prelude::*;
use bevy_footwork::rollback::{Snapshot, run_tick};
use footwork::animation::{Tween, TweenConfig};

use crate::common::*;

/// An app, and the parent of a floor that moves.
fn platform(velocity: Vec3, spin: f32) -> (App, Entity) {
    let mut app = app_with(TICK, |app| _ = app.add_systems(FixedUpdate, drift));
    let platform = spawn(&mut app, (Transform::default(), Drift { velocity, spin }));
    spawn(&mut app, (ground(), ChildOf(platform)));
    run(&mut app, 1);
    (app, platform)
}

#[test]
fn a_platform_and_its_rider_are_drawn_moving_steadily_together() {
    let velocity = Vec3::new(2.0, -1.0, 0.0);
    let (mut app, platform) = platform(velocity, 0.0);
    let rider = spawn(&mut app, walker([0.0; 3], Vec2::ZERO));
    run(&mut app, 20);
    let offset = translation(&app, rider) - translation(&app, platform);
    let frame = TICK * 3 / 10;
    set_frame_time(&mut app, frame);
    for _ in 0..40 {
        let before = translation(&app, platform);
        run(&mut app, 1);
        assert_near(translation(&app, platform) - before, velocity * frame.as_secs_f32(), 1e-5);
        assert_near(translation(&app, rider) - translation(&app, platform), offset, 1e-4);
    }
}

#[test]
fn a_turntable_turns_the_view_frame_by_frame_unless_told_not_to() {
    for (wanted, rate) in [(true, 1.0), (false, 0.0)] {
        let (mut app, _) = platform(Vec3::ZERO, 1.0);
        app.insert_resource(PlayerInput::default().with_turn_with_platforms(wanted));
        spawn(&mut app, (Player, Transform::from_xyz(2.0, 0.0, 0.0)));
        run(&mut app, 5);
        let frame = TICK * 3 / 10;
        set_frame_time(&mut app, frame);
        let yaw = |app: &App| app.world().resource::<PlayerInput>().look().yaw;
        for _ in 0..20 {
            let before = yaw(&app);
            run(&mut app, 1);
            assert!((yaw(&app) - before - rate * frame.as_secs_f32()).abs() < 1e-5);
        }
    }
}

#[test]
fn a_platform_that_is_teleported_or_despawned_drops_its_rider() {
    for despawn in [false, true] {
        let (mut app, platform) = platform(Vec3::ZERO, 0.0);
        let rider = spawn(&mut app, walker([0.0; 3], Vec2::ZERO));
        run(&mut app, 5);
        if despawn {
            app.world_mut().despawn(platform);
        } else {
            let far = Transform::from_xyz(500.0, 0.0, 0.0);
            app.world_mut().entity_mut(platform).insert((far, Teleported));
        }
        run(&mut app, 32);
        // Half a second's fall at 20 m/s², give or take the tick in which it starts.
        assert_near(controller(&app, rider).feet(), Vec3::NEG_Y * 2.5, 0.2);
    }
}

#[test]
fn six_hundred_ticks_run_again_give_the_same_bits() {
    let (mut app, _) = platform(Vec3::new(0.5, 0.2, 0.0), 0.3);
    let crowd = [-2.0, 2.0].map(|x| {
        spawn(&mut app, (walker([x, 0.0, 0.0], Vec2::new(-0.2 * x, 0.1)), CharacterBody::default()))
    });
    set_frame_time(&mut app, TICK * 13 / 10);
    run(&mut app, 21);
    // Repeated ticks must not give it the idle devices' intent.
    app.world_mut().entity_mut(crowd[0]).insert(Player);
    let mut snapshot = Snapshot::default();
    snapshot.save(app.world_mut());

    let play = |app: &mut App| {
        let tick = |tick: usize| {
            let mut intent = app.world_mut().get_mut::<CharacterIntent>(crowd[tick % 2]).unwrap();
            intent.jump = tick.is_multiple_of(67);
            run_tick(app.world_mut());
            crowd.map(|entity| *controller(app, entity).state())
        };
        (0..600).map(tick).collect::<Vec<_>>()
    };
    let first = play(&mut app);
    assert!(take_messages::<Jumped>(&mut app).len() >= 8);
    run(&mut app, 3);
    snapshot.restore(app.world_mut()).unwrap();
    assert!(play(&mut app) == first);
}

#[test]
fn a_lift_with_a_motion_is_rolled_back_with_its_rider() {
    let mut app = app(TICK);
    let track = Track::Between(Transform::IDENTITY, Transform::from_xyz(0.0, 4.0, 0.0));
    let motion = Motion::new(Tween::new(TweenConfig::new(2.0)).unwrap(), track);
    spawn(&mut app, (FootworkCollider::new(Cuboid::new(4.0, 1.0, 4.0)), motion));
    let rider = spawn(&mut app, walker([0.0, 0.6, 0.0], Vec2::ZERO));
    run(&mut app, 20);
    let mut snapshot = Snapshot::default();
    snapshot.save(app.world_mut());
    let [first, again] = [(); 2].map(|()| {
        snapshot.restore(app.world_mut()).unwrap();
        (0..12).for_each(|_| run_tick(app.world_mut()));
        *controller(&app, rider).state()
    });
    assert_near(first.feet(), Vec3::Y * 1.5, 0.02);
    assert_eq!(first, again);
}
