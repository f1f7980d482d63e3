//! A scenario is refused, or plays.

#![no_main]

use footwork_tests::replay::{Front, Scenario};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(scenario) = Scenario::load(footwork_fuzz::file_of(data)) else { return };
    // A made-up path could name any file, and OBJ files have a target of their own.
    if scenario.json().values().any(|field| field.to_string().contains(r#""obj""#)) {
        return;
    }
    // A replay stops when its output is full, which bounds the time.
    _ = scenario.replay(Front::Core, &mut &mut [0; 4096][..]);
});
