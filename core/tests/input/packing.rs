//! Intents as bytes.

use std::f32::consts::{FRAC_PI_2, PI};

use fastrand::Rng;
use footwork::Vec2;
use footwork::input::{Intent, PackedIntent};

/// What keys, a mouse, a stick and two actions of a game's own give.
fn ordinary(rng: &mut Rng) -> Intent {
    let mut within = |limit: f32| limit * (2.0 * rng.f32() - 1.0);
    Intent::default()
        .with_movement(Vec2::new(within(1.5), within(1.5)))
        .with_yaw(within(4.0 * PI))
        .with_pitch(within(FRAC_PI_2))
        .with_rise(f32::from(rng.i8(-1..=1)))
        .with_jump(rng.bool())
        .with_jump_held(rng.bool())
        .with_sprint(rng.bool())
        .with_crouch(rng.bool())
        .with_drop(rng.bool())
        .with_actions_held(rng.u32(..4))
        .with_actions_pressed(rng.u32(..4))
}

fn unusual(rng: &mut Rng) -> Intent {
    ordinary(rng).with_rise(rng.f32()).with_actions_held(rng.u32(..)).with_actions_pressed(1 << 31)
}

#[test]
fn an_intent_is_kept_closely_and_packs_again_to_the_same_bytes() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..20_000 {
        for (intent, length) in [(ordinary(&mut rng), 8), (unusual(&mut rng), 17)] {
            let packed = PackedIntent::new(&intent).unwrap();
            let (bytes, opened) = (packed.as_bytes(), packed.intent());
            assert_eq!(bytes.len(), length);
            assert_eq!(PackedIntent::from_bytes(&[bytes, b"next"].concat()), Ok(packed));
            assert_eq!(PackedIntent::new(&opened), Ok(packed));
            assert!(opened.heading().distance(intent.heading()) < 0.012);
            assert!((opened.pitch - intent.pitch).abs() < 4e-4);
            assert!((opened.rise - intent.rise).abs() < 1e-4);
            let rounded = intent.with_movement(opened.movement).with_rise(opened.rise);
            assert_eq!(opened, rounded.with_yaw(opened.yaw).with_pitch(opened.pitch));
        }
    }
}

#[test]
fn keys_and_right_angles_are_exact_and_nothing_exceeds_a_players_limits() {
    let keys = Intent::default().with_movement(Vec2::new(1.0, -1.0)).with_yaw(FRAC_PI_2);
    assert_eq!(PackedIntent::new(&keys).unwrap().intent(), keys);
    assert_eq!(PackedIntent::default().intent(), Intent::default());
    let cheat = keys.with_movement(Vec2::X * 1e6).with_rise(-50.0).with_pitch(9.0).with_yaw(1e30);
    let opened = PackedIntent::new(&cheat).unwrap().intent();
    assert!(opened.movement == Vec2::X && opened.rise == -1.0 && opened.pitch < FRAC_PI_2);
    assert!(PackedIntent::new(&keys.with_yaw(f32::NAN)).unwrap_err().to_string().contains("yaw"));
}

#[test]
fn cut_damaged_and_newer_bytes_are_refused() {
    let mut rng = Rng::with_seed(2);
    for intent in [Intent::default(), ordinary(&mut rng), unusual(&mut rng)] {
        let bytes = PackedIntent::new(&intent).unwrap().as_bytes().to_vec();
        let refusal = |bytes: &[u8]| PackedIntent::from_bytes(bytes).unwrap_err().to_string();
        assert!((0..bytes.len()).all(|end| refusal(&bytes[..end]).ends_with("truncated")));
        let flipped = |bits: &[usize]| {
            let mut damaged = bytes.clone();
            bits.iter().for_each(|bit| damaged[bit / 8] ^= 1 << (bit % 8));
            refusal(&damaged)
        };
        assert!((0..8 * bytes.len()).all(|bit| flipped(&[bit]).starts_with("packed intent is")));
        assert!(flipped(&[8, 9]).contains("newer"));
    }
}
