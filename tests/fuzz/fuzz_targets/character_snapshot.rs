//! A character's snapshot is refused, or restores and steps.

#![no_main]

use footwork::character::CharacterState;
use footwork_fuzz::{Scene, tamper};

fn to_bytes(state: &CharacterState) -> Vec<u8> {
    let mut bytes = vec![0; state.byte_len()];
    state.write_bytes(&mut bytes).unwrap();
    bytes
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    _ = CharacterState::from_bytes(data);
    let mut scene = Scene::new().unwrap();
    if let Ok(state) = CharacterState::from_bytes(&tamper(to_bytes(scene.character.state()), data))
    {
        assert_eq!(CharacterState::from_bytes(&to_bytes(&state)), Ok(state));
        scene.character.restore(&state).unwrap();
        scene.play();
    }
});
