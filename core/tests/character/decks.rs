//! One-way decks.

use footwork::Vec3;
use footwork::character::MovementMode;
use footwork::collision::Collider;
use footwork::glam::vec3;

use crate::rig::*;

fn deck(top: f32, thickness: f32) -> Collider {
    one_way(block([-5.0, top - thickness, -5.0], [5.0, top, 5.0]))
}

fn drop_once(rig: &mut Rig) -> f32 {
    rig.tick(idle().with_drop(true));
    rig.run(idle(), 1.0);
    rig.aboard().y
}

#[test]
fn stacked_decks_are_jumped_up_and_dropped_through_one_by_one() {
    let zigzag = [[5.0, 1.0], [-5.0, 1.0], [-5.0, 2.0], [5.0, 2.0], [5.0, 3.0], [-5.0, 3.0]];
    let boxes = |thickness| [1.0, 2.0, 3.0].map(|top| deck(top, thickness)).to_vec();
    for decks in [boxes(0.02), boxes(0.9), vec![one_way(profile(&zigzag))]] {
        for hertz in [30, 144] {
            let rig = Rig::new(person(), decks.iter().cloned().chain([floor()]));
            for mut rig in rig.at_rate(hertz).everywhere() {
                for height in [1.0, 2.0, 3.0, 3.0] {
                    rig.run(jump(), 1.0);
                    at(rig.aboard(), [0.0, height, 0.0], 0.01);
                }
                for height in [2.0, 1.0, 0.0, 0.0] {
                    near(drop_once(&mut rig), height, 0.01);
                }
            }
        }
    }
}

#[test]
fn a_drop_stops_at_a_deck_just_below() {
    let mut rig = Rig::new(person(), [deck(0.0, 0.05), deck(-0.15, 0.05)]);
    near(drop_once(&mut rig), -0.15, 1e-3);
}

#[test]
fn a_jump_that_falls_short_comes_down_again() {
    for mut rig in Rig::new(person(), [deck(1.25, 0.5), floor()]).everywhere() {
        rig.run(jump(), 1.0);
        at(rig.aboard(), [0.0; 3], 0.004);
    }
}

#[test]
fn it_blocks_neither_walking_nor_standing_up() {
    for top in [0.15, 0.3, 0.6, 1.4, 1.8] {
        for mut rig in Rig::new(person(), [deck(top, 0.1), floor()]).placed(Vec3::X * -6.0).both() {
            rig.run(idle().with_crouch(true), 0.1);
            at(rig.run(right(), 1.0), [covered(5.0, 10.0, 1.0) - 6.0, 0.0, 0.0], 2e-3);
            rig.run(idle().with_crouch(true), 0.1);
            rig.tick(idle());
            assert!(!rig.player.is_crouched());
        }
    }
}

#[test]
fn a_ramp_is_walked_up_from_its_foot_and_through_from_behind() {
    let level = [one_way(profile(&[[-1.0, 0.0], [-11.0, 5.0]])), floor()];
    for mut rig in Rig::new(person(), level).both() {
        let feet = rig.run(forward(), 1.5);
        // The round capsule stands 0.3 × (√1.25 − 1) above the slope.
        near(feet.y, 0.5 * (-1.0 - feet.z) + 0.0354, 0.004);
        rig.run(idle(), 1.0);
        near(drop_once(&mut rig), 0.0, 1e-3);
        rig.highest = 0.0;
        assert!(rig.run(back(), 2.0).z > 1.0 && rig.highest < 0.004);
    }
}

#[test]
fn it_walks_between_a_deck_and_a_flush_floor_with_no_bump() {
    let solid = |x: f32| block([x, -1.0, -9.0], [x + 3.0, 0.0, 9.0]);
    let bridge = one_way(block([1.0, -0.1, -9.0], [4.0, 0.0, 9.0]));
    for mut rig in Rig::new(person(), [solid(-2.0), bridge, solid(4.0)]).everywhere() {
        rig.run(right(), 1.4);
        at(rig.aboard(), [covered(5.0, 10.0, 1.4), 0.0, 0.0], 2e-3);
        assert_eq!(rig.events, []);
    }
}

#[test]
fn a_rising_deck_picks_it_up_and_a_sinking_one_passes_through() {
    for (start, speed, end) in
        [(-1.0, 2.0, 3.0), (-1.0, 30.0, 59.0), (3.0, -2.0, 0.0), (3.0, -30.0, 0.0)]
    {
        for mut rig in
            Rig::new(person(), [floor(), deck(start, 0.1)]).driving(Vec3::Y * speed).both()
        {
            at(rig.run(idle(), 2.0), [0.0, end, 0.0], 0.01);
            assert!(!rig.was_crushed());
        }
    }
    let mut rig = Rig::new(person(), [floor(), deck(0.5, 0.1)]).driving(vec3(4.0, 0.0, 0.0));
    at(rig.run(idle(), 2.0), [0.0; 3], 1e-4);
}

#[test]
fn it_stops_a_flier_on_the_way_down_and_no_ghost() {
    for (mode, end) in [(MovementMode::Fly, -1.0), (MovementMode::Ghost, -covered(10.0, 10.0, 1.0))]
    {
        let mut rig = Rig::new(person(), [deck(-1.0, 0.1)]);
        rig.player.set_mode(mode);
        near(rig.run(idle().with_rise(-1.0), 1.0).y, end, 0.004);
    }
}
