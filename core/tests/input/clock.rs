use footwork::Clock;
use footwork::input::{InputConfig, Key};

#[test]
fn frames_as_long_as_a_tick_get_one_each() {
    for hz in [30.0, 60.0, 64.0, 144.0] {
        let mut clock = Clock::new(hz).unwrap();
        assert!((0..100_000).all(|_| clock.advance(1.0 / hz) == Ok(1)), "{hz} Hz");
    }
}

#[test]
fn ticks_and_alpha_add_up_to_the_time() {
    let mut clock = Clock::new(64.0).unwrap();
    for frame in 1..=1440 {
        clock.advance(1.0 / 144.0).unwrap();
        let shown = (clock.ticks() as f64 + f64::from(clock.alpha())) / 64.0;
        assert!((shown - f64::from(frame) / 144.0).abs() < 1e-6);
    }
}

#[test]
fn a_long_pause_is_not_caught_up() {
    let mut clock = Clock::new(64.0).unwrap();
    assert_eq!(clock.advance(3600.0), Ok(16));
    assert_eq!(clock.advance(0.0), Ok(0));
    assert_eq!(clock.with_max_catch_up(1e-6).unwrap().advance(1.0), Ok(1));
}

#[test]
fn bad_times_are_refused() {
    let mut clock = Clock::default();
    assert_eq!(clock.advance(f32::NAN).unwrap_err().to_string(), "dt is not a finite number");
    assert!(clock.advance(-1.0).is_err() && Clock::new(0.0).is_err());
    assert_eq!(clock, Clock::default());
}

#[test]
fn a_one_frame_tap_reaches_exactly_one_tick() {
    for fps in [10.0, 60.0, 144.0, 1000.0] {
        for tap_frame in 0..20 {
            let mut controls = crate::locked(InputConfig::default());
            let mut clock = Clock::new(64.0).unwrap();
            let (mut jumps, mut steps) = (0, 0);
            for frame in 0..60 {
                controls.key(Key::Space, frame == tap_frame);
                controls.key(Key::KeyW, frame == tap_frame);
                controls.update(1.0 / fps).unwrap();
                for _ in 0..clock.advance(1.0 / fps).unwrap() {
                    let intent = controls.take_intent();
                    jumps += u32::from(intent.jump);
                    steps += u32::from(intent.movement.y > 0.0);
                }
            }
            assert!(jumps == 1 && steps >= 1, "{jumps} and {steps} at {fps} fps");
        }
    }
}
