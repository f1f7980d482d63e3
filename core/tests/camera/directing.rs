//! Overrides, placed rigs, new targets, occluders and movement relative to the view.

#[path = "../../examples/drone/rig.rs"]
mod drone;

use std::f32::consts::{FRAC_PI_2, PI};

use footwork::camera::{Bounds, Camera, CameraConfig, Member, Mode, Tracking};
use footwork::collision::Filter;
use footwork::input::{Controls, Intent, Key, Look};
use footwork::math::quat;
use footwork::{Pose, Vec2, Vec3};

use crate::{DT, Stage, assert_near, degrees, largest, moved};

/// From 9 m along -Z, looking back.
fn opposite(name: &str) -> Mode {
    Mode::fixed(Pose::new(Vec3::new(0.0, 2.0, -9.0), quat::from_yaw(PI))).with_name(name)
}

fn names(camera: &Camera) -> Vec<&str> {
    camera.modes().iter().map(|mode| &*mode.name).collect()
}

#[test]
fn the_highest_override_rules_and_the_players_choice_waits_beneath() {
    let mut stage = Stage::new([Mode::orbit(), Mode::chase()]);
    stage.camera.zoom(0.5).unwrap();
    let mut views = vec![stage.settle()];
    type Cue = fn(&mut Camera) -> footwork::Result<()>;
    let cues: [(Cue, &str); 7] = [
        (|it| it.push_override(opposite("cutscene"), 10), "cutscene"),
        (|it| it.push_override(Mode::top_down(), 1), "cutscene"),
        (|it| it.insert_mode(Mode::wide()), "cutscene"),
        (|it| it.push_override(Mode::side_on(), 1), "cutscene"),
        (|it| it.pop_override("cutscene"), "side_on"),
        (|it| it.pop_override("top_down"), "side_on"),
        (|it| it.pop_override("side_on"), "orbit"),
    ];
    for (cue, active) in cues {
        cue(&mut stage.camera).unwrap();
        views.extend(stage.walk(Vec3::ZERO, 0.7, 60.0));
        assert_eq!(
            (&*stage.camera.active_mode().name, &*stage.camera.mode().name),
            (active, "orbit")
        );
    }
    assert!(largest(&views, degrees) < 7.0 && largest(&views, moved) < 1.0);
    assert_near(stage.settle().position, views[0].position, 1e-3);
    assert_eq!(names(&stage.camera), ["orbit", "chase", "wide"]);
    assert!(stage.camera.set_mode("cutscene").is_err());
}

#[test]
fn an_override_is_neither_cycled_to_nor_saved_and_one_with_no_blend_cuts() {
    let (mut stage, mut controls) =
        (Stage::new([Mode::orbit(), Mode::chase()]), Controls::default());
    let own = stage.step(DT);
    stage.camera.push_override(opposite("cutscene").with_blend_time(0.0), 0).unwrap();
    controls.key(Key::GamepadNorth, true);
    controls.update(DT).unwrap();
    let view = stage.camera.follow(&stage.world, &stage.target, &mut controls, DT).unwrap();
    assert_near(view.position, [0.0, 2.0, -9.0], 1e-5);
    assert_near(view.forward(), Vec3::Z, 1e-5);
    #[cfg(feature = "settings")]
    assert_eq!(
        footwork::settings::Settings::capture(&controls, &stage.camera).mode.unwrap(),
        "orbit"
    );
    stage.camera.pop_override("cutscene").unwrap();
    assert_eq!(stage.step(DT), own);
}

