use footwork::animation::{Easing, Path, Repeat, Tween, TweenConfig};
use footwork::math::quat;
use footwork::{Pose, Vec3};
use proptest::prelude::*;

fn lift() -> Tween {
    let config = TweenConfig::new(2.0).with_delay(1.0).with_rest(0.5);
    Tween::new(config.with_repeat(Repeat::PingPong).with_laps(Some(4))).unwrap()
}

fn progress_at(mut tween: Tween, time: f64) -> f32 {
    tween.seek(time).unwrap();
    tween.progress()
}

#[test]
fn a_ping_pong_waits_goes_rests_and_returns() {
    let times = [0.5, 1.5, 3.25, 4.0, 5.75, 7.0, 10.5, 99.0];
    let expected = [0.0, 0.25, 1.0, 0.75, 0.0, 0.5, 0.0, 0.0];
    assert_eq!(times.map(|time| progress_at(lift(), time)), expected);
    assert_eq!(lift().end_time(), Some(10.5));
}

#[test]
fn one_long_frame_has_the_events_of_many_short_ones() {
    for frames in [1, 3, 12 * 144] {
        let (mut tween, mut seen) = (lift(), [0; 3]);
        for _ in 0..frames {
            let events = tween.advance(12.0 / frames as f32).unwrap();
            seen[0] += u64::from(events.started);
            seen[1] += events.laps;
            seen[2] += u64::from(events.finished);
        }
        assert_eq!(seen, [1, 4, 1], "{frames} frames");
    }
}

#[test]
fn a_loop_does_not_drift_in_a_million_frames() {
    let start = Tween::new(TweenConfig::new(0.7).with_repeat(Repeat::Loop)).unwrap();
    let (mut tween, dt) = (start, 1.0 / 60.0);
    let laps: u64 = (0..1_000_000).map(|_| tween.advance(dt).unwrap().laps).sum();
    assert_eq!(tween.progress(), progress_at(start, f64::from(dt) * 1e6));
    assert_eq!(laps, 23_809);
}

#[test]
fn speed_and_pause_scale_the_clock_and_reverse_finishes_at_0() {
    let mut door = Tween::new(TweenConfig::new(2.0)).unwrap();
    door.set_speed(2.0).unwrap();
    door.advance(0.25).unwrap();
    door.set_paused(true);
    door.advance(5.0).unwrap();
    assert_eq!(door.mix(10.0, 30.0), 15.0);
    door.set_paused(false);
    door.set_speed(-1.0).unwrap();
    assert!(!door.advance(0.25).unwrap().finished);
    assert!(door.advance(9.0).unwrap().finished);
    assert!(!door.advance(9.0).unwrap().finished);
    assert_eq!(door.time(), 0.0);
}

#[test]
fn a_tween_that_takes_no_time_still_finishes_once() {
    let mut tween = Tween::new(TweenConfig::new(0.0)).unwrap();
    assert_eq!(tween.progress(), 0.0);
    assert!(tween.advance(0.01).unwrap().finished);
    assert!(!tween.advance(0.01).unwrap().finished);
    assert_eq!(tween.progress(), 1.0);
}

#[test]
fn poses_end_exactly_and_overshoot_leaves_an_open_path() {
    let mut tween = Tween::new(TweenConfig::new(1.0).with_easing(Easing::BackOut)).unwrap();
    let path = Path::polyline(&[Vec3::ZERO, Vec3::X * 10.0], false).unwrap();
    tween.seek(0.58).unwrap();
    assert!((tween.along(&path).position.x - 11.0).abs() < 0.01);
    tween.seek(1.0).unwrap();
    let goal = Pose::new(Vec3::splat(0.1), quat::from_yaw(1.0));
    assert_eq!(tween.between(Pose::at(Vec3::splat(77.7)), goal), Ok(goal));
}

#[test]
fn bad_timing_is_named_and_changes_nothing() {
    let message = |config| Tween::new(config).unwrap_err().to_string();
    assert!(message(TweenConfig::new(-1.0)).starts_with("duration"));
    assert!(message(TweenConfig::new(0.0).with_repeat(Repeat::Loop)).starts_with("duration"));
    assert!(message(TweenConfig::new(1.0).with_delay(f64::NAN)).starts_with("delay"));
    assert!(message(TweenConfig::new(1.0).with_laps(Some(0))).starts_with("laps"));
    let mut tween = lift();
    assert!(tween.advance(-1.0).is_err() && tween.seek(-1.0).is_err());
    assert!(tween.set_speed(f32::INFINITY).is_err());
    assert_eq!(tween, lift());
}

fn seconds() -> impl Strategy<Value = f64> {
    prop_oneof![1 => proptest::num::f64::ANY, 1 => Just(0.0), 6 => 0.0..3.0]
}

proptest! {
    #![proptest_config(crate::seeded::with_seed(6))]

    #[test]
    fn any_calls_keep_progress_finite(
        (delay, duration, rest) in (seconds(), seconds(), seconds()),
        easing in proptest::sample::select(Easing::ALL),
        repeat in proptest::sample::select(&[Repeat::Once, Repeat::Loop, Repeat::PingPong][..]),
        laps: Option<u32>,
        calls in proptest::collection::vec((0..3, seconds()), 20),
    ) {
        let config = TweenConfig::new(duration).with_delay(delay).with_rest(rest);
        let config = config.with_easing(easing).with_repeat(repeat).with_laps(laps);
        let Ok(mut tween) = Tween::new(config) else { return Ok(()) };
        for (call, value) in calls {
            let before = tween;
            let refused = match call {
                0 => tween.advance(value as f32).is_err(),
                1 => tween.seek(value).is_err(),
                _ => tween.set_speed(value as f32 - 1.0).is_err(),
            };
            prop_assert!(!refused || tween == before);
            prop_assert!(tween.time().is_finite() && tween.progress().abs() < 1.5);
        }
    }
}
