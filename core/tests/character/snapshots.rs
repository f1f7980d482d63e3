//! Saved states as bytes.

use footwork::character::CharacterState;
use footwork::collision::WorldState;
use footwork::{Result, Vec3};

use crate::rig::*;

pub(crate) fn bytes_of(state: &CharacterState) -> Vec<u8> {
    let mut bytes = vec![0; state.byte_len()];
    assert_eq!(state.write_bytes(&mut bytes), Ok(state.byte_len()));
    bytes
}

pub(crate) fn world_bytes(state: &WorldState) -> Vec<u8> {
    let mut bytes = vec![0; state.byte_len()];
    assert_eq!(state.write_bytes(&mut bytes), Ok(state.byte_len()));
    bytes
}

/// Gives altered bytes the FNV-1a hash that they should end with.
pub(crate) fn seal(bytes: &mut [u8]) {
    let (body, end) = bytes.split_last_chunk_mut().unwrap();
    let mix = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(16_777_619);
    *end = body.iter().fold(2_166_136_261, mix).to_le_bytes();
}

fn saved() -> (CharacterState, WorldState) {
    let (mut rig, mut world) = (Rig::on_floor(person()).driving(Vec3::ONE), WorldState::default());
    rig.run(right().with_crouch(true), 0.2);
    rig.world.save(&mut world);
    (*rig.player.state(), world)
}

fn refuses_all_but(good: &[u8], foreign: &[u8], read: impl Fn(&[u8]) -> Result<()>) {
    let cause = |bytes: &[u8]| read(bytes).unwrap_err().to_string();
    assert_eq!(read(good), Ok(()));
    assert_eq!(read(&[good, b"more"].concat()), Ok(()));
    assert!(cause(foreign).contains("foreign"));
    for length in 0..good.len() {
        assert!(cause(&good[..length]).contains("truncated"), "{length}");
    }
    for bit in 0..8 * good.len() {
        let mut damaged = good.to_vec();
        damaged[bit / 8] ^= 1 << (bit % 8);
        assert!(
            bit < 96 && read(&damaged).is_err() || cause(&damaged).contains("damaged"),
            "{bit}"
        );
    }
    let mut newer = good.to_vec();
    newer[4] += 1;
    seal(&mut newer);
    assert!(cause(&newer).contains("newer"));
}

#[test]
fn a_characters_bytes_are_whole_or_refused() {
    let (state, world) = saved();
    refuses_all_but(&bytes_of(&state), &world_bytes(&world), |bytes| {
        CharacterState::from_bytes(bytes).map(|read| assert_eq!(read, state))
    });
}

#[test]
fn a_worlds_bytes_are_whole_or_change_nothing() {
    let (state, world) = saved();
    refuses_all_but(&world_bytes(&world), &bytes_of(&state), |bytes| {
        let mut read = WorldState::default();
        let result = read.read_bytes(bytes);
        assert_eq!(read, if result.is_ok() { world.clone() } else { WorldState::default() });
        result
    });
}

#[test]
fn a_short_buffer_is_refused_and_not_written() {
    let ((state, world), mut buffer) = (saved(), [7; 40]);
    assert!(state.write_bytes(&mut buffer).is_err() && world.write_bytes(&mut buffer).is_err());
    assert_eq!(buffer, [7; 40]);
}

#[test]
fn a_worlds_bytes_make_a_new_state() {
    let (character, world) = saved();
    assert_eq!(WorldState::from_bytes(&world_bytes(&world)), Ok(world));
    assert!(WorldState::from_bytes(&bytes_of(&character)).is_err());
}
