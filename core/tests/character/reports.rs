//! Events, contacts, triggers and debug lines.

use footwork::Vec3;
use footwork::character::CharacterEvent::{self, TriggerEntered, TriggerLeft};
use footwork::character::MAX_TRIGGERS;
use footwork::collision::{Collider, ColliderKind, DebugLineKind};
use footwork::glam::vec3;
use footwork::math::quat;

use crate::rig::*;

pub(crate) fn trigger(from: f32, to: f32) -> Collider {
    block([from, -1.0, -9.0], [to, 9.0, 9.0]).with_kind(ColliderKind::Trigger)
}

#[test]
fn a_landing_tells_its_speed_at_any_tick_rate() {
    for hertz in [7, 60, 240] {
        let mut rig = Rig::on_floor(person()).placed(Vec3::Y * 3.6).at_rate(hertz);
        rig.run(idle(), 2.0);
        let [CharacterEvent::Landed { impact_speed, .. }] = rig.events[..] else {
            panic!("{:?}", rig.events)
        };
        near(impact_speed, 12.0, 0.01);
    }
}

#[test]
fn a_jump_into_a_ceiling_tells_its_story_in_order() {
    let mut rig = Rig::new(person(), [floor(), block([-9.0, 2.2, -9.0], [9.0, 3.0, 9.0])]);
    rig.run(jump(), 1.0);
    let [
        CharacterEvent::Jumped { in_air: false, .. },
        CharacterEvent::HeadBump { .. },
        CharacterEvent::Landed { impact_speed, .. },
    ] = rig.events[..]
    else {
        panic!("{:?}", rig.events)
    };
    near(impact_speed, 4.0, 0.01);
}

#[test]
fn each_stair_is_one_event_up_and_one_down() {
    for (hertz, pace) in [(60, 1.0), (240, 1.0), (60, 0.2)] {
        let mut rig = Rig::new(person(), stairs().chain([floor()])).at_rate(hertz);
        for way in [1.0, -1.0] {
            rig.events.clear();
            rig.run(idle().with_movement(footwork::Vec2::X * way * pace), 1.2 / pace);
            assert_eq!(rig.events.len(), 5, "{hertz} Hz: {:?}", rig.events);
            for event in &rig.events {
                let CharacterEvent::Stepped { height, .. } = *event else { panic!("{event:?}") };
                near(height, 0.2 * way, 5e-3);
            }
        }
    }
}

#[test]
fn a_ramp_is_ground_with_its_own_normal_and_no_step() {
    let mut ramp = floor().with_pose(Vec3::X);
    ramp.pose.rotation = quat::from_axis_angle(Vec3::Z, libm::atanf(0.75));
    let mut rig = Rig::new(person(), [floor(), ramp]);
    let feet = rig.run(right(), 1.0);
    let ground = rig.player.ground().unwrap();
    at(ground.normal, [-0.6, 0.8, 0.0], 1e-5);
    at(ground.point - feet, [0.18, 0.06, 0.0], 4e-3);
    assert_eq!((ground.collider, &rig.events[..]), (rig.ids[1], &[][..]));
}

#[test]
fn contacts_and_debug_lines_show_the_floor_and_what_is_pushed() {
    let mut rig = Rig::new(person(), [floor(), wall(1.0)]);
    rig.run(right(), 1.0);
    let [pushed, ground] = rig.player.contacts() else { panic!("{:?}", rig.player.contacts()) };
    assert_eq!([ground.collider, pushed.collider], rig.ids[..]);
    at(ground.point, [0.7, 0.0, 0.0], 1e-3);
    at(pushed.normal, [-1.0, 0.0, 0.0], 1e-5);
    at(pushed.point, [1.0, 0.9, 0.0], 0.601);
    near(pushed.point.x, 1.0, 1e-3);

    let mut lines = Vec::new();
    rig.player.debug_lines(|line| lines.push(line));
    let (normals, outline): (Vec<_>, Vec<_>) =
        lines.iter().partition(|it| it.kind == DebugLineKind::Contact);
    let starts = |lines: Vec<&footwork::collision::DebugLine>| {
        lines.iter().map(|it| it.start).collect::<Vec<_>>()
    };
    assert_eq!(starts(normals), [pushed.point, ground.point]);
    assert!(outline.len() > 24);
    for point in starts(outline) {
        near(point.distance(vec3(0.7, point.y.clamp(0.3, 1.5), 0.0)), 0.3, 1e-3);
    }

    rig.run(idle().with_movement(footwork::Vec2::NEG_X), 0.2);
    assert_eq!(rig.player.contacts().len(), 1);
}

#[test]
fn a_trigger_blocks_nothing_and_holds_it_while_they_overlap() {
    let mut rig = Rig::new(person(), [floor(), trigger(2.0, 3.0)]);
    for _ in 0..60 {
        rig.tick(right());
        let x = rig.player.feet().x;
        assert_eq!(rig.player.triggers() == [rig.ids[1]], (1.7..3.3).contains(&x), "{x}");
    }
    near(rig.player.feet().x, covered(5.0, 10.0, 1.0), 1e-4);
    assert_eq!(rig.events, [TriggerEntered(rig.ids[1]), TriggerLeft(rig.ids[1])]);
}

#[test]
fn a_thin_trigger_is_not_missed_at_speed() {
    for x in [20.0, 21.0, 22.0, 23.0] {
        let mut rig = Rig::new(person().with_speed(300.0), [floor(), trigger(x, x)]);
        rig.run(right(), 0.5);
        assert_eq!(rig.events, [TriggerEntered(rig.ids[1]), TriggerLeft(rig.ids[1])]);
    }
}

#[test]
fn a_trigger_is_left_by_a_teleport_or_by_its_removal() {
    let mut rig =
        Rig::new(person(), [floor(), trigger(4.0, 6.0), trigger(9.0, 11.0), trigger(19.0, 21.0)]);
    for x in [5.0, 20.0] {
        rig = rig.placed(Vec3::X * x);
        rig.tick(idle());
    }
    let (first, last) = (rig.ids[1], rig.ids[3]);
    rig.world.remove(last).unwrap();
    rig.tick(idle());
    assert_eq!(
        rig.events,
        [TriggerEntered(first), TriggerLeft(first), TriggerEntered(last), TriggerLeft(last)]
    );
}

#[test]
fn past_the_limit_the_lowest_triggers_count() {
    let mut rig = Rig::new(person(), vec![trigger(-1.0, 1.0); 20]);
    rig.run(idle(), 0.1);
    assert_eq!(rig.player.triggers(), &rig.ids[..MAX_TRIGGERS]);
    assert_eq!(rig.events.len(), MAX_TRIGGERS);
}
