//! Other up directions.

use std::f32::consts::FRAC_PI_2;

use footwork::character::Character;
use footwork::collision::{Collider, Shape};
use footwork::glam::vec3;
use footwork::math::quat;
use footwork::{Pose, Vec2, Vec3};

use crate::rig::*;

#[test]
fn a_turned_world_gives_the_turned_path() {
    let ramp = Pose::new(vec3(8.0, 1.0, 0.0), quat::from_axis_angle(Vec3::Z, 0.4));
    let level: Vec<Collider> = stairs()
        .chain([
            floor(),
            wall(12.0),
            floor().with_pose(ramp),
            block([-9.0, 0.0, -3.0], [9.0, 9.0, -2.0]),
        ])
        .chain([Collider::new(Shape::sphere(0.5).unwrap()).with_pose(vec3(5.0, 0.7, 0.0))])
        .collect();
    for (axis, angle) in [(Vec3::Z, -FRAC_PI_2), (vec3(0.6, 0.0, 0.8), 2.5)] {
        let turn = Pose::new(Vec3::ZERO, quat::from_axis_angle(axis, angle));
        let turned = level.iter().map(|it| it.clone().with_pose(turn.transform_pose(it.pose)));
        let (mut upright, mut other) =
            (Rig::new(person(), level.clone()), Rig::new(person(), turned));
        let up = if axis == Vec3::Z { Vec3::X } else { turn.transform_point(Vec3::Y) };
        other.player = Character::new(person(), Vec3::ZERO).unwrap().with_up(up).unwrap();
        for tick in 0..480_u16 {
            let yaw = [0.0, 0.3, 2.9, 3.3][usize::from(tick / 120)];
            let intent =
                right().with_yaw(yaw).with_jump(tick % 140 == 100).with_crouch(tick % 200 > 170);
            upright.tick(intent);
            other.tick(intent);
            at(other.player.feet(), turn.transform_point(upright.player.feet()).into(), 1e-3);
            at(other.player.eye(), turn.transform_point(upright.player.eye()).into(), 1e-3);
        }
        assert!(upright.highest > 2.5 && upright.jumps().len() == 3);
    }
}

#[test]
fn changing_up_while_running_keeps_the_velocity_and_lands_on_the_wall() {
    let mut rig = Rig::new(person(), [floor(), wall(5.0)]);
    let forward = idle().with_movement(Vec2::Y);
    let start = rig.run(forward, 2.0);
    rig.player.set_up(Vec3::NEG_X).unwrap();
    at(rig.player.feet() - start, [0.9, 0.9, 0.0], 1e-5);
    at(rig.player.velocity(), [0.0, 0.0, -5.0], 1e-4);
    at(rig.run(forward, 1.0), [5.0, 0.9, start.z - 5.0], 1e-3);
    at(rig.player.ground().unwrap().normal, [-1.0, 0.0, 0.0], 1e-5);
}

#[test]
fn upside_down_it_stands_on_the_ceiling() {
    let mut rig = Rig::new(person(), [floor(), block([-9.0, 4.0, -9.0], [9.0, 5.0, 9.0])]);
    rig.player.set_up(Vec3::NEG_Y).unwrap();
    at(rig.run(idle(), 1.0), [0.0, 4.0, 0.0], 1e-3);
    at(rig.player.eye(), [0.0, 2.35, 0.0], 1e-3);
}

#[test]
fn it_walks_round_a_planet() {
    let center = Vec3::NEG_Y * 5.0;
    let mut rig =
        Rig::new(person(), [Collider::new(Shape::sphere(5.0).unwrap()).with_pose(center)]);
    let mut lowest = 0.0;
    for _ in 0..450 {
        rig.player.set_up(rig.player.feet() + rig.player.up() * 0.9 - center).unwrap();
        rig.tick(right());
        near(rig.player.feet().distance(center), 5.0, 0.005);
        assert!(rig.player.is_grounded());
        lowest = libm::fminf(lowest, rig.player.feet().y);
    }
    near(lowest, -10.0, 0.01);
    assert_eq!(rig.events, []);
}
