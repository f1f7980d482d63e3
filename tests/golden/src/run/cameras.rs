//! Every rig, following a target through the yard.

use footwork::animation::Path;
use footwork::camera::{Camera, CameraConfig, Mode, Orbit, Shake, Target};
use footwork::input::Look;
use footwork::math::quat;
use footwork::{Pose, Result};

use super::dice::Dice;
use super::digest::Digest;
use super::level::{self, Level, SIGHTS};

pub(super) fn run(digest: &mut Digest) -> Result<f32> {
    let mut dice = Dice(5);
    let (mut travelled, mut obstructed) = (0.0, 0);
    for frame in [Pose::IDENTITY, level::askew()] {
        let mut level = Level::new(frame)?;
        let route = Path::catmull_rom(&SIGHTS.map(|sight| sight.with_y(0.6)), true)?;
        let mut camera = Camera::new(CameraConfig::default(), modes(frame)?)?;
        camera.set_terrain(|x, z| 0.04 * x - 0.03 * z);
        let (mut time, mut last) = (0.0, None);
        for index in 1..1200 {
            let dt = dice.frame_time();
            time += dt;
            level.animate(time)?;
            steer(&mut camera, &mut dice, index)?;
            let pose = frame.transform_pose(route.at_distance(5.0 * time).pose());
            let target = Target::at(pose.position)
                .with_rotation(quat::mul(pose.rotation, dice.rotation(0.02)))
                .with_frame(frame.rotation);
            let view = camera.update(&level.world, &target, dt)?;
            digest.pose(view.pose());
            digest.floats(view.focus);
            digest.floats([view.field_of_view, view.near, view.swivel.yaw, view.swivel.pitch]);
            digest.text((view.obstructed, view.inside_target));
            travelled += view.position.distance(last.unwrap_or(view.position));
            last = Some(view.position);
            obstructed += u32::from(view.obstructed);
        }
    }
    assert!(obstructed > 50, "only {obstructed} obstructed frames");
    Ok(travelled)
}

fn modes(frame: Pose) -> Result<[Mode; 9]> {
    let rail = SIGHTS.map(|sight| frame.transform_point((sight * 1.4).with_y(3.0)));
    Ok([
        Mode::orbit().with_rig(Orbit::default().with_recenter_delay(Some(0.1))),
        Mode::shoulder(),
        Mode::chase().with_look_ahead(0.3).with_dead_zone(0.2),
        Mode::first_person(),
        Mode::close(),
        Mode::wide(),
        Mode::cockpit(),
        Mode::turret(),
        Mode::rail(Path::catmull_rom(&rail, true)?),
    ])
}

fn steer(camera: &mut Camera, dice: &mut Dice, index: u32) -> Result<()> {
    match index {
        1080 => camera.set_blend(&[("orbit", 1.0), ("chase", 2.0), ("shoulder", 0.5)])?,
        _ if index.is_multiple_of(110) => camera.next_mode(),
        _ => {}
    }
    match dice.below(60) {
        0 => camera.shake(Shake::default().with_seed(index))?,
        1 => camera.zoom(dice.within(2.0))?,
        2 => camera.pan(dice.vec2(0.1))?,
        3 => camera.swap_shoulder(),
        4..8 => camera.set_look(Look::new(dice.within(3.0), dice.within(1.2)))?,
        _ => {}
    }
    Ok(())
}
