//! Every rig, following a target through the yard.

use footwork::animation::Path;
use footwork::camera::{Camera, CameraConfig, Fit, Member, Mode, Orbit, Shake, Target, Tracking};
use footwork::input::Look;
use footwork::math::quat;
use footwork::{Pose, Result, Vec2};

use super::dice::Dice;
use super::digest::Digest;
use super::level::{self, Level, SIGHTS};

pub(super) fn run(digest: &mut Digest) -> Result<f32> {
    let mut dice = Dice(5);
    let (mut travelled, mut obstructed) = (0.0, 0);
    for frame in [Pose::IDENTITY, level::askew()] {
        let mut level = Level::new(frame)?;
        let route = Path::catmull_rom(&SIGHTS.map(|sight| sight.with_y(0.6)), true)?.rolling();
        let mut camera = Camera::new(CameraConfig::default(), modes(frame)?)?;
        camera.set_terrain(|x, z| 0.04 * x - 0.03 * z);
        let (mut time, mut last) = (0.0, None);
        for index in 1..2000 {
            let dt = dice.frame_time();
            time += dt;
            level.animate(time)?;
            steer(&mut camera, &mut dice, index)?;
            let pose = frame.transform_pose(route.at_distance(5.0 * time).pose());
            let target = Target::at(pose.position)
                .with_rotation(quat::mul(pose.rotation, dice.rotation(0.02)))
                .with_frame(frame.rotation)
                .with_id(u64::from(index > 1500));
            let other = |id: u8| {
                let place = route.at_distance(4.0 * time + 9.0 * f32::from(id)).position;
                Member::new(id.into(), frame.transform_point(place))
            };
            camera.set_members(&[other(0), other(if index < 1300 { 1 } else { 2 })])?;
            let view = camera.update(&level.world, &target, dt)?;
            digest.pose(view.pose());
            digest.floats(view.focus);
            digest.floats([view.field_of_view, view.near, view.swivel.yaw, view.swivel.pitch]);
            digest.floats([view.orthographic_size.unwrap_or(0.0)]);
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
    let fitted = |fit| Mode::group().with_rig(Tracking::default().with_fit(fit));
    match index {
        1200 => camera.push_override(Mode::lock_on().with_screen_position(Vec2::X * 0.2), 0)?,
        1400 => camera.push_override(fitted(Fit::FieldOfView(1.5)), 1)?,
        1600 => camera.push_override(fitted(Fit::OrthographicSize(3.0)), 1)?,
        1750 => camera.push_override(Mode::fixed(camera.view().pose()), 2)?,
        1900 => camera.pop_override("fixed")?,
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