#[test]
fn a_mode_can_be_removed_while_it_is_shown() {
    let mut stage = Stage::new([Mode::chase(), Mode::orbit(), Mode::shoulder()]);
    stage.camera.set_mode("shoulder").unwrap();
    let mut views = vec![stage.settle()];
    for (name, next) in [("chase", "shoulder"), ("shoulder", "orbit")] {
        stage.camera.remove_mode(name).unwrap();
        views.extend(stage.walk(Vec3::ZERO, 1.0, 60.0));
        assert_eq!(stage.camera.mode().name, next);
    }
    assert!(largest(&views, moved) < 0.2);
    assert_near(views[120].position, [0.0, 1.4, 5.0], 1e-3);
    assert_eq!(
        stage.camera.remove_mode("orbit").unwrap_err().to_string(),
        "mode is the camera's only one"
    );
}

#[test]
fn a_full_camera_takes_any_number_of_changes_between_frames() {
    let mut stage = Stage::new((0..16).map(|index| Mode::orbit().with_name(index.to_string())));
    stage.step(DT);
    for round in 0..99_u8 {
        let mode = opposite(&(round % 8).to_string()).with_look_height(round.into());
        stage.camera.push_override(mode, 0).unwrap();
        stage.camera.set_members(&[Member::new(round.into(), Vec3::X)]).unwrap();
        stage.walk(Vec3::ZERO, f32::from(round % 2) * DT, 60.0);
    }
    assert!(
        stage
            .camera
            .push_override(opposite("ninth"), 0)
            .unwrap_err()
            .to_string()
            .contains("limit is 8")
    );
    assert_near(stage.settle().position, [0.0, 2.0, -9.0], 1e-4);
}

