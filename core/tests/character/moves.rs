//! Root motion, timed moves and the list of colliders to ignore.

use footwork::animation::Easing;
use footwork::character::{CharacterEvent, MAX_IGNORED, MovementMode, RootMotion, TimedMove};
use footwork::collision::{Collider, ColliderId, Shape};
use footwork::glam::vec3;
use footwork::{Error, Vec3};

use crate::reports::trigger;
use crate::rig::*;

fn dash(distance: Vec3) -> TimedMove {
    TimedMove::new(RootMotion::new(distance), 0.23).with_easing(Easing::CubicOut)
}

fn ends(rig: &Rig) -> usize {
    rig.events.iter().filter(|it| matches!(it, CharacterEvent::MoveEnded { .. })).count()
}

#[test]
fn a_dash_covers_its_distance_at_any_tick_rate_and_leaves_no_velocity() {
    for (hertz, easing) in [7, 30, 60, 144, 1000].into_iter().zip(Easing::ALL.iter().step_by(7)) {
        let mut rig = Rig::on_floor(person()).at_rate(hertz);
        rig.player.start_move(dash(Vec3::X * 4.0).with_easing(*easing)).unwrap();
        at(rig.run(idle(), 1.0), [4.0, 0.0, 0.0], 1e-4);
        assert_eq!((ends(&rig), rig.player.move_progress()), (1, None));
    }
}

#[test]
fn walking_takes_over_at_the_moment_that_a_dash_ends() {
    for hertz in [10, 60, 144] {
        let mut rig = Rig::on_floor(person()).at_rate(hertz);
        rig.player.start_move(dash(Vec3::Z * 4.0)).unwrap();
        at(rig.run(right(), 1.0), [covered(5.0, 10.0, 0.77), 0.0, 4.0], 1e-3);
    }
}

#[test]
fn a_dash_in_the_air_falls_only_with_gravity() {
    for (gravity, y) in [(true, 10.0 - 2.5), (false, 10.0)] {
        let mut rig = Rig::on_floor(person()).placed(Vec3::Y * 10.0);
        let motion = RootMotion::new(Vec3::X * 4.0).with_gravity(gravity);
        rig.player.start_move(TimedMove::new(motion, 0.5)).unwrap();
        at(rig.run(idle(), 0.5), [4.0, y, 0.0], 1e-3);
        assert_eq!(ends(&rig), 1, "a move of 30 ticks ends in the 30th");
    }
}

#[test]
fn a_dash_upward_leaves_the_ground() {
    let mut rig = Rig::on_floor(person());
    let motion = RootMotion::new(vec3(1.0, 2.0, 0.0)).with_gravity(false);
    rig.player.start_move(TimedMove::new(motion, 0.5)).unwrap();
    at(rig.run(idle(), 0.5), [1.0, 2.0, 0.0], 1e-4);
}

#[test]
fn a_cancelled_move_stops_where_it_is() {
    let mut rig = Rig::on_floor(person());
    rig.player.start_move(TimedMove::new(RootMotion::new(Vec3::X * 4.0), 1.0)).unwrap();
    rig.run(idle(), 0.25);
    near(rig.player.move_progress().unwrap(), 0.25, 1e-5);
    rig.player.cancel_move();
    at(rig.run(idle(), 1.0), [1.0, 0.0, 0.0], 1e-4);
    assert_eq!(ends(&rig), 0);
}

#[test]
fn root_motion_replaces_walking_or_adds_to_it_for_one_step() {
    for (additive, x) in [(false, 0.0), (true, covered(5.0, 10.0, 1.0))] {
        let mut rig = Rig::on_floor(person()).at_rate(20);
        let motion = RootMotion::new(Vec3::Z * 0.533 / 20.0).with_additive(additive);
        for _ in 0..20 {
            rig.player.set_root_motion(motion).unwrap();
            rig.tick(right());
        }
        at(rig.player.feet(), [x, 0.0, 0.533], 1e-4);
        near(rig.run(idle(), 0.5).z, 0.533, 1e-4);
    }
}

