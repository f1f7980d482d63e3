//! Being squeezed, at several speeds.

use footwork::Vec3;
use footwork::math::quat;

use crate::rig::*;

const SPEEDS: [f32; 4] = [0.5, 3.0, 12.0, 50.0];

/// Drives the last collider `far` along `way`. It is crushed after `room`, and never too low.
#[track_caller]
fn squeeze(rig: &Rig, way: Vec3, room: f32, far: f32, is_in_bounds: impl Fn(&Rig) -> bool) {
    for speed in SPEEDS {
        let (mut rig, mut gone) = (rig.clone().driving(way * speed), 0.0);
        while gone < far {
            rig.tick(idle());
            gone += speed * TICK;
            let feet = rig.player.feet();
            assert!(is_in_bounds(&rig), "at {speed}, after {gone}: {feet}");
            let is_due = gone > room;
            assert!(
                rig.was_crushed() == is_due || (gone - room).abs() < 0.03,
                "at {speed}, after {gone}: {feet}"
            );
        }
    }
}

#[test]
fn from_above_it_stays_on_the_floor() {
    for ground in [sheet(), floor(), block([-9.0, -0.05, -9.0], [9.0, 0.0, 9.0])] {
        for thickness in [0.05, 3.0] {
            let press = block([-3.0, 2.3, -3.0], [3.0, 2.3 + thickness, 3.0]);
            let rig = Rig::new(person(), [ground.clone(), press]);
            squeeze(&rig, Vec3::NEG_Y, 0.5, 3.0, |rig| rig.player.feet().y.abs() < 0.01);
        }
    }
}

#[test]
fn from_the_side_it_is_never_pushed_through_the_wall() {
    let thin_wall = block([1.0, 0.0, -9.0], [1.0, 9.0, 9.0]);
    let rig = Rig::new(person(), [sheet(), thin_wall, wall(-2.0)]);
    squeeze(&rig, Vec3::X, 1.4, 3.5, |rig| {
        rig.player.feet().x < 0.71 && rig.player.feet().y > -0.01
    });
}

#[test]
fn on_a_lift_it_stays_on_the_lift() {
    let (ceiling, lift) =
        (block([-9.0, 2.3, -9.0], [9.0, 9.0, 9.0]), block([-2.0, -0.1, -2.0], [2.0, 0.0, 2.0]));
    let is_aboard = |rig: &Rig| rig.player.feet().y > rig.last_pose().position.y + 0.04;
    squeeze(&Rig::new(person(), [ceiling, lift]), Vec3::Y, 0.5, 1.2, is_aboard);
}

#[test]
fn a_sloping_press_pushes_it_aside() {
    let mut press = block([-5.0, 2.5, -5.0], [5.0, 2.6, 5.0]);
    press.pose.rotation = quat::from_axis_angle(Vec3::Z, 0.9);
    press.pose.position.y = 3.0;
    let mut rig = Rig::new(person(), [sheet(), press]).driving(Vec3::NEG_Y);
    // The head's centre, at 1.5, stays 0.35 from the middle of the slab, which is now at 1.
    let x = (0.35 + 0.5 * libm::cosf(0.9)) / libm::sinf(0.9);
    at(rig.run(idle(), 2.0), [x, 0.0, 0.0], 0.01);
    assert!(!rig.was_crushed());
}

#[test]
fn it_walks_on_once_the_press_lifts() {
    let press = block([-3.0, 2.0, -3.0], [3.0, 5.0, 3.0]);
    let mut rig = Rig::new(person(), [sheet(), press]).driving(Vec3::NEG_Y);
    rig.run(idle(), 1.0);
    assert!(rig.was_crushed());
    rig.driven = Vec3::Y;
    rig.run(idle(), 1.0);
    rig.events.clear();
    at(rig.run(right(), 1.0), [covered(5.0, 10.0, 1.0), 0.0, 0.0], 4e-3);
    assert_eq!(rig.events, []);
}