#[test]
fn bad_direction_names_its_cause_and_changes_nothing() {
    let mut stage = Stage::new([Mode::group(), opposite("fixed")]);
    let (before, member) = (stage.settle(), Member::new(1, Vec3::X * 30.0));
    let camera = &mut stage.camera;
    let inverted = Some(Bounds { min: Vec3::ONE, max: Vec3::ZERO });
    for (result, cause) in [
        (camera.set_members(&[member, member]), "two with one id"),
        (camera.set_members(&[member; 17]), "limit is 16"),
        (camera.set_members(&[member, Member::new(2, Vec3::NAN)]), "member position"),
        (camera.set_members(&[member.with_weight(-1.0)]), "member weight"),
        (camera.set_pose("group", Pose::IDENTITY), "takes no pose"),
        (camera.set_pose("fixed", Pose::at(Vec3::NAN)), "position"),
        (camera.pop_override("group"), "no override named \"group\""),
        (camera.remove_mode("drone"), "drone"),
        (camera.push_override(Mode::orbit().with_bounds(inverted), 0), "bounds"),
        (camera.push_override(Mode::orbit().with_screen_position(Vec2::NAN), 0), "screen_position"),
        (camera.push_override(Mode::new("x", Tracking::default().with_margin(1.0)), 0), "margin"),
    ] {
        let error = result.unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(stage.settle(), before);
}

#[test]
fn a_games_own_rig_gets_blending_damping_shake_and_safety() {
    let mut stage = Stage::new([Mode::orbit()]);
    stage.add_box([0.0, 0.0, -3.5], [30.0, 30.0, 0.5]);
    let mut views = vec![stage.step(DT)];
    stage.camera.push_override(drone::mode(), 0).unwrap();
    for frame in 0..800 {
        drone::fly(&mut stage.camera, Vec3::ZERO, frame as f32 * DT).unwrap();
        views.push(stage.step(DT));
    }
    assert!(views[1].position.distance(views[0].position) < 0.01 && largest(&views, degrees) < 3.0);
    assert!(
        views.iter().all(|view| view.position.z > -2.85) && views.iter().any(|it| it.obstructed)
    );

    let rest = stage.settle();
    stage.camera.set_pose("drone", Pose::new(rest.position + Vec3::Y, Default::default())).unwrap();
    assert!((0.01..0.1).contains(&moved(&rest, &stage.step(DT))));
    let rest = stage.settle();
    assert_near(rest.forward(), Vec3::NEG_Z, 1e-4);
    stage.camera.shake(Default::default()).unwrap();
    assert!(moved(&rest, &stage.step(DT)) > 1e-3);
}

#[test]
fn a_fixed_shot_stays_behind_what_hides_the_target_and_lists_it() {
    let mut stage = Stage::new([opposite("fixed")]);
    let [near, far] = [-6.0, -2.0].map(|z| stage.add_box([0.0, 0.0, z], [1.0, 5.0, 0.2]));
    for center in [[0.0, -5.0, 0.0], [0.0, 0.0, 5.3], [9.0, 0.0, -4.0], [0.0, 0.0, -14.5]] {
        stage.add_box(center, [5.0; 3]);
    }
    assert_near(stage.step(DT).position, [0.0, 2.0, -9.0], 1e-5);
    let hiding = |stage: &Stage| -> Vec<_> {
        stage.camera.occluders(&stage.world, 0.5, &Filter::default()).unwrap().collect()
    };
    assert_eq!(hiding(&stage), [near, far]);

    // In a wall, it moves just clear.
    stage.camera.set_pose("fixed", Pose::at(Vec3::new(0.0, 2.0, -5.9))).unwrap();
    assert_near(stage.step(DT).position, [0.0, 2.0, -5.59], 0.01);
    assert_eq!(hiding(&stage), [far]);
}

#[test]
fn a_new_target_is_reached_in_the_blend_time_at_any_frame_rate() {
    for (fps, mode) in [(30.0, Mode::first_person()), (240.0, Mode::chase().with_damping(0.0))] {
        let mut stage =
            Stage::with_config(CameraConfig::default().with_target_blend_time(2.0), [mode]);
        let start = stage.step(DT);
        stage.target = stage.target.with_position(Vec3::X * 30.0).with_id(1);
        let views = stage.walk(Vec3::ZERO, 2.0, fps);
        assert!(moved(&start, &views[0]) < 0.03 && largest(&views, moved) * fps < 22.6);
        assert_near(views[fps as usize - 1].position - start.position, Vec3::X * 15.0, 1e-3);
        assert_near(stage.step(DT).position - start.position, Vec3::X * 30.0, 1e-4);

        stage.target = stage.target.with_position(Vec3::ZERO).with_id(2);
        stage.camera.notify_teleport();
        assert_eq!((stage.step(DT).position, stage.camera.target_blend()), (start.position, 1.0));
    }
}

#[test]
fn movement_is_up_the_screen_and_holds_across_a_cut_until_the_stick_moves() {
    let config = CameraConfig::default().with_relative_movement(true);
    let mut stage = Stage::with_config(config, [Mode::chase(), Mode::top_down(), Mode::orbit()]);
    let push = |stage: &mut Stage, stick: Vec2| {
        stage.settle();
        let intent = stage.camera.orient(Intent::default().with_movement(stick).with_yaw(2.0));
        assert_eq!(intent.yaw, 2.0);
        intent.heading()
    };
    stage.face(FRAC_PI_2);
    assert_near(push(&mut stage, Vec2::Y), Vec3::NEG_X, 1e-4);
    stage.camera.next_mode();
    assert_near(push(&mut stage, Vec2::Y * 0.5), Vec3::NEG_Z * 0.5, 1e-4);

    stage.camera.push_override(opposite("cut").with_blend_time(0.0), 0).unwrap();
    assert!(push(&mut stage, Vec2::new(0.1, 0.9)).z < -0.89, "a thumb wobbles");
    assert_near(push(&mut stage, Vec2::X), Vec3::NEG_X, 1e-4);
    assert_near(push(&mut stage, Vec2::Y), Vec3::Z, 1e-4);

    // Where the player aims the view, their look counts before the camera has seen it.
    stage.camera.pop_override("cut").unwrap();
    stage.camera.set_mode("orbit").unwrap();
    push(&mut stage, Vec2::ZERO);
    assert_near(push(&mut stage, Vec2::Y), Look::new(2.0, 0.0).forward(), 1e-4);
}
