use footwork::Vec3;
use footwork::camera::{Mode, Shake};
use footwork::math::quat;

use crate::{DT, Stage, assert_near, largest, moved};

const RUN: Vec3 = Vec3::new(0.0, 0.0, -12.0);

fn started(mode: Mode) -> Stage {
    let mut stage = Stage::new([mode]);
    stage.step(0.0);
    stage
}

#[test]
fn the_lag_behind_a_steady_target_is_exact_at_any_frame_rate() {
    for fps in [5.0, 30.0, 144.0, 1000.0] {
        let mut stage = started(Mode::chase());
        stage.walk(RUN, 3.0, fps);
        assert_near(stage.camera.view().position, [0.0, 3.2, -36.0 + 7.5 + 12.0 / 7.0], 1e-3);
    }
}

#[test]
fn every_stage_together_barely_depends_on_the_frame_rate() {
    let [slow, fast] = [30.0, 240.0].map(|fps| {
        let chase = Mode::chase().with_look_ahead(0.3).with_dead_zone(0.5).with_look_damping(9.0);
        let mut stage = Stage::new([chase, Mode::orbit().with_blend_time(1.0)]);
        stage.step(0.0);
        stage.walk(RUN, 0.5, fps);
        stage.camera.next_mode();
        stage.camera.shake(Shake::default().with_duration(2.0)).unwrap();
        stage.walk(Vec3::X * 5.0, 0.5, fps);
        stage.camera.view()
    });
    assert_near(slow.position, fast.position, 0.05);
    assert_near(slow.forward(), fast.forward(), 0.005);
}

#[test]
fn the_camera_rests_while_the_target_is_in_the_dead_zone() {
    let mut stage = started(Mode::chase().with_dead_zone(1.0).with_dead_zone_height(1.5));
    assert!(largest(&stage.walk(Vec3::new(0.9, 1.4, 0.0), 1.0, 60.0), moved) < 1e-5);
    stage.walk(Vec3::X * 2.1, 1.0, 60.0);
    assert_near(stage.settle().position, [2.0, 3.2, 7.5], 1e-3);
}

#[test]
fn look_ahead_leads_a_moving_target_and_comes_back() {
    let mut stage = started(Mode::chase().with_look_ahead(0.5));
    stage.walk(Vec3::X * 4.0, 5.0, 60.0);
    assert_near(stage.camera.view().focus, [22.0, 1.2, 0.0], 1e-3);
    assert_near(stage.settle().focus, [20.0, 1.2, 0.0], 1e-3);
}

#[test]
fn the_look_target_has_its_own_damping() {
    let mut stage = started(Mode::chase().with_look_damping(10.0));
    let view = *stage.walk(Vec3::X * 4.0, 3.0, 60.0).last().unwrap();
    assert_near(view.focus, [12.0 - 0.4, 1.2, 0.0], 1e-3);
    assert_near(view.forward(), (view.focus - view.position).normalize(), 1e-5);
}

#[test]
fn a_teleport_takes_the_camera_along_with_its_lag() {
    let mut stage = started(Mode::chase());
    stage.walk(RUN, 3.0, 60.0);
    stage.target.position = Vec3::new(500.0, 20.0, 0.0);
    stage.face(std::f32::consts::FRAC_PI_2);
    stage.camera.notify_teleport();
    assert_near(stage.step(0.0).position, [507.5 + 12.0 / 7.0, 23.2, 0.0], 1e-3);
    stage.camera.reset();
    assert_near(stage.step(0.0).position, [507.5, 23.2, 0.0], 1e-3);
}

#[test]
fn a_pause_changes_nothing() {
    let mut stage = started(Mode::chase().with_look_ahead(0.3));
    stage.camera.shake(Shake::default()).unwrap();
    let before = *stage.walk(RUN, 0.2, 60.0).last().unwrap();
    assert!((0..100).all(|_| stage.step(0.0) == before));
}

#[test]
fn shake_is_seeded_bounded_and_ends() {
    let shaken = |seed| {
        let mut stage = started(Mode::first_person());
        stage.camera.shake(Shake::default().with_seed(seed)).unwrap();
        stage.walk(Vec3::ZERO, 0.6, 60.0)
    };
    let (views, rest) = (shaken(1), started(Mode::first_person()).step(DT));
    assert!(views == shaken(1) && views != shaken(2));
    assert!(views.iter().all(|view| view.position.abs_diff_eq(rest.position, 0.08)));
    assert!(largest(&views, moved) > 0.005);
    assert_eq!(views.last(), Some(&rest));
}

#[test]
fn the_camera_rolls_smoothly_to_a_new_up() {
    let mut stage = started(Mode::chase());
    stage.target.frame = quat::between(Vec3::Y, Vec3::X);
    stage.target.rotation = None;
    assert!(largest(&stage.walk(Vec3::ZERO, 1.0, 60.0), crate::turned) < 0.2);
    assert_near(stage.settle().position, [3.2, 0.0, 7.5], 1e-3);
}
