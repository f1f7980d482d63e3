//! Deltas and checksums.

use footwork::character::{Character, CharacterState, RootMotion, TimedMove};
use footwork::collision::{ColliderId, Material, World};
use footwork::{Pose, Vec3};

use crate::rig::*;
use crate::rollback::Game;
use crate::snapshots::bytes_of;

fn delta_of(state: &CharacterState, base: &CharacterState) -> Vec<u8> {
    let mut buffer = [0; CharacterState::MAX_DELTA_BYTES];
    let length = state.write_delta(base, &mut buffer).unwrap();
    buffer[..length].to_vec()
}

/// One of a crowd among platforms, which sometimes dashes and uses the game's own bytes.
fn states() -> Vec<CharacterState> {
    let mut game = Game::new();
    let play = |tick: u16| {
        if tick % 200 == 150 {
            game.players[0].start_move(TimedMove::new(RootMotion::new(Vec3::X), 0.2)).unwrap();
            game.players[0].mode_data_mut()[usize::from(tick % 64)] ^= 0x80;
        }
        game.tick(tick);
        *game.players[0].state()
    };
    (0..900).map(play).collect()
}

#[test]
fn a_delta_loses_nothing_and_averages_under_64_bytes() {
    let states = states();
    for age in [0, 1, 6, 400] {
        let mut total = 0;
        for (base, state) in states.iter().zip(&states[age..]) {
            let delta = delta_of(state, base);
            let (opened, length) = base.read_delta(&[&delta, &b"next"[..]].concat()).unwrap();
            assert!(bytes_of(&opened) == bytes_of(state) && length == delta.len());
            total += length;
        }
        let mean = total / (states.len() - age);
        assert!(age > 6 || mean <= 64, "{mean} bytes at an age of {age}");
    }
}

#[test]
fn a_delta_that_is_cut_damaged_or_for_another_base_is_refused() {
    let states = states();
    for index in (0..800).step_by(77) {
        let (base, delta) = (states[index], delta_of(&states[index + 9], &states[index]));
        let refusal = |bytes: &[u8]| base.read_delta(bytes).unwrap_err().to_string();
        assert!((0..delta.len()).all(|end| refusal(&delta[..end]) == "delta is truncated"));
        for bit in 0..8 * delta.len() {
            let mut damaged = delta.clone();
            damaged[bit / 8] ^= 1 << (bit % 8);
            assert!(refusal(&damaged).starts_with("delta is"));
        }
        assert!(states[index + 1].read_delta(&delta).unwrap_err().to_string().contains("another"));
        assert!(refusal(&[delta[0] + 1]).contains("newer"));
        assert!(states[index + 9].write_delta(&base, &mut vec![0; delta.len() - 1]).is_err());
    }
}

#[test]
fn checksums_differ_when_states_do() {
    let mut states = states();
    states.dedup_by_key(|it| (it.feet(), bytes_of(it)));
    let sums: std::collections::BTreeSet<_> = states.iter().map(CharacterState::checksum).collect();
    assert!(sums.len() == states.len() && sums.len() > 800);
}

#[test]
fn a_late_joiner_plays_the_servers_state_to_the_same_checksums() {
    let [deck, door, zone] = [1, 2, 3].map(ColliderId::from_key);
    let build = |world: &mut World, keys: [u64; 3], deck_at: Vec3| {
        for key in keys {
            let collider = match key {
                1 => block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]).with_pose(deck_at),
                2 => block([1.0, 0.0, -1.0], [1.2, 2.0, 1.0]),
                _ => crate::reports::trigger(0.0, 0.7),
            };
            world.add_keyed(key, collider).unwrap();
        }
    };
    // The server has had other colliders, a material, a teleport of the deck and a move of the door.
    let mut server = World::new();
    let old = server.add(floor().with_material(Material::PLAIN.with_grip(0.5))).unwrap();
    server.remove(old).unwrap();
    build(&mut server, [1, 2, 3], Vec3::X * 50.0);
    server.teleport(deck, Vec3::Y * -0.5).unwrap();
    let shut = server.collider(door).unwrap().pose;
    [Pose::at(Vec3::Z), shut].into_iter().for_each(|pose| server.move_to(door, pose).unwrap());
    let mut rider = Character::new(person(), Vec3::ZERO).unwrap();
    (0..5).for_each(|_| rider.step(&server, &idle(), TICK).unwrap());
    assert_eq!(rider.triggers(), [zone]);

    let (mut joiner, mut predicted) = (World::new(), Character::new(person(), Vec3::Y).unwrap());
    build(&mut joiner, [3, 2, 1], Vec3::Y * -0.5);
    predicted.restore(&CharacterState::from_bytes(&bytes_of(rider.state())).unwrap()).unwrap();
    for tick in 1..200_u8 {
        let intent = right().with_jump(tick % 70 == 0).with_yaw(0.02 * f32::from(tick));
        for (world, who) in [(&mut server, &mut rider), (&mut joiner, &mut predicted)] {
            let sailed = 0.03 * f32::from(tick.saturating_sub(20));
            world.move_to(deck, Vec3::new(0.0, -0.5, sailed)).unwrap();
            who.step(world, &intent, TICK).unwrap();
        }
        assert_eq!(predicted.state().checksum(), rider.state().checksum(), "tick {tick}");
        assert_eq!((predicted.feet(), predicted.events()), (rider.feet(), rider.events()));
    }
}
