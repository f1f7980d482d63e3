//! Shifts of the origin, against twins that have none.

use std::mem::discriminant;

use footwork::Vec3;
use footwork::character::{Character, MovementMode};
use footwork::glam::vec3;
use footwork::input::Intent;

use crate::rig::*;

const ORIGIN: Vec3 = vec3(37.3, -5.1, 64.0);

/// Shifts to and fro in every tick. Returns the twin.
#[track_caller]
fn compare(mut twin: Rig, intent: impl Fn(u16) -> Intent) -> Rig {
    let (mut rig, mut origin) = (twin.clone(), Vec3::ZERO);
    for tick in 0..150 {
        let shift = if tick % 2 == 0 { ORIGIN } else { -ORIGIN };
        rig.world.shift_origin(shift).unwrap();
        rig.player.shift_origin(shift).unwrap();
        origin += shift;
        [&mut rig, &mut twin].into_iter().for_each(|it| it.tick(intent(tick)));
        at(rig.player.eye() + origin, twin.player.eye().into(), 2e-3);
        let kinds = |it: &Rig| it.events.iter().map(discriminant).collect::<Vec<_>>();
        assert_eq!(kinds(&rig), kinds(&twin), "tick {tick}");
    }
    twin
}

#[test]
fn a_jump_keeps_its_platforms_velocity() {
    let deck = block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]);
    for mut rig in Rig::new(person(), [deck]).driving(vec3(6.0, 1.0, 0.0)).both() {
        rig.run(idle(), 0.2);
        let twin = compare(rig, |tick| hold().with_jump(tick == 9));
        assert_eq!(twin.jumps(), [false]);
        near(twin.player.feet().x, twin.last_pose().position.x, 1e-3);
    }
}

#[test]
fn a_door_that_moved_long_ago_does_not_push_again_and_one_that_moves_does() {
    for speed in [0.0, -2.0] {
        let mut rig = Rig::new(person(), [floor(), wall(0.8)]).driving(Vec3::X * -3.0);
        rig.run(idle(), 0.3);
        for rig in rig.driving(Vec3::X * speed).both() {
            let start = rig.player.feet().x;
            near(compare(rig, |_| idle()).player.feet().x, start + 2.5 * speed, 0.02);
        }
    }
}

#[test]
fn it_keeps_its_hold_on_a_ledge() {
    let config = person().with_hang_height(2.0);
    for mut rig in Rig::new(config, [floor(), cliff(2.8)]).everywhere() {
        rig.run(idle(), 0.2);
        rig.until_mode(jumping(forward()), MovementMode::Hang);
        assert_eq!(compare(rig, |_| idle()).player.mode(), MovementMode::Hang);
    }
}

#[test]
fn its_floor_goes_along_and_a_refused_shift_changes_nothing() {
    let rig = Rig::new(person().with_floor_height(Some(0.0)), []);
    let mut player = compare(rig, |tick| right().with_jump(tick == 20)).player;
    let before = (*player.state(), *player.config());
    for origin in [Vec3::NAN, Vec3::splat(2e9)] {
        assert!(player.shift_origin(origin).unwrap_err().to_string().contains("origin"));
    }
    assert_eq!((*player.state(), *player.config()), before);
}

#[test]
fn a_crowd_on_a_ferry_keeps_its_places() {
    let play = |origin: Vec3| {
        let mut rig = Rig::new(person(), [block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0])]);
        let mut crowd = [-0.7, 0.0, 0.7].map(|x| Character::new(person(), Vec3::X * x).unwrap());
        for one in &mut crowd {
            one.settle(&rig.world).and_then(|()| one.add_body(&mut rig.world, 1)).unwrap();
        }
        for tick in 0..90 {
            if tick == 40 {
                rig.world.shift_origin(origin).unwrap();
                crowd.iter_mut().for_each(|one| one.shift_origin(origin).unwrap());
            }
            rig.world.move_to(rig.ids[0], rig.last_pose().position + Vec3::X * 0.1).unwrap();
            for (one, intent) in crowd.iter_mut().zip([right(), idle(), idle()]) {
                one.step(&rig.world, &intent, TICK).unwrap();
            }
            crowd.iter().for_each(|one| one.update_body(&mut rig.world).unwrap());
        }
        crowd.map(|one| one.feet() + origin)
    };
    let [shifted, twins] = [ORIGIN, Vec3::ZERO].map(play);
    shifted.into_iter().zip(twins).for_each(|(feet, twin)| at(feet, twin.into(), 1e-3));
}
