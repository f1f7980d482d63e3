use footwork::animation::Path;
use footwork::camera::{
    Bounds, Chase, Fit, LockOn, Member, Mode, Orbit, Shake, Shoulder, Target, Tracking,
};
use footwork::input::Look;
use footwork::math::quat;
use footwork::{Pose, Result, Vec3};
use proptest::prelude::*;

use crate::Stage;

fn float() -> impl Strategy<Value = f32> {
    let edge =
        prop::sample::select(vec![0.0, 1e-40, 1e-20, 1e-7, 1e9, -1e9, f32::NAN, f32::INFINITY]);
    prop_oneof![6 => 0f32..2.0, 2 => -9f32..9.0, 2 => edge, 1 => any::<u32>().prop_map(f32::from_bits)]
}

fn call(stage: &mut Stage, which: u8, [a, b, c]: [f32; 3]) -> Result<()> {
    let Stage { camera, world, target } = stage;
    let (point, config, mode) = (Vec3::new(a, b, c), *camera.config(), camera.mode().clone());
    match which {
        0 => camera.set_config(config.with_near(a).with_aspect(b).with_field_of_view(c))?,
        1 => camera
            .set_config(config.with_radius(Some(a)).with_clearance(b).with_occluder_delay(c))?,
        2 => camera.set_config(config.with_return_damping(a).with_up_damping(b).with_margin(c))?,
        3 => camera.insert_mode(mode.with_damping(a).with_look_damping(b).with_blend_time(c))?,
        4 => camera.insert_mode(mode.with_look_height(a).with_look_ahead(b).with_dead_zone(c))?,
        5 => camera.insert_mode(mode.with_rig(Chase::default().with_offset(point)))?,
        6 => camera.insert_mode(mode.with_rig(Shoulder::default().with_offset(point)))?,
        7 => {
            let orbit =
                Orbit::default().with_min_distance(a).with_max_pan(b).with_recenter_damping(c);
            camera.insert_mode(mode.with_rig(orbit.with_recenter_delay(Some(a))))?;
        }
        8 => {
            camera.insert_mode(Mode::rail(Path::polyline(&[point, Vec3::X, Vec3::Y], a > 1.0)?))?
        }
        9 => camera.set_blend(&[("orbit", a), ("cockpit", b), ("chase", c)])?,
        10 => camera.next_mode(),
        11 => camera.set_look(Look::new(a, b))?,
        12 => camera.zoom(a).and(camera.pan(point.truncate()))?,
        13 => camera.shake(Shake::default().with_distance(a).with_frequency(b).with_duration(c))?,
        14 => camera.start_from(point).and(camera.set_rail_distance(a))?,
        15 => camera.notify_teleport(),
        16 => *target = Target::at(point).with_rotation(quat::from_yaw_pitch(a, b)).with_radius(c),
        17 => *target = Target::at(Vec3::Y).with_eye(point).with_frame(quat::from_yaw_pitch(a, b)),
        18 => {
            let fit = [Fit::Distance, Fit::FieldOfView(c), Fit::OrthographicSize(c)];
            let rig =
                Tracking::default().with_fit(fit[a.to_bits() as usize % 3]).with_margin(b / 3.0);
            camera.push_override(Mode::group().with_rig(rig.with_distance(a)), 0)?;
        }
        19 => {
            let rig = LockOn::default().with_look(Look::new(a, b)).with_turn_damping(c);
            camera.push_override(Mode::lock_on().with_rig(rig), 0)?;
        }
        20 => camera.push_override(Mode::fixed(Pose::new(point, quat::from_yaw_pitch(b, c))), 0)?,
        21 => camera.set_members(&[
            Member::new(0, point),
            Member::new(1, Vec3::X).with_radius(b).with_weight(c),
        ])?,
        22 => {
            let mode = mode.with_bounds(Some(Bounds { min: -point.abs(), max: point }));
            camera.insert_mode(mode.with_screen_position(point.truncate() - 1.0))?;
        }
        23 => camera.set_config(config.with_max_turn_speed(a).with_target_blend_time(b))?,
        24 => *target = target.with_id(a.to_bits().into()),
        25 => camera.pop_override(&camera.active_mode().name.clone())?,
        26 => camera.occluders(world, a, &Default::default()).map(drop)?,
        _ => camera.update(world, target, a).map(drop)?,
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, ..crate::seeded::with_seed(4) })]

    #[test]
    fn any_calls_give_an_error_or_a_finite_view(calls in prop::collection::vec((0u8..40, [float(), float(), float()]), 0..60)) {
        let mut stage = Stage::new([Mode::orbit(), Mode::cockpit(), Mode::chase()]);
        stage.add_box([0.0, 1.0, 2.0], [3.0, 1.0, 1.0]);
        stage.add_sheet(&[(0.0, -9.0), (0.0, 2.0), (9.0, 11.0)]);
        for (which, numbers) in calls {
            let before = stage.camera.view();
            let refused = call(&mut stage, which, numbers).is_err();
            let view = stage.camera.view();
            prop_assert!(!refused || view == before);
            prop_assert!(view.position.is_finite() && view.focus.is_finite() && view.swivel.forward().is_finite(), "{:?}", view);
            prop_assert!((view.forward().length() - 1.0).abs() < 1e-4, "{:?}", view);
            prop_assert!(view.near >= 0.0 && view.field_of_view > 0.0 && view.field_of_view < 3.13, "{:?}", view);
        }
        // Whatever happened, a reset brings it back.
        for name in ["group", "lock_on", "fixed"] {
            _ = stage.camera.pop_override(name);
        }
        stage.camera.reset();
        stage.camera.set_config(Default::default()).unwrap();
        stage.camera.insert_mode(Mode::chase()).and(stage.camera.set_mode("chase")).unwrap();
        prop_assert!(stage.camera.update(&stage.world, &Target::default(), 0.1).is_ok());
    }
}
