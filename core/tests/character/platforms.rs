//! Riding and leaving things that move.

use footwork::character::Jump;
use footwork::character::PlatformVelocity::{self, Discard, Keep, KeepUnlessDownward};
use footwork::glam::vec3;
use footwork::math::quat;
use footwork::{Pose, Vec3};

use crate::rig::*;

fn riding(policy: PlatformVelocity, velocity: Vec3) -> Rig {
    let config = person().with_platform_velocity(policy).with_jump(Jump::Speed(8.0));
    let mut rig = Rig::new(config, [block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0])]).driving(velocity);
    at(rig.run(idle(), 0.5), (velocity * 0.5).into(), 1e-4);
    at(rig.player.velocity(), velocity.into(), 1e-3);
    rig
}

#[test]
fn each_policy_keeps_its_part_of_the_velocity() {
    let cases = [
        (Keep, 2.0, [3.0, 2.0]),
        (Keep, -2.0, [3.0, -2.0]),
        (KeepUnlessDownward, 2.0, [3.0, 2.0]),
        (KeepUnlessDownward, -2.0, [3.0, 0.0]),
        (Discard, 2.0, [0.0, 0.0]),
        (Discard, -2.0, [0.0, 0.0]),
    ];
    for (policy, lift, [x, y]) in cases {
        let mut rig = riding(policy, vec3(3.0, lift, 0.0));
        rig.run(jump(), 0.25);
        at(rig.player.velocity(), [x, y + 8.0 - 5.0, 0.0], 1e-3);
    }
}

#[test]
fn a_jump_on_a_lift_is_as_high_as_one_on_the_floor_even_when_cut_short() {
    for lift in [6.0, -6.0] {
        let mut rig = riding(Keep, Vec3::Y * lift);
        rig.player.set_config(rig.player.config().with_jump_cut(0.5)).unwrap();
        rig.run(jump(), 0.1);
        near(rig.run(idle(), 0.15).y - (rig.last_pose().position.y + 0.5), 0.7 + 9.0 / 40.0, 2e-3);
    }
}

#[test]
fn a_set_velocity_replaces_the_platforms_too() {
    for policy in [Keep, KeepUnlessDownward, Discard] {
        let mut rig = riding(policy, vec3(3.0, -2.0, 0.0));
        rig.player.set_velocity(vec3(0.0, 9.0, 0.0)).unwrap();
        at(rig.player.velocity(), [0.0, 9.0, 0.0], 1e-4);
        at(rig.run(idle(), 0.5), [1.5, -1.0 + 4.5 - 2.5, 0.0], 1e-3);
    }
    let mut rig = riding(Keep, Vec3::X * 3.0);
    let start = rig.run(jump(), 0.2);
    rig.player.set_velocity(Vec3::ZERO).unwrap();
    at(rig.run(idle(), 0.2) - start, [0.0, -0.4, 0.0], 1e-3);
}

#[test]
fn a_turntable_tells_how_far_it_turned_its_rider() {
    let mut rig = riding(Keep, Vec3::ZERO).placed(Vec3::X * 4.0);
    rig.tick(idle());
    let mut turned = 0.0;
    // Past a whole turn, so that the quaternion changes sign.
    for angle in (1..=400_u16).map(|tick| 0.02 * f32::from(tick)) {
        rig.world.move_to(rig.ids[0], Pose::new(Vec3::Y * -0.5, quat::from_yaw(angle))).unwrap();
        rig.tick(idle());
        turned += rig.player.platform_turn();
    }
    near(turned, 8.0, 1e-3);
    at(rig.player.feet(), [4.0 * libm::cosf(8.0), 0.0, -4.0 * libm::sinf(8.0)], 1e-3);
    rig.tick(idle());
    assert_eq!(rig.player.platform_turn(), 0.0);
}

#[test]
fn removing_the_collider_underfoot_starts_a_fall() {
    let mut rig = riding(Keep, Vec3::ZERO);
    rig.world.remove(rig.ids[0]).unwrap();
    // Its successor has the same slot, and must not be taken for it.
    rig.world.add(wall(30.0)).unwrap();
    at(rig.run(idle(), 0.5), [0.0, -2.5, 0.0], 1e-3);
    assert!(rig.player.ground().is_none() && rig.events.is_empty());
}

#[test]
fn a_teleported_platform_leaves_its_rider_behind() {
    for moves_on in [false, true] {
        let mut rig = riding(Keep, Vec3::ZERO);
        rig.world.teleport(rig.ids[0], Vec3::X * 100.0).unwrap();
        rig.driven = if moves_on { Vec3::X } else { Vec3::ZERO };
        rig.tick(idle());
        assert!(!rig.player.is_grounded());
        at(rig.run(idle(), 0.5).with_y(0.0), [0.0; 3], 0.0);
    }
}

#[test]
fn a_wall_holds_back_a_rider() {
    let deck = block([-50.0, -1.0, -9.0], [9.0, 0.0, 9.0]);
    let mut rig = Rig::new(person(), [wall(2.0), deck]).driving(Vec3::X * 3.0);
    at(rig.run(idle(), 2.0), [1.7, 0.0, 0.0], 4e-3);
    assert!(!rig.was_crushed());
}

#[test]
fn far_from_the_origin_a_jump_takes_nothing_from_a_slow_mover_beside_it() {
    let ground = block([3990.0, -1.0, -9.0], [4010.0, 0.0, 9.0]);
    let beside = block([4000.35, 0.0, -9.0], [4001.0, 3.0, 9.0]);
    let start = Vec3::X * 4000.0;
    let rig = Rig::new(person(), [ground, beside]).placed(start).at_rate(200);
    for mut rig in rig.driving(Vec3::Z * 0.3).both() {
        rig.run(idle(), 0.2);
        rig.tick(jump());
        at((rig.run(hold(), 1.5) - start).with_y(0.0), [0.0; 3], 1e-3);
        assert_eq!(rig.jumps().len(), 1);
    }
}
