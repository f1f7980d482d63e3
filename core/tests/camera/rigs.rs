use std::f32::consts::{FRAC_PI_2, LN_2};

use footwork::animation::Path;
use footwork::camera::{Mode, Orbit, Rail, Target, Turret};
use footwork::input::{Controls, InputConfig, Key, Look};
use footwork::math::quat;
use footwork::{Vec2, Vec3};

use crate::{DT, Stage, assert_near, largest, moved};

fn orbit(rig: Orbit) -> Stage {
    Stage::new([Mode::orbit().with_rig(rig)])
}

#[test]
fn first_person_is_at_the_eye_and_turns_without_delay() {
    let mut stage = Stage::new([Mode::first_person()]);
    stage.target = Target::at(Vec3::X).with_eye(Vec3::new(1.0, 0.8, 0.0));
    stage.step(DT);
    stage.camera.set_look(Look::new(1.0, FRAC_PI_2)).unwrap();
    let view = stage.step(DT);
    assert_near(view.position, [1.0, 0.8, 0.0], 1e-6);
    assert_near(view.forward(), Vec3::Y, 1e-6);
}

#[test]
fn an_orbit_zooms_within_its_limits_and_does_not_wind_up() {
    let mut stage = orbit(Orbit::default());
    for (zoom, distance) in [(LN_2, 2.5), (50.0, 1.0), (-LN_2, 2.0), (-50.0, 20.0)] {
        stage.camera.zoom(zoom).unwrap();
        assert_near(stage.settle().position, [0.0, 1.4, distance], 1e-3);
    }
}

#[test]
fn an_orbit_keeps_to_its_angles() {
    let mut stage = orbit(Orbit::default().with_yaw_limit(1.0).with_min_pitch(-0.5));
    stage.camera.set_look(Look::new(2.0, -1.5)).unwrap();
    assert_near(stage.step(DT).forward(), Look::new(1.0, -0.5).forward(), 1e-5);
    assert_eq!(stage.camera.look(), Look::new(1.0, -0.5));
}

#[test]
fn an_orbit_pans_and_recenters_on_request() {
    let mut stage = orbit(Orbit::default().with_max_pan(2.0));
    stage.camera.pan(Vec2::new(-10.0, 0.0)).unwrap();
    stage.camera.set_look(Look::new(2.0, 0.3)).unwrap();
    assert_near(stage.settle().focus, [2.0, 1.4, 0.0], 1e-4);
    stage.camera.recenter();
    assert_near(stage.settle().focus, [0.0, 1.4, 0.0], 0.01);
    assert_near(stage.camera.view().forward(), Look::new(0.0, -0.25).forward(), 0.002);
}

#[test]
fn an_idle_orbit_recenters_the_short_way_at_any_frame_rate() {
    for fps in [10.0, 144.0] {
        let mut stage = orbit(Orbit::default().with_recenter_delay(Some(1.25)));
        stage.face(3.0);
        stage.camera.set_look(Look::new(-2.0, 0.0)).unwrap();
        stage.walk(Vec3::ZERO, 1.0, fps);
        assert_eq!(stage.camera.look().yaw, -2.0);
        stage.walk(Vec3::ZERO, 0.5, fps);
        // 1.2832 rad to go, and a quarter of a second at 4 per second.
        assert!((stage.camera.look().yaw - -2.8111).abs() < 1e-3, "{:?}", stage.camera.look());
    }
}

#[test]
fn the_shoulder_swaps_smoothly() {
    let mut stage = Stage::new([Mode::shoulder()]);
    assert_near(stage.step(DT).position, [0.55, 1.6, 2.4], 1e-5);
    stage.camera.swap_shoulder();
    let views = stage.walk(Vec3::ZERO, 2.0, 60.0);
    assert!(views[0].position.x > 0.5 && largest(&views, moved) < 0.1);
    assert_near(stage.camera.view().position, [-0.55, 1.6, 2.4], 1e-4);
}

