//! Drawing another machine's character.

use footwork::character::{CharacterState, Remote};
use footwork::collision::Collision;
use footwork::math::quat;
use footwork::{Pose, Vec3};

use crate::rig::*;

const DELAY_TICKS: usize = 15;
const DELAY: f32 = DELAY_TICKS as f32 * TICK;

fn time(tick: usize) -> f64 {
    tick as f64 * f64::from(TICK)
}

/// The largest distance between a rider's drawn and true places on a deck that goes at 6 m/s.
fn error_on_deck(spin: f32, jumps: bool) -> f32 {
    let mut rig = Rig::new(person(), [block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0])]);
    let deck = |tick: usize| {
        let seconds = time(tick) as f32;
        Pose::new(Vec3::new(6.0 * seconds, -0.5, 0.0), quat::from_yaw(spin * seconds))
    };
    let (mut remote, mut on_deck, mut largest) = (Remote::default(), vec![Vec3::ZERO], 0.0);
    let mut late = None;
    for tick in 1..400 {
        rig.world.move_to(rig.ids[0], deck(tick)).unwrap();
        let intent = right().with_yaw(0.03 * tick as f32).with_jump_held(true);
        rig.tick(intent.with_movement(intent.movement * 0.4).with_jump(jumps && tick % 90 == 0));
        on_deck.push(deck(tick).inverse_transform_point(rig.player.feet()));
        // Every third state is sent, and some overtake others.
        match tick % 6 {
            0 => late = Some((tick, *rig.player.state())),
            3 => {
                for (tick, state) in [(tick, *rig.player.state())].into_iter().chain(late) {
                    remote.push(time(tick), &state, 0.0).unwrap();
                }
            }
            _ => {}
        }
        if tick > 30 {
            let drawn = remote.pose(time(tick), DELAY, |id| rig.world.collider_pose(id));
            let place = deck(tick).inverse_transform_point(drawn.unwrap().unwrap().position);
            largest = libm::fmaxf(largest, place.distance(on_deck[tick - DELAY_TICKS]));
        }
    }
    largest
}

#[test]
fn a_rider_is_drawn_at_its_place_on_the_deck() {
    let errors =
        [(0.0, false), (0.5, false), (0.0, true), (0.5, true)].map(|it| error_on_deck(it.0, it.1));
    near(errors[0], 0.0, 0.002);
    near(errors[1], 0.0, 0.002);
    // A landing falls between two states.
    near(errors[2], 0.0, 0.1);
    near(errors[3], 0.0, 0.1);
}

#[test]
fn it_holds_the_nearest_state_turns_with_its_platform_and_shifts() {
    let (mut remote, rig) = (Remote::default(), Rig::on_floor(person()).placed(Vec3::ZERO));
    assert_eq!(remote.pose(0.0, 0.1, |_| None), Ok(None));
    let state = |x: f32| -> CharacterState {
        let mut rig = rig.clone().placed(Vec3::X * x);
        rig.tick(idle());
        *rig.player.state()
    };
    for second in (0..50_u8).rev() {
        remote.push(second.into(), &state(second.into()), 0.0).unwrap();
    }
    let x_at = |remote: &Remote, now| remote.pose(now, 1.0, |_| None).unwrap().unwrap().position.x;
    assert_eq!([0.0, 31.5, 1e6].map(|now| x_at(&remote, now)), [18.0, 30.5, 49.0]);

    let turned = remote.pose(99.0, 0.0, |_| Some(Pose::new(Vec3::ZERO, quat::from_yaw(1.0))));
    let Pose { position, rotation } = turned.unwrap().unwrap();
    at(position / 49.0, quat::rotate(rotation, Vec3::X).into(), 1e-5);
    near(position.z, -49.0 * libm::sinf(1.0), 1e-4);

    let before = remote.clone();
    assert!(remote.push(f64::NAN, &state(0.0), 0.0).is_err());
    assert!(remote.push(1.0, &state(0.0), f32::INFINITY).is_err());
    assert!(remote.pose(f64::INFINITY, 0.0, |_| None).is_err());
    assert!(remote.pose(0.0, -1.0, |_| None).is_err());
    assert!(remote.pose(0.0, 0.0, |_| Some(Pose::at(Vec3::NAN))).is_err());
    assert!(remote.shift_origin(Vec3::NAN).is_err() && remote == before);
    remote.shift_origin(Vec3::X * 9.0).unwrap();
    assert_eq!(x_at(&remote, 99.0), 40.0);
    remote.clear();
    assert_eq!(remote, Remote::default());
}
