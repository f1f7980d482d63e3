use footwork::animation::Easing::{self, *};

#[test]
fn every_easing_runs_from_0_to_1_without_a_jump() {
    for easing in Easing::ALL {
        let ends = [f32::NAN, -1.0, 0.0, 1.0, f32::INFINITY].map(|fraction| easing.apply(fraction));
        assert_eq!(ends, [0.0, 0.0, 0.0, 1.0, 1.0], "{easing:?}");
        // A circle is vertical where it ends.
        let limit = if matches!(easing, CircIn | CircOut | CircInOut) { 7e-3 } else { 4e-4 };
        let at = |step: i32| easing.apply(step as f32 / 50_000.0);
        for step in 0..50_000 {
            assert!((at(step + 1) - at(step)).abs() < limit, "{easing:?} at {step}");
        }
    }
}

#[test]
fn easings_have_their_textbook_values() {
    let at_a_quarter = [
        (Linear, 0.25),
        (QuadIn, 0.0625),
        (QuadOut, 0.4375),
        (QuadInOut, 0.125),
        (CubicOut, 0.5781),
        (QuartInOut, 0.0313),
        (QuintOut, 0.7627),
        (SineIn, 0.0761),
        (SineInOut, 0.1464),
        (ExpoOut, 0.8232),
        (CircOut, 0.6614),
        (BackIn, -0.0641),
        (ElasticOut, 0.9116),
        (BounceOut, 0.4727),
        (BounceIn, 0.0273),
        (SmoothStep, 0.1563),
        (SmootherStep, 0.1035),
    ];
    for (easing, expected) in at_a_quarter {
        assert!((easing.apply(0.25) - expected).abs() < 1e-3, "{easing:?}");
    }
}
