use footwork::Vec3;
use footwork::animation::Path;
use footwork::camera::{Camera, CameraConfig, Mode};
use footwork::input::Look;

use crate::{DT, Stage, assert_near, largest, moved, turned};

fn every_rig() -> [Mode; 8] {
    let track = Path::polyline(&[Vec3::new(6.0, 3.0, 20.0), Vec3::new(6.0, 3.0, -20.0)], false);
    [
        Mode::first_person().with_field_of_view(Some(1.4)),
        Mode::shoulder(),
        Mode::orbit(),
        Mode::close(),
        Mode::wide().with_field_of_view(Some(0.7)),
        Mode::cockpit(),
        Mode::turret(),
        Mode::rail(track.unwrap()),
    ]
}

/// A pop is as large at any frame rate, so at a high one it stands out from honest motion.
#[test]
fn every_switch_is_continuous_even_in_the_middle_of_another() {
    const FPS: f32 = 1000.0;
    let names = every_rig().map(|mode| mode.name);
    for (i, from) in names.iter().enumerate() {
        for (j, to) in names.iter().enumerate() {
            let mut stage = Stage::new(every_rig());
            stage.camera.set_mode(from).unwrap();
            stage.camera.set_look(Look::new(2.5, -0.6)).unwrap();
            let mut views = vec![stage.step(0.0)];
            for (name, frames) in [(to, 200), (&names[(i + 3 * j + 1) % 8], 1100)] {
                stage.camera.set_mode(name).unwrap();
                for _ in 0..frames {
                    let Look { yaw, pitch } = stage.camera.look();
                    stage.camera.set_look(Look::new(yaw + 4.0 / FPS, pitch)).unwrap();
                    views.extend(stage.walk(Vec3::NEG_Z * 4.0, 1.0 / FPS, FPS));
                }
            }
            let zoomed = largest(&views, |a, b| (a.field_of_view - b.field_of_view).abs());
            let steps = (largest(&views, moved), largest(&views, turned), zoomed);
            assert!(
                steps.0 < 0.15 && steps.1 < 0.03 && steps.2 < 0.006,
                "{from} to {to}: {steps:?}"
            );
        }
    }
}

#[test]
fn a_switch_ends_exactly_in_the_new_mode() {
    let mut stage = Stage::new(every_rig());
    stage.camera.set_mode("wide").unwrap();
    stage.settle();
    stage.camera.set_mode("first_person").unwrap();
    let view = *stage.walk(Vec3::ZERO, 0.5, 60.0).last().unwrap();
    assert_eq!((view.position, view.field_of_view), (Vec3::Y * 1.65, 1.4));
    assert!(view.inside_target);
}

#[test]
fn a_blend_turns_the_short_way() {
    let mut stage = Stage::new([Mode::chase(), Mode::first_person()]);
    stage.face(3.0);
    stage.camera.set_look(Look::new(-3.0, 0.0)).unwrap();
    stage.step(DT);
    stage.camera.next_mode();
    assert!(stage.walk(Vec3::ZERO, 1.0, 60.0).iter().all(|view| view.forward().z > 0.9));
}

#[test]
fn weights_mix_offsets_and_may_change_every_frame() {
    let mut stage = Stage::new([Mode::close(), Mode::wide()].map(|mode| mode.with_blend_time(0.4)));
    for frame in 0..300 {
        stage.camera.set_blend(&[("close", 3.0), ("wide", 1.0 + 1e-5 * frame as f32)]).unwrap();
        stage.step(DT);
    }
    assert_near(stage.camera.view().position, [0.0, 3.175, 6.75], 0.01);
    assert!((stage.camera.weight("wide").unwrap() - 0.25).abs() < 1e-3);
}

#[test]
fn an_unknown_name_is_an_error_and_changes_nothing() {
    let mut stage = Stage::new([Mode::close(), Mode::wide()]);
    let before = stage.settle();
    assert_eq!(
        stage.camera.set_mode("drone").unwrap_err().to_string(),
        "there is no mode named \"drone\""
    );
    assert!(stage.camera.set_blend(&[("wide", 1.0), ("drone", 1.0)]).is_err());
    assert!(stage.camera.set_blend(&[("wide", 0.0)]).is_err());
    assert_eq!(stage.settle(), before);
}

#[test]
fn bad_lists_of_modes_are_refused() {
    let error = |modes: &mut dyn Iterator<Item = Mode>| {
        Camera::new(CameraConfig::default(), modes).unwrap_err().to_string()
    };
    assert_eq!(error(&mut std::iter::empty()), "modes is empty");
    assert_eq!(error(&mut std::iter::repeat(Mode::wide())), "modes has two with the same name");
    assert!(
        error(&mut (0..).map(|i| Mode::wide().with_name(i.to_string()))).contains("limit is 16")
    );
    assert!(
        error(&mut std::iter::once(Mode::wide().with_damping(-1.0))).starts_with("damping is -1")
    );
}
