//! A game's own modes, and the mover's calls.

#[path = "../../examples/air_strafe/mode.rs"]
mod air_strafe;
#[path = "../../examples/wall_run/mode.rs"]
mod wall_run;

use std::cell::Cell;

use footwork::character::{CharacterEvent, Ledge, Movement, MovementMode, Mover};
use footwork::glam::vec3;
use footwork::input::Intent;
use footwork::{Vec2, Vec3};

use crate::rig::*;

/// What `ask` returns from within a step.
fn with_mover<T>(rig: &mut Rig, ask: impl Fn(&mut Mover) -> T) -> T {
    let answer = Cell::new(None);
    rig.tick_with(Some(&|mover: &mut Mover, _: &Intent, _| answer.set(Some(ask(mover)))), idle());
    answer.take().unwrap()
}

#[test]
fn a_wall_run_crosses_a_pit_anywhere_and_rolls_back_at_every_tick() {
    let banks =
        [block([-5.0, -1.0, -2.0], [5.0, 0.0, 2.0]), block([13.0, -1.0, -2.0], [30.0, 0.0, 2.0])];
    let level = banks.into_iter().chain([block([-9.0, -9.0, 0.4], [30.0, 9.0, 1.0])]);
    let sprint =
        idle().with_movement(Vec2::Y).with_yaw(-std::f32::consts::FRAC_PI_2).with_sprint(true);
    let still = Rig::new(person(), level);
    for mut rig in still.clone().everywhere() {
        for tick in 0..140 {
            rig.tick_twice(Some(&wall_run::WallRun), sprint.with_jump(tick == 42));
        }
        assert!(rig.player.is_grounded() && rig.aboard().x > 14.0, "{}", rig.aboard());
        assert_eq!(rig.count(|it| *it == CharacterEvent::Custom(wall_run::STARTED)), 1);
    }
    let mut walker = still;
    (0..140).for_each(|tick| walker.tick(sprint.with_jump(tick == 42)));
    assert!(walker.player.feet().y < -2.0, "the pit is too wide for a jump");
}

#[test]
fn air_strafing_gains_speed_anywhere_and_rolls_back_at_every_tick() {
    for mut rig in Rig::new(person(), [block([-90.0, -1.0, -90.0], [90.0, 0.0, 90.0])]).everywhere()
    {
        rig.run(right(), 1.0);
        for _ in 0..120 {
            let yaw = rig.player.yaw_toward(rig.player.velocity() - rig.ship).unwrap();
            rig.tick_twice(
                Some(&air_strafe::AirStrafe),
                hold().with_movement(Vec2::NEG_X).with_yaw(yaw),
            );
        }
        // Each tick adds 0.8 at a right angle.
        let speed = (rig.player.velocity() - rig.ship).with_y(0.0).length();
        near(speed, (25.0_f32 + 120.0 * 0.64).sqrt(), 0.02);
    }
}

#[test]
fn handing_over_gives_the_bits_of_a_plain_step() {
    let mut plain = Rig::new(person(), stairs().chain([floor()])).at_rate(25);
    let mut own = plain.clone();
    for tick in 0..50 {
        plain.tick(right().with_jump(tick == 9));
        own.tick_with(Some(&MovementMode::Walk), right().with_jump(tick == 9));
        assert_eq!(own.player.state(), plain.player.state());
    }
    assert_eq!(own.jumps(), [false], "only the first substep has the press");
}