#[test]
fn a_cockpit_stays_on_its_socket_through_a_loop() {
    let mut stage = Stage::new([Mode::cockpit()]);
    let head = Look::new(0.5, 0.2);
    stage.camera.set_look(head).unwrap();
    for frame in 0..400 {
        let rotation = quat::from_axis_angle(Vec3::new(0.8, 0.0, 0.6), 0.02 * frame as f32);
        stage.target = Target::at(Vec3::Z * frame as f32).with_rotation(rotation);
        let view = stage.step(DT);
        assert_near(
            view.position - stage.target.position,
            quat::rotate(rotation, Vec3::new(0.0, 1.45, 0.25)),
            1e-3,
        );
        assert_near(view.forward(), quat::rotate(rotation, head.forward()), 1e-3);
    }
}

#[test]
fn a_turret_turns_with_its_hull_within_its_limits() {
    let mut stage = Stage::new([Mode::turret().with_rig(Turret::default().with_yaw_limit(1.0))]);
    stage.camera.set_look(Look::new(2.0, 1.5)).unwrap();
    assert_eq!(stage.step(DT).swivel, Look::new(1.0, 0.9));
    stage.face(-1.0);
    let (view, barrel) = (stage.step(DT), Look::new(0.0, 0.9));
    assert_near(view.forward(), barrel.forward(), 1e-5);
    assert_near(
        view.position,
        Vec3::Y * 1.5 + quat::rotate(barrel.rotation(), Vec3::new(0.0, 0.4, 0.8)),
        1e-5,
    );
}

#[test]
fn a_rail_camera_keeps_level_with_its_target_round_a_loop() {
    let around = |angle: f32, radius: f32| Look::new(angle, 0.0).forward() * radius;
    let points: Vec<_> = (0..64)
        .map(|i| around(i as f32 * std::f32::consts::TAU / 64.0, 10.0) + Vec3::Y * 3.0)
        .collect();
    for radius in [4.0, 40.0] {
        let mut stage =
            Stage::new([Mode::rail(Path::catmull_rom(&points, true).unwrap()).with_damping(0.0)]);
        for angle in (0..500).map(|frame| 2.0 + 0.03 * frame as f32) {
            stage.target.position = around(angle, radius);
            let view = stage.step(DT);
            assert_near(view.position, around(angle, 10.0) + Vec3::Y * 3.0, 0.02);
            assert_near(view.forward(), (view.focus - view.position).normalize(), 1e-4);
        }
    }
}

#[test]
fn a_rail_camera_can_be_driven_and_face_forward() {
    let path = Path::polyline(&[Vec3::Y * 2.0, Vec3::new(10.0, 2.0, 0.0)], false).unwrap();
    let mut stage = Stage::new([Mode::new(
        "ride",
        Rail::new(path).with_tracks_target(false).with_faces_forward(true),
    )]);
    stage.camera.set_rail_distance(7.0).unwrap();
    let view = stage.step(DT);
    assert_near(view.position, [7.0, 2.0, 0.0], 1e-5);
    assert_near(view.forward(), Vec3::X, 1e-5);
}

#[test]
fn controls_steer_the_camera_and_get_its_limits_back() {
    let mut stage = Stage::new([
        Mode::first_person(),
        Mode::orbit().with_rig(Orbit::default().with_max_pan(9.0)),
    ]);
    let mut controls = Controls::new(InputConfig::default().with_require_lock(false)).unwrap();
    let mut frames = |controls: &mut Controls| {
        for _ in 0..120 {
            controls.update(DT).unwrap();
            stage.camera.follow(&stage.world, &stage.target, controls, DT).unwrap();
        }
        stage.camera.view()
    };
    controls.set_look(Look::new(0.0, -1.5)).unwrap();
    controls.key(Key::KeyV, true);
    frames(&mut controls);
    assert_eq!(controls.look().pitch, -1.35);

    controls.key(Key::MouseMiddle, true);
    controls.mouse_motion(Vec2::new(-100.0, 0.0)).unwrap();
    controls.scroll(100.0).unwrap();
    let view = frames(&mut controls);
    assert_near(view.focus, [1.0, 1.4, 0.0], 1e-4);
    assert!((view.position.distance(view.focus) - 1.0).abs() < 1e-3);
}
