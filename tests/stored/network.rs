//! What a release sent over a network still opens, and means the same.

use footwork::Vec2;
use footwork::character::CharacterState;
use footwork::input::{Intent, PackedIntent};
use footwork_tests::samples::{bytes, opens_as};

#[test]
fn packed_intents_of_version_1() {
    let short = Intent::default().with_movement(Vec2::new(-1.0, 21.0 / 63.0)).with_rise(-1.0);
    let short =
        short.with_yaw(std::f32::consts::FRAC_PI_2).with_pitch(-std::f32::consts::FRAC_PI_4);
    let short = short.with_jump(true).with_crouch(true).with_actions_pressed(2);
    let long = short.with_actions_held(0x8000_0101).with_rise(4096.0 / 8191.0).with_drop(true);
    let packed = [short, long].map(|intent| PackedIntent::new(&intent).unwrap());
    let stored = bytes("intents-v1.bin", &[packed[0].as_bytes(), packed[1].as_bytes()].concat());
    let opened = [&stored[..], &stored[8..]].map(|it| PackedIntent::from_bytes(it).unwrap());
    assert_eq!(opened.map(|it| it.intent()), [short, long]);
    opens_as("PackedIntent", packed[1]);
}

#[test]
fn a_delta_of_version_1_and_its_checksums() {
    let base = CharacterState::from_bytes(include_bytes!("../samples/character-v2.bin")).unwrap();
    let state = CharacterState::from_bytes(include_bytes!("../samples/character-v1.bin")).unwrap();
    let mut delta = [0; CharacterState::MAX_DELTA_BYTES];
    let length = state.write_delta(&base, &mut delta).unwrap();
    let stored = bytes("delta-v1.bin", &delta[..length]);
    assert_eq!(base.read_delta(&stored), Ok((state, stored.len())));
    opens_as("checksums", [base, state].map(|it| it.checksum()));
}
