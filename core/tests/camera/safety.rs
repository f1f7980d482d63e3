use footwork::camera::{CameraConfig, Chase, Mode, Shake, Target};
use footwork::collision::{Collider, Shape};
use footwork::input::Look;
use footwork::{Pose, Vec3};

use crate::{DT, Stage, assert_near, largest, moved};

/// Level with its focus, 6 behind it, and rigid.
fn level() -> Mode {
    Mode::new("level", Chase::default().with_offset(Vec3::new(0.0, 1.2, 6.0)))
}

fn sphere(radius: f32) -> CameraConfig {
    CameraConfig::default().with_radius(Some(radius))
}

#[test]
fn the_camera_pulls_in_at_once_and_returns_smoothly() {
    let mut stage = Stage::with_config(sphere(0.2), [level()]);
    stage.step(DT);
    let wall = stage.add_box([0.0, 0.0, 2.5], [5.0, 5.0, 0.5]);
    let pulled = stage.step(DT);
    assert_near(pulled.position, [0.0, 1.2, 1.8], 0.01);
    stage.world.remove(wall).unwrap();
    let views = stage.walk(Vec3::ZERO, 5.0, 60.0);
    assert!(moved(&pulled, &views[0]) < 0.02 && largest(&views, moved) < 0.11);
    assert!(pulled.obstructed && !stage.camera.view().obstructed);
    assert_near(stage.camera.view().position, [0.0, 1.2, 6.0], 1e-6);
}

#[test]
fn the_sphere_follows_the_lens() {
    let mut stage = Stage::with_config(CameraConfig::default().with_margin(0.0), [level()]);
    stage.add_box([0.0, 0.0, 2.5], [5.0, 5.0, 0.5]);
    for (aspect, corner) in [(16.0 / 9.0, 0.1545), (32.0 / 9.0, 0.2355)] {
        stage.camera.set_aspect(aspect).unwrap();
        assert_near(stage.step(DT).position, [0.0, 1.2, 2.0 - corner], 0.006);
    }
}

#[test]
fn other_layers_and_ignored_colliders_do_not_block() {
    let mut stage = Stage::with_config(CameraConfig::default().with_layers(1), [level()]);
    let glass =
        Collider::new(Shape::sphere(1.0).unwrap()).with_pose(Pose::at(Vec3::new(0.0, 1.2, 4.0)));
    stage.world.add(glass.with_layers(2)).unwrap();
    let own_hull = stage.add_box([0.0, 1.0, 0.0], [1.0, 1.0, 2.0]);
    stage.camera.set_ignored([own_hull]);
    assert_near(stage.step(DT).position, [0.0, 1.2, 6.0], 1e-6);
}

#[test]
fn a_passing_post_is_ignored_but_a_lasting_wall_is_not() {
    for (half_width, pulls_in) in [(0.1, false), (3.0, true)] {
        let mut stage =
            Stage::with_config(CameraConfig::default().with_occluder_delay(0.3), [level()]);
        stage.add_box([5.0, 0.0, 3.0], [half_width, 5.0, 0.1]);
        let views = stage.walk(Vec3::X * 5.0, 2.0, 60.0);
        assert_eq!(views.iter().any(|view| view.position.z < 5.9), pulls_in);
    }
}

#[test]
fn a_brief_occluder_is_still_never_passed_through() {
    let mut stage = Stage::with_config(CameraConfig::default().with_occluder_delay(9.0), [level()]);
    stage.add_sheet(&[(-9.0, 7.0), (9.0, 7.0)]);
    stage.step(DT);
    assert!(stage.walk(Vec3::Z * 20.0, 0.3, 10.0).iter().all(|view| view.position.z < 6.85));
}

#[test]
fn a_pivot_against_a_wall_keeps_its_boom_along_and_away_from_it() {
    let mut stage = Stage::with_config(sphere(0.3), [level()]);
    stage.add_box([1.1, 0.0, 0.0], [1.0, 9.0, 30.0]);
    assert_near(stage.step(DT).position, [-0.2, 1.2, 6.0], 0.02);
    stage.face(-std::f32::consts::FRAC_PI_2);
    assert_near(stage.settle().position, [-6.0, 1.2, 0.0], 1e-4);
    stage.face(std::f32::consts::FRAC_PI_2);
    assert_near(stage.settle().position, [-0.2, 1.2, 0.0], 0.02);
}

#[test]
fn inside_the_body_the_view_does_not_swing_round() {
    let mut stage = Stage::with_config(sphere(0.4), [level()]);
    stage.target.radius = 0.3;
    stage.add_box([0.0, 0.0, 1.3], [9.0, 9.0, 1.0]);
    let view = stage.step(DT);
    assert!(view.inside_target);
    assert_near(view.forward(), Vec3::NEG_Z, 1e-5);
}

#[test]
fn a_wall_shortens_the_shoulder_and_not_the_boom() {
    let mut stage = Stage::with_config(sphere(0.2), [Mode::shoulder()]);
    stage.add_box([1.4, 0.0, 0.0], [1.0, 9.0, 30.0]);
    let position = stage.step(DT).position;
    assert!((0.0..0.2).contains(&position.x) && position.z == 2.4, "{position}");
}

