use footwork::Vec2;
use footwork::input::{Key, Look, TouchPhase};
use proptest::prelude::*;

fn float() -> impl Strategy<Value = f32> {
    prop_oneof![4 => -2f32..2.0, 2 => -1e9f32..1e9, 1 => any::<u32>().prop_map(f32::from_bits)]
}

proptest! {
    #![proptest_config(crate::seeded::with_seed(2))]

    #[test]
    fn any_calls_give_an_error_or_a_finite_intent(
        calls in prop::collection::vec((0u8..14, float(), float(), 0..Key::ALL.len()), 0..200),
    ) {
        let mut controls = crate::locked(Default::default());
        for (call, a, b, key) in calls {
            let (before, config, pair) = (controls.clone(), *controls.config(), Vec2::new(a, b));
            let phase = [TouchPhase::Started, TouchPhase::Moved, TouchPhase::Ended][key % 3];
            let result = match call {
                0 => controls.mouse_motion(pair),
                1 => controls.sticks(pair, pair),
                2..=4 => controls.touch(key as u64 % 4, phase, pair),
                5 => controls.scroll(a),
                6 => controls.set_viewport(pair),
                7 => controls.set_look(Look::new(a, b)),
                8 => controls.set_config(config.with_stick_sensitivity(a).with_stick_damping(b)),
                9 => controls.set_config(config.with_stick_curve(a).with_stick_dead_zone(b)),
                10 => controls.set_config(config.with_mouse_sensitivity(a).with_touch_stick_radius(b)),
                11 => {
                    controls.key(Key::ALL[key], a > 0.0);
                    Ok(())
                }
                _ => controls.update(a),
            };
            prop_assert!(result.is_ok() || controls == before);
            let intent = controls.take_intent();
            prop_assert!(intent.movement.length() <= 1.0001 && intent.yaw.abs() < 3.15 && intent.pitch.abs() < 1.58);
            prop_assert!(controls.zoom().is_finite() && controls.pan().is_finite());
        }
    }
}
