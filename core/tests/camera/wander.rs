//! A long random walk among obstacles.

use footwork::Vec3;
use footwork::camera::{CameraConfig, Mode, Shake, Target};
use footwork::input::Look;
use footwork::math::quat;

use crate::clutter::{furnish, near_corners};
use crate::dice::Dice;
use crate::hosted::Hosted;
use crate::{DT, Stage};

fn wander(seed: u8, config: CameraConfig, origin: Vec3) {
    let mut dice = Dice::new(seed);
    let modes = [
        Mode::first_person().with_field_of_view(Some(1.5)),
        Mode::shoulder(),
        Mode::orbit().with_look_ahead(0.3).with_dead_zone(0.4),
        Mode::close(),
        Mode::wide(),
        Mode::cockpit(),
        Mode::turret(),
    ];
    let mut stage = Stage::with_config(config, modes.clone());
    let blocks = furnish(&mut stage.world, &mut dice, origin);
    let gap = |point: Vec3| {
        blocks.iter().map(|block| block.distance(point)).min_by(f32::total_cmp).unwrap()
    };

    let (mut feet, mut yaw, mut spin, mut obstructed) = (origin, 0.0, Vec3::ZERO, 0);
    for frame in 0..100_000 {
        let dt = dice.between(0.002, 0.03);
        if dice.one_in(40) {
            spin = dice.point([-8.0, -4.0, -3.0], [8.0, 4.0, 3.0]);
        }
        if dice.one_in(60) {
            stage.camera.set_mode(&modes[dice.between(0.0, 6.999) as usize].name).unwrap();
        }
        if dice.one_in(300) {
            stage.camera.swap_shoulder();
            stage.camera.shake(Shake::default().with_distance(0.5).with_seed(frame)).unwrap();
        }
        // The eye passes nearer to things than the camera's sphere would fit.
        let next = feet + Look::new(yaw, 0.0).forward() * (5.0 * dt);
        if gap(next + Vec3::Y * 1.6) > 0.12 && next.distance(origin) < 20.0 {
            feet = next;
        } else {
            yaw += dice.between(0.0, 1.0);
        }
        yaw += spin.z * dt;
        let look = stage.camera.look();
        stage.camera.set_look(Look::new(look.yaw + spin.x * dt, look.pitch + spin.y * dt)).unwrap();
        stage.target =
            Target::at(feet).with_eye(feet + Vec3::Y * 1.6).with_rotation(quat::from_yaw(yaw));

        let view = stage.step(dt);
        obstructed += u32::from(view.obstructed);
        let corners = near_corners(&view, config.aspect);
        let clear = gap(view.position);
        for corner in corners {
            // Stronger than the corner being outside: no thin wall lies between it and the camera.
            assert!(
                clear > corner.distance(view.position),
                "frame {frame}: {clear} clear in {view:?}"
            );
        }
    }
    assert!(obstructed > 20_000, "only {obstructed} frames met an obstacle");
}

#[test]
fn the_near_plane_never_enters_geometry_at_16_by_9() {
    wander(1, CameraConfig::default(), Vec3::ZERO);
}

#[test]
fn the_near_plane_never_enters_geometry_at_32_by_9() {
    let config =
        CameraConfig::default().with_aspect(32.0 / 9.0).with_margin(0.0).with_occluder_delay(0.3);
    wander(2, config, Vec3::new(310.0, 40.0, -470.0));
}

#[test]
fn the_built_in_world_gives_the_views_that_its_ordinary_queries_do() {
    let mut dice = Dice::new(3);
    let modes = [Mode::shoulder(), Mode::orbit(), Mode::close(), Mode::wide()];
    let mut stage = Stage::new(modes.clone());
    furnish(&mut stage.world, &mut dice, Vec3::ZERO);
    let (mut twin, mut obstructed) = (stage.camera.clone(), 0);
    for frame in 0..8000 {
        let angle = frame as f32 / 300.0;
        let feet = Look::new(angle, 0.0).forward() * angle * 0.6;
        stage.target = Target::at(feet).with_eye(feet + Vec3::Y * 1.6);
        for camera in [&mut stage.camera, &mut twin] {
            camera.set_mode(&modes[frame / 170 % 4].name).unwrap();
            camera.set_look(Look::new(7.0 * angle, libm::sinf(5.0 * angle))).unwrap();
        }
        let view = stage.step(DT);
        assert_eq!(twin.update(&Hosted(&stage.world), &stage.target, DT), Ok(view), "{frame}");
        obstructed += u32::from(view.obstructed);
    }
    assert!((1000..7000).contains(&obstructed), "{obstructed} frames met an obstacle");
}
