use std::f32::consts::{FRAC_PI_2, LN_2};

use footwork::Vec2;
use footwork::input::TouchPhase::{Ended, Moved, Started};
use footwork::input::{Controls, InputConfig, Key};

use crate::{counts_turned, locked};

#[test]
fn mouse_counts_are_not_scaled_by_frame_time() {
    for dt in [0.0, 0.001, 0.2] {
        let mut controls = locked(InputConfig::default());
        controls.mouse_motion(Vec2::new(100.0, -50.0)).unwrap();
        controls.update(dt).unwrap();
        let look = controls.look();
        assert!(Vec2::new(look.yaw, look.pitch).abs_diff_eq(Vec2::new(-0.2, 0.1), 1e-7));
    }
}

#[test]
fn pitch_stops_at_its_limit_and_can_be_inverted() {
    let inverted = InputConfig::third_person().with_invert_pitch(true);
    for (config, pitch) in [(InputConfig::default(), FRAC_PI_2), (inverted, -1.35)] {
        let mut controls = locked(config);
        (0..50).for_each(|_| controls.mouse_motion(Vec2::new(0.0, -100.0)).unwrap());
        assert_eq!(controls.look().pitch, pitch);
    }
}

#[test]
fn the_spike_filter_drops_a_spike_and_keeps_a_flick() {
    let filtered = |motions: &[f32]| {
        let config = InputConfig::default().with_spike_filter(true).with_warp_filter(false);
        counts_turned(&mut locked(config), motions)
    };
    assert_eq!(filtered(&[3.0, 3.0, -400.0, 3.0]), 9.0);
    assert_eq!(filtered(&[3.0, 3.0, 400.0, 3.0]), 9.0);
    assert_eq!(filtered(&[20.0, 80.0, 200.0, 400.0]), 700.0);
    assert_eq!(filtered(&[300.0, 400.0, 100.0]), 800.0, "a flick from rest");
    assert_eq!(
        counts_turned(&mut locked(InputConfig::default()), &[3.0, 3.0, -400.0, 3.0]),
        -391.0
    );
}

fn stick_turn(config: InputConfig, push: f32, fps: u16) -> f32 {
    let mut controls = Controls::new(config).unwrap();
    controls.sticks(Vec2::ZERO, Vec2::new(push, 0.0)).unwrap();
    (0..fps / 2).for_each(|_| controls.update(1.0 / f32::from(fps)).unwrap());
    -controls.look().yaw
}

#[test]
fn a_damped_stick_turns_as_far_at_any_frame_rate() {
    // 3 rad/s for half a second, less the 3/20 rad that damping at 20 per second costs.
    for fps in [10, 30, 144, 1000] {
        assert!((stick_turn(InputConfig::default(), 1.0, fps) - 1.35).abs() < 1e-4, "{fps} fps");
    }
}

#[test]
fn a_stick_has_a_dead_zone_and_a_curve() {
    let config = InputConfig::default().with_stick_damping(0.0).with_stick_dead_zone(0.2);
    assert_eq!(stick_turn(config, 0.19, 60), 0.0);
    assert!((stick_turn(config, 0.6, 60) - 1.5 * 0.25).abs() < 1e-5);
}

#[test]
fn a_gamepad_needs_the_focus_but_not_the_lock() {
    let mut controls = Controls::default();
    for (focused, movement) in [(true, Vec2::Y), (false, Vec2::ZERO)] {
        controls.set_focused(focused);
        controls.sticks(Vec2::Y, Vec2::ZERO).unwrap();
        controls.key(Key::GamepadSouth, true);
        let intent = controls.take_intent();
        assert_eq!((intent.movement, intent.jump), (movement, focused));
    }
}

#[test]
fn one_thumb_moves_while_the_other_looks() {
    let mut controls = Controls::default();
    controls.set_viewport(Vec2::new(800.0, 400.0)).unwrap();
    controls.touch(7, Started, Vec2::new(100.0, 300.0)).unwrap();
    controls.touch(8, Started, Vec2::new(420.0, 200.0)).unwrap();
    controls.touch(7, Moved, Vec2::new(100.0, 100.0)).unwrap();
    controls.touch(8, Moved, Vec2::new(320.0, 200.0)).unwrap();
    let intent = controls.take_intent();
    assert_eq!((intent.movement, intent.yaw), (Vec2::Y, 0.5));
    controls.touch(7, Ended, Vec2::ZERO).unwrap();
    assert_eq!(controls.take_intent().movement, Vec2::ZERO);
}

#[test]
fn a_pinch_zooms_and_does_not_turn() {
    let mut controls = Controls::default();
    for (phase, gap) in [(Started, 50.0), (Moved, 100.0)] {
        controls.touch(1, phase, Vec2::new(600.0 - gap, 200.0)).unwrap();
        controls.touch(2, phase, Vec2::new(600.0 + gap, 200.0)).unwrap();
    }
    controls.update(0.01).unwrap();
    assert!((controls.zoom() - LN_2).abs() < 1e-6);
    assert_eq!((controls.look().yaw, controls.pan()), (0.0, Vec2::ZERO));
}
