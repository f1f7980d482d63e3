//! Ladders, climbed at 2 up a wall that is 4 high.

use footwork::character::MovementMode::{Ladder, Mantle, Swim, Walk};
use footwork::character::{Character, CharacterConfig};
use footwork::collision::{Collider, Shape, Volume};
use footwork::glam::vec3;
use footwork::math::quat;
use footwork::{Pose, Vec3};

use crate::rig::*;

fn climber() -> CharacterConfig {
    person().with_climb_speed(2.0)
}

/// It is sunk a little into the wall, as people place them.
pub(crate) fn ladder(bottom: f32, top: f32, thickness: f32) -> Collider {
    filled_with(Volume::Ladder, block([-0.4, bottom, -1.1], [0.4, top, thickness - 1.0]))
}

fn tower(top: f32, thickness: f32) -> Rig {
    Rig::new(climber(), [ladder(0.0, top, thickness), cliff(4.0), floor()]).placed(Vec3::Z)
}

fn is_on_roof(player: &Character) -> bool {
    player.is_grounded() && player.feet().y > 3.99 && player.feet().z < -3.0
}

#[test]
fn forward_climbs_no_input_stays_and_back_descends_and_walks_away() {
    for mut rig in tower(4.0, 0.2).both() {
        rig.until_mode(forward(), Ladder);
        let feet = rig.run(forward(), 1.0 - TICK);
        near(feet.y, 2.0, 1e-3);
        near(rig.player.mode_progress(), 2.0, 1e-3);
        at(rig.player.velocity(), [0.0, 2.0, 0.0], 1e-4);
        let anchor = rig.player.anchor().unwrap();
        at(anchor.point, [0.0, 3.35, -0.8], 0.04);
        assert_eq!((anchor.normal, anchor.collider), (Vec3::Z, rig.ids[0]));
        at(rig.run(idle(), 1.0), feet.into(), 1e-5);
        near(rig.until_mode(back(), Walk), 1.0, 1.1 * TICK);
        assert!(rig.player.is_grounded());
        at(rig.run(back(), 1.0), [0.0, 0.0, feet.z + covered(5.0, 10.0, 1.0)], 0.004);
        assert_eq!(rig.modes(), [Ladder, Walk]);
    }
}

#[test]
fn the_top_leads_onto_the_roof() {
    for top in [3.0, 3.7, 4.0, 4.3, 5.0, 6.0, 7.0] {
        for (thickness, hertz) in [(0.0, 60), (0.05, 144), (0.4, 30), (1.2, 60)] {
            let mut rig = tower(top, thickness).at_rate(hertz);
            rig.until(forward(), is_on_roof);
            let wanted: &[_] = if top < 7.0 { &[Ladder, Mantle, Walk] } else { &[Ladder, Walk] };
            assert_eq!(rig.modes(), wanted, "{top} high and {thickness} thick");
        }
    }
}

#[test]
fn creeping_walking_or_running_off_the_roof_takes_hold() {
    let creep = back().with_movement(back().movement * 0.4);
    for (top, thickness) in
        [(4.0, 0.05), (4.0, 0.4), (4.0, 1.2), (3.6, 0.1), (5.0, 0.05), (7.0, 0.3)]
    {
        for (intent, hertz) in [(creep, 144), (back(), 60), (back().with_sprint(true), 30)] {
            for start in [-3.0, -3.04, -3.08, -3.12] {
                let mut rig = tower(top, thickness).at_rate(hertz).placed(vec3(0.0, 4.0, start));
                rig.until(intent, |player| player.is_grounded() && player.feet().y < 0.01);
                assert_eq!(rig.modes(), [Ladder, Walk], "{top} {thickness} {hertz} {start}");
                assert!(rig.player.feet().z < thickness - 0.6);
            }
        }
    }
}

#[test]
fn it_goes_up_and_down_through_a_hatch() {
    let roof = block([-9.0, 3.8, 0.0], [9.0, 4.0, 9.0]);
    let level = [ladder(0.0, 4.0, 0.1), cliff(4.0), roof, floor()];
    let mut rig = Rig::new(climber(), level);
    rig.until(forward(), is_on_roof);
    rig.until(back(), |player| player.is_grounded() && player.feet().y < 0.01);
    assert_eq!(rig.modes(), [Ladder, Mantle, Walk, Ladder, Walk]);
}

#[test]
fn it_climbs_up_through_a_one_way_deck() {
    let deck = one_way(block([-9.0, 3.9, -9.0], [9.0, 4.0, 9.0]));
    let mut rig = Rig::new(climber(), [ladder(0.0, 4.0, 0.1), deck, floor()]);
    rig.until(forward(), is_on_roof);
    assert_eq!(rig.modes(), [Ladder, Mantle, Walk]);
}

#[test]
fn a_short_one_may_stand_on_a_one_way_deck() {
    let deck = one_way(block([-9.0, -0.1, -9.0], [9.0, 0.0, 9.0]));
    let mut rig = Rig::new(climber(), [ladder(0.0, 1.5, 0.1), cliff(1.5), deck]);
    near(rig.run(forward(), 2.0).y, 1.5, 1e-3);
    rig.until(back(), |player| player.feet().z > 1.0);
    assert_eq!(rig.modes(), [Ladder, Mantle, Walk, Ladder, Walk]);
}

