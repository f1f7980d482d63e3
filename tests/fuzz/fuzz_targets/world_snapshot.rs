//! A world's snapshot is refused and changes nothing, or restores and can be walked in.

#![no_main]

use footwork::collision::{World, WorldState};
use footwork_fuzz::{Scene, tamper};

fn save(world: &World) -> WorldState {
    let mut state = WorldState::default();
    world.save(&mut state);
    state
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    _ = WorldState::default().read_bytes(data);
    let mut scene = Scene::new().unwrap();
    let before = save(&scene.world);
    let mut bytes = vec![0; before.byte_len()];
    before.write_bytes(&mut bytes).unwrap();

    let mut state = before.clone();
    if state.read_bytes(&tamper(bytes, data)).is_err() {
        assert_eq!(state, before);
    } else if scene.world.restore(&state).is_err() {
        assert_eq!(save(&scene.world), before);
    } else {
        scene.play();
    }
});
