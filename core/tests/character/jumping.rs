//! Jumps, falls and impulses.

use footwork::character::Jump;
use footwork::glam::vec3;
use footwork::{Vec2, Vec3};

use crate::rig::*;

#[test]
fn a_jump_by_height_gets_there_under_any_gravity() {
    for gravity in [1.6, 9.8, 60.0] {
        let config = person().with_gravity(gravity).with_jump(Jump::Height(2.0));
        let mut rig = Rig::on_floor(config).at_rate(120);
        rig.run(jump(), 2.0);
        near(rig.highest, 2.0, 1e-3);
    }
}

#[test]
fn letting_go_early_cuts_the_rise_once_and_never_the_fall() {
    let config = person().with_jump(Jump::Speed(8.0)).with_jump_cut(0.5);
    // After 0.1 s it is at 0.7 and rising at 6, of which 3 is kept.
    for (held, top) in [(0.1, 0.7 + 9.0 / 40.0), (0.5, 1.6)] {
        let mut rig = Rig::on_floor(config);
        rig.run(jump(), held);
        rig.run(idle(), 0.2);
        near(rig.highest, top, 1e-3);
        near(rig.player.velocity().y, if held < 0.4 { -1.0 } else { -6.0 }, 1e-3);
    }
}

#[test]
fn a_buffered_tap_is_cut_and_a_buffered_hold_is_not() {
    let config = person().with_jump(Jump::Speed(8.0)).with_jump_cut(0.5);
    for (after, top) in [(idle(), 0.4), (hold(), 1.6)] {
        // The fall takes 0.2 s.
        let mut rig = Rig::on_floor(config).placed(Vec3::Y * 0.4);
        rig.run(idle(), 0.15);
        rig.tick(jump());
        rig.highest = 0.0;
        rig.run(after, 1.0);
        near(rig.highest, top, 2e-3);
        assert_eq!(rig.jumps(), [false]);
    }
}

#[test]
fn air_jumps_are_counted_until_the_next_landing() {
    let mut rig = Rig::on_floor(person().with_jump(Jump::Speed(8.0)).with_air_jumps(2));
    for _ in 0..2 {
        rig.events.clear();
        (0..5).for_each(|_| _ = rig.run(jump(), 0.4));
        rig.run(idle(), 1.0);
        near(rig.highest, 3.0 * 1.6, 1e-3);
        assert_eq!(rig.jumps(), [false, true, true]);
    }
}

#[test]
fn jumping_again_on_each_landing_still_gives_the_air_jump_back() {
    let mut rig = Rig::on_floor(person().with_air_jumps(1));
    (0..180).for_each(|_| rig.tick(jump()));
    assert_eq!(rig.jumps()[..6], [false, true, false, true, false, true]);
}

#[test]
fn coyote_time_gives_one_jump_and_spares_the_air_jump() {
    let ledge = block([-9.0, -1.0, -9.0], [1.0, 0.0, 9.0]);
    let mut rig = Rig::new(person().with_air_jumps(1), [ledge]);
    while rig.player.is_grounded() {
        rig.tick(right());
    }
    (0..4).for_each(|_| rig.tick(jump()));
    assert_eq!(rig.jumps(), [false, true]);
}

#[test]
fn air_control_is_separate() {
    let steer = jump().with_movement(Vec2::X);
    near(Rig::on_floor(person()).run(steer, 0.5).x, covered(5.0, 3.0, 0.5), 1e-4);

    let mut rig = Rig::on_floor(person().with_air_damping(0.0));
    let start = rig.run(right(), 2.0);
    near(rig.run(jump().with_movement(Vec2::NEG_X), 0.5).x - start.x, 2.5, 1e-4);
}

#[test]
fn the_fall_speed_has_a_limit() {
    for hertz in [3, 60] {
        // It reaches 10 after half a second and 2.5 metres.
        let mut rig = Rig::new(person().with_max_fall_speed(Some(10.0)), []).at_rate(hertz);
        near(rig.run(idle(), 2.0).y, -17.5, 1e-3);
        near(rig.player.velocity().y, -10.0, 1e-5);
    }
    near(Rig::new(person().with_max_fall_speed(None), []).run(idle(), 4.0).y, -160.0, 0.01);
}

#[test]
fn a_knock_back_coasts_along_the_ground() {
    let mut rig = Rig::on_floor(person());
    rig.player.add_impulse(vec3(6.0, -4.0, -8.0)).unwrap();
    assert!(rig.player.is_grounded());
    at(rig.run(idle(), 2.0), [0.6, 0.0, -0.8], 1e-4);
}

#[test]
fn a_jump_pad_is_not_cut_short_and_grants_no_jump() {
    let mut rig = Rig::on_floor(person().with_jump_cut(0.0));
    rig.player.add_impulse(Vec3::Y * 4.0).unwrap();
    rig.run(idle().with_jump(true), 1.0);
    near(rig.highest, 0.4, 1e-3);
    assert_eq!(rig.jumps(), []);
}

#[test]
fn a_huge_impulse_does_not_go_through_a_thin_wall() {
    for lift in [0.0, 1.0] {
        let mut rig = Rig::new(person(), [sheet(), block([20.0, -1.0, -9.0], [20.0, 9.0, 9.0])]);
        rig.player.add_impulse(vec3(1e5, lift, 0.0)).unwrap();
        at(rig.run(idle(), 0.5), [19.7, 0.0, 0.0], 0.01);
    }
}
