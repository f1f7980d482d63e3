//! Surfaces that move, in the built-in world, in a host's, and in both at once.

use footwork::character::{Character, CharacterEvent, Jump};
use footwork::collision::{Collision, Union, World};
use footwork::glam::vec3;
use footwork::{Pose, Vec3};

use crate::reports::trigger;
use crate::rig::*;

#[test]
fn a_hop_in_a_cabin_is_the_same_at_any_steady_velocity() {
    let cabin = [floor(), wall(1.0), block([-9.0, 2.3, -9.0], [9.0, 2.4, 9.0])];
    for mut rig in Rig::new(person().with_jump(Jump::Speed(7.0)), cabin).everywhere() {
        rig.run(right(), 0.5);
        rig.run(right().with_jump(true), 0.1);
        rig.run(idle(), 0.25);
        at(rig.aboard(), [0.7, 0.0, 0.0], 4e-3);
        let [_, CharacterEvent::HeadBump { .. }, CharacterEvent::Landed { impact_speed, .. }] =
            rig.events[..]
        else {
            panic!("{:?}", rig.events)
        };
        near(impact_speed, 20.0_f32.sqrt(), 0.02);
        assert!(rig.player.contacts().iter().all(|it| it.velocity.abs_diff_eq(rig.ship, 0.01)));
    }
}

#[test]
fn a_wall_gives_its_speed_to_a_character_in_the_air() {
    for rig in Rig::new(person().with_gravity(0.0), [wall(-1.5)]).both() {
        let mut rig = rig.driving(Vec3::X * 6.0);
        at(rig.run(idle(), 0.5), [2.8, 0.0, 0.0], 4e-3);
        at(rig.player.velocity(), [6.0, 0.0, 0.0], 1e-3);
    }
}

#[test]
fn a_collider_that_has_stopped_is_still() {
    for mut rig in Rig::new(person(), [floor(), wall(-9.0)]).placed(Vec3::X * 9.0).both() {
        rig.tick(idle());
        // One long move, which ends far from the character. It then jumps back against the wall.
        rig.world.move_to(rig.ids[1], vec3(0.5, 24.5, 0.0)).unwrap();
        rig.run(idle().with_movement(-footwork::Vec2::X), 1.5);
        at(rig.run(jump().with_movement(-footwork::Vec2::X), 1.0), [1.3, 0.0, 0.0], 4e-3);
        assert!(rig.player.contacts().iter().all(|it| it.velocity == Vec3::ZERO));
    }
}

#[test]
fn a_ship_of_more_parts_than_are_remembered_sails_and_stops() {
    let posts = (0..40_u8)
        .map(f32::from)
        .map(|n| block([0.6, 0.05 * n, -1.0], [0.7, 0.05 * n + 0.04, 1.0]));
    let mut rig = Rig::new(person(), posts.chain([floor()]));
    for ship in [vec3(-9.0, 2.0, 0.0), Vec3::ZERO] {
        rig.ship = ship;
        rig.run(idle(), 0.1);
        rig.run(right().with_jump(true), 1.0);
        at(rig.aboard(), [0.3, 0.0, 0.0], 5e-3);
    }
}

#[test]
fn a_state_means_the_same_in_a_world_where_something_else_has_moved() {
    let mut home = Rig::new(person(), [wall(90.0), floor()]).driving(Vec3::X * 6.0);
    let mut away = home.clone();
    home.world.move_to(home.ids[0], Vec3::X * 99.0).unwrap();
    for tick in 0..60 {
        home.tick(right().with_jump(tick == 9));
        away.tick(right().with_jump(tick == 9));
        assert_eq!(home.player.state(), away.player.state());
    }
}

#[test]
fn a_trigger_is_met_by_relative_motion() {
    for mut rig in
        Rig::new(person(), [floor(), trigger(-9.0, -9.0)]).driving(Vec3::X * 120.0).both()
    {
        rig.run(idle(), 0.5);
        let beam = rig.ids[1];
        assert_eq!(
            rig.events,
            [CharacterEvent::TriggerEntered(beam), CharacterEvent::TriggerLeft(beam)]
        );
    }
    for mut rig in Rig::new(person(), [floor(), trigger(-0.5, -0.4)]).both() {
        rig.ship = Vec3::X * 60.0;
        rig.run(idle(), 0.5);
        assert_eq!(rig.events, []);
    }
}

#[test]
fn beside_a_host_the_built_in_world_still_pushes_and_teleports() {
    let (mut rig, host) =
        (Rig::new(person(), [floor(), block([-2.0, 0.0, -9.0], [-2.0, 9.0, 9.0])]), World::new());
    let step = |player: &mut Character, world: &World| {
        let both = Union::new([Some(world as &dyn Collision), None, Some(&host)]);
        assert!(both.as_world().is_none());
        player.step(&both, &idle(), TICK).unwrap();
    };
    rig.world.move_to(rig.ids[1], vec3(3.0, 4.5, 0.0)).unwrap();
    step(&mut rig.player, &rig.world);
    at(rig.player.feet(), [3.3, 0.0, 0.0], 4e-3);

    rig.world.teleport(rig.ids[0], Pose::at(Vec3::Z * 5.0)).unwrap();
    for z in [5.1, 5.2] {
        rig.world.move_to(rig.ids[0], Vec3::Z * z).unwrap();
    }
    step(&mut rig.player, &rig.world);
    at(rig.player.feet(), [3.3, 0.0, 0.0], 4e-3);
}

#[test]
fn a_slide_is_as_fast_as_a_frictionless_one_whatever_it_pushes_at() {
    let mut slope = floor();
    slope.pose.rotation = footwork::math::quat::from_axis_angle(Vec3::Z, 1.0);
    for (hertz, intent) in [(30, idle()), (60, right()), (500, right())] {
        let mut rig = Rig::new(person(), [slope.clone()]).at_rate(hertz);
        rig.run(idle(), 0.1);
        rig.run(intent, 0.9);
        near(rig.player.velocity().length(), 20.0 * libm::sinf(1.0), 0.15);
        assert!(rig.player.is_sliding());
    }
}