#[test]
fn the_moves_say_how_they_went() {
    let ledge = block([-9.0, -1.0, -9.0], [1.0, 0.0, 9.0]);
    for mut rig in Rig::new(person(), [ledge, wall(-3.0)]).both() {
        let hit = with_mover(&mut rig, |mover| mover.cast(Vec3::NEG_X * 5.0)).unwrap();
        near(hit.distance, 1.7, 1e-4);
        assert_eq!((hit.collider, rig.player.feet()), (rig.ids[1], Vec3::ZERO));

        let moved = with_mover(&mut rig.clone(), |it| it.move_and_slide(vec3(-4.0, 1.0, 2.0)));
        at(moved.displacement, [-1.7, 1.0, 2.0], 1e-3);
        at(moved.hit.unwrap().normal, [1.0, 0.0, 0.0], 1e-5);

        // The capsule rolls over the edge until it touches at the steepest slope.
        let moved = with_mover(&mut rig, |mover| mover.move_on_ground(Vec3::X * 2.0));
        let brink = 1.0 + 0.3 * libm::sinf(person().max_slope);
        near(moved.displacement.x, brink, 0.015);
        near(moved.remaining, 1.0 - moved.displacement.x / 2.0, 1e-4);
        assert!(!rig.player.is_grounded());
    }
}

#[test]
fn a_mode_that_does_nothing_still_rides() {
    let mut rig = Rig::on_floor(person()).driving(vec3(3.0, 2.0, 0.0));
    (0..30).for_each(|_| with_mover(&mut rig, |_| ()));
    rig.player.add_impulse(Vec3::Y).unwrap();
    (0..30).for_each(|_| with_mover(&mut rig, |_| ()));
    at(rig.player.feet(), [3.0, 2.0, 0.0], 1e-3);
}

#[test]
fn a_ledge_is_found_only_within_reach_and_with_room() {
    let find = |top: f32, roof: f32| {
        let level = [
            floor(),
            block([0.5, 0.0, -9.0], [9.0, top, 9.0]),
            block([0.5, roof, -9.0], [9.0, 9.0, 9.0]),
        ];
        Rig::new(person(), level)
            .both()
            .map(|mut rig| with_mover(&mut rig, |it| it.find_ledge(Vec3::X * 0.3, 1.5)))
    };
    for (roof, must_crouch) in [(8.0, false), (2.3, true)] {
        for Ledge { edge, normal, feet, crouched, .. } in find(1.2, roof).map(Option::unwrap) {
            at(edge, [0.5, 1.2, 0.0], 0.01);
            at(normal, [-1.0, 0.0, 0.0], 1e-5);
            at(feet, [0.8, 1.2, 0.0], 0.01);
            assert_eq!(crouched, must_crouch);
        }
    }
    assert_eq!((find(1.2, 2.1), find(1.6, 8.0)), ([None; 2], [None; 2]));
}

#[test]
fn a_bad_argument_fails_the_step_and_changes_nothing() {
    let calls: [fn(&mut Mover, Vec3); 12] = [
        |mover, bad| _ = mover.move_and_slide(bad),
        |mover, bad| _ = mover.move_on_ground(bad),
        |mover, bad| _ = mover.move_in_air(bad),
        |mover, bad| mover.move_without_collision(bad),
        |mover, bad| _ = mover.cast(bad),
        |mover, bad| _ = mover.cast_ray(bad, Vec3::X),
        |mover, bad| _ = mover.find_ledge(Vec3::X, bad.x),
        |mover, bad| mover.set_velocity(bad),
        |mover, bad| mover.set_carrier_velocity(bad),
        |mover, bad| mover.jump(bad.x, false),
        |mover, bad| mover.mode().tick(mover, &idle(), bad.x),
        |mover, _| mover.fail("gave up"),
    ];
    let Rig { world, mut player, .. } = Rig::on_floor(person());
    let before = *player.state();
    for (call, bad) in
        calls.into_iter().flat_map(|it| [f32::NAN, f32::INFINITY, 2e9].map(|bad| (it, bad)))
    {
        let mode = |mover: &mut Mover, intent: &Intent, dt| {
            mover.data()[0] = 7;
            mover.mode().tick(mover, intent, dt);
            call(mover, Vec3::splat(bad));
        };
        let error = player.step_with(&world, &mode, &jump(), TICK).unwrap_err();
        assert!(error.to_string().starts_with("the "), "{error}");
        assert!(*player.state() == before && player.events().is_empty());
    }
}
