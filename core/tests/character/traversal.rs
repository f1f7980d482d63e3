//! What every mode that walking hands over to must bear.

use footwork::character::MovementMode::{self, Fly, Hang, Ladder, Mantle, Swim, Walk, WallSlide};
use footwork::character::{Character, CharacterConfig, CharacterEvent, RootMotion, TimedMove};
use footwork::collision::Volume;
use footwork::glam::vec3;
use footwork::math::quat;
use footwork::{Pose, Vec3};

use crate::ladders::ladder;
use crate::rig::*;

const HOLDS: [MovementMode; 4] = [Mantle, Hang, Ladder, WallSlide];

fn athlete() -> CharacterConfig {
    let config = person().with_mantle_height(1.0).with_hang_height(2.0).with_climb_speed(2.0);
    config.with_swim_speed(3.0).with_wall_slide_speed(1.0).with_wall_jump_speed(4.0)
}

/// A level in which jumping forward leads to `mode`, whose first collider is what it then holds.
fn level_for(mode: MovementMode) -> Rig {
    let pool = filled_with(Volume::Water, block([-9.0, -1.0, -9.0], [9.0, 2.0, 9.0]));
    let level = match mode {
        Mantle => vec![cliff(2.0)],
        Hang => vec![cliff(3.0)],
        Ladder => vec![ladder(0.0, 4.0, 0.2), cliff(4.0)],
        Swim => vec![pool, cliff(2.5)],
        _ => vec![cliff(9.0)],
    };
    let walls = f32::from(u8::from(mode == WallSlide));
    let config = athlete().with_wall_slide_speed(walls).with_wall_jump_speed(4.0 * walls);
    Rig::new(config, level.into_iter().chain([block([-50.0, -1.0, -50.0], [50.0, 0.0, 50.0])]))
}

pub(crate) fn in_mode(mode: MovementMode) -> Rig {
    let mut rig = level_for(mode);
    rig.until_mode(jumping(forward()), mode);
    rig.run(forward(), 0.2);
    rig.events.clear();
    rig
}

/// Goes through `mode` in a level that has `pose` at each time, with a rollback at every tick.
/// Returns the path as seen from the level, and the modes.
fn tour(
    mode: MovementMode,
    is_hosted: bool,
    pose: impl Fn(f32) -> Pose,
) -> (Vec<Vec3>, Vec<MovementMode>) {
    let mut rig = if is_hosted { level_for(mode).hosted() } else { level_for(mode) };
    let places: Vec<_> = rig.world.colliders().map(|(id, it)| (id, it.pose)).collect();
    for &(id, place) in &places {
        rig.world.teleport(id, pose(0.0).transform_pose(place)).unwrap();
    }
    let up = quat::rotate(pose(0.0).rotation, Vec3::Y);
    rig.player =
        Character::new(*rig.player.config(), pose(0.0).position).unwrap().with_up(up).unwrap();
    rig.player.settle(&rig.world).unwrap();
    let tick = |tick: u16| {
        let pose = pose(f32::from(tick) * TICK);
        for &(id, place) in &places {
            rig.world.move_to(id, pose.transform_pose(place)).unwrap();
        }
        let intent = match (mode, tick) {
            (Swim, ..120) => idle(),
            (Hang, 60..90) => right(),
            (Hang, 120) | (WallSlide, 45) | (Mantle | Hang | WallSlide, 5) => jumping(forward()),
            _ => forward().with_jump_held(true),
        };
        let yaw = rig.player.yaw_toward(quat::rotate(pose.rotation, Vec3::NEG_Z)).unwrap();
        rig.tick_twice(None, intent.with_yaw(yaw));
        assert!(rig.depth() < 0.01, "{mode:?} in tick {tick}");
        pose.inverse_transform_point(rig.player.feet())
    };
    ((1..200).map(tick).collect(), rig.modes())
}

fn goes_the_same_way(pose: impl Fn(f32) -> Pose, within: f32) {
    for (mode, wanted) in [
        (Mantle, &[Mantle, Walk][..]),
        (Hang, &[Hang, Mantle, Walk]),
        (Ladder, &[Ladder, Mantle, Walk]),
        (Swim, &[Swim, Mantle, Walk]),
        (WallSlide, &[WallSlide, Walk, WallSlide, Walk]),
    ] {
        let (still, _) = tour(mode, false, |_| Pose::IDENTITY);
        for is_hosted in [false, true] {
            let (path, modes) = tour(mode, is_hosted, &pose);
            assert_eq!(modes, wanted);
            for (tick, (found, wanted)) in path.iter().zip(&still).enumerate() {
                assert!(
                    found.distance(*wanted) < within,
                    "{mode:?} {tick}: {found} is not {wanted}"
                );
            }
        }
    }
}

#[test]
fn each_goes_the_same_way_aboard_a_ship() {
    for velocity in [vec3(6.0, -4.0, -8.0), vec3(-5.0, 5.0, 3.0)] {
        goes_the_same_way(|time| Pose::at(velocity * time), 0.02);
    }
}

#[test]
fn each_goes_the_same_way_with_another_up_and_far_from_the_origin() {
    let turn = quat::from_axis_angle(vec3(0.6, 0.0, 0.8), 2.5);
    goes_the_same_way(|_| Pose::new(vec3(310.0, 40.0, -470.0), turn), 0.02);
}

#[test]
fn each_goes_nearly_the_same_way_on_a_turntable() {
    // Its own velocity does not turn, so each jump and each stride strays a little.
    goes_the_same_way(|time| Pose::new(Vec3::X * time, quat::from_yaw(0.2 * time)), 0.3);
}