#[test]
fn a_dash_is_relative_to_its_platform_in_every_mode_and_any_up() {
    let deck = block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]);
    let mut rig = Rig::new(person(), [deck]).driving(vec3(0.0, -3.0, 7.0));
    rig.player.start_move(dash(Vec3::X * 4.0)).unwrap();
    at(rig.run(idle(), 1.0), [4.0, -3.0, 7.0], 1e-3);

    for mode in [MovementMode::Walk, MovementMode::Fly, MovementMode::Ghost] {
        let mut rig = Rig::new(person().with_gravity(0.0), []);
        rig.player = rig.player.with_up(vec3(1.0, 2.0, 3.0)).unwrap();
        rig.player.set_mode(mode);
        rig.player.start_move(dash(vec3(1.0, -2.0, 3.0))).unwrap();
        at(rig.run(idle(), 1.0), [1.0, -2.0, 3.0], 1e-4);
    }
}

#[test]
fn two_who_dash_at_each_other_do_not_overlap() {
    for hertz in [15, 60] {
        let mut rig = Rig::on_floor(person()).at_rate(hertz);
        let mut pair = [-2.0, 2.0].map(|x| {
            let mut one = rig.clone().placed(Vec3::X * x).player;
            one.add_body(&mut rig.world, 1).unwrap();
            one.start_move(dash(Vec3::X * x * -2.0)).unwrap();
            one
        });
        for _ in 0..hertz {
            pair.iter_mut().for_each(|one| one.step(&rig.world, &idle(), rig.dt).unwrap());
            pair.iter().for_each(|one| one.update_body(&mut rig.world).unwrap());
            assert!(pair[1].feet().x - pair[0].feet().x > 0.595, "at {hertz} Hz");
        }
        near(pair[1].feet().x, 0.3, 0.01);
    }
}

#[test]
fn a_dash_over_a_hosts_stairs_rolls_back_at_every_tick() {
    let mut rig = Rig::new(person(), stairs().chain([floor()])).hosted();
    rig.player.start_move(dash(Vec3::X * 4.0)).unwrap();
    for _ in 0..20 {
        rig.player.set_root_motion(RootMotion::new(Vec3::Z * 0.05)).unwrap();
        rig.tick_twice(None, idle());
    }
    at(rig.player.feet(), [4.0, 1.0, 1.0], 5e-3);
}

#[test]
fn a_bad_move_is_refused_and_changes_nothing() {
    let mut player = Rig::on_floor(person()).player;
    let before = *player.state();
    let nan = RootMotion::new(Vec3::NAN);
    assert!(matches!(
        player.set_root_motion(nan),
        Err(Error::NotFinite { field: "displacement", .. })
    ));
    assert!(player.start_move(TimedMove::new(nan, 1.0)).is_err());
    for duration in [0.0, -1.0, 61.0, f32::NAN] {
        let error = player.start_move(TimedMove::new(RootMotion::new(Vec3::X), duration));
        assert!(error.unwrap_err().to_string().starts_with("duration"));
    }
    assert!(player.set_ignored(&[ColliderId::NONE; MAX_IGNORED + 1]).is_err());
    assert!(*player.state() == before && player.ignored().is_empty());
}

#[test]
fn it_passes_through_what_it_ignores() {
    for mut rig in Rig::new(person(), [floor(), wall(1.0), trigger(2.0, 3.0), wall(6.0)]).both() {
        rig.player.set_ignored(&rig.ids[1..3]).unwrap();
        at(rig.run(right(), 2.0), [5.7, 0.0, 0.0], 4e-3);
        assert_eq!(rig.events, []);
    }
}

#[test]
fn a_solid_that_follows_its_feet_does_not_move_it_once_ignored() {
    let own = Collider::new(Shape::capsule(0.3, 0.6).unwrap()).with_pose(Vec3::Y * 9.0);
    for mut rig in Rig::new(person(), [floor(), own]).both() {
        rig.player.set_ignored(&rig.ids[1..]).unwrap();
        for _ in 0..60 {
            rig.world.move_to(rig.ids[1], rig.player.feet() + Vec3::Y * 0.9).unwrap();
            rig.tick(right());
        }
        at(rig.player.feet(), [covered(5.0, 10.0, 1.0), 0.0, 0.0], 1e-3);
    }
}

#[test]
fn a_move_made_while_it_was_ignored_does_not_push_later() {
    let mut rig = Rig::new(person(), [floor(), wall(-3.0)]);
    rig.player.set_ignored(&rig.ids[1..]).unwrap();
    rig.world.move_to(rig.ids[1], vec3(3.0, 24.5, 0.0)).unwrap();
    rig.tick(idle());
    rig.player.set_ignored(&[]).unwrap();
    at(rig.run(idle(), 0.1), [0.0; 3], 0.0);
}
