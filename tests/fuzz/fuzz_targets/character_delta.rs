//! A delta is refused, or gives a state that steps. Any state that opens goes through one unchanged.

#![no_main]

use footwork::character::CharacterState;
use footwork_fuzz::{Scene, tamper};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut scene = Scene::new().unwrap();
    let base = *scene.character.state();
    let mut snapshot = vec![0; base.byte_len()];
    base.write_bytes(&mut snapshot).unwrap();
    if let Ok(state) = CharacterState::from_bytes(&tamper(snapshot, data)) {
        let mut delta = [0; CharacterState::MAX_DELTA_BYTES];
        let length = state.write_delta(&base, &mut delta).unwrap();
        assert_eq!(base.read_delta(&delta), Ok((state, length)));
    }
    if let Ok((state, length)) = base.read_delta(data) {
        assert!(length <= data.len());
        scene.character.restore(&state).unwrap();
        scene.play();
    }
});