#[test]
fn it_climbs_past_a_floor_to_the_last() {
    let storey = |y: f32| block([-9.0, y - 0.2, -9.0], [9.0, y, -1.0]);
    let mut rig = Rig::new(climber(), [ladder(0.0, 6.0, 0.1), storey(3.0), storey(6.0), floor()]);
    rig.until_mode(forward(), Mantle);
    near(rig.run(idle(), 1.0).y, 6.0, 0.004);
}

#[test]
fn with_no_ledge_it_stays_at_the_top() {
    let mut rig = Rig::new(climber(), [ladder(0.0, 4.0, 0.1), cliff(9.0), floor()]);
    near(rig.run(forward(), 5.0).y, 3.75, 0.1);
    assert_eq!(rig.modes(), [Ladder]);
}

#[test]
fn one_that_starts_overhead_is_caught_by_a_jump_and_dropped_from() {
    let mut rig = Rig::new(climber(), [ladder(2.2, 4.0, 0.1), cliff(4.0), floor()]);
    rig.run(forward(), 1.0);
    assert_eq!(rig.modes(), []);
    rig.until(jumping(forward()), |player| player.feet().y > 2.5);
    rig.until(back(), Character::is_grounded);
    assert_eq!(rig.modes(), [Ladder, Walk]);
}

#[test]
fn a_jump_lets_go_even_while_it_pushes_forward() {
    for intent in [idle(), forward()] {
        let mut rig = tower(4.0, 0.2);
        rig.until(forward(), |player| player.feet().y > 2.0);
        let start = rig.player.feet().y;
        rig.until(jumping(intent), Character::is_grounded);
        // Half the speed goes a quarter as high.
        near(rig.highest, start + 0.3, 0.004);
        assert_eq!(rig.modes(), [Ladder, Walk]);
    }
}

#[test]
fn walking_past_or_hopping_back_does_not_take_hold() {
    for intent in [right(), back(), jumping(back().with_movement(back().movement * 0.05))] {
        let mut rig = tower(4.0, 0.4).placed(vec3(-0.3, 0.0, -0.69));
        rig.run(intent, 1.5);
        assert_eq!(rig.modes(), []);
    }
}

/// A ladder with a solid plank, which leans on a roof, and the pose of its top.
fn tilted(tilt: f32) -> (Pose, [Collider; 4]) {
    let top = Pose::new(vec3(0.0, 4.0, -1.0), quat::from_axis_angle(Vec3::X, -tilt));
    let plank = |half: Vec3| {
        let pose = top.transform_pose(Pose::at(vec3(0.0, -3.0, 0.0)));
        Collider::new(Shape::cuboid(half).unwrap()).with_pose(pose)
    };
    let rungs = filled_with(Volume::Ladder, plank(vec3(0.4, 3.0, 0.2)));
    let roof = block([-9.0, 3.9, -9.0], [9.0, 4.0, -1.0]);
    (top, [rungs, plank(vec3(0.4, 3.0, 0.01)), roof, floor()])
}

#[test]
fn it_gets_off_between_a_tilted_ladder_and_the_floor() {
    for tilt in (1..60).map(|it| it as f32 * 0.01) {
        let (top, level) = tilted(tilt);
        let radius = climber().radius;
        // Pressed a little into the plank, which a sweep down may then meet before the floor.
        let on_plank = top.transform_point(vec3(0.0, -3.2, 0.008 + radius));
        let mut rig = Rig::new(climber(), level).placed(on_plank - Vec3::Y * radius);
        rig.until_mode(forward(), Ladder);
        rig.until(back(), |player| player.is_grounded() && player.feet().y < 0.01);
        assert_eq!(rig.modes(), [Ladder, Walk], "{tilt}");
    }
}

#[test]
fn a_tilted_ladder_is_climbed_along_its_length() {
    for tilt in [-0.15, 0.25, 0.5] {
        let (top, level) = tilted(tilt);
        let mut rig = Rig::new(climber(), level).placed(Vec3::Z * 3.0);
        rig.until(forward(), |player| player.feet().y > 0.5);
        let start = rig.player.feet();
        let wanted = start + quat::rotate(top.rotation, Vec3::Y * 2.0);
        at(rig.run(forward(), 1.0), wanted.into(), 0.004);
        rig.until(forward(), is_on_roof);
        rig.until(back(), |player| player.is_grounded() && player.feet().y < 0.01);
        assert_eq!(rig.modes(), [Ladder, Mantle, Walk, Ladder, Walk], "{tilt}");
    }
}

#[test]
fn it_leads_out_of_water_and_back_in() {
    let sea = filled_with(Volume::Water, block([-9.0, -9.0, -9.0], [9.0, 1.4, 30.0]));
    let mut rig =
        Rig::new(climber().with_swim_speed(3.0), [ladder(1.0, 4.0, 0.1), cliff(4.0), sea]);
    rig.until(forward(), is_on_roof);
    rig.until(back(), |player| player.feet().z > 3.0);
    assert_eq!(rig.modes()[..], [Swim, Ladder, Mantle, Walk, Ladder, Walk, Swim]);
}
