//! The view turns continuously, and the boom answers and recovers as it should.

use std::f32::consts::{PI, TAU};

use footwork::Vec3;
use footwork::camera::{CameraConfig, Chase, Mode, Rail, Target};
use footwork::input::Look;
use footwork::math::quat;

use crate::{DT, Stage, assert_near, degrees, largest, moved};

fn chase(offset: [f32; 3]) -> Mode {
    Mode::chase().with_rig(Chase::default().with_offset(offset.into()))
}

#[test]
fn a_steep_chase_keeps_its_picture_whichever_way_the_target_walks() {
    for back in [0.0, 0.3, 2.0] {
        for way in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
            let mut stage = Stage::new([chase([0.0, 12.0, back])]);
            let rest = stage.step(DT);
            let views = stage.walk(way * 8.0, 2.0, 60.0);
            assert!(views.iter().all(|view| degrees(&rest, view) < 7.0), "{back} back, {way}");
            assert_near(
                views[119].forward(),
                (views[119].focus - views[119].position).normalize(),
                1e-4,
            );
        }
    }
}

#[test]
fn an_about_turn_takes_the_view_round_at_a_limited_speed_and_leaves_it_level() {
    for mode in [Mode::chase(), Mode::close(), chase([0.0, 12.0, 0.0])] {
        let mut stage = Stage::new([mode]);
        let before = stage.step(DT);
        stage.face(PI);
        let views = [vec![before], stage.walk(Vec3::ZERO, 2.0, 60.0)].concat();
        assert!(largest(&views, degrees) < 8.7);
        assert_near(quat::rotate(views[120].rotation, Vec3::X), Vec3::NEG_X, 1e-3);
    }
}

#[test]
fn a_chase_follows_an_aircraft_through_a_loop_and_a_roll() {
    for (axis, most) in [(Vec3::X, 2.5), (Vec3::Z, 5.0)] {
        let mut stage = Stage::new([Mode::chase()]);
        let fly = |frame: u16| {
            let rotation = quat::from_axis_angle(axis, TAU * f32::from(frame.min(240)) / 240.0);
            let ahead = stage.target.position + quat::rotate(rotation, Vec3::NEG_Z) * 30.0 * DT;
            stage.target = Target::at(ahead).with_rotation(rotation);
            let view = stage.step(DT);
            assert_near(view.forward(), (view.focus - view.position).normalize(), 1e-3);
            view
        };
        let views: Vec<_> = (0..300).map(fly).collect();
        assert!(largest(&views, degrees) < most, "{axis}: {}", largest(&views, degrees));
        assert!(quat::rotate(views[120].rotation, Vec3::Y).y < -0.7, "upside down with it");
    }
}

#[test]
fn the_players_aim_and_a_cut_are_never_held_back() {
    let rigid = |mode: Mode| mode.with_damping(0.0).with_blend_time(0.0);
    let mut stage = Stage::new([rigid(Mode::orbit()), rigid(Mode::chase())]);
    stage.step(DT);
    stage.camera.set_look(Look::new(2.5, -1.0)).unwrap();
    assert_near(stage.step(DT).forward(), Look::new(2.5, -1.0).forward(), 1e-5);
    stage.camera.next_mode();
    assert!(stage.step(DT).forward().z < -0.9);
    stage.face(PI);
    assert!(stage.step(DT).forward().z > 0.9);
}

#[test]
fn a_blend_between_chase_modes_swings_round_the_target() {
    for angle in [PI, 2.0, -2.9] {
        let ahead = quat::rotate(quat::from_yaw(angle), Chase::default().offset);
        let modes = [Mode::chase(), chase(ahead.into()).with_name("ahead")];
        let mut stage = Stage::new(modes.map(|mode| mode.with_blend_time(1.0)));
        stage.step(DT);
        stage.camera.next_mode();
        let views = stage.walk(Vec3::ZERO, 3.0, 60.0);
        assert!(views.iter().all(|view| view.position.with_y(0.0).length() > 6.0));
        assert!(largest(&views, degrees) < 5.0);
        assert_near(views[179].position, ahead, 1e-3);
    }
}

#[test]
fn a_boom_that_a_lift_has_shortened_grows_back_on_its_spring() {
    let config = CameraConfig::default().with_radius(Some(0.2));
    let mut stage = Stage::with_config(config, [Mode::chase()]);
    stage.add_box([0.0, 2.7, 7.4], [0.6, 0.05, 1.0]);
    stage.add_box([0.3, 2.7, 3.9], [1.2, 0.05, 0.2]);
    stage.target.position.x = -5.0;
    let views = stage.walk(Vec3::X * 3.0, 4.0, 60.0);
    let boom = |view: &footwork::camera::View| view.position.distance(view.focus);
    assert!(views.iter().any(|view| boom(view) < 5.0));
    assert!(largest(&views, |before, after| boom(after) - boom(before)) < 0.15);
}

#[test]
fn a_zoom_in_answers_at_once_while_a_wall_holds_the_camera() {
    let mut stage = Stage::new([Mode::orbit()]);
    let wall = stage.add_box([0.0, 0.0, 3.0], [9.0, 9.0, 0.5]);
    let held = stage.step(DT);
    stage.camera.zoom(0.125).unwrap();
    assert!((0.02..0.1).contains(&moved(&held, &stage.step(DT))));
    stage.world.remove(wall).unwrap();
    assert!((stage.settle().position.z / held.position.z - 0.8825).abs() < 1e-3);
}

#[test]
fn a_rail_camera_that_faces_forward_rolls_through_a_loop() {
    let points = [[0., 2., 0.], [0., 7., -5.], [0., 12., 0.], [0., 7., 5.]].map(Vec3::from);
    let path = footwork::animation::Path::catmull_rom(&points, true).unwrap().rolling();
    let rail = Rail::new(path.clone()).with_tracks_target(false).with_faces_forward(true);
    let mut stage = Stage::new([Mode::new("coaster", rail)]);
    for step in 0..400_u16 {
        let distance = f32::from(step) * 0.1;
        stage.camera.set_rail_distance(distance).unwrap();
        let up = quat::rotate(stage.step(DT).rotation, Vec3::Y);
        assert_near(up, quat::rotate(path.at_distance(distance).pose().rotation, Vec3::Y), 1e-3);
    }
}