#[test]
fn a_gap_too_narrow_for_the_lens_brings_the_near_plane_in() {
    let mut stage = Stage::new([Mode::first_person()]);
    for x in [-1.1, 1.1] {
        stage.add_box([x, 0.0, 0.0], [1.0, 9.0, 9.0]);
    }
    let view = stage.step(DT);
    assert_near(view.position, [0.0, 1.65, 0.0], 1e-6);
    assert!((0.05..0.1 * 0.1 / 0.1545).contains(&view.near), "{}", view.near);
}

#[test]
fn a_crouching_target_keeps_the_camera_under_the_roof() {
    let mut stage = Stage::new([Mode::orbit()]);
    stage.add_sheet(&[(0.0, -20.0), (0.0, 20.0)]);
    stage.add_sheet(&[(1.1, -20.0), (1.1, 20.0)]);
    stage.target = Target::at(Vec3::ZERO).with_eye(Vec3::Y * 0.8);
    let position = stage.settle().position;
    assert!((0.65..0.9).contains(&position.y) && position.z > 4.9, "{position}");
}

#[test]
fn shake_cannot_reach_into_a_wall() {
    let mut stage = Stage::with_config(sphere(0.2), [Mode::first_person()]);
    stage.add_box([1.3, 0.0, 0.0], [1.0, 9.0, 9.0]);
    stage.camera.shake(Shake::default().with_distance(3.0).with_duration(2.0)).unwrap();
    assert!(stage.walk(Vec3::ZERO, 2.0, 60.0).iter().all(|view| view.position.x <= 0.1));
}

#[test]
fn the_camera_clears_a_hill_from_a_function_or_a_mesh() {
    for radius in [0.0, 0.2] {
        let mut stages = [(); 2].map(|()| Stage::with_config(sphere(radius), [level()]));
        stages[0].camera.set_terrain(|_, z| z - 2.0);
        stages[1].add_sheet(&[(0.0, -9.0), (0.0, 2.0), (9.0, 11.0)]);
        for mut stage in stages {
            let view = stage.step(DT);
            assert_near(view.position, [0.0, 4.65, 6.0], 1e-3);
            assert_near(view.forward(), (view.focus - view.position).normalize(), 1e-5);
        }
    }
}

#[test]
fn the_camera_is_not_lifted_onto_a_bridge_or_a_cave_roof() {
    for radius in [0.0, 0.2] {
        let mut stage = Stage::with_config(sphere(radius), [level()]);
        stage.add_sheet(&[(0.0, -9.0), (0.0, 1.0), (1.5, 4.0), (1.5, 11.0)]);
        stage.add_sheet(&[(3.0, 4.0), (3.0, 8.0)]);
        assert_near(stage.step(DT).position, [0.0, 2.15, 6.0], 1e-3);
    }
}

#[test]
fn the_clearance_holds_while_the_camera_sinks_toward_a_cliff_top() {
    let mut stage = Stage::with_config(sphere(0.2), [level()]);
    stage.camera.set_terrain(|_, z| z);
    stage.step(DT);
    stage.camera.clear_terrain();
    stage.add_box([0.0, 0.0, 7.9], [9.0, 3.0, 2.0]);
    let views = stage.walk(Vec3::ZERO, 1.0, 60.0);
    assert!(views.iter().all(|view| view.position.z < 5.9 || view.position.y > 3.649));
}

#[test]
fn a_slot_too_low_for_the_clearance_pulls_the_camera_in_until_it_is_gone() {
    let mut stage = Stage::with_config(sphere(0.2), [level()]);
    // A wall stops the boom in a slot from y = 0.9 to 1.5, which starts at z = 2.
    stage.add_box([0.0, 0.0, 5.0], [9.0, 9.0, 0.5]);
    stage.add_box([0.0, 2.5, 3.5], [9.0, 1.0, 1.5]);
    let shelf = stage.add_box([0.0, -0.1, 3.5], [9.0, 1.0, 1.5]);
    let views = stage.walk(Vec3::ZERO, 1.0, 60.0);
    assert!(views.iter().all(|view| (1.99..=2.0).contains(&view.position.z)), "{:?}", views[59]);

    stage.world.remove(shelf).unwrap();
    assert!(stage.step(DT).position.z < 2.1);
    assert_near(stage.settle().position, [0.0, 1.2, 4.3], 0.02);
}

#[test]
fn an_orbit_can_look_up_from_the_floor() {
    let mut stage = Stage::new([Mode::orbit()]);
    stage.add_sheet(&[(0.0, -20.0), (0.0, 20.0)]);
    stage.camera.set_look(Look::new(0.0, 1.0)).unwrap();
    let view = stage.step(DT);
    assert!((view.position.y - 0.65).abs() < 1e-3);
    assert_near(view.forward(), Look::new(0.0, 1.0).forward(), 1e-5);
}

#[test]
fn a_terrain_height_that_is_not_a_number_is_refused() {
    let mut stage = Stage::new([level()]);
    let before = stage.step(DT);
    stage.camera.set_terrain(|_, _| f32::NAN);
    let error = stage.camera.update(&stage.world, &Target::at(Vec3::X), DT).unwrap_err();
    assert!(error.to_string().contains("terrain height"));
    assert_eq!(stage.camera.view(), before);
}
