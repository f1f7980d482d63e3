//! Entities driven by tweens.

use bevy::prelude::*;
use bevy_footwork::animation::MotionEventKind;
use bevy_footwork::prelude::*;
use footwork::animation::{Path, Repeat, Tween, TweenConfig};

use crate::common::*;

fn spawn(app: &mut App, config: TweenConfig, track: Track) -> Entity {
    app.world_mut().spawn(Motion::new(Tween::new(config).unwrap(), track)).id()
}

fn rising() -> Track {
    Track::Between(Transform::IDENTITY, Transform::from_xyz(0.0, 64.0, 0.0))
}

#[test]
fn a_motion_is_shown_between_ticks_and_finishes_once() {
    let mut app = app(TICK);
    let entity = spawn(&mut app, TweenConfig::new(1.0), rising());
    set_frame_time(&mut app, TICK * 5 / 2);
    run(&mut app, 1);
    assert_eq!(translation(&app, entity), Vec3::Y * 1.5);
    let mut kinds = Vec::new();
    for _ in 0..40 {
        kinds.extend(take_messages::<MotionEvent>(&mut app).iter().map(|event| event.kind));
        run(&mut app, 1);
    }
    assert_eq!(
        kinds,
        [MotionEventKind::Started, MotionEventKind::Lapped(1), MotionEventKind::Finished]
    );
    assert_eq!(translation(&app, entity), Vec3::Y * 64.0);
}

#[test]
fn a_motion_faces_along_its_path_and_can_be_sought_while_paused() {
    let mut app = app(TICK);
    let path = Path::polyline(&[Vec3::ZERO, Vec3::X, Vec3::X + Vec3::Z], false).unwrap();
    let entity = spawn(&mut app, TweenConfig::new(2.0), Track::Facing(path));
    let mut motion = app.world_mut().get_mut::<Motion>(entity).unwrap();
    motion.tween.set_paused(true);
    motion.tween.seek(1.5).unwrap();
    run(&mut app, 3);
    assert_near(translation(&app, entity), vec3(1.0, 0.0, 0.5), 1e-5);
    assert_near(*app.world().get::<Transform>(entity).unwrap().forward(), Vec3::Z, 1e-5);
}

#[test]
fn a_bad_track_is_reported_and_moves_nothing() {
    let mut app = app(TICK);
    let track = Track::Between(Transform::IDENTITY, Transform::from_xyz(f32::NAN, 0.0, 0.0));
    let entity = spawn(&mut app, TweenConfig::new(1.0).with_repeat(Repeat::Loop), track);
    assert_eq!(update(&mut app).unwrap_err().cause.to_string(), "position is not a finite number");
    assert_eq!(translation(&app, entity), Vec3::ZERO);
}

#[test]
fn a_looping_platform_carries_its_rider_out_but_not_back() {
    let mut app = app(TICK);
    let floor = FootworkCollider::new(Cuboid::new(2.0, 0.2, 2.0));
    let track = Track::Between(Transform::IDENTITY, Transform::from_xyz(6.0, 0.0, 0.0));
    let config = TweenConfig::new(2.0).with_delay(0.5).with_repeat(Repeat::Loop);
    let platform = spawn(&mut app, config, track);
    app.world_mut().entity_mut(platform).insert(floor);
    let rider = (CharacterController::default(), Transform::from_xyz(0.0, 0.1, 0.0));
    let rider = app.world_mut().spawn(rider).id();
    run(&mut app, 97);
    assert_near(translation(&app, rider), vec3(3.0, 0.1, 0.0), 0.05);
    run(&mut app, 68);
    assert!(translation(&app, platform).x < 0.5 && translation(&app, rider).x > 5.5);
}
