//! Hanging from an edge that is 3 high, with the hands 2 above the feet.

use footwork::Vec3;
use footwork::character::MovementMode::{Hang, Mantle, Walk};
use footwork::collision::{Collider, Shape};
use footwork::glam::vec3;
use footwork::math::quat;

use crate::rig::*;

fn hanging(level: impl IntoIterator<Item = Collider>) -> Rig {
    let mut rig = Rig::new(person().with_hang_height(2.0), level.into_iter().chain([floor()]));
    rig.until_mode(jumping(forward()), Hang);
    rig.run(idle(), 0.3);
    rig
}

fn piece(from: f32, to: f32) -> Collider {
    block([from, 0.0, -9.0], [to, 3.0, -1.0])
}

#[test]
fn it_hangs_still_from_a_wall_a_slab_or_a_sheet_and_climbs_up() {
    let slab = block([-9.0, 2.9, -9.0], [9.0, 3.0, -1.0]);
    for top in [cliff(3.0), slab, profile(&[[-1.0, 3.0], [-9.0, 3.0]])] {
        let rig = Rig::new(person().with_hang_height(2.0), [top, floor()]);
        for mut rig in rig.placed(vec3(0.0, 1.5, -0.6)).both() {
            rig.until_mode(forward(), Hang);
            let feet = rig.run(idle(), 0.3);
            at(feet, [0.0, 1.0, -0.7], 0.004);
            at(rig.run(forward(), 1.0), feet.into(), 1e-5);
            at(rig.player.anchor().unwrap().point, [0.0, 3.0, -1.0], 0.004);
            rig.until_mode(jump(), Walk);
            at(rig.player.feet(), [0.0, 3.0, -1.3], 0.004);
            assert_eq!(rig.modes(), [Hang, Mantle, Walk]);
        }
    }
}

#[test]
fn the_fastest_fall_is_caught() {
    for height in [90.0, 90.2, 90.4, 90.6, 90.8] {
        let rig = Rig::new(person().with_hang_height(2.0), [cliff(3.0)]);
        let mut rig = rig.placed(vec3(0.0, height, -0.69));
        rig.until(idle(), |player| player.feet().y < 3.0);
        at(rig.run(forward(), 1.0), [0.0, 1.0, -0.7], 0.011);
    }
}

#[test]
fn it_shimmies_over_seams_and_stops_at_the_end() {
    for mut rig in hanging([piece(-1.0, 0.5), piece(0.5, 1.0), piece(1.0, 3.0)]).both() {
        at(rig.run(right(), 1.0), [1.5, 1.0, -0.7], 0.004);
        near(rig.player.mode_progress(), 1.5, 0.004);
        assert_eq!(rig.player.anchor().unwrap().collider, rig.ids[2]);
        at(rig.run(right(), 3.0), [3.0, 1.0, -0.7], 0.03);
        at(rig.player.anchor().unwrap().normal, [0.0, 0.0, 1.0], 1e-3);
        at(rig.run(right().with_yaw(std::f32::consts::PI), 4.0), [-1.0, 1.0, -0.7], 0.03);
        assert_eq!(rig.modes(), [Hang]);
    }
}

#[test]
fn an_inner_corner_or_a_higher_wall_stops_it() {
    let higher = block([1.0, 0.0, -9.0], [5.0, 5.0, -1.0]);
    for (other, end) in [(wall(1.0), 0.7), (higher, 1.0)] {
        let mut rig = hanging([piece(-1.0, 1.0), other]);
        at(rig.run(right(), 2.0), [end, 1.0, -0.7], 0.03);
        assert_eq!(rig.modes(), [Hang]);
    }
}

#[test]
fn it_follows_an_edge_that_slopes() {
    let corners = [-1.0, -9.0].map(|z| [vec3(-4.0, 2.0, z), vec3(8.0, 5.0, z), vec3(0.0, -9.0, z)]);
    let mut rig = hanging([Collider::new(Shape::convex_hull(corners.as_flattened()).unwrap())]);
    rig.run(right(), 2.0);
    at(rig.run(idle(), 0.1), [3.0, 1.75, -0.7], 0.01);
    assert_eq!(rig.modes(), [Hang]);
}

#[test]
fn it_follows_an_edge_round_a_tower() {
    let middle = vec3(0.0, 1.5, -3.0);
    let mut rig = hanging([Collider::new(Shape::cylinder(2.0, 1.5).unwrap()).with_pose(middle)]);
    for _ in 0..300 {
        let yaw = rig.player.yaw_toward(-rig.player.anchor().unwrap().normal).unwrap();
        rig.tick(right().with_yaw(yaw));
    }
    // 7.5 along a circle of radius 2.3.
    let wanted = middle.with_y(1.0) + quat::rotate(quat::from_yaw(7.5 / 2.3), Vec3::Z * 2.3);
    at(rig.player.feet(), wanted.into(), 0.1);
    assert_eq!(rig.modes(), [Hang]);
}

#[test]
fn it_climbs_up_only_where_there_is_room() {
    let lid = |gap: f32| block([-9.0, 3.0 + gap, -9.0], [9.0, 9.0, -1.0]);
    let mut rig = hanging([cliff(3.0), lid(0.5)]);
    at(rig.run(jump(), 1.0), [0.0, 1.0, -0.7], 0.004);
    assert_eq!(rig.modes(), [Hang]);

    let mut rig = hanging([cliff(3.0), lid(1.2)]);
    at(rig.run(jump(), 1.0), [0.0, 3.0, -1.3], 0.004);
    assert!(rig.player.is_crouched());
}

#[test]
fn it_lets_go_and_does_not_catch_the_same_edge() {
    for let_go in [forward().with_crouch(true), forward().with_drop(true)] {
        let mut rig = hanging([cliff(3.0)]);
        rig.tick(let_go);
        at(rig.run(forward(), 1.0), [0.0, 0.0, -0.7], 0.004);
        assert_eq!(rig.modes(), [Hang, Walk]);
    }
}

#[test]
fn it_jumps_off_backward() {
    let mut rig = hanging([cliff(3.0)]);
    near(rig.run(jumping(back()), 0.5).z, -0.7 + 2.5, 0.004);
    near(rig.highest, 2.2, 0.004);
    assert_eq!((rig.modes(), rig.jumps()), (vec![Hang, Walk], vec![false, false]));
}
