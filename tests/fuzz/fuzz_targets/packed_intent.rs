//! A packed intent is refused, or packs to the same bytes and steps.

#![no_main]

use footwork::input::PackedIntent;
use footwork_fuzz::Scene;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // Every check byte, so that the fuzzer need not find the right one.
    for check in 0..=u8::MAX {
        let bytes = [&[check], data].concat();
        if let Ok(packed) = PackedIntent::from_bytes(&bytes) {
            assert!(bytes.starts_with(packed.as_bytes()));
            assert_eq!(PackedIntent::new(&packed.intent()), Ok(packed));
            let Scene { world, mut character, .. } = Scene::new().unwrap();
            character.step(&world, &packed.intent(), 0.02).unwrap();
        }
    }
});