#[test]
fn a_hold_turns_with_what_it_holds() {
    for mode in [Hang, Ladder] {
        let mut rig = in_mode(mode);
        let (start, anchor) = (rig.run(idle(), 0.3), rig.player.anchor().unwrap());
        let places: Vec<_> = rig.world.colliders().map(|(id, it)| (id, it.pose)).collect();
        for tick in 1..=120_u8 {
            let turn = Pose::new(Vec3::ZERO, quat::from_yaw(0.03 * f32::from(tick)));
            for &(id, place) in &places {
                rig.world.move_to(id, turn.transform_pose(place)).unwrap();
            }
            at(rig.run(idle(), TICK), turn.transform_point(start).into(), 0.004);
            at(
                rig.player.anchor().unwrap().point,
                turn.transform_point(anchor.point).into(),
                0.004,
            );
            near(rig.player.platform_turn(), 0.03, 1e-4);
        }
    }
}

#[test]
fn it_falls_from_where_it_is_when_its_hold_is_removed_or_teleported() {
    for (mode, is_removed) in HOLDS.into_iter().flat_map(|mode| [(mode, true), (mode, false)]) {
        for mut rig in in_mode(mode).both() {
            let start = rig.player.feet();
            if is_removed {
                rig.world.remove(rig.ids[0]).unwrap();
            } else {
                rig.world.teleport(rig.ids[0], Vec3::X * 100.0).unwrap();
            }
            at(rig.run(idle(), TICK), start.into(), 0.1);
            assert_eq!((rig.modes(), rig.player.anchor()), (vec![Walk], None));
            near(rig.run(idle(), 1.0).y, 0.0, 1e-3);
        }
    }
}

#[test]
fn a_teleport_or_another_mode_ends_it() {
    for mode in HOLDS.into_iter().chain([Swim]) {
        let mut rig = in_mode(mode).placed(Vec3::Z * 20.0);
        assert_eq!((rig.player.mode(), rig.player.anchor()), (Walk, None));
        at(rig.run(idle(), 0.5), [0.0, 0.0, 20.0], 1e-4);
        // With nothing to hold or to swim in, setting the mode comes to nothing.
        rig.player.set_mode(mode);
        at(rig.run(idle(), 0.5), [0.0, 0.0, 20.0], 1e-4);
        assert_eq!(rig.player.mode(), Walk);

        let mut rig = in_mode(mode);
        rig.player.set_mode(Fly);
        rig.run(forward(), 0.5);
        assert_eq!(
            (rig.player.mode(), rig.player.anchor(), rig.player.mode_progress()),
            (Fly, None, 0.0)
        );
    }
}

#[test]
fn an_impulse_knocks_it_off() {
    for mode in HOLDS {
        let mut rig = in_mode(mode);
        rig.player.add_impulse(Vec3::Z * 6.0).unwrap();
        let start = rig.player.feet();
        let feet = rig.run(forward().with_jump_held(true), 0.2);
        near(feet.z - start.z, coasted(6.0, 3.0, 0.2) - covered(5.0, 3.0, 0.2), 0.01);
        assert_eq!(rig.modes(), [Walk]);
    }
}

#[test]
fn turning_it_off_ends_it_but_a_mantle_is_finished() {
    for mode in HOLDS.into_iter().chain([Swim]) {
        let mut rig = in_mode(mode);
        rig.player.set_config(person()).unwrap();
        assert_eq!(rig.until_mode(idle(), Walk) > TICK, mode == Mantle);
        near(rig.run(idle(), 1.0).y, if mode == Mantle { 2.0 } else { 0.0 }, 1e-3);
    }
}

#[test]
fn a_dash_moves_a_swimmer_or_a_slider_and_runs_out_unused_on_a_hold() {
    for (mode, wanted) in [(Mantle, 0.0), (Hang, 0.0), (Ladder, 0.0), (Swim, 2.0), (WallSlide, 2.0)]
    {
        let mut rig = in_mode(mode);
        rig.player.set_root_motion(RootMotion::new(Vec3::X * 0.5)).unwrap();
        rig.player.start_move(TimedMove::new(RootMotion::new(Vec3::X * 1.5), 0.2)).unwrap();
        near(rig.run(idle(), 0.25).x, wanted, 2e-3);
        assert_eq!(rig.count(|it| matches!(it, CharacterEvent::MoveEnded { .. })), 1);
    }
}

#[test]
fn another_character_is_no_ledge_and_no_wall() {
    for config in [athlete(), athlete().with_mantle_height(0.0).with_hang_height(1.2)] {
        for mut rig in Rig::on_floor(config).both() {
            let mut other = Character::new(person().with_radius(0.5), Vec3::NEG_Z).unwrap();
            other.add_body(&mut rig.world, 1).unwrap();
            near(rig.run(jumping(forward()), 1.0).y, 0.0, 1e-3);
            assert_eq!(rig.modes(), []);
        }
    }
}

#[test]
fn another_character_leaves_no_room_on_a_ledge() {
    let mut rig = level_for(Mantle);
    let mut other = Character::new(person(), vec3(0.0, 2.0, -1.2)).unwrap();
    other.add_body(&mut rig.world, 1).unwrap();
    rig.player.add_body(&mut rig.world, 1).unwrap();
    rig.player
        .set_config(
            athlete().with_hang_height(0.0).with_wall_slide_speed(0.0).with_wall_jump_speed(0.0),
        )
        .unwrap();
    rig.run(jumping(forward()), 1.0);
    assert_eq!(rig.modes(), []);
}
